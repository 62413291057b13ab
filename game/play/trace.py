"""Trace's board, its puzzle screen, its reveal, and its form in the editor."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.level import Detail
from game.core.replay.schedule import Moment
from game.core.replay.written_keys import offsets_found
from game.core.solver import NO_ISLANDS
from game.core.words import STACK_OR_QUEUE, bare_pair, counted
from game.drawing.board import BoardView, CellPressHandler
from game.drawing.cell_cursor import CellCursor
from game.drawing.fill_strip import draw_key, draw_waiting, take_strip
from game.drawing.rules_note import ORDER_HEIGHT, draw_order
from game.drawing.search_view import SearchView, offset_once_found
from game.drawing.tiles import Look
from game.play.form import FORM_LINE, Form, colour_of, draw_search_form
from game.puzzles.context import LevelContext
from game.puzzles.generating.growth import with_shore
from game.puzzles.trace.rules import TraceRound, Tracing
from game.screens.level_header import STUCK, TAKE_IT_AWAY
from game.screens.requests import Reveal
from game.screens.round_screen import RoundScreen
from game.screens.screen import Screen
from game.screens.services import Cue, Services
from game.screens.solver_reveal import SolverReveal, open_solver_reveal
from game.widgets.box import Box
from game.widgets.buttons import meter, switch
from game.widgets.controls import Command, Drag, Request, Topic, click_or_drag
from game.widgets.easing import clamp
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.theme import BODY, HEADING, INK, MAIN_BUTTON_HEIGHT, SMALL, TITLE, Style, mix

SMALLEST_MARKED_FOG = 24  # design units in a cell
OPENING_CELL_SIZE = 40  # a large board opens zoomed in until its cells are about this big

STEPS_A_SECOND = 40  # how fast the search on the board catches up with a click
LONGEST_LAG = 60  # the most steps by which it may be behind
IN_THE_FOG = "That cell is in the fog: the search cannot see it yet."
ABOUT_OFFSETS = "A found cell shows its offset: rows down, columns right. The key lists them."
HOW_TO_SEARCH = {
    "dfs": "Go on from the newest cell. At a dead end, back up until there is new land.",
    "bfs": "Cells take turns in the order that they were found. Each finds all its new neighbours.",
}

SMALLEST_NUMBERED = 26  # design units in a cell


class TraceBoard:
    """The board of a Trace level: the cells found so far and, if the level has it, the fog."""

    def __init__(self, played: TraceRound, board: BoardView) -> None:
        self._round, self._board = played, board
        self._search = SearchView(board)
        self._painted: int | None = None  # how many clicks had been made at the last painting
        self.ringed: Cell | None = None  # the cell that the search is on, if that is shown
        self._followed: int | None = None  # and how many when the camera last moved

    @property
    def in_sight(self) -> Cells | None:
        """The cells that are clear of fog, or None if the level has no fog.

        They are the found cells, their neighbours and, once an island is done, the next start.
        """
        played = self._round
        if not played.task.fog or not played.route:
            return None
        start = [played.route[played.clicks.now + 1].cell] if played.is_between_islands else []
        return with_shore(frozenset(played.found), played.level.rules).union(start)

    @contextmanager
    def drawn(self, frame: Frame, box: Box, step: int, press: CellPressHandler) -> Iterator[None]:
        """Draw the board at a step of the search, around a block that may draw marks of its own.

        With aids, `step` may lag behind the player while the search backs up.
        """
        played, board, in_sight = self._round, self._board, self.in_sight
        moment = Moment(played.trace, step, 1, 0, range(0))

        def paint() -> None:
            """Colour the cells found so far: with aids, as the search's own view shows them."""
            if played.task.aids:
                self._search.paint(frame, moment, NO_ISLANDS, offset_once_found)
            else:
                self._paint_found(frame)

        grid = _visible_part(played.level.grid, in_sight)
        with board.drawn(frame, box, grid, played.level.rules, press=press, paint=paint):
            if in_sight is not None:
                self._draw_fog(frame, in_sight)
            if played.task.aids and played.route:
                self.ringed = played.trace.working_cell(step)
                board.ring(frame, self.ringed, frame.theme.cursor)
            yield
        self._keep_newest_in_view(frame)

    def _paint_found(self, frame: Frame) -> None:
        """Paint every found cell alike, so that the colours do not tell which are waiting."""
        played = self._round
        if self._painted != played.clicks.now:
            self._painted = played.clicks.now
            self._board.layer.paint_only(())
        for cell in played.found:
            label = bare_pair(played.trace.offset_of(cell))
            self._board.layer.paint(cell, Look(frame.theme.visited, label=label))

    def _draw_fog(self, frame: Frame, in_sight: Cells) -> None:
        """Draw a "?" tile on each cell that is not in sight, unless cells are too small."""
        camera, theme, grid = self._board.camera, frame.theme, self._round.level.grid
        if camera.cell < SMALLEST_MARKED_FOG:
            return
        rows, columns = camera.in_sight(frame.visible)
        mist, style = mix(theme.sea, theme.muted, 0.2), Style("regular", camera.cell * 0.3)
        for cell in ((r, c) for r in rows for c in columns):
            if cell in grid and cell not in in_sight:
                box = camera.box_of(cell).inset(camera.cell * 0.04)
                frame.panel(box, mist, camera.cell * 0.2)
                frame.text("?", box, style, mix(mist, theme.muted, 0.5), "centre")

    def _keep_newest_in_view(self, frame: Frame) -> None:
        """Move the camera to the cell that was found last. The first time, zoom in as well."""
        played, camera = self._round, self._board.camera
        if played.route and self._followed != played.clicks.now:
            while self._followed is None and camera.cell < OPENING_CELL_SIZE and camera.can_zoom_in:
                camera.zoom_by(1)
            self._followed = played.clicks.now
            # The camera may move, so the frame must be redrawn.
            frame.needs_redraw = camera.zoom > 1
            camera.follow(played.found[-1])


