"""Making a failing board as small as it will go while it still fails."""

from collections.abc import Callable, Sequence
from itertools import chain, combinations, product
from typing import TypeVar

from game.core.grid import Cell, Cells, Grid
from game.core.pictures import Picture, rows_of
from game.core.rules import Rules
from game.core.solver import find_islands
from game.judge.packing import beside, is_legal, on_one_board, stacked, transposed

Item = TypeVar("Item")
Fails = Callable[[Grid], bool]

MOST_PAIRS = 200  # of cells, to try sinking together


def legal_part(shapes: Sequence[Picture], fails: Fails) -> Grid | None:
    """From a failing crowd. Wherever the two that matter are, some two quarters hold both."""
    while not is_legal(board := on_one_board(shapes)):
        quarters = [shapes[len(shapes) * n // 4 : len(shapes) * (n + 1) // 4] for n in range(4)]
        halves = ([*first, *second] for first, second in combinations(quarters, 2))
        if not (failing := next((it for it in halves if fails(on_one_board(it))), None)):
            return None
        shapes = failing
    return board


def shrunk(grid: Grid, rules: Rules, still_fails: Fails) -> Grid:
    def fails(board: Grid) -> bool:
        """Islands are not pushed together until their corners touch: they would look like one."""
        return (may_touch or not _has_touching_islands(board, rules)) and still_fails(board)

    while True:
        before, may_touch = grid, _has_touching_islands(grid, rules)
        for step in (_fewer_islands, _closer, _fewer_lines, _fewer_cells):
            grid = step(grid, rules, fails)
        if grid == before and (grid := _two_cells_fewer(grid, rules, fails)) == before:
            return grid


def _has_touching_islands(grid: Grid, rules: Rules) -> bool:
    return len(find_islands(grid, rules)) != len(find_islands(grid, Rules(diagonals=True)))


def _fewest(items: Sequence[Item], still_fails: Callable[[list[Item]], bool]) -> list[Item]:
    """Drop runs of items, from the end: first long runs, then shorter ones, then single items."""
    kept, run = list(items), len(items)
    while run > 1 and kept:
        run = (run + 1) // 2
        for start in reversed(range(0, len(kept), run)):
            if (rest := kept[:start] + kept[start + run :]) and still_fails(rest):
                kept = rest
    return kept


def _with_only(grid: Grid, land: Sequence[Cell] | chain[Cell]) -> Grid:
    return Grid.blank(grid.height, grid.width).painted(land, land=True)


def _fewer_islands(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    def board(islands: list[Cells]) -> Grid:
        return _with_only(grid, chain(*islands))

    # The largest are last, and so go first.
    islands = sorted(find_islands(grid, rules), key=len)
    return board(_fewest(islands, lambda rest: fails(board(rest))))


def _closer(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    if not (pictures := [rows_of(each) for each in find_islands(grid, rules)]):
        return grid
    row, column = beside(pictures), stacked(pictures)
    # A fault may depend on the board's width, or on its height.
    as_wide, as_tall = stacked([row], grid.width), stacked([transposed(column)], grid.height)
    options = map(Grid, (row, column, as_wide, transposed(as_tall)))
    smaller = (it for it in options if _bulk(it) < _bulk(grid))
    return next((each for each in smaller if is_legal(each) and fails(each)), grid)


def _bulk(grid: Grid) -> int:
    """Screens are wider than they are tall, so a row costs more than a column."""
    return 2 * grid.height + grid.width


def _fewer_lines(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    rows = tuple(_fewest(grid.rows, lambda rest: fails(Grid(rest))))
    columns = _fewest(transposed(rows), lambda rest: fails(Grid(transposed(tuple(rest)))))
    return Grid(transposed(tuple(columns)))


def _fewer_cells(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    return _with_only(grid, _fewest(grid.land(), lambda rest: fails(_with_only(grid, rest))))


def _two_cells_fewer(grid: Grid, rules: Rules, fails: Fails) -> Grid:
    """Islands that share a key, or should, stay alike only if both lose a cell at once."""

    def spare(island: Cells) -> list[Cell]:
        """The cells that it can lose and stay in one piece."""
        rests = ((it, Grid(rows_of(island - {it}))) for it in sorted(island) if len(island) > 1)
        return [cell for cell, rest in rests if len(find_islands(rest, rules)) == 1]

    islands = find_islands(grid, rules)
    if len(islands) != 2 or max(map(len, islands)) > MOST_PAIRS:
        return grid
    pairs = list(product(*map(spare, islands)))[:MOST_PAIRS]
    return next(filter(fails, map(grid.flipped, pairs)), grid)
