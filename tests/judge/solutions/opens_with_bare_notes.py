Medium, revisit before Friday

Idea: move each island so its first cell is at the origin, then use a set.
Lists are not hashable, so convert first.

class Solution:
    def numDistinctIslands(self, grid):
        def dfs(r, c, dr, dc):
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c]):
                return []
            grid[r][c] = 0
            return ([(dr, dc)] + dfs(r + 1, c, dr + 1, dc) + dfs(r - 1, c, dr - 1, dc)
                    + dfs(r, c + 1, dr, dc + 1) + dfs(r, c - 1, dr, dc - 1))

        return len({tuple(dfs(r, c, 0, 0)) for r in range(len(grid))
                    for c in range(len(grid[0])) if grid[r][c]})
