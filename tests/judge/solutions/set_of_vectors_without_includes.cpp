class Solution {
public:
    int numDistinctIslands(vector<vector<int>>& grid) {
        int m = grid.size(), n = grid[0].size();
        set<vector<pair<int, int>>> shapes;
        for (int i = 0; i < m; ++i) {
            for (int j = 0; j < n; ++j) {
                vector<pair<int, int>> shape;
                function<void(int, int)> dfs = [&](int x, int y) {
                    if (x < 0 || y < 0 || x >= m || y >= n || !grid[x][y]) return;
                    grid[x][y] = 0;
                    shape.emplace_back(x - i, y - j);
                    for (auto [dx, dy] : dirs) dfs(x + dx, y + dy);
                };
                dfs(i, j);
                if (!shape.empty()) shapes.insert(move(shape));
            }
        }
        return shapes.size();
    }

private:
    const vector<pair<int, int>> dirs{{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
};
