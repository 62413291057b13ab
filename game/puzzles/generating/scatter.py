"""Lay pieces of land out on a board, with water between them.

A piece is an island, or a few that must stay together. The largest is placed first, each at the
best of some random places. Then each is lifted and put back where it has the most room.
"""

from collections.abc import Callable, Sequence
from itertools import product
from math import isqrt

from game.core.grid import WATER, Cell, Cells, Grid, bounds, moved
from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import box_of, picture_of
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.growth import shore, with_shore

ANY_CONTACT = Rules(diagonals=True)  # under these rules, cells that touch at all are neighbours
PLACES_TRIED = 64  # for each piece
MARGIN = 2  # cells of water imagined round the board; with more, more pieces lie along its edges

# Given the board, a piece, the slides that it may make and the other pieces, it places the piece.
Choice = Callable[[Grid, Cells, Sequence[Cell], Sequence[Cells]], Cells]


def corner_to_corner(dice: Dice, first: Cells, second: Cells) -> Cells:
    """Return two islands as one piece, touching at a corner and nowhere along an edge."""
    coast = with_shore(first, SLIDE_ONLY)
    corners = [cell for cell in shore(first, ANY_CONTACT) if cell not in coast]
    slides = [(r - dr, c - dc) for r, c in corners for dr, dc in sorted(second)]
    places = (moved(second, slide) for slide in dice.shuffled(slides))
    return first | next(place for place in places if coast.isdisjoint(place))


def stack(pieces: Sequence[Cells]) -> Grid:
    """Return a grid with the pieces one above another, and a row of water after each."""
    rows = [row for piece in pieces for row in (*picture_of(piece).rows, WATER)]
    width = max(map(len, rows))
    return Grid(tuple(row.ljust(width, WATER) for row in rows))


def scatter(dice: Dice, pieces: Sequence[Cells]) -> Steps[Grid]:
    """Return a grid of about 4:3, just large enough, with the pieces spread evenly over it."""
    room = sum((height + 1) * (width + 1) for height, width in map(box_of, pieces))
    rows = isqrt(room)
    while True:
        board = Grid.blank(rows, (4 * rows + 1) // 3)
        grid = yield from _lay_out(dice, board, pieces, _roomiest)
        if grid:
            return grid
        rows += 1
        yield 0.5


def squeeze(dice: Dice, board: Grid, pieces: Sequence[Cells]) -> Steps[Grid | None]:
    """Return a small, blank board with the pieces packed on to it, or None if they do not fit."""
    return _lay_out(dice, board, pieces, _snuggest)


def _lay_out(
    dice: Dice, board: Grid, pieces: Sequence[Cells], first_choice: Choice
) -> Steps[Grid | None]:
    """Return the board with every piece on it and none touching, or None if one finds no place.

    `first_choice` picks where each piece goes at first.
    """
    placed: list[Cells] = []
    for piece in sorted(pieces, key=len, reverse=True):
        if not (slides := _free_slides(dice, board, piece, placed)):
            return None
        placed.append(first_choice(board, piece, slides, placed))
        yield 0.5
    # The first pieces chose blindly, so each gets a second choice with the others in sight.
    for _ in pieces:
        piece = placed.pop(0)
        slides = [(0, 0), *_free_slides(dice, board, piece, placed)]
        placed.append(_roomiest(board, piece, slides, placed))
        yield 0.5
    return board.painted(frozenset().union(*placed), land=True)


def _free_slides(dice: Dice, board: Grid, piece: Cells, others: Sequence[Cells]) -> list[Cell]:
    """Return some random slides, as rows and columns to move by, that give a piece a free place.

    After each, the piece is on the board and touches none of the `others`.
    """
    top, left, height, width = bounds(piece)
    rows = range(-top, board.height - height - top + 1)
    columns = range(-left, board.width - width - left + 1)
    land: Cells = frozenset().union(*others)
    reach = with_shore(piece, ANY_CONTACT)
    slides = dice.shuffled(product(rows, columns))[:PLACES_TRIED]
    return [(dr, dc) for dr, dc in slides if land.isdisjoint((r + dr, c + dc) for r, c in reach)]


def _snuggest(board: Grid, piece: Cells, slides: Sequence[Cell], others: Sequence[Cells]) -> Cells:
    """Return the piece moved by whichever of the slides uses up the least open water."""
    open_water = frozenset(board.cells()) - with_shore(frozenset().union(*others), ANY_CONTACT)
    reach = with_shore(piece, ANY_CONTACT)
    return moved(piece, min(slides, key=lambda slide: len(moved(reach, slide) & open_water)))


def _roomiest(board: Grid, piece: Cells, slides: Sequence[Cell], others: Sequence[Cells]) -> Cells:
    """Return the piece moved by whichever slide takes it furthest from its nearest neighbour."""
    row, column = _doubled_centre(piece)
    centres = [_doubled_centre(other) for other in others]

    def elbow_room(slide: Cell) -> int:
        """Return the squared distance to the nearest neighbour after a slide, in half cells."""
        r, c = row + 2 * slide[0], column + 2 * slide[1]
        # Its own reflection, some way beyond the edge, counts as a neighbour too.
        edge = 2 * (min(r, c, 2 * board.height - r, 2 * board.width - c) + MARGIN)
        return min([edge**2, *((r - r2) ** 2 + (c - c2) ** 2 for r2, c2 in centres)])

    return moved(piece, max(slides, key=elbow_room))


def _doubled_centre(cells: Cells) -> Cell:
    """Return twice the row and twice the column of the middle of these cells' bounding box.

    Doubling keeps them whole numbers, which no platform rounds differently.
    """
    top, left, height, width = bounds(cells)
    return 2 * top + height, 2 * left + width
