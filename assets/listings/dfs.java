// Count distinct island shapes, depth first.
// Input: rows of 1 (land) and 0 (water).
import java.util.*;

class Islands {
  record Cell(int r, int c) {}

  // {rows down, columns right}
  static final int[][] STEPS = {
    {0, 1}, {1, 0}, {0, -1}, {-1, 0},  // @steps
  };
  static char[][] grid;
  static boolean[][] seen;
  static int rows, cols;

  static boolean onBoard(int r, int c) {
    return 0 <= r && r < rows && 0 <= c && c < cols;
  }

  static void fill(int r, int c, int r0, int c0,
                   Set<Cell> shape) {
    seen[r][c] = true;  // @MARK
    shape.add(new Cell(r - r0, c - c0));  // @RECORD
    for (int[] step : STEPS) {
      int nr = r + step[0], nc = c + step[1];
      if (!onBoard(nr, nc)) continue;  // @OFF_BOARD
      if (grid[nr][nc] == '0') continue;  // @WATER
      if (seen[nr][nc]) continue;  // @SEEN
      fill(nr, nc, r0, c0, shape);  // @FIND
    }
  } // backtrack  // @LEAVE

  static void countShapes() {
    seen = new boolean[rows][cols];  // @BEGIN
    var shapes = new HashSet<Set<Cell>>();  // @BEGIN
    for (int r = 0; r < rows; r++) {
      for (int c = 0; c < cols; c++) {
        if (grid[r][c] == '0' || seen[r][c]) continue;  // @PASS
        var shape = new HashSet<Cell>();  // @START
        fill(r, c, r, c, shape);  // @START
        shapes.add(shape);  // @FILE
      }
    }
    System.out.println(shapes.size());  // @DONE
  }

  // @helpers
  public static void main(String[] args) {
    grid = new Scanner(System.in).tokens()
        .map(String::toCharArray)
        .toArray(char[][]::new);
    rows = grid.length;
    cols = grid[0].length;
    // A large island needs a deep call stack.
    new Thread(null, Islands::countShapes,
               "search", 1 << 26).start();
  }
}
