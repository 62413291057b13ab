# 711
class Solution:
    def canonical(self, cells):
        forms = []
        for sx in (1, -1):
            for sy in (1, -1):
                forms.append(sorted((x * sx, y * sy) for x, y in cells))
                forms.append(sorted((y * sy, x * sx) for x, y in cells))
        return min(tuple((x - f[0][0], y - f[0][1]) for x, y in f) for f in forms)

    def numDistinctIslands2(self, grid: List[List[int]]) -> int:
        def dfs(x, y):
            if 0 <= x < len(grid) and 0 <= y < len(grid[0]) and grid[x][y]:
                grid[x][y] = 0
                cells.append((x, y))
                for a, b in pairwise((-1, 0, 1, 0, -1)):
                    dfs(x + a, y + b)

        shapes = set()
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j]:
                    cells = []
                    dfs(i, j)
                    shapes.add(self.canonical(cells))
        return len(shapes)
