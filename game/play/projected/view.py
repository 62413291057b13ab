"""What every puzzle on the projector shares: its goal, a panel of facts, and what is said."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil, log
from typing import Any, Generic, TypeVar

from game.core.grid import Grid
from game.core.jobs import Steps
from game.core.level import stage_of
from game.core.rules import Rules
from game.core.words import SEARCHES
from game.drawing.board import READABLE_CELL, BoardView, halo_colour
from game.drawing.camera import ZOOM_STEP
from game.drawing.stage.lettering import Lettering
from game.drawing.stage.stage_board import axis_size
from game.puzzles.walkthrough import AnyWalkthrough
from game.screens.requests import Work
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import GAP, Style

Walk = TypeVar("Walk", bound=AnyWalkthrough)

GOAL_SIZE = 26
GOAL_SHARE = 0.25  # the most of the side panel's height that the goal may take
FACT_SIZE = 22
SMALLEST_FACT_SIZE = 20  # the back row can still read this
FACT_GAP = 10
SIDE_WIDTH = 350


class ProjectedBoard(BoardView):
    """A board whose rows and columns are numbered, so that the class can call out a cell."""

    lettering: Lettering | None = None  # of the numbers, or None to leave them out

    @contextmanager
    def drawn(
        self, frame: Frame, box: Box, grid: Grid, rules: Rules, **options: Any
    ) -> Iterator[None]:
        """Draw the board as any other is drawn, but with the numbers and with its edge."""
        if self.lettering:
            options |= {"numbers": axis_size(box, grid, self.lettering), "edged": True}
        with super().drawn(frame, box, grid, rules, **options):
            yield


class PuzzleView(ABC, Generic[Walk]):
    """Draws a walkthrough on the stage, and lets the teacher make the class's moves."""

    numbers_rows = True  # whether the board's rows and columns are numbered

    def __init__(self, walk: Walk, services: Services) -> None:
        self.walk = walk
        self.services = services
        self.board = ProjectedBoard()
        self._followed: object = None  # the scene whose rings were last brought into view

    @abstractmethod
    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the goal and the puzzle, and offer the keys that make moves."""

    @property
    def check(self) -> Command | None:
        """The command that judges the class's moves, or None if each is judged as it is made."""
        return None

    @property
    def words(self) -> str:
        """What the class reads now."""
        walk = self.walk
        if walk.is_at_start:
            return stage_of(walk.level).caption.strip() or walk.level.intro.strip() or walk.advice
        return walk.scene.words or walk.advice

    def draw(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the puzzle, and keep in view the cells that are spoken of."""
        self.board.lettering = lettering if self.numbers_rows else None
        self.draw_puzzle(frame, box, lettering)
        self._follow_rings(frame)

    def take_side(self, frame: Frame, box: Box, width: float, lettering: Lettering) -> Box:
        """Draw the goal on a panel taken off the right of a box, and return the room under it."""
        panel = box.take_right(width, GAP)
        frame.panel(panel)
        inside = panel.inset(14, 12)
        style = lettering.style(GOAL_SIZE, "bold")
        height = min(frame.height_of(self.walk.goal, inside.w, style), inside.h * GOAL_SHARE)
        frame.paragraph(
            self.walk.goal, inside.take_top(height, FACT_GAP), style, frame.theme.accent
        )
        return inside

    def _follow_rings(self, frame: Frame) -> None:
        """Bring a new scene's ringed cells into view, and zoom in if they are too small to see."""
        scene, camera = self.walk.scene, self.board.camera
        if scene.ringed and scene is not self._followed:
            self._followed = scene
            if camera.cell < READABLE_CELL:
                camera.zoom_by(ceil(log(2 * READABLE_CELL / camera.cell, ZOOM_STEP)))
            camera.follow(min(scene.ringed))
            frame.needs_redraw |= camera.zoom > 1

    def draw_rings(self, frame: Frame) -> None:
        """Ring the cells that the scene's words are about."""
        for cell in self.walk.scene.ringed:
            self.board.ring(frame, cell, halo_colour(frame.theme))

    @property
    def search_in_words(self) -> str:
        """A sentence that names the task's search, and the order in which it tries neighbours."""
        level = self.walk.level
        search = level.task.search
        assert search
        return f"{SEARCHES[search.algorithm].capitalize()} tries {search.ways(level.rules)}."


def checking(steps: Callable[[], Steps[None]], *, enabled: bool = True) -> Command:
    """Return the command on Enter that judges the class's moves, by doing some work."""
    return Command("Check the answer", lambda: Work("Checking…", steps()), ("enter",), enabled)


def draw_facts(frame: Frame, box: Box, facts: Sequence[str], lettering: Lettering) -> None:
    """Draw short paragraphs in room taken off the top of a box, as large as they all fit.

    The first is in bold. Where even the smallest type is too large, the last are left out.
    """

    def height_at(size: float) -> float:
        """Return the most height that the facts can take in type of this size."""
        return sum(frame.height_of(fact, box.w, Style("bold", size)) + FACT_GAP for fact in facts)

    size = FACT_SIZE * lettering.zoom
    while size > SMALLEST_FACT_SIZE and height_at(size) > box.h + FACT_GAP:
        size = max(SMALLEST_FACT_SIZE, size - 1)
    for number, fact in enumerate(facts):
        style = Style("regular" if number else "bold", size)
        if frame.height_of(fact, box.w, style) > box.h:
            return
        frame.flow(fact, box, style, gap=FACT_GAP)
