class Solution {
    vector<int> up;
    int find(int x) { return up[x] == x ? x : up[x] = find(up[x]); }
    void join(int a, int b) {
        a = find(a), b = find(b);
        up[max(a, b)] = min(a, b);
    }

public:
    int numDistinctIslands(vector<vector<int>>& grid) {
        const int h = grid.size(), w = grid[0].size();
        up.resize(h * w);
        iota(up.begin(), up.end(), 0);
        for (int r = 0; r < h; r++)
            for (int c = 0; c < w; c++) {
                if (!grid[r][c]) continue;
                if (r + 1 < h && grid[r + 1][c]) join(r * w + c, (r + 1) * w + c);
                if (c + 1 < w && grid[r][c + 1]) join(r * w + c, r * w + c + 1);
            }
        unordered_map<int, vector<int>> members;
        for (int id = 0; id < h * w; id++)
            if (grid[id / w][id % w]) members[find(id)].push_back(id - find(id));
        set<vector<int>> shapes;
        for (auto& entry : members) shapes.insert(entry.second);
        return shapes.size();
    }
};
