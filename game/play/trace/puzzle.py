"""A Trace level: the player is the search."""

from game.core.grid import Cell
from game.core.replay.written_keys import offsets_found
from game.core.words import HOLDERS, counted
from game.drawing.cell_cursor import CellCursor
from game.drawing.fill_strip import draw_key, draw_waiting, take_strip
from game.drawing.order_note import ORDER_HEIGHT, draw_order
from game.play.trace.board import TraceBoard
from game.puzzles import scoring
from game.puzzles.context import LevelContext
from game.puzzles.trace.round import TraceRound
from game.screens.round_screen import RoundScene
from game.screens.services import Services
from game.screens.topics import STUCK, TAKE_IT_AWAY
from game.widgets.box import Box
from game.widgets.buttons import meter
from game.widgets.controls import Command, Drag, Request, click_or_drag
from game.widgets.cues import Cue
from game.widgets.easing import clamp
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.theme import BODY, FOOT, HEADING, SMALL, TITLE
from game.widgets.topic import Topic

STEPS_A_SECOND, LONGEST_LAG = 40, 60  # of the trace, as the board catches up with a click
OFFSETS = "A found cell shows its offset: rows down, columns right. The key lists them."
HOW = {
    "dfs": "Go on from the newest cell. At a dead end, back up until there is new land.",
    "bfs": "Cells take turns in the order that they were found. Each finds all its new neighbours.",
}


class TraceScene(RoundScene[TraceRound]):
    topics = (
        Topic(
            "Be the search",
            "Click the cell that it finds next. Backing up and taking turns need no click. From "
            "the keyboard, the arrows choose a cell.",
            "space enter ctrl+z ctrl+y",
        ),
        Topic(
            "Read the board",
            "Each found cell shows its offset from the first: rows down, then columns right.",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def __init__(self, services: Services, context: LevelContext, played: TraceRound) -> None:
        super().__init__(services, context, played)
        self._trace_board = TraceBoard(played, self.board)
        self._cursor = CellCursor(self.board)
        if played.route:
            self._cursor.cell = played.found[-1]
        self._shown_step = float(played.step)
        self._slip: tuple[int, Cell, str] | None = None  # after how many clicks, where, and why

    def tick(self, seconds: float) -> bool:
        is_behind = self._shown_step < self.round.step
        later, goal = self._shown_step + seconds * STEPS_A_SECOND, self.round.step
        self._shown_step = clamp(later, goal - LONGEST_LAG, goal)
        return super().tick(seconds) or is_behind

    def _press(self, cell: Cell, press: Press) -> Drag:
        """A click chooses the cell. A drag only looks around, so that it cannot be a slip."""
        pull, slack = self.board.panning(press.point).move, self.board.camera.cell / 2
        return click_or_drag(press.point, slack, pull, lambda: self._choose(cell))

    def _choose(self, cell: Cell) -> Request | None:
        played, in_sight = self.round, self._trace_board.in_sight
        if in_sight is not None and cell not in in_sight:
            self.services.tell("That cell is in the fog: the search cannot see it yet.")
            return None
        why = played.choose(cell)
        self._slip = (played.clicks.now, cell, why) if why else None
        if played.outcome:
            return self.conclude(played.outcome)
        self.services.sound(Cue.WRONG if why else Cue.TAP)
        return None

    @property
    def _slip_on_show(self) -> tuple[Cell, str] | None:
        return self._slip[1:] if self._slip and self._slip[0] == self.round.clicks.now else None

    def draw_board(self, frame: Frame, box: Box) -> None:
        played, trace = self.round, self.round.trace
        lags = played.task.aids and not frame.reduced_motion
        step = min(int(self._shown_step), played.step) if lags else played.step
        lines = take_strip(frame, box, 1 + played.task.aids)
        with self._trace_board.drawn(frame, box, step, self._press):
            if hint := self.hint:
                for cell in hint.cells:
                    self.board.ring(frame, cell, frame.theme.accent)
            if slip := self._slip_on_show:
                self.board.mark(frame, (slip[0][0] - 0.26, slip[0][1] + 0.26), size=0.17)
            self._cursor.draw(frame, self.level.grid)
        frame.offer(Command("Find this cell", lambda: self._choose(self._cursor.use()), ("space",)))
        if played.task.aids:
            draw_waiting(frame, lines[0], trace, step)
        island = trace.island_in_hand(step)
        draw_key(frame, lines[-1], None if island is None else offsets_found(trace, step, island))

    @property
    def stake(self) -> str:
        slips = len(self.round.slips)
        further = f"{counted(slips, 'slip')}. Each further one costs {scoring.SLIP}."
        return further if slips else "One slip is free."

    def draw_side(self, frame: Frame, box: Box) -> None:
        frame.flow("Trace: you are the search", box, SMALL, frame.theme.accent, gap=2)
        frame.flow("Click the cell that it finds next.", box, TITLE, gap=12)
        draw_order(frame, box.take_top(ORDER_HEIGHT, 14), self.round.task.search, self.level.rules)
        if self.round.needed:
            self._draw_advice(frame, box)
        else:
            frame.flow("There is nothing to find on this board.", box)

    def draw_foot(self, frame: Frame, box: Box) -> None:
        clicks, needed = self.round.clicks.now, self.round.needed
        if not needed:
            onward = Command("Go on", self._finish, ("enter",))
            self.draw_answer_button(frame, box, onward, is_stuck=False)
            return
        row = box.take_bottom(FOOT, 8)
        self.draw_show_me(frame, row.take_right(88, 12))
        words, bar = row.rows(2)
        frame.text(f"{clicks} of {needed}", words, HEADING)
        meter(frame, bar.middle(bar.w, 10), clicks / needed)

    def _draw_advice(self, frame: Frame, box: Box) -> None:
        theme, played, task = frame.theme, self.round, self.round.task
        if slip := self._slip_on_show:
            frame.flow(slip[1], box, BODY, theme.bad)
        elif played.is_between_islands:
            frame.flow("That island is finished. Click the next new land that the scan meets.", box)
        elif not task.aids:
            frame.flow(f"Keep the {HOLDERS[task.algorithm]} in your head.", box, BODY, theme.muted)
        elif played.clicks.now:
            frame.flow(played.reason, box)
        else:
            frame.flow(HOW[task.algorithm], box)
            frame.flow(OFFSETS, box, SMALL, theme.muted)

    def _finish(self) -> Request | None:
        self.round.finish()
        return self.conclude(self.round.outcome)
