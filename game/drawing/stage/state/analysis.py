"""Everything that is worked out from the level on the stage. A change makes a new Analysis."""

from bisect import bisect_left
from collections.abc import Hashable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import combinations, islice
from typing import Self

from game.core.buckets import HashSet, filed_by_hash
from game.core.jobs import Steps, at_once, scale_progress
from game.core.level import Level, stage_of
from game.core.mistakes import (
    MISTAKES,
    Mistake,
    confused_pair,
    flattened_offsets,
    marked_moves,
    offsets,
    positions,
)
from game.core.pictures import standard_shape
from game.core.replay.prediction import arrival_of
from game.core.rules import Rules
from game.core.search import ALGORITHMS, Act, Algorithm
from game.core.shapes import Shape
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.trace import Trace
from game.core.words import pair
from game.drawing.stage.state.listings import Listing, listing
from game.puzzles.staging import ringed_land

RIGHT_KEY = Mistake("", "Offsets", "")  # stands for the solver that makes no mistake
SET_KEYS = (offsets, positions, flattened_offsets)  # the keys that are written in braces
MOST_KEY_PARTS = 40  # that are written out; more would not fit on any screen
MOST_SUMS = 2  # that are shown to explain a flattened key
MOST_RINGED_COMPARED = 30  # ringed islands that are searched for a pair that a key gets wrong
LARGEST_QUICK_KEY = 200  # cells; a larger island's key is too slow to work out while drawing


class Analysis:
    """A level's searches, its right answer, and what the solver on show makes of it.

    It is made by `analyse`, which fills in whatever would be too slow to work out while drawing.
    Islands are given by their numbers, in reading order.
    """

    def __init__(
        self, level: Level, traces: Mapping[Algorithm, Trace], truth: Solution, filed: Solution
    ) -> None:
        """Gather a level's results, and find any two islands that a mistaken key gets wrong.

        `traces` has the recorded search for each algorithm, and must include the stage's own.
        `truth` is the right solution, and `filed` is that of the solver on show.
        """
        self.level = level
        self.stage = stage_of(level)
        self.mistake, self.rules = _solver_of(level)
        self.traces = traces
        self.trace = traces[self.stage.algorithm]
        self.truth = truth  # the islands and families as they really are
        self.filed = filed  # the same according to the solver on show, which may be mistaken
        self.ringed = ringed_land(level, truth.islands)
        self.confused = self._find_confused_pair() if self.mistake.flaw else None
        self.mended: Analysis | None = None  # the same search with the right shape key
        self.hashed: HashSet | None = None  # the set as buckets, for the hashing view alone
        self._key_texts: dict[int, str] = {}
        self._notes: dict[int, str] = {}
        self._posed: dict[int, Shape] = {}

    def _find_confused_pair(self) -> tuple[int, int] | None:
        """Return two islands that the mistaken key wrongly joins or parts, or None.

        A pair of ringed islands is preferred.
        """
        if self.ringed:
            right, believed = self.truth.family_of, self.filed.family_of
            first_cells = enumerate(self.truth.first_cells)
            ringed = (island for island, cell in first_cells if cell in self.ringed)
            for a, b in combinations(islice(ringed, MOST_RINGED_COMPARED), 2):
                if (right[a] == right[b]) != (believed[a] == believed[b]):
                    return a, b
        return confused_pair(self.truth, self.filed)

    def shown_as(self, level: Level) -> Self:
        """Return a copy of this analysis for a level that differs only in how it is shown."""
        other = copy(self)
        other.level = level
        other.stage = stage_of(level)
        if self.mended:
            other.mended = self.mended.shown_as(_with_right_key(level))
        return other

    @property
    def language(self) -> str:
        """The programming language that code is shown in: the stage's own, or else "python"."""
        return self.stage.language or "python"

    @property
    def program(self) -> Listing:
        """The program that does just this search, with its rules, its order and its key."""
        key = self.stage.mistake if self.mistake.flaw else ""
        return listing(self.language, self.stage.algorithm, self.rules, self.stage.order, key)

    @property
    def both_traces(self) -> tuple[Trace, Trace]:
        """The depth-first and breadth-first traces. Only the side-by-side view is sure of both."""
        return self.traces["dfs"], self.traces["bfs"]

    def prepare_large_keys(self) -> Steps[None]:
        """Work out and keep the key, pose and note of each island too large to do in a frame."""
        width = self.level.grid.width
        order = self.stage.order
        for island, cells in enumerate(self.filed.islands):
            if len(cells) > LARGEST_QUICK_KEY:
                key = yield from self.mistake.key_in_steps(cells, width, self.rules, order)
                self._key_texts[island] = self._as_text(key)
                yield island / len(self.filed.islands)
                for work_out_and_keep in (self.posed, self.note):
                    work_out_and_keep(island)
                    yield island / len(self.filed.islands)

    def first_twin(self, island: int) -> int | None:
        """Return the first island that the solver files with this one, or None if it is new."""
        first = self.filed.families[self.filed.family_of[island]][0]
        return first if first != island else None

    def key_text(self, island: int) -> str:
        """Return an island's key as it is shown, such as "{(0,0), (0,1)}"."""
        if island not in self._key_texts:
            cells = self.filed.islands[island]
            width = self.level.grid.width
            key = self.mistake.key_of(cells, width, self.rules, self.stage.order)
            self._key_texts[island] = self._as_text(key)
        return self._key_texts[island]

    def _as_text(self, key: Hashable) -> str:
        """Return a key as text, in braces if this solver's keys are sets."""
        return _written(key, "{}" if self.mistake.key in SET_KEYS else "()")

    def posed(self, island: int) -> Shape:
        """Return an island's shape, in the standard pose where the rules allow several."""
        if island not in self._posed:
            self._posed[island] = standard_shape(self.filed.islands[island], self.rules)
        return self._posed[island]

    def key_note(self, island: int, *, mended: bool) -> str:
        """Return the note to show under an island's key, or "" for none.

        A flattened key has its sums until it is mended. A key of moves has its marked moves after.
        """
        if self.stage.mistake == "flattened" and not mended:
            return self.note(island)
        if self.stage.mistake == "no-backtrack" and mended:
            return f"Or moves: {self.note(island)}"
        return ""

    def note(self, island: int) -> str:
        """Return the working that explains the stage's mistake on an island, or "" for none.

        That is the sums of a flattened key, or for a key of moves, the moves with backtracks
        marked.
        """
        if island not in self._notes:
            if self.stage.mistake == "flattened":
                self._notes[island] = _flattening_sums(self.posed(island), self.level.grid.width)
            elif self.stage.mistake == "no-backtrack":
                moves = marked_moves(self.posed(island), self.trace.directions)
                self._notes[island] = _written("".join(islice(moves, MOST_KEY_PARTS + 1)))
        return self._notes.get(island, "")


