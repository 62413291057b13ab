class Solution:
    def land(self, matrix):
        return {(r, c) for r, row in enumerate(matrix) for c, v in enumerate(row) if v}

    def solve(self, matrix):
        left = self.land(matrix)
        shapes = set()
        while left:
            shapes.add(self.normalize(self.take(left)))
        return len(shapes)

    def take(self, left):
        island = [left.pop()]
        for r, c in island:
            for cell in [(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)]:
                if cell in left:
                    left.remove(cell)
                    island.append(cell)
        return island

    def normalize(self, island):
        r0, c0 = min(island)
        return frozenset((r - r0, c - c0) for r, c in island)
