# Count distinct island shapes, depth first.
# Input: rows of 1 (land) and 0 (water).
import sys

STEPS = [  # (rows down, columns right)
  (0, 1), (1, 0), (0, -1), (-1, 0),  # @steps
]

def numDistinctIslands(grid):
  rows, cols = len(grid), len(grid[0])
  # A large island needs a deep call stack.
  sys.setrecursionlimit(rows * cols + 1000)

  def on_board(r, c):
    return 0 <= r < rows and 0 <= c < cols

  def fill(r, c, r0, c0, shape):
    seen[r][c] = True  # @MARK
    shape.add((r - r0, c - c0))  # @RECORD
    for dr, dc in STEPS:
      nr, nc = r + dr, c + dc
      if not on_board(nr, nc): continue  # @OFF_BOARD
      if grid[nr][nc] == 0: continue  # @WATER
      if seen[nr][nc]: continue  # @SEEN
      fill(nr, nc, r0, c0, shape)  # @FIND
    return  # backtrack  # @LEAVE

  # @helpers
  seen = [[False] * cols for _ in grid]  # @BEGIN
  shapes = set()  # @BEGIN
  for r in range(rows):
    for c in range(cols):
      if grid[r][c] == 0 or seen[r][c]:  # @PASS
        continue  # @PASS
      shape = set()  # @START
      fill(r, c, r, c, shape)  # @START
      shapes.add(frozenset(shape))  # @FILE
  return len(shapes)  # @DONE

def read_grid():
  rows = sys.stdin.read().split()
  return [list(map(int, r)) for r in rows]

if __name__ == "__main__":
  grid = read_grid()
  print(numDistinctIslands(grid))
