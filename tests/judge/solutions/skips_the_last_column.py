class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        last_row, last_col = len(grid) - 1, len(grid[0]) - 1

        def sink(r, c, r0, c0):
            if r < 0 or r > last_row or c < 0 or c > last_col or grid[r][c] == 0:
                return ()
            grid[r][c] = 0
            shape = ((r - r0, c - c0),)
            for dr, dc in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
                shape += sink(r + dr, c + dc, r0, c0)
            return shape

        shapes = set()
        for r in range(last_row + 1):
            for c in range(last_col):
                if grid[r][c] == 1:
                    shapes.add(sink(r, c, r, c))
        return len(shapes)