def analyse(level: Level, earlier: Analysis | None = None) -> Steps[Analysis]:
    """Return the analysis of a level, reusing whatever still holds of an `earlier` one."""
    stage = stage_of(level)
    grid = level.grid
    mistake, believed = _solver_of(level)
    directions = believed.directions(stage.order)
    traces = {
        algorithm: trace
        for algorithm, trace in (earlier.traces.items() if earlier else ())
        if (trace.grid, trace.directions) == (grid, directions)
    }
    wanted = ALGORITHMS if stage.view == "compare" else [stage.algorithm]
    missing = [algorithm for algorithm in wanted if algorithm not in traces]
    for done, algorithm in enumerate(missing):
        shares = 0.7 * done / len(missing), 0.7 * (done + 1) / len(missing)
        traces[algorithm] = yield from scale_progress(
            Trace.recorded(grid, directions, algorithm), *shares
        )

    if earlier and (earlier.level.grid, earlier.level.rules) != (grid, level.rules):
        earlier = None
    solving = at_once(earlier.truth) if earlier else solve_in_steps(grid, level.rules)
    truth = yield from scale_progress(solving, 0.7, 0.8)
    if not stage.mistake:
        filed = truth
    elif earlier and (earlier.stage.mistake, earlier.stage.order) == (stage.mistake, stage.order):
        filed = earlier.filed
    else:
        filed = yield from scale_progress(
            mistake.solve_in_steps(grid, level.rules, stage.order), 0.8, 0.9
        )

    analysis = Analysis(level, traces, truth, filed)
    yield from scale_progress(analysis.prepare_large_keys(), 0.9, 1)
    if stage.view == "hashing":
        analysis.hashed = yield from scale_progress(filed_by_hash(truth, level.rules), 1, 1)
    if analysis.confused:
        analysis.mended = yield from scale_progress(analyse(_with_right_key(level), analysis), 1, 1)
    return analysis


