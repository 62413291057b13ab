class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        m, n = len(grid), len(grid[0])

        def dfs(i: int, j: int, cells: Set[Tuple[int, int]]) -> None:
            if i < 0 or j < 0 or i >= m or j >= n or grid[i][j] != 1:
                return
            grid[i][j] = 0
            cells.add((i - x, j - y))
            dfs(i + 1, j, cells)
            dfs(i - 1, j, cells)
            dfs(i, j + 1, cells)
            dfs(i, j - 1, cells)

        res = set()
        for x, y in product(range(m), range(n)):
            if grid[x][y] == 1:
                cells = set()
                dfs(x, y, cells)
                res.add(frozenset(cells))
        return len(res)
