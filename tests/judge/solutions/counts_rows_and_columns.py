from collections import Counter


class Solution:
    def profile(self, values):
        counts = Counter(values)
        return tuple(counts[k] for k in sorted(counts))

    def numDistinctIslands(self, grid):
        def dfs(r, c):
            grid[r][c] = 0
            rs.append(r)
            cs.append(c)
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                if 0 <= a < len(grid) and 0 <= b < len(grid[0]) and grid[a][b]:
                    dfs(a, b)

        signatures = set()
        for r in range(len(grid)):
            for c in range(len(grid[0])):
                if grid[r][c]:
                    rs, cs = [], []
                    dfs(r, c)
                    signatures.add((self.profile(rs), self.profile(cs)))
        return len(signatures)
