"""Their code running on a board, a line at a time, beside the right search."""

from collections.abc import Callable
from functools import partial

from game.core.jobs import Steps
from game.core.level import Search
from game.core.rules import Rules
from game.core.search import ALGORITHMS
from game.core.shapes import canonical
from game.core.trace import Trace
from game.core.words import counted, pair
from game.judge.screens.base import RUN_KEYS
from game.judge.screens.key_list import Card, KeyList
from game.judge.screens.source_view import SourceView
from game.judge.state.differences import differences
from game.judge.state.packing import SIDE, is_legal
from game.judge.state.recording import Recording
from game.judge.state.runners import Failure
from game.judge.state.walkthrough import Walkthrough
from game.play.playback import Playback
from game.play.schedule import Schedule
from game.scenes.requests import Deliver, DeliverCode, Instead
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.scenes.topics import PLAYBACK_KEYS
from game.storage.errors import visible
from game.storage.reading import Reading
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.frame import Frame
from game.ui.theme import BODY, GAP, HEADING, SMALL, Style
from game.ui.topic import Topic
from game.ui.widgets import button
from game.views import timeline
from game.views.board import CROSS, BoardView, raw_toggle
from game.views.search_animation import SearchAnimation
from game.views.search_view import offset_once_found
from game.views.tiles import Look, look_of

VALUES = Style("mono", 13)
LONGEST_SHAPE = 80  # offsets that are spelled out
NO_SET = "No set of keys was found among its variables."


def open_watch(
    services: Services, recording: Recording, rules: Rules, title: str, run: Callable[[], Request]
) -> Steps[Scene]:
    """`run` tests the file again, on the screen behind."""
    walk = Walkthrough(recording, rules)
    schedule, right, search = yield from walk.worked_out()
    truth, keys = recording.truth, []
    for first, *_ in truth.families:
        offsets = sorted(canonical(truth.islands[first], rules))[:LONGEST_SHAPE]
        keys.append(Card(" ".join(map(pair, offsets))))
        yield 1
    return WatchScene(services, title, walk, schedule, right, search, keys, run)


