class Solution:
    def numDistinctIslands(self, grid):
        land = {(i, j) for i, row in enumerate(grid) for j, x in enumerate(row) if x}
        known, total = set(), 0
        while land:
            cells = [land.pop()]
            for i, j in cells:
                near = land & {(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)}
                land -= near
                cells.extend(near)
            if self.shift(cells) not in known:
                total += 1
                for _ in range(4):
                    cells = [(j, -i) for i, j in cells]
                    known.add(self.shift(cells))
        return total

    def shift(self, cells):
        top = min(i for i, _ in cells)
        left = min(j for _, j in cells)
        return frozenset((i - top, j - left) for i, j in cells)
