class Solution:
    def numDistinctIslands(self, grid):
        m, n = len(grid), len(grid[0])

        def dfs(i, j, origin):
            if not (0 <= i < m and 0 <= j < n and grid[i][j]):
                return ''
            grid[i][j] = 0
            s = str(i * n + j - origin)
            for x, y in ((i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)):
                s += dfs(x, y, origin)
            return s

        return len({dfs(i, j, i * n + j) for i in range(m) for j in range(n) if grid[i][j]})