class WatchScene(Scene):
    name = "Watch"
    wants_code = True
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
        title: str,
        walk: Walkthrough,
        schedule: Schedule,
        right: Trace,
        search: Search,
        right_keys: list[Card],
        run: Callable[[], Request],
    ) -> None:
        super().__init__(services)
        self._title, self._walk, self._right, self._search = title, walk, right, search
        self._right_keys, self._run = right_keys, run
        self.playback = Playback(schedule, playing=True)
        self._code = SourceView(walk.recording.source)
        self._board = BoardView("your board")
        self._animation = SearchAnimation(walk.recording.truth, walk.rules, "right ")
        self._lists = KeyList("your keys"), KeyList("right keys")
        self._found = list(walk.found_at)
        self._painted = 0, 0  # how many cells are found, and how many islands filed

    def receive(self, reading: Reading, source: str) -> Request:
        return Instead(Deliver(reading, source))

    def receive_code(self, delivery: DeliverCode) -> Request:
        return Instead(delivery)

    def tick(self, seconds: float) -> bool:
        return self.playback.tick(seconds)

    def draw(self, frame: Frame) -> None:
        walk, step = self._walk, self.playback.moment.step
        body, place = self.header(frame, self._title, walk.recording.source.name, room=140)
        button(
            frame, place, Command("Run again", lambda: Instead(self._run()), RUN_KEYS, icon="play")
        )
        dots = [walk.key_number.get(island, 0) for island in walk.filed_at]
        timeline.draw_timeline(
            frame, body.take_bottom(timeline.HEIGHT, 8), self.playback, dots, "line"
        )
        code = body.take_left(body.w * 0.46, GAP)
        self._draw_values(frame, code.take_bottom(52, 8), step)
        is_at_fault = step == walk.last and isinstance(walk.recording.answer, Failure)
        self._code.draw(frame, code, walk.line_at(step), is_at_fault=is_at_fault)
        self._draw_narration(frame, body.take_bottom(52, 8), step)
        theirs, ours = body.columns(2, 8)
        confused = [walk.confused(key, step) for key in walk.keys if key.added <= step]
        self._draw_theirs(frame, theirs, step, confused)
        self._draw_right(frame, ours, step, next(filter(None, confused), []))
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
            words = visible(answer.message)
        elif answer == expected:
            words = f"It returns {answer}, which is right."
        else:
            words = f"It returns {answer}, but the right answer is {expected}."
        if not walk.recording.is_whole:
            words += f" Only its first {walk.last:,} steps were recorded."
        if answer != expected and not is_legal(walk.recording.grid):
            words += f" The problem stops at {SIDE}×{SIDE}."
        colour = theme.good if answer == expected else theme.bad
        frame.paragraph(words, box.inset(14, 4), BODY, colour, middle=True)

    def _draw_theirs(self, frame: Frame, box: Box, step: int, confused: list[list[int]]) -> None:
        """`confused` has an entry for each key so far."""
        walk, board, recording = self._walk, self._board, self._walk.recording
        frame.text("Your code", box.take_top(24, 4).inset(4, 0), HEADING)
        keys = walk.keys[: len(confused)]
        cards = [
            Card(key.text, f"{counted(len(islands), 'island')}, not all alike" if islands else "")
            for key, islands in zip(keys, confused, strict=True)
        ]
        heading = f"{recording.set_name or 'Its keys'}: {len(keys)}" if keys else recording.set_name
        empty = "Nothing yet." if recording.set_name else NO_SET
        self._lists[0].draw(frame, _take_keys(box), heading or "Its keys", cards, empty)
        filed = [island for island, at in walk.filed_at.items() if at <= step]
        paint = partial(self._paint, frame, step, filed)
        with board.drawn(frame, box, recording.grid, walk.rules, edged=True, paint=paint):
            for island in next(filter(None, confused), ())[:8]:
                board.outline(frame, recording.truth.islands[island], CROSS)
            firsts = recording.truth.first_cells
            lettered = [(firsts[it], walk.key_number[it]) for it in filed if it in walk.key_number]
            board.letters(frame, lettered, len(firsts))
            self._draw_read(frame, step)

    def _paint(self, frame: Frame, step: int, filed: list[int]) -> None:
        """Only what has changed since the last frame, unless time has gone back."""
        walk, layer, found = self._walk, self._board.layer, self._walk.found_count(step)
        cells, islands = self._painted
        if found < cells or len(filed) < islands:
            layer.paint_only(())
            cells = islands = 0
        pale = Look(frame.theme.visited)
        for cell in self._found[cells:found]:
            layer.paint(cell, pale)
        for island in filed[islands:]:
            if (number := walk.key_number.get(island)) is not None:
                for cell in walk.recording.truth.islands[island]:
                    layer.paint(cell, look_of(number))
        self._painted = found, len(filed)

    def _draw_read(self, frame: Frame, step: int) -> None:
        """The latest read stays on show, after a crash too. One off the board marks the edge."""
        walk, grid = self._walk, self._walk.recording.grid
        if step == walk.last and not isinstance(walk.recording.answer, Failure):
            return
        if (row := walk.recording.lines[step := walk.latest_event(step)].row) is None:
            return
        r, c = walk.cell_read(step) or (row, walk.recording.lines[step].column or 0)
        if (r, c) in grid:
            self._board.ring(frame, (r, c), frame.theme.cursor)
        else:
            edge = max(-0.5, min(r, grid.height - 0.5)), max(-0.5, min(c, grid.width - 0.5))
            self._board.mark(frame, edge)

    def _draw_right(self, frame: Frame, box: Box, step: int, confused: list[int]) -> None:
        top, truth = box.take_top(24, 4).inset(4, 0), self._walk.recording.truth
        algorithm = ALGORITHMS[self._search.algorithm]
        frame.text(algorithm, top.take_right(40), SMALL, frame.theme.muted, "right")
        frame.text("The right search", top, HEADING)
        moment = self._walk.right_moment(self._right, step)
        count = max(truth.family_of[: moment.landed], default=-1) + 1
        heading = f"Shapes: {count}" if count else "Shapes"
        self._lists[1].draw(
            frame, _take_keys(box), heading, self._right_keys[:count], "Nothing yet."
        )
        with self._animation.board_drawn(
            frame, box, moment, label=offset_once_found, zooms=False, edged=True
        ):
            if len(confused) == 2:
                for cell in differences(*(truth.islands[each] for each in confused)):
                    self._animation.board.ring(frame, cell, frame.theme.cursor)


def _take_keys(box: Box) -> Box:
    return box.take_bottom(box.h * 0.38, 8)