@lru_cache(maxsize=2)
def _visible_part(grid: Grid, in_sight: Cells | None) -> Grid:
    """Return the grid without the land that is in fog, whose coast would otherwise show."""
    if in_sight is None:
        return grid
    return Grid.blank(grid.height, grid.width).painted(filter(grid.is_land, in_sight), land=True)


class TraceScreen(RoundScreen[TraceRound]):
    """The screen on which the player clicks each cell that the search finds next."""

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
        """Set up the board where the round has got to, with the cursor on the last cell found."""
        super().__init__(services, context, played)
        self._trace_board = TraceBoard(played, self.board)
        self._cursor = CellCursor(self.board)
        if played.route:
            self._cursor.cell = played.found[-1]
        self._shown_step = float(played.step)
        self._slip: tuple[int, Cell, str] | None = None  # after how many clicks, where, and why

    def tick(self, seconds: float) -> bool:
        """Let the search on show catch up with the player, and return whether to draw again."""
        is_behind = self._shown_step < self.round.step
        later, goal = self._shown_step + seconds * STEPS_A_SECOND, self.round.step
        self._shown_step = clamp(later, goal - LONGEST_LAG, goal)
        return super().tick(seconds) or is_behind

    def _press(self, cell: Cell, press: Press) -> Drag:
        """Return a drag that chooses the cell if it is only a click, or else pans the board."""
        pull, slack = self.board.panning(press.point).move, self.board.camera.cell / 2
        return click_or_drag(press.point, slack, pull, lambda: self._choose(cell))

    def _choose(self, cell: Cell) -> Request | None:
        """Offer a cell as the next one found, and return the reveal's request if that wins.

        Otherwise return None. A wrong cell is shown as a slip, and one in the fog is refused at no
        cost.
        """
        played, in_sight = self.round, self._trace_board.in_sight
        if in_sight is not None and cell not in in_sight:
            self.services.tell(IN_THE_FOG)
            return None
        why = played.choose(cell)
        self._slip = (played.clicks.now, cell, why) if why else None
        if played.outcome:
            return self.conclude(played.outcome)
        self.services.sound(Cue.TAP if cell in played.found else Cue.WRONG)
        return None

    @property
    def _slip_on_show(self) -> tuple[Cell, str] | None:
        """The wrong cell and the reason, if the last click found nothing new, or else None."""
        return self._slip[1:] if self._slip and self._slip[0] == self.round.clicks.now else None

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the board with any hint or slip, over the key and, with aids, the stack or queue."""
        played, trace = self.round, self.round.trace
        lags = played.task.aids and not frame.reduced_motion
        step = min(int(self._shown_step), played.step) if lags else played.step
        lines = take_strip(frame, box, 2 if played.task.aids else 1)
        with self._trace_board.drawn(frame, box, step, self._press):
            if hint := self.hint:
                for cell in hint.cells:
                    self.board.ring(frame, cell, frame.theme.accent)
            if (slip := self._slip_on_show) and slip[0] not in played.found:
                self.board.mark(frame, (slip[0][0] - 0.26, slip[0][1] + 0.26), size=0.17)
            self._cursor.draw(frame, self.level.grid, self._trace_board.ringed)
        frame.offer(Command("Find this cell", lambda: self._choose(self._cursor.use()), ("space",)))
        if played.task.aids:
            draw_waiting(frame, lines[0], trace, step)
        island = trace.island_in_hand(step)
        draw_key(frame, lines[-1], None if island is None else offsets_found(trace, step, island))

    @property
    def stake(self) -> str:
        """A sentence on the slips made so far and the cost of another, or that one is free."""
        slips = len(self.round.slips)
        further = f"{counted(slips, 'slip')}. More can cost stars."
        return further if slips else "One slip is free."

    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the goal, the order in which neighbours are tried, and advice on the next click."""
        frame.flow("Trace: you are the search", box, SMALL, frame.theme.accent, gap=2)
        frame.flow("Click the cell that it finds next.", box, TITLE, gap=12)
        draw_order(frame, box.take_top(ORDER_HEIGHT, 6), self.round.task.search, self.level.rules)
        if self.round.clicks_needed:
            self._draw_advice(frame, box)
        else:
            frame.flow("There is nothing to find on this board.", box)

    def draw_foot(self, frame: Frame, box: Box) -> None:
        """Draw how many cells are found, beside "Show me", or "Go on" if there are none to find."""
        clicks, needed = self.round.clicks.now, self.round.clicks_needed
        if not needed:
            onward = Command("Go on", self._finish, ("enter",))
            self.draw_answer_button(frame, box, onward, is_stuck=False)
            return
        row = box.take_bottom(MAIN_BUTTON_HEIGHT, 8)
        self.draw_show_me(frame, row.take_right(88, 12))
        words, bar = row.rows(2)
        frame.text(f"{clicks} of {needed}", words, HEADING)
        meter(frame, bar.middle(bar.w, 10), clicks / needed)

    def _draw_advice(self, frame: Frame, box: Box) -> None:
        """Draw how the search works, and under that why the last click was wrong or right."""
        theme, played, task = frame.theme, self.round, self.round.task
        frame.flow(HOW_TO_SEARCH[task.algorithm], box, SMALL, gap=14)
        if slip := self._slip_on_show:
            cell, why = slip
            frame.flow(why, box, BODY, theme.text if cell in played.found else theme.bad)
        elif played.is_between_islands:
            frame.flow("That island is finished. Click the next new land that the scan meets.", box)
        elif not task.aids:
            frame.flow(
                f"Keep the {STACK_OR_QUEUE[task.algorithm]} in your head.", box, BODY, theme.muted
            )
        elif played.clicks.now:
            frame.flow(played.reason, box)
        else:
            frame.flow(ABOUT_OFFSETS, box, SMALL, theme.muted)

    def _finish(self) -> Request | None:
        """End a round that has nothing to find, and return the request for the reveal."""
        self.round.finish()
        return self.conclude(self.round.outcome)


