"""Making a failing board as small as it will go while it still fails."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, product
from typing import TypeVar

from game.core.grid import Cell, Cells, Grid
from game.core.pictures import Picture, rows_of
from game.core.rules import Rules
from game.core.solver import find_islands
from game.judge.packing import is_legal, on_one_board, side_by_side, stacked, transposed

Item = TypeVar("Item")
Fails = Callable[[Grid], bool]  # tells whether the solution fails on a board

# These limit the last resort, which is to take a cell from each of two islands at once.
MOST_CELL_PAIRS = 200
MOST_ISLAND_CELLS = 200


def narrow_to_legal_board(shapes: Sequence[Picture], fails: Fails) -> Grid | None:
    """Return a board of at most 50×50 on which the solution still fails, or None.

    `shapes` is a batch that it fails on when they are all on one tall board.
    """
    while not is_legal(board := on_one_board(shapes)):
        half = _failing_half(shapes, fails)
        if not half:
            return None
        shapes = half
    return board


def _failing_half(shapes: Sequence[Picture], fails: Fails) -> list[Picture] | None:
    """Return half of the shapes, such that a board of them still fails, or None if none is found.

    Wherever two confused shapes are in the list, some two of its quarters hold them both.
    """
    count = len(shapes)
    quarters = [shapes[count * n // 4 : count * (n + 1) // 4] for n in range(4)]
    for first, second in combinations(quarters, 2):
        half = [*first, *second]
        if fails(on_one_board(half)):
            return half
    return None


def shrink(grid: Grid, rules: Rules, still_fails: Fails) -> Grid:
    """Return the smallest board that can be made from `grid` by steps that keep it failing.

    `still_fails` says whether the solution fails on a board, and `rules` decide what an island is.
    """

    def fails(board: Grid) -> bool:
        """Return whether a board fails, without having brought islands to touch at a corner.

        Such islands would look like one to the learner.
        """
        return (may_touch or not _has_touching_islands(board, rules)) and still_fails(board)

    while True:
        before = grid
        may_touch = _has_touching_islands(grid, rules)
        grid = _drop_islands(grid, rules, fails)
        grid = _move_islands_closer(grid, rules, fails)
        grid = _drop_rows_and_columns(grid, fails)
        grid = _drop_cells(grid, fails)
        if grid == before:
            grid = _drop_a_cell_from_both_islands(grid, rules, fails)
        if grid == before:
            return grid


def _has_touching_islands(grid: Grid, rules: Rules) -> bool:
    """Return whether two islands that are separate under these rules meet at a corner."""
    return len(find_islands(grid, rules)) != len(find_islands(grid, Rules(diagonals=True)))


def _fewest(items: Sequence[Item], still_fails: Callable[[list[Item]], bool]) -> list[Item]:
    """Return what is left of `items` after dropping all that `still_fails` can do without.

    It works from the end, on long runs of items first and on single items last, and keeps at least
    one.
    """
    kept = list(items)
    run_length = len(items)
    while run_length > 1 and kept:
        run_length = (run_length + 1) // 2
        for start in reversed(range(0, len(kept), run_length)):
            rest = kept[:start] + kept[start + run_length :]
            if rest and still_fails(rest):
                kept = rest
    return kept


def _with_only(grid: Grid, land: Iterable[Cell]) -> Grid:
    """Return a board of the same size as `grid`, on which only these cells are land."""
    return Grid.blank(grid.height, grid.width).painted(land, land=True)


def _drop_islands(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    """Return the board without the islands that it does not need in order to fail."""

    def board_with_islands(islands: list[Cells]) -> Grid:
        """Return the board with only these islands left on it."""
        return _with_only(grid, chain(*islands))

    # The largest are put last, so that they are the first to be dropped.
    islands = sorted(find_islands(grid, rules), key=len)
    needed = _fewest(islands, lambda rest: fails(board_with_islands(rest)))
    return board_with_islands(needed)


def _move_islands_closer(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    """Return a smaller failing board with the same islands in one row or column, or else `grid`."""
    pictures = [rows_of(island) for island in find_islands(grid, rules)]
    if not pictures:
        return grid
    row, column = side_by_side(pictures), stacked(pictures)
    # A fault may depend on the board's width, or on its height, so keeping each is tried too.
    row_as_wide = stacked([row], grid.width)
    column_as_tall = transposed(stacked([transposed(column)], grid.height))
    for board in map(Grid, (row, column, row_as_wide, column_as_tall)):
        if _room_on_screen(board) < _room_on_screen(grid) and is_legal(board) and fails(board):
            return board
    return grid


def _room_on_screen(grid: Grid) -> int:
    """Return a measure of a board's size. Screens are wide, so a row costs more than a column."""
    return 2 * grid.height + grid.width


def _drop_rows_and_columns(grid: Grid, fails: Fails) -> Grid:
    """Return the board without the rows and columns that it does not need in order to fail."""

    def board_from_columns(columns: list[str]) -> Grid:
        """Return the board that has these columns, each written from top to bottom."""
        return Grid(transposed(tuple(columns)))

    rows = tuple(_fewest(grid.rows, lambda rest: fails(Grid(rest))))
    columns = _fewest(transposed(rows), lambda rest: fails(board_from_columns(rest)))
    return board_from_columns(columns)


def _drop_cells(grid: Grid, fails: Fails) -> Grid:
    """Return the board with water in place of the land that it does not need in order to fail."""
    needed = _fewest(grid.land(), lambda rest: fails(_with_only(grid, rest)))
    return _with_only(grid, needed)


def _drop_a_cell_from_both_islands(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    """Return a failing board on which each of its two islands has lost a cell, or else `grid`.

    Two islands that share a key, or should, may stay alike only if both lose a cell at once.
    """
    islands = find_islands(grid, rules)
    if len(islands) != 2 or max(map(len, islands)) > MOST_ISLAND_CELLS:
        return grid
    first, second = islands
    pairs = list(product(_spare_cells(first, rules), _spare_cells(second, rules)))
    for pair in pairs[:MOST_CELL_PAIRS]:
        board = grid.flipped(pair)
        if fails(board):
            return board
    return grid


def _spare_cells(island: Cells, rules: Rules) -> list[Cell]:
    """Return the cells that an island can lose, any one at a time, and stay in one piece."""
    if len(island) == 1:
        return []
    spare = []
    for cell in sorted(island):
        rest = Grid(rows_of(island - {cell}))
        if len(find_islands(rest, rules)) == 1:
            spare.append(cell)
    return spare
