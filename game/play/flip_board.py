"""The board and the buttons of any puzzle whose cells are raised and sunk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TypeVar

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.drawing.board import BoardView, CellPressHandler
from game.drawing.cell_cursor import CellCursor, start_stroke
from game.drawing.splashes import Splashes
from game.puzzles.context import LevelContext
from game.puzzles.flip_round import FlipRound
from game.puzzles.round import Hint
from game.screens.requests import Work
from game.screens.round_screen import RoundScreen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.controls import Command, Drag, Request
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.theme import mix

Flipping = TypeVar("Flipping", bound=FlipRound)

PIP = 26  # the side of the square that stands for one flip

_flipped = lru_cache(maxsize=2)(Grid.flipped)


class FlipBoard:
    """The board of a puzzle in which the player raises and sinks cells."""

    def __init__(self, played: FlipRound, board: BoardView, services: Services) -> None:
        """Set up the flipping of a round's cells, on a view of its board."""
        self.round = played
        self.board = board
        self.stroke: Cells | None = None  # the flips as they would be if the drag ended now
        self._services = services
        self._cursor = CellCursor(self.board)
        self._splashes = Splashes(self.round.level.grid, self.flips)

    @property
    def flips(self) -> Cells:
        """The cells that are flipped now, including those of a drag in progress."""
        return self.round.flips.now if self.stroke is None else self.stroke

    def flip(self, cell: Cell) -> None:
        """Flip a cell, or take its flip back. If the round refuses, tell the player why."""
        if refusal := self.round.refusal_of(cell):
            self._services.tell(refusal)
        else:
            self.round.flips.push(self.round.flips.now ^ {cell})
            self._services.sound(Cue.SPLASH)

    def start_drawing(self, cell: Cell, press: Press) -> Drag:
        """Return the drag that draws land from a cell, or rubs it out if it starts on land.

        A right-click always rubs out.
        """
        raising = press.button == "left" and cell not in self.flips

        def paint(cells: list[Cell]) -> None:
            """Add the cells that the pointer has crossed to the stroke, or rub them out of it."""
            crossed = {each for each in cells if each in self.round.level.grid}
            self.stroke = self.flips | crossed if raising else self.flips - crossed

        def finish() -> None:
            """Make the stroke part of the drawing, as one move that can be undone."""
            self.round.flips.push(self.flips)
            self.stroke = None

        self._services.sound(Cue.SPLASH)
        return start_stroke(self.board, cell, paint, finish)

    @contextmanager
    def drawn(
        self,
        frame: Frame,
        box: Box,
        press: CellPressHandler | None = None,
        paint: Callable[[], None] = lambda: None,
        hint: Hint | None = None,
    ) -> Iterator[None]:
        """Draw the board with its flips, around a block that may draw marks of its own.

        By default a click flips a cell, and each flip is marked. `press` replaces both of those.
        `paint` is called to colour the land, and the cells of any `hint` are outlined.
        """
        board, cursor, level = self.board, self._cursor, self.round.level
        grid = _flipped(level.grid, self._splashes.flips_to_show(frame, self.flips))
        pressed = press or (lambda cell, _: self.flip(cell))
        with board.drawn(frame, box, grid, level.rules, press=pressed, edged=True, paint=paint):
            self._splashes.draw(frame, board.camera)
            yield
            if not press:
                board.draw_flips(frame, level.grid, self.flips)
            if hint:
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
        self.flip_board = FlipBoard(played, self.board, services)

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
