class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        islands = set()
        for row in range(len(grid)):
            for col in range(len(grid[0])):
                cells = self.collect(grid, row, col, [])
                if cells:
                    islands.add(tuple(sorted(cells)))
        return len(islands)

    def collect(self, grid, row, col, cells):
        if 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == 1:
            grid[row][col] = 0
            cells.append((row, col))
            self.collect(grid, row, col - 1, cells)
            self.collect(grid, row - 1, col, cells)
            self.collect(grid, row, col + 1, cells)
            self.collect(grid, row + 1, col, cells)
        return cells
