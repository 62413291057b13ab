class Solution:
    def countDistinctIslands(self, grid):
        n = len(grid)
        m = len(grid[0])
        vis = [[False for _ in range(m)] for _ in range(m)]

        def dfs(i, j, bi, bj, lst):
            if i < 0 or j < 0 or i >= n or j >= m:
                return
            if grid[i][j] == 0 or vis[i][j]:
                return
            vis[i][j] = True
            lst.append((i - bi, j - bj))
            for di, dj in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
                dfs(i + di, j + dj, bi, bj, lst)

        s = set()
        for i in range(n):
            for j in range(m):
                lst = []
                dfs(i, j, i, j, lst)
                if lst:
                    s.add(tuple(lst))
        return len(s)
