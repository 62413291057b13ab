from collections import defaultdict


class DSU:
    def __init__(self, n):
        self.parent = list(range(n))

    def find(self, x):
        while self.parent[x] != x:
            self.parent[x] = self.parent[self.parent[x]]
            x = self.parent[x]
        return x

    def union(self, a, b):
        a, b = sorted((self.find(a), self.find(b)))
        self.parent[b] = a


class Solution:
    def numDistinctIslands(self, grid: "List[List[int]]") -> "int":
        R, C = len(grid), len(grid[0])
        dsu = DSU(R * C)
        land = [(r, c) for r in range(R) for c in range(C) if grid[r][c]]
        for r, c in land:
            if r and grid[r - 1][c]:
                dsu.union(r * C + c, (r - 1) * C + c)
            if c and grid[r][c - 1]:
                dsu.union(r * C + c, r * C + c - 1)
        groups = defaultdict(list)
        for r, c in land:
            root = dsu.find(r * C + c)
            groups[root].append((r - root // C, c - root % C))
        return len(set(map(tuple, groups.values())))
