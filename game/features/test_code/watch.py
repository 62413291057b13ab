"""Their code running on a board, a line at a time, beside the right search."""

from collections.abc import Callable
from functools import partial

from game.core.errors import visible
from game.core.grid import Cells
from game.core.jobs import Steps
from game.core.level import Level, Search
from game.core.replay.playback import Playback
from game.core.replay.schedule import Schedule
from game.core.replay.written_keys import offset_keys
from game.core.rules import Rules
from game.core.search import ALGORITHMS
from game.core.trace import Trace
from game.core.words import counted
from game.drawing import timeline
from game.drawing.board import CROSS, BoardView, raw_toggle
from game.drawing.rules_note import draw_changed_rules
from game.drawing.search_animation import SearchAnimation
from game.drawing.search_view import offset_once_found
from game.drawing.shelf import families_among
from game.drawing.tiles import Look, look_of
from game.features.test_code.base import RUN_KEYS
from game.features.test_code.delivery import DeliverCode
from game.features.test_code.key_list import Card, KeyList
from game.features.test_code.source_view import SourceView
from game.judge.packing import SIDE, is_legal
from game.judge.recording import Claim, Recording
from game.judge.report import differences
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
from game.widgets.theme import BODY, GAP, HEADING, SMALL, Style

VALUES = Style("mono", 13)
NO_SET = "They can be shown once it answers a simple board with the size of a set or a list."


def open_watch(
    services: Services, recording: Recording, rules: Rules, level: Level, run: Callable[[], Request]
) -> Steps[Screen]:
    """`run` tests the file again, on the screen behind."""
    walk = Walkthrough(recording, rules)
    schedule, right, search = yield from walk.worked_out()
    written, keys = (yield from offset_keys(recording.truth, rules)), []
    for family in range(recording.truth.distinct):
        keys.append(Card(str(written.finished(right, family))))
        yield 1
    return WatchScreen(services, level, walk, schedule, right, search, keys, run)


