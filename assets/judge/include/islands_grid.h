// Makes a grid of whatever type a solution asks for, from text such as "110/011".
// It comes before the solution, whose macros could change any word here.
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace islands_judge {
using Count = long long;
using Text = const char*;

inline int columns(Text board) {
  int count = 0;
  while (board[count] == '0' || board[count] == '1') count++;
  return count;
}

inline int rows(Text board) {
  int count = 1, stride = columns(board) + 1;
  while (board[count * stride - 1] == '/') count++;
  return count;
}

template <class Items>
void resize(Items& items, int size) { items.resize(size); }

template <class Item>
void resize(Item*& items, int size) { items = new Item[size](); }

template <class Item, std::size_t fixed>
void resize(Item (&)[fixed], int size) {
  if (size > (int)fixed) throw std::length_error("the grid is wider than the array");
}

template <class Parameter>
auto grid(Text board) {
  std::decay_t<Parameter> made{};
  int height = rows(board), width = columns(board);
  resize(made, height);
  for (int r = 0; r < height; r++) {
    resize(made[r], width);
    bool is_text = std::is_same<decltype(made[0][0]), char&>::value;
    for (int c = 0; c < width; c++) made[r][c] = board[r * (width + 1) + c] - (is_text ? 0 : '0');
  }
  return made;
}
}  // namespace islands_judge
