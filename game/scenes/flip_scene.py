"""What Terraform and Fool the bot share: a board whose cells are raised and sunk."""

from abc import abstractmethod
from functools import lru_cache

from game.core.grid import Cell, Cells, Grid
from game.core.words import counted
from game.play.context import LevelContext
from game.play.flipping import FlipRound
from game.play.scoring import MISS
from game.scenes.round_scene import RoundScene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Drag
from game.ui.cues import Cue
from game.ui.events import Press
from game.ui.frame import Frame
from game.ui.theme import PAD, ROW, SMALL
from game.ui.widgets import button, button_row
from game.views.board import BoardView
from game.views.cell_cursor import CellCursor

_flipped = lru_cache(maxsize=2)(Grid.flipped)


class FlipScene(RoundScene):
    commit_label: str

    def __init__(self, services: Services, context: LevelContext, played: FlipRound) -> None:
        super().__init__(services, context, played, played.flips)
        self.round = played
        self.board = BoardView()
        self.stroke: Cells | None = None  # the flips as they would be if the drag ended now
        self._cursor = CellCursor(self.board)

    @abstractmethod
    def draw_task(self, frame: Frame, box: Box) -> None: ...

    def mark_flips(self, frame: Frame) -> None:
        """Draw over the board, where flips would not be plain to see."""

    @property
    def flips(self) -> Cells:
        return self.round.flips.now if self.stroke is None else self.stroke

    def tick(self, seconds: float) -> bool:
        self.round.think()
        return False

    def press(self, cell: Cell, press: Press) -> Drag | None:
        self.flip(cell)
        return None

    def flip(self, cell: Cell) -> None:
        if self.round.allows(flips := self.round.flips.now ^ {cell}):
            self.round.flips.push(flips)
            self.services.sound(Cue.TAP)
        else:
            self.services.tell("No flips are left. Click a changed cell to take that flip back.")

    def draw_board(self, frame: Frame, box: Box) -> None:
        board, cursor = self.board, self._cursor
        grid = _flipped(self.level.grid, self.flips)
        with board.drawn(frame, box, grid, self.level.rules, press=self.press, edged=True):
            self.mark_flips(frame)
            if self.hint:
                board.outline(frame, self.hint.cells, frame.theme.cursor)
            cursor.draw(frame, grid)
        frame.offer(Command("Raise or sink the cell", lambda: self.flip(cursor.use()), ("space",)))

    def draw_side(self, frame: Frame, box: Box) -> None:
        played = self.round
        frame.panel(box)
        inside = box.inset(PAD)
        reset = Command(
            "Start over", lambda: played.flips.push(frozenset()), ("x",), bool(self.flips)
        )
        others = [reset, self.show_me()] if played.misses else [reset]
        button_row(frame, inside.take_bottom(ROW - 4, 8), others)
        is_ready = bool(self.flips) and self.stroke is None
        commit = Command(
            self.commit_label, lambda: self.conclude(played.commit()), ("enter",), is_ready
        )
        button(frame, inside.take_bottom(ROW + 6, 8), commit, "primary")
        stake = f"{counted(played.tries_left, 'try', 'tries')} left. A miss costs {MISS} points."
        colour = frame.theme.bad if played.misses else frame.theme.muted
        frame.text(stake, inside.take_bottom(18, 2), SMALL, colour, "centre")
        self.draw_task(frame, inside)
