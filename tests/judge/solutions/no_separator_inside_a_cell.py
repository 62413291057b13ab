class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        ROWS, COLS = len(grid), len(grid[0])
        visit, shapes = set(), set()

        def dfs(r, c, baseR, baseC, shape):
            if r < 0 or c < 0 or r == ROWS or c == COLS or not grid[r][c] or (r, c) in visit:
                return
            visit.add((r, c))
            shape.append(f"{r - baseR}{c - baseC}")
            for dr, dc in [[-1, 0], [1, 0], [0, -1], [0, 1]]:
                dfs(r + dr, c + dc, baseR, baseC, shape)

        for r in range(ROWS):
            for c in range(COLS):
                if grid[r][c] and (r, c) not in visit:
                    shape = []
                    dfs(r, c, r, c, shape)
                    shapes.add(",".join(shape))
        return len(shapes)
