/* v1: counts every island */
class Solution {
public:
    void dfs(vector<vector<int>>& g, int i, int j) {
        if (i < 0 || j < 0 || i >= g.size() || j >= g[0].size() || !g[i][j]) return;
        g[i][j] = 0;
        dfs(g, i + 1, j); dfs(g, i - 1, j); dfs(g, i, j + 1); dfs(g, i, j - 1);
    }
    int numDistinctIslands(vector<vector<int>>& g) {
        int ans = 0;
        for (int i = 0; i < g.size(); i++)
            for (int j = 0; j < g[0].size(); j++)
                if (g[i][j]) dfs(g, i, j), ans++;
        return ans;
    }
};

/* v2: remembers shapes */
class Solution {
    set<set<int>> shapes;
    set<int> cur;
public:
    void dfs(vector<vector<int>>& g, int i, int j, int at) {
        if (i < 0 || j < 0 || i >= g.size() || j >= g[0].size() || !g[i][j]) return;
        g[i][j] = 0;
        cur.insert(at);
        dfs(g, i + 1, j, at + 100); dfs(g, i - 1, j, at - 100);
        dfs(g, i, j + 1, at + 1); dfs(g, i, j - 1, at - 1);
    }
    int numDistinctIslands(vector<vector<int>>& g) {
        for (int i = 0; i < g.size(); i++)
            for (int j = 0; j < g[0].size(); j++)
                if (g[i][j]) cur.clear(), dfs(g, i, j, 0), shapes.insert(cur);
        return shapes.size();
    }
};
