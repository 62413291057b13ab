"""The solved board on the title screen."""

from functools import partial

from game.core.grid import Grid
from game.core.rules import SLIDE_ONLY
from game.core.solver import solve
from game.ui.box import Box
from game.ui.frame import Frame
from game.views.board import BoardView

PICTURE = Grid.parse(
    """
    ##..#...#
    #..###...
    #......##
    ..###..#.
    ..#.#..#.
    ..###....
    #......#.
    ...##.###
    ....#....
    ....#..#.
    """
)


class TitlePicture:
    def __init__(self) -> None:
        self._board = BoardView()
        self._solution = solve(PICTURE)

    def draw(self, frame: Frame, box: Box) -> None:
        paint = partial(self._board.colour, self._solution)
        with self._board.drawn(frame, box, PICTURE, SLIDE_ONLY, zooms=False, paint=paint):
            self._board.family_letters(frame, self._solution)
