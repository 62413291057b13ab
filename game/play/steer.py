"""Steer's puzzle screen, the reveal that runs the search, and its form in the editor."""

from collections.abc import Sequence
from dataclasses import replace

from game.core.grid import Cell
from game.core.jobs import Steps, scale_progress
from game.core.replay.narration import FILLING
from game.core.replay.schedule import Moment, Schedule, fill_durations
from game.core.rules import SLIDE_ONLY
from game.core.search import Act
from game.core.solver import group
from game.core.words import counted
from game.drawing.board import CROSS_COLOUR, TICK_COLOUR, BoardView
from game.drawing.fill_strip import draw_waiting, take_strip
from game.drawing.rules_note import ORDER_HEIGHT, draw_order
from game.drawing.search_view import Label, SearchView
from game.drawing.task_marks import draw_flags
from game.play.flip_board import PIP, FlipScreen
from game.play.form import FORM_LINE, Form, colour_of, draw_search_form
from game.puzzles.steer.authoring import with_suggested_flags
from game.puzzles.steer.rules import Steer, SteerRound, numbers_in, trace_of
from game.screens.level_header import PLAYBACK_KEYS, STUCK, TAKE_IT_AWAY
from game.screens.requests import Reveal, Work
from game.screens.reveal_screen import Replay, RevealScreen
from game.screens.screen import Screen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Topic
from game.widgets.frame import Frame
from game.widgets.theme import BODY, SMALL, TITLE, WHITE, Style

FOUND_HEIGHT = 54  # of the row that lists the flags found
SLOWEST_CELL, LONGEST_FILL = 0.4, 10  # seconds
WHAT_NUMBERS_MEAN = {
    "dfs": "Cells are numbered in the order found.",
    "bfs": "Each cell shows its steps from the start.",
}


def draw_start(frame: Frame, board: BoardView, start: Cell | None) -> None:
    """Draw the disc that marks the cell where the search starts, if there is one."""
    if start:
        box = board.camera.box_of(start)
        radius = max(9, box.w * 0.33)
        frame.disc(box.centre, radius, frame.theme.active)
        text, size = ("start", radius * 0.66) if radius >= 17 else ("S", radius * 1.3)
        frame.text(
            text, Box.around(box.centre, 3 * radius, 1), Style("bold", size), WHITE, "centre"
        )


def draw_found(
    frame: Frame,
    box: Box,
    title: str,
    flags: Sequence[Cell],
    found: Sequence[Cell],
    *,
    is_over: bool = True,
) -> None:
    """Draw a titled row of the flags' numbers, in the order that the search found them.

    They are green while they are in order, and a flag that was not found leaves an empty ring. Once
    the search `is_over`, the title says if any are missing.
    """
    theme = frame.theme
    if is_over and len(found) < len(flags):
        title = f"{title} only" if found else f"{title} no flag"
    frame.text(title, box.take_top(18, 4), SMALL, theme.muted)
    draw_found_flags(frame, box, flags, found)


def draw_found_flags(frame: Frame, box: Box, flags: Sequence[Cell], found: Sequence[Cell]) -> None:
    """Draw the row of discs for `draw_found`, as large as the box allows."""
    theme = frame.theme
    pitch = min(box.h + 22, box.w / max(1, len(flags)))
    for turn in range(len(flags)):
        place = box.take_left(pitch)
        disc = place.take_left(min(place.h, pitch - 2))
        disc = disc.middle(disc.w, disc.w)
        if turn < len(found):
            frame.panel(
                disc,
                TICK_COLOUR if found[: turn + 1] == flags[: turn + 1] else CROSS_COLOUR,
                disc.w,
            )
            number = str(flags.index(found[turn]) + 1)
            frame.text(number, disc, Style("bold", disc.w * 0.55), WHITE, "centre")
        else:
            frame.outline(disc, theme.raised, disc.w)
        if turn + 1 < len(flags) and place.w > 16:
            frame.text("→", place, SMALL, theme.muted, "centre")


