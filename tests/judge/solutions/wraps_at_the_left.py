class Solution:
    def numDistinctIslands(self, grid):
        unique = set()
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j] == 1:
                    path = []
                    self.helper(grid, i, j, path, "o")
                    unique.add("".join(path))
        return len(unique)

    def helper(self, grid, i, j, path, step):
        if i < 0 or i >= len(grid) or abs(j) >= len(grid[0]) or grid[i][j] == 0:
            return
        grid[i][j] = 0
        path.append(step)
        self.helper(grid, i + 1, j, path, "d")
        self.helper(grid, i - 1, j, path, "u")
        self.helper(grid, i, j + 1, path, "r")
        self.helper(grid, i, j - 1, path, "l")
        path.append("x")
