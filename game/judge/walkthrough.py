"""A recording of a solution, timed and narrated, beside a right search of the same board."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, product

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps, scale_progress
from game.core.level import Search
from game.core.pictures import standard_shape
from game.core.replay.schedule import Moment, Schedule
from game.core.rules import Rules
from game.core.search import ALGORITHMS, Act, search
from game.core.shapes import Shape, letter
from game.core.trace import Fill, Trace
from game.judge.imitations import NEIGHBOUR_ORDERS
from game.judge.recording import Claim, RecordedLine, Recording
from game.judge.running.runners import Failure

# How long playback stays on a line, and on a key. A long run goes faster, to keep to the totals.
LINE_SECONDS, ALL_LINES_SECONDS = 0.3, 24
KEY_SECONDS, ALL_KEYS_SECONDS = 1.5, 9
COMPARED_CELLS = 24  # the first cells found, which decide the search that is most like the solution
LINES_BETWEEN_PAUSES = 5000  # while the job reads the recording
WORKS_ON_A_COPY = "It reads the grid ahead of its search, so only its keys can be followed."


class Walkthrough:
    """What to show at each step of a recording. Run `prepare_playback` before asking anything else.

    Its steps are the recording's lines, and one more for how the run ended. An *event* is a step
    that reads the grid or has a key.
    """

    def __init__(self, recording: Recording, rules: Rules) -> None:
        """Take a recording and its rules. Its steps are not indexed until `prepare_playback`."""
        self.recording = recording
        self.rules = rules
        self.last_step = len(recording.lines)  # the step that shows how the run ended
        self.found_at: dict[Cell, int] = {}  # the step that first reads each land cell
        self._found_steps: list[int] = []
        self._event_steps = [0]
        self._claim_steps = [claim.step for claim in recording.claims]
        self._cells_claimed = [0]  # how many in all, after no claims, one claim, and so on
        self._claim_shapes: list[Shape | None] = []  # None unless a claim is of one whole island

    def prepare_playback(self) -> Steps[tuple[Schedule, Trace, Search]]:
        """Index the recording, and return its timing, a right search's trace, and that search.

        The right search is the one whose order is most like the solution's.
        """
        yield from self._index_lines()
        yield from self._index_claims()
        most_alike = yield from self._most_alike_search()
        directions = self.rules.directions(most_alike.order)
        tracing = Trace.recorded(self.recording.grid, directions, most_alike.algorithm)
        right = yield from scale_progress(tracing, 0, 0.8)
        timing = schedule_for(right.grid, self.last_step, self._found_steps, self._claim_steps)
        schedule = yield from scale_progress(timing, 0.8, 1)
        return schedule, right, most_alike

    def _index_lines(self) -> Steps[None]:
        """Note which steps are events, and which step first reads each land cell."""
        recording, grid = self.recording, self.recording.grid
        for step, line in enumerate(recording.lines):
            if line.row is not None:
                self._event_steps.append(step)
            if (
                recording.reads_follow_search
                and (cell := line.cell_on(grid))
                and grid.is_land(cell)
            ):
                self.found_at.setdefault(cell, step)
            if step % LINES_BETWEEN_PAUSES == 0:
                yield 0
        self._found_steps = list(self.found_at.values())
        self._event_steps = sorted({*self._event_steps, *self._claim_steps})

    def _index_claims(self) -> Steps[None]:
        """Note each claim's shape, and how many cells have a key once it is made."""
        islands = set(self.recording.truth.islands)
        claimed: set[Cell] = set()
        for claim in self.recording.claims:
            claimed |= claim.cells
            self._cells_claimed.append(len(claimed))
            is_whole = claim.cells in islands
            self._claim_shapes.append(standard_shape(claim.cells, self.rules) if is_whole else None)
            yield 0

    def _most_alike_search(self) -> Steps[Search]:
        """Return the algorithm and order of neighbours that find land most as the solution does.

        With it, the two boards move together for as long as the solution is right.
        """
        found_by_solution = list(islice(self.found_at, COMPARED_CELLS))
        best, longest = Search("dfs"), -1
        for algorithm, order in product(ALGORITHMS, NEIGHBOUR_ORDERS):
            steps = search(self.recording.grid, self.rules.directions(order), algorithm)
            found_by_search = (step.cell for step in steps if step.act is Act.MARK)
            length = _length_of_common_start(found_by_solution, found_by_search)
            if length > longest:
                best, longest = Search(algorithm, order), length
            if length == len(found_by_solution):
                break
            yield 0
        return best

    def _recorded_line(self, step: int) -> RecordedLine:
        """Return what was recorded for a step. The closing step repeats the one before it."""
        return self.recording.lines[min(step, self.last_step - 1)]

    def line_at(self, step: int) -> int:
        """Return the number of the line to light at a step. A crash ends on the line at fault."""
        answer = self.recording.answer
        if step == self.last_step and isinstance(answer, Failure) and answer.line:
            return answer.line
        return self._recorded_line(step).number

    def values_at(self, step: int) -> str:
        """Return the solution's simple variables at a step, as text such as "r=1  c=2"."""
        return self.recording.values[self._recorded_line(step).values_index]

    def latest_event(self, step: int) -> int:
        """Return the latest step, up to this one, that read the grid or had a key, or else 0."""
        return self._event_steps[bisect_right(self._event_steps, step) - 1]

    def found_count(self, step: int) -> int:
        """Return how many land cells the solution has read, up to and including this step."""
        return bisect_right(self._found_steps, step)

    def claims_until(self, step: int) -> list[Claim]:
        """Return each key that the solution has had, with its land, up to and including a step."""
        return self.recording.claims[: bisect_right(self._claim_steps, step)]

    def right_moment(self, right: Trace, step: int) -> Moment:
        """Return the moment at which the right search has got as far as the solution at `step`."""

        def after(right_step: int, islands_filed: int) -> Moment:
            """Return the moment when a step of the right search is over, with nothing in flight."""
            return Moment(right, right_step, 1, islands_filed, range(0))

        if step == self.last_step:
            return after(len(right) - 1, len(right.fills))
        claimed = self._cells_claimed[bisect_right(self._claim_steps, step)]
        found = max(claimed, self.found_count(step))
        if not found:
            return after(0, 0)
        visit = right.visits[found - 1]
        fill = right.fills[visit.island]
        if claimed == fill.visits.stop:  # the solution has a key for this whole island
            return after(fill.filed, visit.island + 1)
        return after(visit.marked, visit.island)

    def confused_islands(self, step: int) -> dict[int, list[Cells]]:
        """Return each key that different shapes share by this step, with one island per shape."""
        islands_by_key: defaultdict[int, dict[Shape, Cells]] = defaultdict(dict)
        for claim, shape in zip(self.claims_until(step), self._claim_shapes, strict=False):
            if shape:
                islands_by_key[claim.key].setdefault(shape, claim.cells)
        return {
            key: list(island_of_shape.values())
            for key, island_of_shape in islands_by_key.items()
            if len(island_of_shape) > 1
        }

    def narration(self, step: int) -> str:
        """Return a sentence on what the solution did at a step that `latest_event` gave."""
        recording, line = self.recording, self.recording.lines[step]
        claims = self.claims_until(step)
        if claims and claims[-1].step == step:
            return self._narrate_last_claim(claims)
        if line.row is None:
            return (
                "It has not read the grid yet."
                if recording.reads_follow_search
                else WORKS_ON_A_COPY
            )
        index = f"[{line.row}]" if line.column is None else f"[{line.row}][{line.column}]"
        cell = line.cell_on(recording.grid)
        if cell is None or cell not in recording.grid:
            return f"It reads {index}, off the board."
        if not recording.reads_follow_search:
            return WORKS_ON_A_COPY
        if not recording.grid.is_land(cell):
            found = "water"
        elif self.found_at.get(cell) == step:
            found = "new land"
        else:
            found = "land that it has met"
        if cell != (line.row, line.column):
            return f"It reads {index}, which Python takes from the far side: {found}."
        return f"It reads {index}: {found}."

    def _narrate_last_claim(self, claims: list[Claim]) -> str:
        """Return a sentence on whether the last claim's key is new, and whether it should be."""
        *earlier, (claim, shape) = zip(claims, self._claim_shapes, strict=False)
        name = letter(claim.key)
        shapes_with_key = [its_shape for other, its_shape in earlier if other.key == claim.key]
        if not claim.cells:
            return f"Key {name} comes up again." if shapes_with_key else f"A new key: {name}."
        if not shape:
            islands = len({self.recording.truth.island_at[cell] for cell in claim.cells})
            taken = "only part of an island" if islands == 1 else f"{islands} islands as one"
            return f"It has taken {taken}, and that gets key {name}."
        if shape in shapes_with_key:
            return f"This island is a twin, and gets key {name} again."
        if shapes_with_key:
            return f"This island is a different shape, but it gets key {name} too."
        if any(its_shape == shape for _, its_shape in earlier):
            return f"This island has a twin, but it is counted apart, as {name}."
        return f"This island’s key is new: {name} goes into {self.recording.set_name}."


