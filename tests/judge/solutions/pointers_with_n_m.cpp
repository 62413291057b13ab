#include <bits/stdc++.h>

void dfs(int** arr, int n, int m, int i, int j, string& s, char ch)
{
    if (i < 0 or j < 0 or i >= n or j >= m or arr[i][j] != 1) {
        s.push_back('0');
        return;
    }
    arr[i][j] = -1;
    s.push_back(ch);
    dfs(arr, n, m, i, j + 1, s, 'R');
    dfs(arr, n, m, i, j - 1, s, 'L');
    dfs(arr, n, m, i - 1, j, s, 'U');
    dfs(arr, n, m, i + 1, j, s, 'D');
}

int distinctIslands(int** arr, int n, int m)
{
    set<string> st;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (arr[i][j] == 1) {
                string s;
                dfs(arr, n, m, i, j, s, 'S');
                st.insert(s);
            }
        }
    }
    return st.size();
}
