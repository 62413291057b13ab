// Count distinct islands, depth first. C++17.
// Input: rows of 1 (land) and 0 (water).
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;
using Cell = pair<int, int>;
using Shape = set<Cell>;

const Cell STEPS[] = { // {rows down, columns right}
  {0, 1}, {1, 0}, {0, -1}, {-1, 0},  // @steps
};

class Solution {
  vector<vector<int>> grid;
  vector<vector<bool>> seen;
  int rows, cols;

  bool onBoard(int r, int c) {
    return 0 <= r && r < rows && 0 <= c && c < cols;
  }

  void fill(int r, int c,
      int r0, int c0, Shape& shape) {
    seen[r][c] = true;  // @MARK
    shape.insert({r - r0, c - c0});  // @RECORD
    for (auto [dr, dc] : STEPS) {
      int nr = r + dr, nc = c + dc;
      if (!onBoard(nr, nc)) continue;  // @OFF_BOARD
      if (grid[nr][nc] == 0) continue;  // @WATER
      if (seen[nr][nc]) continue;  // @SEEN
      fill(nr, nc, r0, c0, shape);  // @FIND
    }
  } // backtrack  // @LEAVE

  // @helpers
public:
  int numDistinctIslands(
      vector<vector<int>>& grid) {
    this->grid = grid;
    rows = grid.size();
    cols = grid[0].size();
    seen.assign(rows, vector<bool>(cols));  // @BEGIN
    set<Shape> shapes;  // @BEGIN
    for (int r = 0; r < rows; r++) {
      for (int c = 0; c < cols; c++) {
        if (grid[r][c] == 0 || seen[r][c]) continue;  // @PASS
        Shape shape;  // @START
        fill(r, c, r, c, shape);  // @START
        shapes.insert(shape);  // @FILE
      }
    }
    return shapes.size();  // @DONE
  }
};

vector<vector<int>> readGrid() {
  vector<vector<int>> grid;
  for (string row; cin >> row;) {
    grid.emplace_back();
    for (char x : row)
      grid.back().push_back(x - '0');
  }
  return grid;
}

int main() {
  vector<vector<int>> grid = readGrid();
  int count = Solution().numDistinctIslands(grid);
  cout << count << '\n';
}
