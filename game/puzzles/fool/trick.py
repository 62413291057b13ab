"""Find the smallest drawing that fools a bot, which is called a trick.

A bot miscounts only if it misjudges some pair of islands, and that pair fools it with the rest of
the board rubbed out. So the smallest trick is always exactly two islands. To find them, the search
goes through every shape, smallest first, looking for two different ones with the same key.
"""

from collections.abc import Hashable, Iterator
from itertools import product

from game.core.grid import Cells, Grid, bounds, in_the_corner, moved
from game.core.jobs import Steps
from game.core.mistakes import KEYS_THAT_TELL_AREA, Mistake
from game.core.rules import Rules
from game.core.shapes import Shape, box_of, canonical, shape_of
from game.puzzles.generating.growth import shore, with_shore

WORK_BUDGET = 26_000  # cells handled before the search gives up
SPECK: Shape = frozenset({(0, 0)})
SHAPES_A_STEP = 20


def smallest_trick(bot: Mistake, grid: Grid, rules: Rules) -> Steps[Grid | None]:
    """Return a drawing of the grid's size that fools a bot with the fewest land cells.

    Return None if nothing on a board of this size fools it, or if the search gives up before it can
    prove that a drawing is the smallest.
    """
    board = Grid.blank(grid.height, grid.width)
    if bot.name == "islands":  # this bot tells twins apart, where the others confuse two shapes
        return _drawn_apart(SPECK, SPECK, board, rules)
    if bot.name == "flattened" and len(rules.poses()) == 1:
        return _wrapped_pair(board, rules)
    return (yield from _smallest_confusion(bot, board, rules))


def _wrapped_pair(board: Grid, rules: Rules) -> Grid | None:
    """Return the smallest drawing that fools the key row × width + column, or None if none fits.

    Two shapes share that key only if one is the other wrapped round the edge of the board. Both
    must then reach from side to side. Only a straight row does that with one cell a column, so each
    needs one cell more, unless corners join.
    """
    if board.width == 1:
        return None
    row = frozenset((0, c) for c in range(board.width))
    first = row if rules.diagonals else row | {(1, 0)}
    # Move every cell on in reading order, until the first one is at the end of its row.
    places = (r * board.width + c + board.width - 1 for r, c in first)
    second = frozenset(divmod(place, board.width) for place in places)
    return _drawn_apart(first, second, board, rules)


def _smallest_confusion(bot: Mistake, board: Grid, rules: Rules) -> Steps[Grid | None]:
    """Return the smallest drawing of two different shapes that share the bot's key, or None.

    Each shape, smallest first, is tried beside every earlier one that has the same key.
    """
    # For each key, the shapes that have it, each with the true key of its family.
    shapes_by_key: dict[Hashable, list[tuple[Shape, Shape]]] = {}
    best = None
    fewest_cells = board.height * board.width + 1
    work = 0
    for number, shape in enumerate(_shapes_that_fit(board, rules), 1):
        if number % SHAPES_A_STEP == 0:
            yield work / WORK_BUDGET
        smallest_partner = len(shape) if bot.key in KEYS_THAT_TELL_AREA else 1
        if len(shape) + smallest_partner >= fewest_cells:
            break
        family = canonical(shape, rules)
        alike = shapes_by_key.setdefault(bot.key_of(shape, board.width, rules), [])
        work += len(shape) * (len(rules.poses()) + 2)
        for other, other_family in alike:
            cells = len(other) + len(shape)
            if other_family != family and cells < fewest_cells:
                work += cells * 2
                if drawing := _drawn_apart(other, shape, board, rules):
                    best, fewest_cells = drawing, cells
        if work > WORK_BUDGET:
            return None
        alike.append((shape, family))
    return best


def _shapes_that_fit(board: Grid, rules: Rules) -> Iterator[Shape]:
    """Yield every shape that the board has room for, once each, smallest first."""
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


def _drawn_apart(first: Cells, second: Cells, board: Grid, rules: Rules) -> Grid | None:
    """Return the board with two shapes in its middle as separate islands, or None if no room."""
    first, second = in_the_corner(first), in_the_corner(second)
    height, width = box_of(first)
    other_height, other_width = box_of(second)
    slides_down = _slides(height, other_height, board.height)
    slides_across = _slides(width, other_width, board.width)
    side_by_side = [(0, width + 1), (height + 1, 0)]  # the clearest drawings, so tried first
    taken = with_shore(first, rules)
    for down, across in (*side_by_side, *product(slides_down, slides_across)):
        if down in slides_down and across in slides_across:
            placed = moved(second, (down, across))
            if taken.isdisjoint(placed):
                return _centred(first | placed, board)
    return None


def _slides(length: int, other_length: int, room: int) -> range:
    """Return how far, along one axis, a second shape may start from the start of a first.

    The two must fit within `room` cells together, with a gap of at most one cell between them.
    """
    if max(length, other_length) > room:
        return range(0)
    lowest = max(length - room, -other_length - 1)
    highest = min(room - other_length, length + 1)
    return range(lowest, highest + 1)


def _centred(cells: Cells, board: Grid) -> Grid:
    """Return the board with these cells drawn as land in its middle."""
    height, width = box_of(cells)
    margin = (board.height - height) // 2, (board.width - width) // 2
    return board.painted(moved(in_the_corner(cells), margin), land=True)
