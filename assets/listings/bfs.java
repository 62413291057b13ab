// Count distinct island shapes, breadth first.
// Input: rows of 1 (land) and 0 (water).
import java.util.*;

class Islands {
  record Cell(int r, int c) {}

  // {rows down, columns right}
  static final int[][] STEPS = {
    {0, 1}, {1, 0}, {0, -1}, {-1, 0},  // @steps
  };
  static Queue<Cell> queue = new ArrayDeque<>();
  static char[][] grid;
  static boolean[][] seen;
  static int rows, cols;

  static boolean onBoard(int r, int c) {
    return 0 <= r && r < rows && 0 <= c && c < cols;
  }

  static void fill(int r0, int c0, Set<Cell> shape) {
    mark(r0, c0);
    while (!queue.isEmpty()) {
      Cell at = queue.remove();  // @TAKE
      shape.add(new Cell(at.r - r0, at.c - c0));  // @RECORD
      for (int[] step : STEPS) {
        int nr = at.r + step[0], nc = at.c + step[1];
        if (!onBoard(nr, nc)) continue;  // @OFF_BOARD
        if (grid[nr][nc] == '0') continue;  // @WATER
        if (seen[nr][nc]) continue;  // @SEEN
        mark(nr, nc);  // @FIND
      }
    }
  }

  static void mark(int r, int c) {
    seen[r][c] = true;  // @MARK
    queue.add(new Cell(r, c));  // @MARK
  }

  static void countShapes() {
    seen = new boolean[rows][cols];  // @BEGIN
    var shapes = new HashSet<Set<Cell>>();  // @BEGIN
    for (int r = 0; r < rows; r++) {
      for (int c = 0; c < cols; c++) {
        if (grid[r][c] == '0' || seen[r][c]) continue;  // @PASS
        var shape = new HashSet<Cell>();  // @START
        fill(r, c, shape);  // @START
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
    countShapes();
  }
}
