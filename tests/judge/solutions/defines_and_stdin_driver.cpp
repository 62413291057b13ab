#include <bits/stdc++.h>
using namespace std;
#define int long long
#define pii pair<int, int>
#define pb push_back
#define F first
#define S second
#define rep(i, n) for (int i = 0; i < (int)(n); i++)

class Solution {
  public:
    int countDistinctIslands(vector<vector<int>>& grid) {
        int n = grid.size(), m = grid[0].size();
        int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
        map<vector<pii>, int> mp;
        rep(i, n) rep(j, m) if (grid[i][j]) {
            vector<pii> v;
            queue<pii> q;
            q.push({i, j});
            grid[i][j] = 0;
            while (q.size()) {
                pii p = q.front(); q.pop();
                v.pb({p.F - i, p.S - j});
                rep(k, 4) {
                    int r = p.F + dr[k], c = p.S + dc[k];
                    if (r >= 0 && c >= 0 && r < n && c < m && grid[r][c]) grid[r][c] = 0, q.push({r, c});
                }
            }
            mp[v]++;
        }
        return mp.size();
    }
};

signed main() {
    ios::sync_with_stdio(false);
    cin.tie(0);
    int t; cin >> t;
    while (t--) {
        int n, m; cin >> n >> m;
        vector<vector<int>> grid(n, vector<int>(m));
        rep(i, n) rep(j, m) cin >> grid[i][j];
        cout << Solution().countDistinctIslands(grid) << "\n";
    }
}
