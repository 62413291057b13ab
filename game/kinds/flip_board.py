"""The board and the buttons of any puzzle whose cells are raised and sunk."""

from functools import lru_cache
from typing import TypeVar

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.words import counted
from game.kinds.flipping import FlipRound
from game.play.scoring import MISS
from game.scenes.requests import Work
from game.scenes.round_scene import RoundScene
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.cues import Cue
from game.ui.frame import Frame
from game.ui.theme import PAD, ROW, SMALL
from game.ui.widgets import button, button_row
from game.views.board import BoardView, Pressed
from game.views.cell_cursor import CellCursor

Flipping = TypeVar("Flipping", bound=FlipRound)

_flipped = lru_cache(maxsize=2)(Grid.flipped)


class FlipBoard:
    def __init__(self, scene: RoundScene[Flipping]) -> None:
        self.round: FlipRound = scene.round
        self.board = BoardView()
        self.stroke: Cells | None = None  # the flips as they would be if the drag ended now
        self._scene = scene
        self._cursor = CellCursor(self.board)

    @property
    def flips(self) -> Cells:
        return self.round.flips.now if self.stroke is None else self.stroke

    def flip(self, cell: Cell) -> None:
        if self.round.allows(flips := self.round.flips.now ^ {cell}):
            self.round.flips.push(flips)
            self._scene.services.sound(Cue.TAP)
        else:
            self._scene.services.tell(
                "No flips are left. Click a changed cell to take that flip back."
            )

    def draw(self, frame: Frame, box: Box, press: Pressed, *, marks_flips: bool) -> None:
        board, cursor, level = self.board, self._cursor, self.round.level
        grid = _flipped(level.grid, self.flips)
        with board.drawn(frame, box, grid, level.rules, press=press, edged=True):
            if marks_flips:
                board.flips(frame, level.grid, self.flips)
            if hint := self._scene.hint:
                board.outline(frame, hint.cells, frame.theme.cursor)
            cursor.draw(frame, grid)
        frame.offer(Command("Raise or sink the cell", lambda: self.flip(cursor.use()), ("space",)))

    def draw_panel(self, frame: Frame, box: Box, commit_label: str) -> Box:
        """Returns the room above the buttons."""
        played = self.round
        frame.panel(box)
        inside = box.inset(PAD)
        reset = Command(
            "Start over", lambda: played.flips.push(frozenset()), ("x",), bool(self.flips)
        )
        others = [reset, self._scene.show_me()] if played.misses else [reset]
        button_row(frame, inside.take_bottom(ROW - 4, 8), others)
        is_ready = bool(self.flips) and self.stroke is None
        commit = Command(
            commit_label, lambda: Work("Counting…", self._commit()), ("enter",), is_ready
        )
        button(frame, inside.take_bottom(ROW + 6, 8), commit, "primary")
        stake = f"{counted(played.tries_left, 'try', 'tries')} left. A miss costs {MISS} points."
        colour = frame.theme.bad if played.misses else frame.theme.muted
        frame.text(stake, inside.take_bottom(18, 2), SMALL, colour, "centre")
        return inside

    def _commit(self) -> Steps[Request | None]:
        return self._scene.conclude((yield from self.round.commit()))