class WatchScreen(Screen):
    name = "Watch"
    wants = "code"
    topics = (
        Topic(
            "Follow your code",
            "The lit line is running, and the ring is on the cell that it reads. Land turns pale "
            "when it is first read, and takes a letter when its island gets a key.",
        ),
        Topic(
            "Compare",
            "The right search keeps pace with yours. Islands that share a letter on your board, "
            "and not on the right one, are where your key goes wrong.",
        ),
        Topic("Play it back", keys=PLAYBACK_KEYS),
        Topic("Mend it", "Save the file in your own editor, and test it again.", "r"),
    )

    def __init__(
        self,
        services: Services,
        level: Level,
        walk: Walkthrough,
        schedule: Schedule,
        right: Trace,
        search: Search,
        right_keys: list[Card],
        run: Callable[[], Request],
    ) -> None:
        super().__init__(services)
        self._level, self._walk, self._right, self._search = level, walk, right, search
        self._right_keys, self._run = right_keys, run
        self.playback = Playback(schedule, playing=True)
        self._code = SourceView(walk.recording.source)
        self._board = BoardView("your board")
        self._animation = SearchAnimation(walk.recording.truth, walk.rules, "right ")
        self._lists = KeyList("your keys"), KeyList("right keys")
        self._found = list(walk.found_at)
        self._painted = 0, 0  # how many cells are found, and how many claims are made

    def take_delivery(self, delivery: Delivery) -> Request | None:
        """Pass a board or some code back to the solution's screen, which is under this one."""
        if isinstance(delivery, DeliverLevels | DeliverCode):
            return Instead(delivery)
        return super().take_delivery(delivery)

    def tick(self, seconds: float) -> bool:
        return self.playback.tick(seconds)

    def draw(self, frame: Frame) -> None:
        walk, step = self._walk, self.playback.moment.step
        body, place = self.header(frame, self._level.name, walk.recording.source.name, room=140)
        button(
            frame, place, Command("Run again", lambda: Instead(self._run()), RUN_KEYS, icon="play")
        )
        dots = [claim.key for claim in walk.recording.claims]
        timeline.draw_timeline(
            frame, body.take_bottom(timeline.HEIGHT, 8), self.playback, dots, "line"
        )
        code = body.take_left(body.w * 0.46, GAP)
        self._draw_values(frame, code.take_bottom(52, 8), step)
        is_at_fault = step == walk.last and isinstance(walk.recording.answer, Failure)
        self._code.draw(frame, code, walk.line_at(step), is_at_fault=is_at_fault)
        self._draw_narration(frame, body.take_bottom(52, 8), step)
        draw_changed_rules(frame, body, walk.rules)
        theirs, ours = body.columns(2, 8)
        confused = walk.confused(step)
        self._draw_theirs(frame, theirs, step, confused)
        self._draw_right(frame, ours, step, next(iter(confused.values()), []))
        frame.offer(raw_toggle(self._board, self._animation.board))

    def _draw_values(self, frame: Frame, box: Box, step: int) -> None:
        frame.panel(box)
        values = visible(self._walk.values_at(step))
        frame.paragraph(values, box.inset(14, 6), VALUES, frame.theme.muted, middle=True)

    def _draw_narration(self, frame: Frame, box: Box, step: int) -> None:
        frame.panel(box)
        walk, theme = self._walk, frame.theme
        answer, expected = walk.recording.answer, walk.recording.truth.distinct
        if step < walk.last:
            latest = walk.latest_event(step)
            colour = None if latest == step else theme.muted
            frame.paragraph(walk.narration(latest), box.inset(14, 4), BODY, colour, middle=True)
            return
        if isinstance(answer, Failure):
            words = f"{visible(answer.message).rstrip('.')}."
        elif answer == expected:
            words = f"It returns {answer}, which is right."
        else:
            words = f"It returns {answer}, but the right answer is {expected}."
        if not walk.recording.is_whole:
            words += f" Only its first {walk.last:,} steps were recorded."
        if answer != expected and not is_legal(walk.recording.grid):
            words += f" The problem stops at {SIDE}×{SIDE}."
        if self._level.rules != walk.rules:
            words += " That is by your rules, not this level’s."
        colour = theme.good if answer == expected else theme.bad
        frame.paragraph(words, box.inset(14, 4), BODY, colour, middle=True)

    def _draw_theirs(
        self, frame: Frame, box: Box, step: int, confused: dict[int, list[Cells]]
    ) -> None:
        walk, board, recording = self._walk, self._board, self._walk.recording
        frame.text("Your code", box.take_top(24, 4).inset(4, 0), HEADING)
        claims = walk.claims_by(step)
        cards = [
            Card(text, f"{len(confused[key])} shapes share this key" if key in confused else "")
            for key, text in enumerate(recording.keys[: len({each.key for each in claims})])
        ]
        name = visible(recording.set_name)
        heading, empty = (
            (f"{counted(len(cards), 'key')} in {name}", "") if name else ("Its keys", NO_SET)
        )
        self._lists[0].draw(frame, _take_keys(box), heading, cards, empty)
        paint = partial(self._paint, frame, step, claims)
        with board.drawn(frame, box, recording.grid, walk.rules, edged=True, paint=paint):
            for island in next(iter(confused.values()), [])[:8]:
                board.outline(frame, island, CROSS)
            lettered = ((min(each.cells), each.key) for each in claims if each.cells)
            board.letters(frame, lettered, len(recording.claims))
            self._draw_read(frame, step)

    def _paint(self, frame: Frame, step: int, claims: list[Claim]) -> None:
        """Only what has changed since the last frame, unless time has gone back."""
        layer, found = self._board.layer, self._walk.found_count(step)
        cells, claimed = self._painted
        if found < cells or len(claims) < claimed:
            layer.paint_only(())
            cells = claimed = 0
        pale = Look(frame.theme.visited)
        for cell in self._found[cells:found]:
            layer.paint(cell, pale)
        for claim in claims[claimed:]:
            for cell in claim.cells:
                layer.paint(cell, look_of(claim.key))
        self._painted = found, len(claims)

    def _draw_read(self, frame: Frame, step: int) -> None:
        """The latest read stays on show, after a crash too. One off the board marks the edge."""
        walk, grid = self._walk, self._walk.recording.grid
        if step == walk.last and not isinstance(walk.recording.answer, Failure):
            return
        line = walk.recording.lines[latest := walk.latest_event(step)]
        if line.row is None or not (walk.recording.is_followed or latest == step):
            return
        r, c = line.cell_on(grid) or (line.row, 0)
        if (r, c) in grid:
            self._board.ring(frame, (r, c), frame.theme.cursor)
        else:
            edge = max(-0.5, min(r, grid.height - 0.5)), max(-0.5, min(c, grid.width - 0.5))
            self._board.mark(frame, edge)

    def _draw_right(self, frame: Frame, box: Box, step: int, confused: list[Cells]) -> None:
        top, truth = box.take_top(24, 4).inset(4, 0), self._walk.recording.truth
        algorithm = ALGORITHMS[self._search.algorithm]
        frame.text(algorithm, top.take_right(40), SMALL, frame.theme.muted, "right")
        frame.text("The right search", top, HEADING)
        moment = self._walk.right_moment(self._right, step)
        count = families_among(truth, moment.landed)
        self._lists[1].draw(
            frame, _take_keys(box), counted(count, "shape"), self._right_keys[:count]
        )
        with self._animation.board_drawn(
            frame, box, moment, label=offset_once_found, zooms=False, edged=True
        ):
            if len(confused) == 2:
                for cell in differences(*confused):
                    self._animation.board.ring(frame, cell, frame.theme.cursor)


def _take_keys(box: Box) -> Box:
    return box.take_bottom(box.h * 0.38, 8)
