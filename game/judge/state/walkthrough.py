"""A recording laid out in time, beside the right search of the same board."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice, product, takewhile

from game.core.grid import Cell
from game.core.jobs import Steps, portion
from game.core.level import Search
from game.core.rules import Rules
from game.core.search import ALGORITHMS, Act, search
from game.core.shapes import letter
from game.core.trace import Fill, Trace
from game.judge.state.imitations import ORDERS
from game.judge.state.recording import Recording
from game.judge.state.runners import Failure
from game.play.schedule import Moment, Schedule

LINE_SECONDS, ALL_LINES_SECONDS = 0.3, 24
FILING_SECONDS, ALL_FILING_SECONDS = 1.5, 9
COMPARED_CELLS = 24  # to find the search that is most like theirs
LINES_A_STEP = 5000


@dataclass(frozen=True)
class Key:
    """A member of their set."""

    text: str
    added: int  # a step
    islands: list[int]  # that are known to have got it


class Walkthrough:
    """Its steps are the recording's lines, and one more for how the run ended."""

    def __init__(self, recording: Recording, rules: Rules) -> None:
        self.recording, self.rules = recording, rules
        self.last = len(recording.lines)
        self.found_at: dict[Cell, int] = {}  # the step that first reads each land cell
        self.filed_at: dict[int, int] = {}  # and that is done with each island, in that order
        self.keys: list[Key] = []
        self.key_number: dict[int, int] = {}  # for each island
        self._found_steps: list[int] = []
        self._events = [0]

    def worked_out(self) -> Steps[tuple[Schedule, Trace, Search]]:
        """The pace of their run, and the right search."""
        grid = self.recording.grid
        for step in range(self.last):
            if (cell := self.cell_read(step)) and grid.is_land(cell):
                self.found_at.setdefault(cell, step)
            if step % LINES_A_STEP == 0:
                yield 0
        self._found_steps = list(self.found_at.values())
        self._file_islands()
        reads = (step for step, line in enumerate(self.recording.lines) if line.row is not None)
        self._events = sorted({0, *reads, *self.filed_at.values(), *self.recording.added.values()})
        most_alike = yield from self._most_alike_search()
        directions = self.rules.directions(most_alike.order)
        right = yield from portion(Trace.recorded(grid, directions, most_alike.algorithm), 0, 0.8)
        return (yield from portion(self._schedule(), 0.8, 1)), right, most_alike

    def cell_read(self, step: int) -> Cell | None:
        """Where Python really goes for it, which may be off the board."""
        if step >= self.last:
            return None
        _, row, column, _ = self.recording.lines[step]
        if row is None or column is None:
            return None
        grid = self.recording.grid
        return row + grid.height * (row < 0), column + grid.width * (column < 0)

    def line_at(self, step: int) -> int:
        answer = self.recording.answer
        at_fault = answer.line if step == self.last and isinstance(answer, Failure) else None
        return at_fault or self.recording.lines[min(step, self.last - 1)].number

    def values_at(self, step: int) -> str:
        return self.recording.values[self.recording.lines[min(step, self.last - 1)].values]

    def latest_event(self, step: int) -> int:
        """The last step so far that read the grid or did something with a key."""
        return self._events[bisect_right(self._events, step) - 1]

    def found_count(self, step: int) -> int:
        return bisect_right(self._found_steps, step)

    def _file_islands(self) -> None:
        recording, islands_of = self.recording, defaultdict(list)
        for island, key in recording.key_of.items():
            islands_of[key].append(island)
        self.keys = [Key(text, step, islands_of[text]) for text, step in recording.added.items()]
        self.key_number = {it: n for n, key in enumerate(self.keys) for it in key.islands}
        filed = {}
        for island, cells in enumerate(recording.truth.islands):
            if cells <= self.found_at.keys():
                filed[island] = self._filing_step(
                    island, max(map(self.found_at.__getitem__, cells))
                )
        self.filed_at = dict(sorted(filed.items(), key=lambda it: it[1]))

    def _filing_step(self, island: int, last_found: int) -> int:
        """The next line that uses their set, if one comes before any new land."""
        recording, later = self.recording, self.found_count(last_found)
        end = self._found_steps[later] - 1 if later < len(self._found_steps) else self.last - 1
        name, lines = recording.set_name, recording.source.lines
        uses = (
            s for s in range(last_found, end + 1) if name and name in lines[self.line_at(s) - 1]
        )
        added = self.keys[self.key_number[island]].added if island in self.key_number else 0
        return max(added, next(uses, end))

    def _most_alike_search(self) -> Steps[Search]:
        """So that the two boards move together for as long as their code is right."""
        grid, theirs = self.recording.grid, list(islice(self.found_at, COMPARED_CELLS))
        best, longest = Search("dfs"), -1
        for algorithm, order in product(ALGORITHMS, ORDERS):
            steps = search(grid, self.rules.directions(order), algorithm)
            ours = (step.cell for step in steps if step.act is Act.MARK)
            same = len(list(takewhile(lambda it: it[0] == it[1], zip(theirs, ours, strict=False))))
            if same > longest:
                best, longest = Search(algorithm, order), same
            if same == len(theirs):
                break
            yield 0
        return best

    def _schedule(self) -> Steps[Schedule]:
        """Playback and the timeline need only a trace's acts, and when its islands are filed."""
        trace = Trace(self.recording.grid, (), "dfs")
        trace.acts = bytearray([Act.PASS]) * self.last + bytes([Act.DONE])
        for step in self._found_steps:
            trace.acts[step] = Act.MARK
        for step in dict.fromkeys(self.filed_at.values()):
            trace.acts[step] = Act.FILE
            trace.fills.append(Fill(step, step, range(0)))
        line = min(LINE_SECONDS, ALL_LINES_SECONDS / self.last)
        filing = min(FILING_SECONDS, ALL_FILING_SECONDS / max(1, len(trace.fills)))
        seconds = {Act.PASS: line, Act.MARK: 3 * line, Act.FILE: filing, Act.DONE: LINE_SECONDS}
        return Schedule.timed(trace, seconds)

    def right_moment(self, right: Trace, step: int) -> Moment:
        """The right search, when it has found as many cells as their code has."""
        if step == self.last:
            return Moment(right, len(right) - 1, 1, len(right.fills), range(0))
        if not (found := self.found_count(step)):
            return Moment(right, 0, 1, 0, range(0))
        visit = right.visits[found - 1]
        fill = right.fills[visit.island]
        if found == fill.visits.stop and self.filed_at.get(visit.island, self.last) <= step:
            return Moment(right, fill.filed, 1, visit.island + 1, range(0))
        return Moment(right, visit.marked, 1, visit.island, range(0))

    def confused(self, key: Key, step: int) -> list[int]:
        """The islands that have got this key so far, if they are not all one shape."""
        islands = [each for each in key.islands if self.filed_at.get(each, self.last) <= step]
        return islands if len({self.recording.truth.family_of[it] for it in islands}) > 1 else []

    def narration(self, step: int) -> str:
        """What happened at a step that `latest_event` gives."""
        name = self.recording.set_name
        for island in (it for it, filed in self.filed_at.items() if filed == step):
            if (number := self.key_number.get(island)) is not None:
                return self._filing(island, number, step)
        if any(key.added == step for key in self.keys):
            return f"A new key goes into {name}."
        _, row, column, _ = self.recording.lines[step]
        if row is None:
            return "It has not read the grid yet." if step == 0 else "That island is done."
        if (cell := self.cell_read(step)) is None or cell not in self.recording.grid:
            return f"It reads [{row}]{'' if column is None else f'[{column}]'}, off the board."
        found = "new land" if self.found_at.get(cell) == step else "land that it has met"
        found = found if self.recording.grid.is_land(cell) else "water"
        if cell != (row, column):
            return f"It reads [{row}][{column}], which Python takes from the far side: {found}."
        return f"It reads [{row}][{column}]: {found}."

    def _filing(self, island: int, number: int, step: int) -> str:
        key, family_of = self.keys[number], self.recording.truth.family_of
        if island == key.islands[0]:
            earlier = (it for it, filed in self.filed_at.items() if filed < step)
            if any(family_of[each] == family_of[island] for each in earlier):
                return f"This island has a twin, but it gets a key of its own, {letter(number)}."
            return (
                f"This island’s key is new: {letter(number)} goes into {self.recording.set_name}."
            )
        if family_of[island] != family_of[key.islands[0]]:
            return f"This island is a different shape, but it gets key {letter(number)} too."
        return f"This island is a twin, and gets key {letter(number)} again."
