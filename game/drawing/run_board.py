"""A board that shows how far a player's own code has got."""

from collections.abc import Iterable, Sequence

from game.core.grid import Cell, Grid
from game.drawing.board import BoardView
from game.drawing.tiles import Look, look_of
from game.judge.recording import Claim
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import GOLD, Theme

REACHED, MARKED, CLAIMED = range(3)  # the stages that a cell goes through, each with its own look
NUMBERS_SIZE = 14  # of the type that numbers a board's rows and columns
CROWDED_CELL = 24  # beside a smaller cell, a key's letter may stand where the numbers do


def size_of_numbers(box: Box, grid: Grid, *, has_keys: bool) -> float:
    """Return the type size for a board's row and column numbers, or 0 if letters need the room."""
    cell = min(box.w / (grid.width + 2), box.h / (grid.height + 2))
    return 0 if has_keys and cell < CROWDED_CELL else NUMBERS_SIZE


class RunBoard(BoardView):
    """A board for one run, whose land is painted as the code reaches it, marks it and keys it."""

    def __init__(self, name: str) -> None:
        """Start with nothing painted. `name` is as for `BoardView`."""
        super().__init__(name)
        self.stage_of: dict[Cell, int] = {}  # the furthest stage of each cell that is painted
        self._painted = (0, 0, 0)  # how many reached cells, marked cells and claims
        self._painted_in: Theme | None = None

    def paint_run(
        self, theme: Theme, reached: Sequence[Cell], marked: Sequence[Cell], claims: Sequence[Claim]
    ) -> None:
        """Paint reached land pale, marked land gold, and land with a key in the key's colour.

        Call this from the `paint` that is given to `drawn`. Only what is new since the last frame
        is painted, unless the playback has gone back.
        """
        counts = len(reached), len(marked), len(claims)
        has_gone_back = any(now < before for now, before in zip(counts, self._painted, strict=True))
        if has_gone_back or theme is not self._painted_in:
            self.layer.paint_only(())
            self.stage_of, self._painted = {}, (0, 0, 0)
        self._paint(reached[self._painted[REACHED] :], REACHED, Look(theme.visited))
        self._paint(marked[self._painted[MARKED] :], MARKED, Look(GOLD))
        for claim in claims[self._painted[CLAIMED] :]:
            self._paint(claim.cells, CLAIMED, look_of(claim.key))
        self._painted, self._painted_in = counts, theme

    def _paint(self, cells: Iterable[Cell], stage: int, look: Look) -> None:
        """Give cells the look of a stage, unless they are off the board or at a later stage."""
        height, width = self.layer.size
        for r, c in cells:
            if 0 <= r < height and 0 <= c < width and stage >= self.stage_of.get((r, c), stage):
                self.stage_of[r, c] = stage
                self.layer.paint((r, c), look)

    def key_letters(self, frame: Frame, claims: Sequence[Claim], final_count: int) -> None:
        """Draw the letter of each claim's key on its land. `final_count` is as for `letters`."""
        places = ((min(claim.cells), claim.key) for claim in claims if claim.cells)
        self.letters(frame, places, final_count)
