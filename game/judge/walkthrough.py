"""A recording laid out in time, beside the right search of the same board."""

from bisect import bisect_right
from collections import defaultdict
from itertools import islice, product, takewhile

from game.core.grid import Cell, Cells
from game.core.jobs import Steps, portion
from game.core.level import Search
from game.core.pictures import standard_shape
from game.core.replay.schedule import Moment, Schedule
from game.core.rules import Rules
from game.core.search import ALGORITHMS, Act, search
from game.core.shapes import Shape, letter
from game.core.trace import Fill, Trace
from game.judge.imitations import ORDERS
from game.judge.recording import Claim, Recording
from game.judge.running.runners import Failure

LINE_SECONDS, ALL_LINES_SECONDS = 0.3, 24
FILING_SECONDS, ALL_FILING_SECONDS = 1.5, 9
COMPARED_CELLS = 24  # to find the search that is most like theirs
LINES_A_STEP = 5000
WORKS_ON_A_COPY = "It reads the grid ahead of its search, so only its keys can be followed."


class Walkthrough:
    """Its steps are the recording's lines, and one more for how the run ended."""

    def __init__(self, recording: Recording, rules: Rules) -> None:
        self.recording, self.rules = recording, rules
        self.last = len(recording.lines)
        self.found_at: dict[Cell, int] = {}  # the step that first reads each land cell
        self._found_steps: list[int] = []
        self._events = [0]
        self._claim_steps = [each.step for each in recording.claims]
        self._claimed = [0]  # how many cells, after each claim
        self._shapes: list[Shape | None] = []  # for each claim that is of one whole island

    def worked_out(self) -> Steps[tuple[Schedule, Trace, Search]]:
        """The pace of their run, and the right search."""
        recording, grid = self.recording, self.recording.grid
        for step, line in enumerate(recording.lines):
            if line.row is not None:
                self._events.append(step)
            if recording.is_followed and (cell := line.cell_on(grid)) and grid.is_land(cell):
                self.found_at.setdefault(cell, step)
            if step % LINES_A_STEP == 0:
                yield 0
        self._found_steps = list(self.found_at.values())
        self._events = sorted({*self._events, *self._claim_steps})
        islands, claimed = set(recording.truth.islands), set[Cell]()
        for claim in recording.claims:
            claimed |= claim.cells
            self._claimed.append(len(claimed))
            is_whole = claim.cells in islands
            self._shapes.append(standard_shape(claim.cells, self.rules) if is_whole else None)
            yield 0
        most_alike = yield from self._most_alike_search()
        directions = self.rules.directions(most_alike.order)
        right = yield from portion(Trace.recorded(grid, directions, most_alike.algorithm), 0, 0.8)
        return (yield from portion(self._schedule(), 0.8, 1)), right, most_alike

    def line_at(self, step: int) -> int:
        answer = self.recording.answer
        at_fault = answer.line if step == self.last and isinstance(answer, Failure) else None
        return at_fault or self.recording.lines[min(step, self.last - 1)].number

    def values_at(self, step: int) -> str:
        return self.recording.values[self.recording.lines[min(step, self.last - 1)].values]

    def latest_event(self, step: int) -> int:
        """The last step so far that read the grid or had a key."""
        return self._events[bisect_right(self._events, step) - 1]

    def found_count(self, step: int) -> int:
        return bisect_right(self._found_steps, step)

    def claims_by(self, step: int) -> list[Claim]:
        return self.recording.claims[: bisect_right(self._claim_steps, step)]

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
        for step in self._claim_steps:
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
        claimed = self._claimed[bisect_right(self._claim_steps, step)]
        if not (found := max(claimed, self.found_count(step))):
            return Moment(right, 0, 1, 0, range(0))
        visit = right.visits[found - 1]
        fill = right.fills[visit.island]
        if claimed == fill.visits.stop:
            return Moment(right, fill.filed, 1, visit.island + 1, range(0))
        return Moment(right, visit.marked, 1, visit.island, range(0))

    def confused(self, step: int) -> dict[int, list[Cells]]:
        """By key, an island of each shape that has got it, where there is more than one shape."""
        shapes: defaultdict[int, dict[Shape, Cells]] = defaultdict(dict)
        for claim, shape in zip(self.claims_by(step), self._shapes, strict=False):
            if shape:
                shapes[claim.key].setdefault(shape, claim.cells)
        return {key: list(each.values()) for key, each in shapes.items() if len(each) > 1}

    def narration(self, step: int) -> str:
        """What happened at a step that `latest_event` gives."""
        recording, line = self.recording, self.recording.lines[step]
        if (claims := self.claims_by(step)) and claims[-1].step == step:
            return self._about(claims)
        if line.row is None:
            return "It has not read the grid yet." if recording.is_followed else WORKS_ON_A_COPY
        index = f"[{line.row}]" + ("" if line.column is None else f"[{line.column}]")
        if (cell := line.cell_on(recording.grid)) is None or cell not in recording.grid:
            return f"It reads {index}, off the board."
        if not recording.is_followed:
            return WORKS_ON_A_COPY
        found = "new land" if self.found_at.get(cell) == step else "land that it has met"
        found = found if recording.grid.is_land(cell) else "water"
        if cell != (line.row, line.column):
            return f"It reads {index}, which Python takes from the far side: {found}."
        return f"It reads {index}: {found}."

    def _about(self, claims: list[Claim]) -> str:
        """The last of these claims, against the truth and against those before it."""
        *earlier, (claim, shape) = zip(claims, self._shapes, strict=False)
        name = letter(claim.key)
        sharers = [other for each, other in earlier if each.key == claim.key]
        if not claim.cells:
            return f"Key {name} comes up again." if sharers else f"A new key: {name}."
        if not shape:
            islands = len({self.recording.truth.island_at[cell] for cell in claim.cells})
            taken = "only part of an island" if islands == 1 else f"{islands} islands as one"
            return f"It has taken {taken}, and that gets key {name}."
        if shape in sharers:
            return f"This island is a twin, and gets key {name} again."
        if sharers:
            return f"This island is a different shape, but it gets key {name} too."
        if any(other == shape for _, other in earlier):
            return f"This island has a twin, but it is counted apart, as {name}."
        return f"This island’s key is new: {name} goes into {self.recording.set_name}."
