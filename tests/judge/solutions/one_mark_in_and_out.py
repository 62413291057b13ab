class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        def dfs(i, j, k):
            grid[i][j] = 0
            trail.append(k)
            for d, (a, b) in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)], 1):
                if 0 <= i + a < len(grid) and 0 <= j + b < len(grid[0]) and grid[i + a][j + b]:
                    dfs(i + a, j + b, d)
            trail.append(k)  # backtrack

        trails = set()
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j]:
                    trail = []
                    dfs(i, j, 0)
                    trails.add(tuple(trail))
        return len(trails)
