"""Trace on the projector."""

from game.core.grid import Cell
from game.core.words import STACK_OR_QUEUE, first_few
from game.drawing.cell_cursor import CellCursor
from game.drawing.stage.lettering import Lettering
from game.play.projected.view import SIDE_WIDTH, PuzzleView, draw_facts
from game.play.trace import IN_THE_FOG, TraceBoard
from game.puzzles.trace.walkthrough import TraceWalkthrough
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.frame import Frame

WAITING_LISTED = 4  # cells
FIRST_TO_LEAVE = {"dfs": "top", "bfs": "front"}
ABOUT_LABELS = "Cells are named by their offsets from the first."


class TraceView(PuzzleView[TraceWalkthrough]):
    """The cells found so far, beside the search's order and, with aids, its stack or queue."""

    # As in the level that the class played, a cell is named by its offset. Two names would confuse.
    numbers_rows = False

    def __init__(self, walk: TraceWalkthrough, services: Services) -> None:
        super().__init__(walk, services)
        self._trace_board = TraceBoard(walk.round, self.board)
        self._cursor = CellCursor(self.board)
        if walk.round.route:
            self._cursor.cell = walk.round.found[-1]

    def _choose(self, cell: Cell) -> None:
        """Offer a cell as the next one found, unless it is in the fog."""
        in_sight = self._trace_board.in_sight
        if in_sight is None or cell in in_sight:
            self.walk.choose(cell)
        else:
            self.services.tell(IN_THE_FOG)

    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw how far the class has got, the search's order and the board."""
        played = self.walk.round
        algorithm = played.task.algorithm
        facts = [f"Found: {played.clicks.now} of {played.clicks_needed}", self.search_in_words]
        if played.task.aids and played.route:
            waiting = played.trace.waiting(played.step, len(played.route))
            names = first_few(list(map(played.name, waiting)), WAITING_LISTED)
            title = f"The {STACK_OR_QUEUE[algorithm]}, from its {FIRST_TO_LEAVE[algorithm]}"
            facts.append(f"{title}:\n{names}")
        side = self.take_side(frame, box, SIDE_WIDTH, lettering)
        draw_facts(frame, side, [*facts, ABOUT_LABELS], lettering)
        with self._trace_board.drawn(frame, box, played.step, lambda cell, _: self._choose(cell)):
            self.draw_rings(frame)
            if self.walk.scene.is_right is False:
                for row, column in self.walk.scene.ringed:
                    self.board.mark(frame, (row - 0.28, column + 0.28), size=0.17)
            self._cursor.draw(frame, played.level.grid, self._trace_board.ringed)
        frame.offer(Command("Find this cell", lambda: self._choose(self._cursor.use()), ("space",)))
