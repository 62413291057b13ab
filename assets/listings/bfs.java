// Count distinct island shapes, breadth first.
// Input: rows of 1 (land) and 0 (water).
import java.util.*;

class Solution {
  // {rows down, columns right}
  static final int[][] STEPS = {
    {0, 1}, {1, 0}, {0, -1}, {-1, 0},  // @steps
  };
  Queue<Cell> queue = new ArrayDeque<>();
  int[][] grid;
  boolean[][] seen;
  int rows, cols;

  boolean onBoard(int r, int c) {
    return 0 <= r && r < rows && 0 <= c && c < cols;
  }

  void fill(int r0, int c0, Set<Cell> shape) {
    mark(r0, c0);
    while (!queue.isEmpty()) {
      Cell at = queue.remove();  // @TAKE
      shape.add(new Cell(at.r - r0, at.c - c0));  // @RECORD
      for (int[] d : STEPS) {
        int nr = at.r + d[0], nc = at.c + d[1];
        if (!onBoard(nr, nc)) continue;  // @OFF_BOARD
        if (grid[nr][nc] == 0) continue;  // @WATER
        if (seen[nr][nc]) continue;  // @SEEN
        mark(nr, nc);  // @FIND
      }
    }
  }

  void mark(int r, int c) {
    seen[r][c] = true;  // @MARK
    queue.add(new Cell(r, c));  // @MARK
  }

  // @helpers
  public int numDistinctIslands(int[][] grid) {
    this.grid = grid;
    rows = grid.length;
    cols = grid[0].length;
    seen = new boolean[rows][cols];  // @BEGIN
    var shapes = new HashSet<Set<Cell>>();  // @BEGIN
    for (int r = 0; r < rows; r++) {
      for (int c = 0; c < cols; c++) {
        if (grid[r][c] == 0 || seen[r][c]) continue;  // @PASS
        var shape = new HashSet<Cell>();  // @START
        fill(r, c, shape);  // @START
        shapes.add(shape);  // @FILE
      }
    }
    return shapes.size();  // @DONE
  }

  // A set needs equals and hashCode to match cells.
  static class Cell {
    final int r, c;

    Cell(int r, int c) { this.r = r; this.c = c; }

    public boolean equals(Object other) {
      return other instanceof Cell
          && r == ((Cell) other).r
          && c == ((Cell) other).c;
    }

    public int hashCode() { return 31 * r + c; }
  }

  static int[][] readGrid() {
    return new Scanner(System.in).tokens()
        .map(row -> row.chars()
            .map(Character::getNumericValue)
            .toArray())
        .toArray(int[][]::new);
  }

  public static void main(String[] args) {
    int[][] grid = readGrid();
    var solution = new Solution();
    System.out.println(
        solution.numDistinctIslands(grid));
  }
}