class TraceReveal(SolverReveal):
    """The usual reveal, which ends with each cell numbered in the order found."""

    def draw_on_board(self, frame: Frame, board: BoardView, moment: Moment) -> None:
        """Number the cells once the search is over. A first cell keeps its island's letter."""
        camera = board.camera
        if not moment.is_last or camera.cell < SMALLEST_NUMBERED or board.is_raw:
            return
        style = Style("bold", min(22, camera.cell * 0.36))
        for fill in moment.trace.fills:
            for turn, at in enumerate(fill.visits[1:], 2):
                if (box := camera.box_of(moment.trace.visits[at].cell)).centre in frame.visible:
                    frame.text(str(turn), box, style, INK, "centre")


def open_reveal(services: Services, request: Reveal) -> Steps[Screen]:
    """Return the reveal, with the search carrying on from where the player left it."""
    assert isinstance(request.round, TraceRound)
    screen = yield from open_solver_reveal(services, request, Detail.KEY, TraceReveal)
    screen.playback.go_to(request.round.step)
    screen.playback.toggle()
    return screen


def draw_form(frame: Frame, box: Box, form: Form[Tracing]) -> None:
    """Draw Trace's part of the editor: the search, and the switches for aids and fog."""
    task, review = form.task, form.review
    frame.flow("The player clicks each cell that the search finds.", box, SMALL, frame.theme.muted)
    draw_search_form(frame, box, form, task.search)
    switches = (
        ("Show the stack or queue", task.aids, replace(task, aids=not task.aids)),
        ("Fog over the rest", task.fog, replace(task, fog=not task.fog)),
    )
    for label, is_on, changed in switches:
        command = Command(label, partial(form.change, changed, ""))
        switch(frame, box.take_top(FORM_LINE - 2), command, on=is_on)
    if review:
        frame.flow(
            review.fault or review.status,
            box.inset(4, 4),
            SMALL,
            colour_of(review.tone, frame.theme),
        )