def schedule_for(
    grid: Grid, last_step: int, found_steps: Iterable[int], claim_steps: Iterable[int]
) -> Steps[Schedule]:
    """Return the timing of a solution's playback, which lingers on new land and on each key."""
    # Playback and the timeline need only a trace's acts, and when its islands are filed.
    trace = Trace(grid, (), "dfs")
    trace.acts = bytearray([Act.PASS]) * last_step + bytes([Act.DONE])
    for step in found_steps:
        trace.acts[step] = Act.MARK
    for step in claim_steps:
        trace.acts[step] = Act.FILE
        trace.fills.append(Fill(step, step, range(0)))
    line_seconds = min(LINE_SECONDS, ALL_LINES_SECONDS / last_step)
    key_seconds = min(KEY_SECONDS, ALL_KEYS_SECONDS / max(1, len(trace.fills)))
    seconds = {
        Act.PASS: line_seconds,
        Act.MARK: 3 * line_seconds,
        Act.FILE: key_seconds,
        Act.DONE: LINE_SECONDS,
    }
    return Schedule.timed(trace, seconds)


def _length_of_common_start(first: Iterable[Cell], second: Iterable[Cell]) -> int:
    """Return for how many cells two sequences agree before they first differ, or one ends."""
    length = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        length += 1
    return length
