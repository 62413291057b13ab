# Attempt 1: wrong answer, needs to record going back
class Solution:
    def numDistinctIslands(self, grid):
        def dfs(i, j, d):
            if 0 <= i < len(grid) and 0 <= j < len(grid[0]) and grid[i][j]:
                grid[i][j] = 0
                return d + dfs(i+1, j, "D") + dfs(i, j+1, "R") + dfs(i-1, j, "U") + dfs(i, j-1, "L")
            return ""
        return len({dfs(i, j, "S") for i in range(len(grid)) for j in range(len(grid[0])) if grid[i][j]})


# Attempt 2: accepted
class Solution:
    def numDistinctIslands(self, grid):
        def dfs(i, j, d):
            if 0 <= i < len(grid) and 0 <= j < len(grid[0]) and grid[i][j]:
                grid[i][j] = 0
                return d + dfs(i+1, j, "D") + dfs(i, j+1, "R") + dfs(i-1, j, "U") + dfs(i, j-1, "L") + ")"
            return ""
        return len({dfs(i, j, "S") for i in range(len(grid)) for j in range(len(grid[0])) if grid[i][j]})