def _with_right_key(level: Level) -> Level:
    """Return the level with the mistake taken off its stage."""
    return replace(level, stage=replace(stage_of(level), mistake=""))


def _solver_of(level: Level) -> tuple[Mistake, Rules]:
    """Return the stage's mistake, or `RIGHT_KEY` if it has none, and the rules that it plays by."""
    mistake = MISTAKES.get(stage_of(level).mistake, RIGHT_KEY)
    return mistake, mistake.rules_believed(level.rules)


def _flattening_sums(shape: Shape, width: int) -> str:
    """Return a line for each of a few offsets that shows it flattened, as "(1,-1) → 1×5−1 = 4".

    Offsets with a negative column are chosen first, as they are the ones that collide.
    """
    chosen = nsmallest(MOST_SUMS, shape - {(0, 0)}, key=lambda cell: (cell[1] >= 0, cell))
    lines = []
    for r, c in chosen:
        sign = "−" if c < 0 else "+"
        lines.append(f"{pair((r, c))} → {r}×{width}{sign}{abs(c)} = {r * width + c}")
    return "\n".join(lines)


def _written(key: Hashable, brackets: str = "()") -> str:
    """Return a key as text, cut short after `MOST_KEY_PARTS`. A tuple goes between `brackets`."""
    if isinstance(key, tuple):
        parts = [_written(part) for part in key[:MOST_KEY_PARTS]]
        if len(key) > MOST_KEY_PARTS:
            parts.append("…")
        separator = ", " if brackets == "{}" else ","
        return brackets[0] + separator.join(parts) + brackets[1]
    if isinstance(key, str):
        ellipsis = "…" if len(key) > MOST_KEY_PARTS else ""
        return f'"{key[:MOST_KEY_PARTS]}{ellipsis}"'
    return str(key)


def equivalent_step(old: Trace, step: int, new: Trace) -> int:
    """Return the step of a `new` trace at which to carry on from a `step` of the `old` one.

    It is at the same cell of the scan, and as far into that cell's island. If the board has changed
    size, it is 0.
    """
    if new is old:
        return step
    if step == 0 or (old.grid.height, old.grid.width) != (new.grid.height, new.grid.width):
        return 0
    if step == len(old) - 1:
        return len(new) - 1
    island = old.island_in_hand(step)
    scan_step = step if island is None else old.fills[island].started
    scanned = old[scan_step].cell
    fills_before = bisect_left(new.fills, scanned, key=lambda fill: new[fill.started].cell)
    earlier = new.fills[:fills_before]
    # The new scan reaches that cell after one step for each cell before it, and the earlier fills.
    arrival = 1 + scanned[0] * new.grid.width + scanned[1]
    arrival += sum(fill.filed - fill.started for fill in earlier)
    if island is None or new.acts[arrival] != Act.START:
        return arrival
    old_fill = old.fills[island]
    new_fill = new.fills[fills_before]
    if step == old_fill.filed:
        return new_fill.filed
    marks = min(old.marked_count(step) - old_fill.visits.start, len(new_fill.visits))
    return arrival_of(new, new_fill.visits[marks - 1]) if marks else arrival


@dataclass(frozen=True)
class Cost:
    """How many looks at a cell a search has taken so far, and what limits that number."""

    scanned: int  # looks by the scan
    tried: int  # looks at a neighbour, by the fills
    cells: int  # how many cells the board has
    ways: int  # how many neighbours a cell has

    @property
    def looks(self) -> int:
        """The looks at a cell so far, by the scan and the fills together."""
        return self.scanned + self.tried

    @property
    def most_looks(self) -> int:
        """The most looks that a board of this size can take, which it does if it is all land."""
        return (1 + self.ways) * self.cells


def cost_at(trace: Trace, step: int) -> Cost:
    """Return the cost of a search up to and including a step."""

    def count(*acts: Act) -> int:
        """Return how many steps, up to and including `step`, are one of these acts."""
        return sum(trace.acts.count(act, 0, step + 1) for act in acts)

    return Cost(
        scanned=count(Act.PASS, Act.START),
        tried=count(Act.OFF_BOARD, Act.WATER, Act.SEEN, Act.FIND),
        cells=trace.grid.height * trace.grid.width,
        ways=len(trace.directions),
    )