class SteerScreen(FlipScreen[SteerRound]):
    """The screen on which the player flips cells so that the flags are found in order."""

    commit_label = "Run the search"
    is_judged_in_reveal = True
    topics = (
        Topic(
            "Change the land",
            "Click a cell to raise or sink it, and again to take that back. The start, the cells "
            "before it and the flags stay as they are. From the keyboard, the arrows choose a "
            "cell.",
            "space ctrl+z ctrl+y x",
        ),
        Topic(
            "Run the search",
            "Depth-first search finds a cell when it steps onto it; breadth-first, when it queues "
            "it. Every flag must be found.",
            "enter",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the board with the player's flips, the start and the flags."""
        with self.flip_board.drawn(frame, box, hint=self.hint):
            draw_start(frame, self.board, self.round.start)
            draw_flags(frame, self.board, self.round.task.flags)

    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the goal, the flips used, the search's order, and the flags in the order found."""
        played, task = self.round, self.round.task
        frame.flow("Steer", box, SMALL, frame.theme.accent, gap=0)
        frame.flow("Make the search find the flags in order.", box, TITLE, gap=4)
        row = box.take_top(PIP, 10)
        pips = row.take_right(task.flips * (PIP + 8) - 8)
        self.flip_board.draw_pips(frame, pips, task.flips, task.flips)
        frame.text(f"Raise or sink {counted(task.flips, 'cell')}.", row, BODY)
        draw_order(frame, box.take_top(ORDER_HEIGHT, 10), task.search, SLIDE_ONLY)
        rows = {
            "On the board as given, it finds": played.found_at_first,
            "On your last run, it found": played.found_last,
        }
        for title, found in rows.items():
            if found is not None:
                draw_found(frame, box.take_top(FOUND_HEIGHT, 6), title, task.flags, found)


def open_reveal(services: Services, request: Reveal) -> Steps[Screen]:
    """Return the reveal that runs the search on the player's board, or on a solution."""
    task = request.context.level.task
    assert isinstance(task, Steer)
    outcome = yield from scale_progress(request.round.explained(request.outcome), 0, 0.5)
    trace = yield from scale_progress(trace_of(outcome.grid, task), 0.5, 0.95)
    island = frozenset(trace.visit_of)
    seconds = {
        Act.BEGIN: 0.5,
        **fill_durations(min(SLOWEST_CELL, LONGEST_FILL / max(1, len(island)))),
    }
    schedule = yield from scale_progress(Schedule.timed(trace, seconds), 0.95, 1)
    return SteerReveal(services, request, Replay(outcome, group([island], [0]), schedule), task)


class SteerReveal(RevealScreen):
    """Steer's reveal, which gives its verdict only when the search reaches the deciding flag."""

    holds_verdict = True
    topics = (
        Topic(
            "Follow the search",
            "The lines show which cell found which. Dark blue cells are waiting to be finished. "
            "Pale ones are done.",
        ),
        Topic("Play it back", keys=PLAYBACK_KEYS),
        Topic("Go on", keys="enter r"),
        TAKE_IT_AWAY,
    )

    def __init__(self, services: Services, request: Reveal, replay: Replay, task: Steer) -> None:
        """Number the cells, and find the step at which the flags decide the verdict."""
        super().__init__(services, request, replay)
        self._task = task
        self._board = BoardView()
        trace = replay.schedule.trace
        assert isinstance(request.round, SteerRound)
        self._missed = request.round.found_last if self._is_shown_solution else None
        self._search = SearchView(self._board)
        self._numbers = numbers = numbers_in(trace)
        self._label: Label = lambda _, visit: (
            "" if visit.cell in task.flags else str(numbers[visit.cell])
        )
        reached = (trace.visit_of[cell] for cell in task.flags if cell in trace.visit_of)
        self._found = sorted((visit.marked, visit.cell) for visit in reached)
        # The first flag out of turn decides it, or else the last flag, or else the end.
        for (step, cell), due in zip(self._found, task.flags, strict=False):
            if cell != due or due == task.flags[-1]:
                self.decided_at = step
                break

    def _found_by(self, moment: Moment) -> tuple[Cell, ...]:
        """Return the flags that the search has found by a moment, in that order."""
        return tuple(cell for step, cell in self._found if step <= moment.step)

    def cue_between(self, before: Moment, now: Moment) -> Cue | None:
        """Return the sound for the verdict or for a flag found between two moments, or None."""
        if before.step < self.decided_at <= now.step and not self._is_shown_solution:
            return Cue.RIGHT if self.outcome.solved else Cue.WRONG
        return Cue.NEW if len(self._found_by(now)) > len(self._found_by(before)) else None

    @property
    def _is_shown_solution(self) -> bool:
        """Whether the round was lost, so the board shows a solution and not the player's flips."""
        return self.outcome.ends_round and not self.outcome.solved

    def verdict(self, moment: Moment) -> str:
        """Return "The search runs…" until it is decided, then the cheer or which flag went wrong.

        A lost round, whose reveal shows a solution, says "Not this time" throughout.
        """
        if self._is_shown_solution:
            return "Not this time"
        if moment.step < self.decided_at:
            return "The search runs…"
        if self.outcome.solved:
            return self.outcome.cheer
        flags, found = self._task.flags, self._found_by(moment)
        for cell, due in zip(found, flags, strict=False):
            if cell != due:
                return f"Flag {flags.index(cell) + 1} came too soon"
        return f"Flag {len(found) + 1} was never found"

    def commentary(self, moment: Moment) -> str:
        """Return how the search fills an island."""
        return FILLING[self._task.algorithm]

    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        """Draw the search with its flags in `box`, and the order that it finds them in `side`."""
        board, flags, found = self._board, self._task.flags, self._found_by(moment)
        moment = replace(moment, landed=0)  # the island keeps its paths, and is not filed
        draw_waiting(frame, take_strip(frame, box, 1)[0], moment.trace, moment.step, self._numbers)

        def paint() -> None:
            """Colour and number the cells that the search has reached."""
            self._search.paint(frame, moment, self.truth, self._label)

        with board.drawn(frame, box, self.outcome.grid, SLIDE_ONLY, edged=True, paint=paint):
            if moment.trace.acts[moment.step] != Act.PASS:
                self._search.draw_cursor(frame, moment, probes=False)
            board.draw_flips(frame, self.level.grid, self.outcome.flips)
            in_turn = [cell for turn, cell in enumerate(found, 1) if found[:turn] == flags[:turn]]
            draw_flags(frame, board, flags, in_turn)
        side = side.inset(4, 0)
        if self._missed is not None:
            draw_found(
                frame,
                side.take_top(FOUND_HEIGHT, 8),
                "With your flips, it found",
                flags,
                self._missed,
            )
        title = "With this solution, it finds" if self._is_shown_solution else "It has found"
        draw_found(
            frame, side.take_top(FOUND_HEIGHT, 14), title, flags, found, is_over=moment.is_last
        )
        search = self._task.search
        draw_order(frame, side.take_top(ORDER_HEIGHT, 10), search, SLIDE_ONLY)
        if self._missed is None:  # the row for a miss leaves no room for this
            hidden = ", ".join(str(self._numbers[cell]) for cell in found)
            under = f" Under the flags: {hidden}." if found else ""
            frame.flow(WHAT_NUMBERS_MEAN[search.algorithm] + under, side, SMALL, frame.theme.muted)


def draw_form(frame: Frame, box: Box, form: Form[Steer]) -> None:
    """Draw Steer's part of the editor: the search, the flag tools, and what is known about par."""
    task, review, theme = form.task, form.review, frame.theme

    def suggest() -> Steps[None]:
        """Move the flags to places that make a good puzzle, or say that there are none."""
        suggested = yield from with_suggested_flags(form.grid, task)
        if suggested == task:
            form.tell(
                "No good places for flags were found. Try a larger island, with a loop in it."
            )
        form.change(suggested, "")

    frame.flow(
        "The player flips cells until the search finds the flags in order.", box, SMALL, theme.muted
    )
    draw_search_form(frame, box, form, task.search)
    left, right = box.take_top(FORM_LINE, 8).columns(2, 6)
    button(frame, left, form.tool, "chosen" if form.is_tool_in_hand else "plain", style=SMALL)
    button(
        frame,
        right,
        Command("Suggest flags", lambda: Work("Trying flags…", suggest())),
        style=SMALL,
    )
    if review:
        frame.flow(
            review.fault or " ".join(review.remarks), box, SMALL, colour_of(review.tone, theme)
        )
    else:
        frame.flow("Working out par…", box, SMALL, theme.muted)
