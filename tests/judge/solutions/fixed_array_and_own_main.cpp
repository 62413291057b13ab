#include <cstring>
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>

class Solution {
    bool seen[50][50];
    std::string path;

    void walk(const std::vector<std::vector<int>> &g, int r, int c, char step) {
        if (r < 0 || c < 0 || r >= (int)g.size() || c >= (int)g[0].size()) return;
        if (seen[r][c] || g[r][c] == 0) return;
        seen[r][c] = true;
        path += step;
        walk(g, r + 1, c, 'v');
        walk(g, r, c + 1, '>');
        walk(g, r - 1, c, '^');
        walk(g, r, c - 1, '<');
        path += '.';
    }

public:
    int numDistinctIslands(const std::vector<std::vector<int>> &grid) {
        std::memset(seen, 0, sizeof seen);
        std::unordered_set<std::string> paths;
        for (size_t r = 0; r < grid.size(); r++)
            for (size_t c = 0; c < grid[r].size(); c++) {
                path.clear();
                walk(grid, r, c, '*');
                if (path.empty()) continue;
                std::cout << path << std::endl;
                paths.insert(path);
            }
        return paths.size();
    }
};

int main() {
    std::cout << Solution().numDistinctIslands({{1, 0, 1}, {1, 0, 0}}) << std::endl;
}
