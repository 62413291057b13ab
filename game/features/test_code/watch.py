"""The screen that plays back a learner's code, a line at a time, beside the right search."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.core.errors import visible
from game.core.grid import Cells
from game.core.jobs import Steps, run_in_thread
from game.core.level import Level, Search
from game.core.replay.playback import Playback
from game.core.replay.schedule import Schedule
from game.core.replay.written_keys import offset_keys
from game.core.rules import Rules
from game.core.search import ALGORITHMS
from game.core.trace import Trace
from game.core.words import counted
from game.drawing import timeline
from game.drawing.board import CROSS_COLOUR, raw_toggle
from game.drawing.key_list import KeyCard, KeyList
from game.drawing.rules_note import draw_changed_rules
from game.drawing.run_board import RunBoard, size_of_numbers
from game.drawing.search_animation import SearchAnimation
from game.drawing.search_view import offset_once_found
from game.drawing.shelf import families_among
from game.drawing.source_view import SourceView
from game.features.test_code.base import RUN_KEYS
from game.features.test_code.delivery import DeliverCode
from game.features.test_code.problem_choice import rules_that_apply
from game.judge.problems import DISTINCT, Problem
from game.judge.recording import Claim, Recording
from game.judge.report import differing_cells
from game.judge.running.runners import Failure
from game.judge.walkthrough import Walkthrough
from game.screens.level_header import PLAYBACK_KEYS
from game.screens.requests import Instead
from game.screens.screen import DeliverLevels, Delivery, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.seas import HOME_SEA
from game.widgets.theme import BODY, GAP, HEADING, SMALL, Style

VALUES_STYLE = Style("mono", 13)
MOST_ISLANDS_OUTLINED = 8  # of those that wrongly share a key
KEYS_TOPIC = Topic(
    "Compare the keys",
    "An island takes a letter when it gets a key. Islands that share a letter on your board, and "
    "not on the right one, are where your key goes wrong.",
)


def open_watch(
    services: Services,
    recording: Recording,
    rules: Rules,
    level: Level,
    run: Callable[[], Request],
    problem: Problem = DISTINCT,
) -> Steps[Screen]:
    """Return the screen that plays back a recording of the learner's code on a level.

    `run` is what Run again does: it tests the file once more, on the screen behind.
    """
    if not problem.has_keys:  # whatever it keeps in a set, only its reads are followed
        recording = replace(recording, set_name="", keys=[], claims=[], reads_follow_search=True)
    walk = Walkthrough(recording, rules)
    schedule, right, search = yield from walk.prepare_playback()
    keys = []
    if problem.has_keys:
        written = yield from offset_keys(recording.truth, rules)
        for family in range(recording.truth.distinct):
            keys.append(KeyCard(str(written.finished(right, family))))
            yield 1
    expected = yield from run_in_thread(partial(problem.oracle, recording.grid, rules))
    return WatchScreen(services, level, problem, expected, walk, schedule, right, search, keys, run)


class WatchScreen(Screen):
    """The learner's code, with its board and any keys beside those of a correct search."""

    name = "Watch"
    sea_name = HOME_SEA
    wants = "code"
    topics: Sequence[Topic] = (
        Topic(
            "Follow your code",
            "The lit line is running, and the ring is on the cell that it reads. Land turns pale "
            "when it is first read. The right search keeps pace with yours.",
        ),
        Topic("Play it back", keys=PLAYBACK_KEYS),
        Topic("Mend it", "Go back and change the code, and then test it again.", "r"),
    )

    def __init__(
        self,
        services: Services,
        level: Level,
        problem: Problem,
        expected: int,
        walk: Walkthrough,
        schedule: Schedule,
        right: Trace,
        search: Search,
        right_keys: list[KeyCard],
        run: Callable[[], Request],
    ) -> None:
        """Start playing the learner's `walk` by `schedule`, beside the correct search.

        `expected` is the right answer for the board. `right` is the trace of the correct search,
        `search` its algorithm and order, which are the most like the learner's, and `right_keys`
        any keys that it finds. `run` returns the request for Run again.
        """
        super().__init__(services)
        self._shows_keys = bool(walk.recording.set_name)  # only if the learner's were found
        if self._shows_keys:
            self.topics = (*self.topics, KEYS_TOPIC)
        self._level = level
        self._problem = problem
        self._expected = expected
        self._walk = walk
        self._right = right
        self._search = search
        self._right_keys = right_keys
        self._run_again = run
        self.playback = Playback(schedule, playing=True)
        self._code = SourceView(walk.recording.source)
        self._board = RunBoard("your board")
        self._animation = SearchAnimation(walk.recording.truth, walk.rules, "right ")
        self._learners_list = KeyList("your keys")
        self._right_list = KeyList("right keys")
        self._found = list(walk.found_at)  # the land cells, in the order that the code reads them

    def take_delivery(self, delivery: Delivery) -> Request | None:
        """Return the request to close this screen and pass a board or code to the one under it.

        Any other delivery is handled in its usual way.
        """
        if isinstance(delivery, DeliverLevels | DeliverCode):
            return Instead(delivery)
        return super().take_delivery(delivery)

    def tick(self, seconds: float) -> bool:
        """Move the playback on, and return whether it needs drawing again."""
        return self.playback.tick(seconds)

    def draw(self, frame: Frame) -> None:
        """Draw the code at this step, the learner's board, the right one and the timeline."""
        walk, step = self._walk, self.playback.moment.step
        body, place = self.header(frame, self._level.name, self._problem.title, room=140)
        run_again = Command("Run again", lambda: Instead(self._run_again()), RUN_KEYS, icon="play")
        button(frame, place, run_again)
        dots = [claim.key for claim in walk.recording.claims]
        bar = body.take_bottom(timeline.HEIGHT, 8)
        timeline.draw_timeline(frame, bar, self.playback, dots, "line")
        code = body.take_left(body.w * 0.46, GAP)
        self._draw_values(frame, code.take_bottom(52, 8), step)
        is_at_fault = step == walk.last_step and isinstance(walk.recording.answer, Failure)
        lit, faulty = (None, walk.line_at(step)) if is_at_fault else (walk.line_at(step), None)
        self._code.draw(frame, code, lit, faulty, visible(walk.recording.source.name))
        self._draw_narration(frame, body.take_bottom(52, 8), step)
        draw_changed_rules(frame, body, walk.rules)
        learners_box, right_box = body.columns(2, 8)
        confused = walk.confused_islands(step)
        self._draw_learners_side(frame, learners_box, step, confused)
        self._draw_right_search(frame, right_box, step, _first_confusion(confused))
        frame.offer(raw_toggle(self._board, self._animation.board))

    def _draw_values(self, frame: Frame, box: Box, step: int) -> None:
        """Draw the values that the code's variables have at a step."""
        frame.panel(box)
        values = visible(self._walk.values_at(step))
        frame.paragraph(values, box.inset(14, 6), VALUES_STYLE, frame.theme.muted, middle=True)

    def _draw_narration(self, frame: Frame, box: Box, step: int) -> None:
        """Draw a sentence about what the code last did or, at the last step, how it ended."""
        frame.panel(box)
        walk, theme = self._walk, frame.theme
        if step < walk.last_step:
            latest = walk.latest_event(step)
            words = walk.narration(latest)
            colour = None if latest == step else theme.muted
        else:
            words = self._ending_in_words()
            is_right = walk.recording.answer == self._expected
            colour = theme.good if is_right else theme.bad
        frame.paragraph(words, box.inset(14, 4), BODY, colour, middle=True)

    def _ending_in_words(self) -> str:
        """Return sentences that say what the code returned or how it failed, with any caveats."""
        walk = self._walk
        answer = walk.recording.answer
        expected = self._expected
        if isinstance(answer, Failure):
            words = f"{visible(answer.message).rstrip('.')}."
        elif answer == expected:
            words = f"It returns {answer}, which is right."
        else:
            words = f"It returns {answer}, but the right answer is {expected}."
        if not walk.recording.is_whole:
            words += f" Only its first {walk.last_step:,} steps were recorded."
        grid, side = walk.recording.grid, self._problem.longest_side
        if answer != expected and max(grid.height, grid.width) > side:
            words += f" The problem stops at {side}×{side}."
        if rules_that_apply(self._problem, self._level.rules) != walk.rules:
            words += " That is by your rules, not this level’s."
        return words

    def _draw_learners_side(
        self, frame: Frame, box: Box, step: int, confused: dict[int, list[Cells]]
    ) -> None:
        """Draw the board as the learner's code has seen it by a step, above any keys it has made.

        `confused` gives, for each key that different shapes share, an island of each of those
        shapes.
        """
        walk, board, recording = self._walk, self._board, self._walk.recording
        frame.text("Your code", box.take_top(24, 4).inset(4, 0), HEADING)
        claims = walk.claims_until(step)
        if self._shows_keys:
            self._draw_learners_keys(frame, _take_key_list_box(box), claims, confused)
        found = self._found[: walk.found_count(step)]
        paint = partial(board.paint_run, frame.theme, found, (), claims)
        numbers = size_of_numbers(box, recording.grid, has_keys=self._problem.has_keys)
        with board.drawn(
            frame, box, recording.grid, walk.rules, numbers=numbers, edged=True, paint=paint
        ):
            for island in _first_confusion(confused)[:MOST_ISLANDS_OUTLINED]:
                board.outline(frame, island, CROSS_COLOUR)
            board.key_letters(frame, claims, len(recording.claims))
            self._mark_latest_read(frame, step)

    def _draw_learners_keys(
        self, frame: Frame, box: Box, claims: list[Claim], confused: dict[int, list[Cells]]
    ) -> None:
        """Draw the keys of these claims, with an alarm on each that different shapes share."""
        recording = self._walk.recording
        key_count = len({claim.key for claim in claims})
        cards = []
        for key, text in enumerate(recording.keys[:key_count]):
            alarm = f"{len(confused[key])} shapes share this key" if key in confused else ""
            cards.append(KeyCard(text, alarm))
        heading = f"{counted(len(cards), 'key')} in {visible(recording.set_name)}"
        self._learners_list.draw(frame, box, heading, cards)

    def _mark_latest_read(self, frame: Frame, step: int) -> None:
        """Ring the cell that the code read last, or mark the edge if it read off the board.

        The mark goes when the code returns, but stays after a crash.
        """
        walk, grid = self._walk, self._walk.recording.grid
        if step == walk.last_step and not isinstance(walk.recording.answer, Failure):
            return
        latest = walk.latest_event(step)
        line = walk.recording.lines[latest]
        if line.row is None or not (walk.recording.reads_follow_search or latest == step):
            return
        r, c = line.cell_on(grid) or (line.row, 0)
        if (r, c) in grid:
            self._board.ring(frame, (r, c), frame.theme.cursor)
        else:
            edge = max(-0.5, min(r, grid.height - 0.5)), max(-0.5, min(c, grid.width - 0.5))
            self._board.mark(frame, edge)

    def _draw_right_search(self, frame: Frame, box: Box, step: int, confused: list[Cells]) -> None:
        """Draw the correct search, as far as the learner's has got by a step, above any keys.

        If exactly two islands are `confused`, and are nearly twins, their differences are ringed.
        """
        top = box.take_top(24, 4).inset(4, 0)
        truth = self._walk.recording.truth
        algorithm = ALGORITHMS[self._search.algorithm]
        frame.text(algorithm, top.take_right(40), SMALL, frame.theme.muted, "right")
        frame.text("The right search", top, HEADING)
        moment = self._walk.right_moment(self._right, step)
        if self._shows_keys:
            count = families_among(truth, moment.landed)
            keys = self._right_keys[:count]
            self._right_list.draw(frame, _take_key_list_box(box), counted(count, "shape"), keys)
        if not self._problem.has_keys:
            moment = replace(moment, landed=0)  # so that no island takes a family's colour
        label = offset_once_found if self._problem.has_keys else None
        numbers = size_of_numbers(box, self._right.grid, has_keys=self._problem.has_keys)
        with self._animation.board_drawn(
            frame, box, moment, label=label, numbers=numbers, zooms=False, edged=True
        ):
            if len(confused) == 2:
                for cell in differing_cells(*confused):
                    self._animation.board.ring(frame, cell, frame.theme.cursor)


def _first_confusion(confused: dict[int, list[Cells]]) -> list[Cells]:
    """Return the islands of the first key that different shapes share, or [] if no key is."""
    return next(iter(confused.values()), [])


def _take_key_list_box(box: Box) -> Box:
    """Take the strip for a list of keys off the bottom of `box`, and return it."""
    return box.take_bottom(box.h * 0.38, 8)
