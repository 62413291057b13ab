class Solution:
    def numIslands(self, grid):
        count = 0
        for r in range(len(grid)):
            for c in range(len(grid[0])):
                if grid[r][c] == "1":
                    self.sink(grid, r, c)
                    count += 1
        return count

    def sink(self, grid, r, c):
        # stop at the edge
        if r < 0 or c < 0 or r >= len(grid) or c >= len(grid[0]):
            return
        # stop at water
        if grid[r][c] == "0":
            return
        grid[r][c] = "0"
        self.sink(grid, r - 1, c)
        self.sink(grid, r + 1, c)
        self.sink(grid, r, c - 1)
        self.sink(grid, r, c + 1)
