from typing import List


class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        self.grid = grid
        self.m = len(grid)
        self.n = len(grid[0])
        self.visited = [[False] * self.n for _ in range(self.m)]
        paths = set()
        for row in range(self.m):
            for col in range(self.n):
                if grid[row][col] == 1 and not self.visited[row][col]:
                    self.path = ""
                    self.explore(row, col, "S")
                    paths.add(self.path)
        return len(paths)

    def explore(self, row, col, move):
        if row < 0 or col < 0:
            return
        if row >= self.m or col >= self.n:
            return
        if self.visited[row][col] or self.grid[row][col] == 0:
            return
        self.visited[row][col] = True
        self.path += move
        self.explore(row, col + 1, "R")
        self.explore(row + 1, col, "D")
        self.explore(row, col - 1, "L")
        self.explore(row - 1, col, "U")
        self.path += "B"  # going back
