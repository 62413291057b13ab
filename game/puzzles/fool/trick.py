"""The smallest drawing that can fool a bot.

A bot miscounts only if it misjudges some pair of islands, and that pair fools it with the rest of
the board rubbed out. So the smallest trick is always exactly two islands.
"""

from collections.abc import Hashable, Iterator
from itertools import product

from game.core.grid import Cells, Grid, bounds, in_the_corner, moved
from game.core.jobs import Steps
from game.core.mistakes import KEYS_THAT_TELL_AREA, Mistake
from game.core.rules import Rules
from game.core.shapes import Shape, box_of, canonical, shape_of
from game.puzzles.generating.growth import shore, with_shore

BUDGET = 26_000  # cells handled before the search gives up
SPECK: Shape = frozenset({(0, 0)})
SHAPES_A_STEP = 20


def smallest_trick(bot: Mistake, grid: Grid, rules: Rules) -> Steps[Grid | None]:
    """A drawing of the grid's size that fools a bot with the fewest land cells.

    None if nothing on a board of this size fools it, or if the search cannot prove a minimum.
    """
    board = Grid.blank(grid.height, grid.width)
    if bot.name == "islands":  # the one bot that parts twins, where the others confuse strangers
        return _drawn(SPECK, SPECK, board, rules)
    if bot.name == "flattened" and len(rules.poses()) == 1:
        return _wrapped_pair(board, rules)
    return (yield from _smallest_confusion(bot, board, rules))


def _wrapped_pair(board: Grid, rules: Rules) -> Grid | None:
    """Two shapes flatten alike only if one is the other wrapped round the edge of the board.

    Both must then reach from side to side. Only a straight row does that with one cell a column,
    so each needs one cell more, unless corners join.
    """
    if board.width == 1:
        return None
    row = frozenset((0, c) for c in range(board.width))
    first = row if rules.diagonals else row | {(1, 0)}
    second = frozenset(divmod(r * board.width + c + board.width - 1, board.width) for r, c in first)
    return _drawn(first, second, board, rules)


def _smallest_confusion(bot: Mistake, board: Grid, rules: Rules) -> Steps[Grid | None]:
    """Meet every shape, smallest first, and try it beside each earlier one with the same key."""
    met: dict[Hashable, list[tuple[Shape, Shape]]] = {}
    best, fewest, work = None, board.height * board.width + 1, 0
    for number, shape in enumerate(_shapes_that_fit(board, rules), 1):
        if number % SHAPES_A_STEP == 0:
            yield work / BUDGET
        smallest_partner = len(shape) if bot.key in KEYS_THAT_TELL_AREA else 1
        if len(shape) + smallest_partner >= fewest:
            break
        family = canonical(shape, rules)
        alike = met.setdefault(bot.key_of(shape, board.width, rules), [])
        work += len(shape) * (len(rules.poses()) + 2)
        for other, other_family in alike:
            if other_family != family and (cells := len(other) + len(shape)) < fewest:
                work += cells * 2
                if drawing := _drawn(other, shape, board, rules):
                    best, fewest = drawing, cells
        if work > BUDGET:
            return None
        alike.append((shape, family))
    return best


def _shapes_that_fit(board: Grid, rules: Rules) -> Iterator[Shape]:
    """Every shape that the board has room for, once each, smallest first."""
    shapes, seen = [SPECK], {SPECK}
    for shape in shapes:  # the list grows as we walk it
        yield shape
        top, left, height, width = bounds(shape)
        for r, c in shore(shape, rules):
            fits_down = height < board.height or top <= r < top + height
            fits_across = width < board.width or left <= c < left + width
            if fits_down and fits_across and (grown := shape_of(shape | {(r, c)})) not in seen:
                seen.add(grown)
                shapes.append(grown)


def _drawn(first: Cells, second: Cells, board: Grid, rules: Rules) -> Grid | None:
    """The two as separate islands in the middle of the board, if there is room."""
    first, second = in_the_corner(first), in_the_corner(second)
    (height, width), (other_height, other_width) = box_of(first), box_of(second)
    downs = _slides(height, other_height, board.height)
    acrosses = _slides(width, other_width, board.width)
    side_by_side = [(0, width + 1), (height + 1, 0)]
    taken = with_shore(first, rules)
    for down, across in (*side_by_side, *product(downs, acrosses)):
        if down in downs and across in acrosses:
            placed = moved(second, (down, across))
            if taken.isdisjoint(placed):
                return _centred(first | placed, board)
    return None


def _slides(length: int, other_length: int, room: int) -> range:
    """Along one axis, the slides that keep two shapes on the board and at most a cell apart."""
    lowest, highest = max(length - room, -other_length - 1), min(room - other_length, length + 1)
    return range(lowest, highest + 1) if max(length, other_length) <= room else range(0)


def _centred(cells: Cells, board: Grid) -> Grid:
    height, width = box_of(cells)
    margin = (board.height - height) // 2, (board.width - width) // 2
    return board.painted(moved(in_the_corner(cells), margin), land=True)
