class Solution:
    def __init__(self):
        self.visited = set()
        self.shapes = set()
        self.current = []

    def numDistinctIslands(self, grid: list[list[int]]) -> int:
        self.grid = grid
        for row in range(len(grid)):
            for col in range(len(grid[0])):
                if self.is_new_land((row, col)):
                    self.current = []
                    self.visit((row, col))
                    self.shapes.add(tuple((r - row, c - col) for r, c in self.current))
        return len(self.shapes)

    def is_new_land(self, pos):
        r, c = pos
        inside = r in range(len(self.grid)) and c in range(len(self.grid[0]))
        return inside and self.grid[r][c] == 1 and pos not in self.visited

    def visit(self, pos):
        self.visited.add(pos)
        r, c = pos
        for nxt in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
            if self.is_new_land(nxt):
                self.visit(nxt)
        self.current.append(pos)
