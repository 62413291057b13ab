class Solution:
    def numDistinctIslands(self, grid):
        self.grid = grid
        result = set()
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j] == 1:
                    self.origin = (i, j)
                    self.distances = []
                    self.search(i, j)
                    result.add(tuple(self.distances))
        return len(result)

    def search(self, i, j):
        if i < 0 or j < 0 or i >= len(self.grid) or j >= len(self.grid[0]):
            return
        if self.grid[i][j] == 1:
            self.grid[i][j] = 0
            self.distances.append((abs(i - self.origin[0]), abs(j - self.origin[1])))
            self.search(i + 1, j)
            self.search(i, j - 1)
            self.search(i - 1, j)
            self.search(i, j + 1)
