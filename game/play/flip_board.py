"""The board and the buttons of any puzzle whose cells are raised and sunk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TypeVar

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.drawing.board import CellPressHandler
from game.drawing.cell_cursor import CellCursor
from game.drawing.splashes import Splashes
from game.puzzles.context import LevelContext
from game.puzzles.flip_round import FlipRound
from game.screens.requests import Work
from game.screens.round_screen import RoundScreen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.controls import Command, Request
from game.widgets.frame import Frame
from game.widgets.theme import mix

Flipping = TypeVar("Flipping", bound=FlipRound)

PIP = 26  # the side of the square that stands for one flip

_flipped = lru_cache(maxsize=2)(Grid.flipped)


class FlipBoard:
    """The board of a puzzle in which the player raises and sinks cells."""

    def __init__(self, screen: RoundScreen[Flipping]) -> None:
        """Set up the flipping of cells for a screen's round, on that screen's view of the board."""
        self.round: FlipRound = screen.round
        self.board = screen.board
        self.stroke: Cells | None = None  # the flips as they would be if the drag ended now
        self._screen = screen
        self._cursor = CellCursor(self.board)
        self._splashes = Splashes(self.round.level.grid, self.flips)

    @property
    def flips(self) -> Cells:
        """The cells that are flipped now, including those of a drag in progress."""
        return self.round.flips.now if self.stroke is None else self.stroke

    def flip(self, cell: Cell) -> None:
        """Flip a cell, or take its flip back. If the round refuses, tell the player why."""
        if refusal := self.round.refusal_of(cell):
            self._screen.services.tell(refusal)
        else:
            self.round.flips.push(self.round.flips.now ^ {cell})
            self._screen.services.sound(Cue.SPLASH)

    @contextmanager
    def drawn(
        self,
        frame: Frame,
        box: Box,
        press: CellPressHandler | None = None,
        paint: Callable[[], None] = lambda: None,
    ) -> Iterator[None]:
        """Draw the board with its flips, around a block that may draw marks of its own.

        By default a click flips a cell, and each flip is marked. `press` replaces both of those.
        `paint` is called to colour the land.
        """
        board, cursor, level = self.board, self._cursor, self.round.level
        grid = _flipped(level.grid, self._splashes.flips_to_show(frame, self.flips))
        pressed = press or (lambda cell, _: self.flip(cell))
        with board.drawn(frame, box, grid, level.rules, press=pressed, edged=True, paint=paint):
            self._splashes.draw(frame, board.camera)
            yield
            if not press:
                board.draw_flips(frame, level.grid, self.flips)
            if hint := self._screen.hint:
                board.outline(frame, hint.cells, frame.theme.cursor)
            cursor.draw(frame, grid)
        frame.offer(Command("Raise or sink the cell", lambda: self.flip(cursor.use()), ("space",)))

    def draw_pips(self, frame: Frame, row: Box, par: int, most: int) -> None:
        """Draw a square for each of the `most` flips allowed, filled once it is used.

        Those beyond `par` are in the warning colour.
        """
        theme = frame.theme
        for number in range(most):
            pip = row.take_left(PIP, 8)
            within_par = number < par
            colour = theme.accent if within_par else theme.bad
            if number < len(self.flips):
                frame.panel(pip, colour, 7)
            else:
                frame.outline(pip, colour if within_par else mix(theme.muted, theme.panel, 0.5), 7)


class FlipScreen(RoundScreen[Flipping]):
    """The base of a screen with a `FlipBoard`. A kind adds its marks and the top of the panel."""

    commit_label: str

    def __init__(self, services: Services, context: LevelContext, played: Flipping) -> None:
        super().__init__(services, context, played)
        self.flip_board = FlipBoard(self)

    @property
    def start_over(self) -> Command:
        """The command that takes back every flip, as one move that can be undone."""
        clear = partial(self.round.flips.push, frozenset())
        return Command("Start over", clear, ("x",), bool(self.flip_board.flips), "bin")

    def draw_foot(self, frame: Frame, box: Box) -> None:
        """Draw the button that commits the flips, with "Show me" beside it after a miss."""
        is_ready = bool(self.flip_board.flips) and self.flip_board.stroke is None
        commit = Command(
            self.commit_label, lambda: Work("Counting…", self._commit()), ("enter",), is_ready
        )
        self.draw_answer_button(frame, box, commit, is_stuck=bool(self.round.misses))

    def _commit(self) -> Steps[Request | None]:
        """Judge the flipped board, and return the request for the reveal."""
        return self.conclude((yield from self.round.commit()))
