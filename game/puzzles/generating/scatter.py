"""Lay islands out evenly on a sea that is just large enough."""

from collections.abc import Callable, Sequence
from itertools import count, product
from math import isqrt

from game.core.grid import WATER, Cell, Cells, Grid, bounds, moved
from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import box_of, picture_of
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.growth import shore, with_shore

ANY_CONTACT = Rules(diagonals=True)
TRIES = 64  # places tried for a piece
MARGIN = 2  # cells of water imagined round the sea; with more, more pieces lie along its edges

Choice = Callable[[Grid, Cells, Sequence[Cell], Sequence[Cells]], Cells]


def corner_to_corner(dice: Dice, first: Cells, second: Cells) -> Cells:
    """Two islands as one piece, touching at a corner and nowhere along an edge."""
    coast = with_shore(first, SLIDE_ONLY)
    corners = [cell for cell in shore(first, ANY_CONTACT) if cell not in coast]
    slides = [(r - dr, c - dc) for r, c in corners for dr, dc in sorted(second)]
    places = (moved(second, slide) for slide in dice.shuffled(slides))
    return first | next(place for place in places if coast.isdisjoint(place))


def stack(pieces: Sequence[Cells]) -> Grid:
    """The pieces one above another, with a row of water between."""
    rows = [row for piece in pieces for row in (*picture_of(piece).rows, WATER)]
    width = max(map(len, rows))
    return Grid(tuple(row.ljust(width, WATER) for row in rows))


def scatter(dice: Dice, pieces: Sequence[Cells]) -> Steps[Grid]:
    """A grid of about 4:3 with water between the pieces."""
    room = sum((height + 1) * (width + 1) for height, width in map(box_of, pieces))
    seas = (Grid.blank(height, (4 * height + 1) // 3) for height in count(isqrt(room)))
    while not (grid := (yield from _fill(dice, next(seas), pieces, _roomiest))):
        yield 0.5
    return grid


def squeeze(dice: Dice, sea: Grid, pieces: Sequence[Cells]) -> Steps[Grid | None]:
    """The pieces on a sea with little room to spare, if they fit."""
    return _fill(dice, sea, pieces, _snuggest)


def _fill(
    dice: Dice, sea: Grid, pieces: Sequence[Cells], first_choice: Choice
) -> Steps[Grid | None]:
    placed: list[Cells] = []
    for piece in sorted(pieces, key=len, reverse=True):
        if not (slides := _free_slides(dice, sea, piece, placed)):
            return None
        placed.append(first_choice(sea, piece, slides, placed))
        yield 0.5
    # The first pieces chose blindly, so each gets a second choice with the others in sight.
    for _ in pieces:
        piece = placed.pop(0)
        slides = [(0, 0), *_free_slides(dice, sea, piece, placed)]
        placed.append(_roomiest(sea, piece, slides, placed))
        yield 0.5
    return sea.painted(frozenset().union(*placed), land=True)


def _free_slides(dice: Dice, sea: Grid, piece: Cells, others: Sequence[Cells]) -> list[Cell]:
    """Some random slides that leave the piece on the sea and clear of the others."""
    top, left, height, width = bounds(piece)
    rows, columns = (
        range(-top, sea.height - height - top + 1),
        range(-left, sea.width - width - left + 1),
    )
    land: Cells = frozenset().union(*others)
    reach = with_shore(piece, ANY_CONTACT)
    slides = dice.shuffled(product(rows, columns))[:TRIES]
    return [(dr, dc) for dr, dc in slides if land.isdisjoint((r + dr, c + dc) for r, c in reach)]


def _snuggest(sea: Grid, piece: Cells, slides: Sequence[Cell], others: Sequence[Cells]) -> Cells:
    """The piece after the slide that uses up the least open water."""
    open_water = frozenset(sea.cells()) - with_shore(frozenset().union(*others), ANY_CONTACT)
    reach = with_shore(piece, ANY_CONTACT)
    return moved(piece, min(slides, key=lambda slide: len(moved(reach, slide) & open_water)))


def _roomiest(sea: Grid, piece: Cells, slides: Sequence[Cell], others: Sequence[Cells]) -> Cells:
    """The piece after the slide that takes it furthest from its nearest neighbour."""
    row, column = _doubled_centre(piece)
    centres = [_doubled_centre(other) for other in others]

    def elbow_room(slide: Cell) -> int:
        r, c = row + 2 * slide[0], column + 2 * slide[1]
        # Its own reflection, some way beyond the edge, counts as a neighbour too.
        edge = 2 * (min(r, c, 2 * sea.height - r, 2 * sea.width - c) + MARGIN)
        return min([edge**2, *((r - r2) ** 2 + (c - c2) ** 2 for r2, c2 in centres)])

    return moved(piece, max(slides, key=elbow_room))


def _doubled_centre(cells: Cells) -> Cell:
    """Doubling keeps it a whole number, which no platform rounds differently."""
    top, left, height, width = bounds(cells)
    return 2 * top + height, 2 * left + width
