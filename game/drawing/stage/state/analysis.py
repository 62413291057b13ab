"""Everything that is worked out from the level on the stage. A change makes a new Analysis."""

from bisect import bisect_left
from collections.abc import Hashable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import combinations, islice
from typing import Self

from game.core.jobs import Steps, at_once, portion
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

RIGHT_KEY = Mistake("", "Offsets", "")
SET_KEYS = (offsets, positions, flattened_offsets)
MOST_KEY_PARTS = 40  # more would not fit on any screen
MOST_SUMS = 2
MOST_COMPARED = 30  # ringed islands
LARGEST_QUICK_KEY = 200  # cells


class Analysis:
    """Made by `analyse`, which fills in whatever would be too slow to work out while drawing."""

    def __init__(
        self, level: Level, traces: Mapping[Algorithm, Trace], truth: Solution, filed: Solution
    ) -> None:
        self.level = level
        self.stage = stage_of(level)
        self.mistake, self.rules = _solver_of(level)
        self.traces = traces
        self.trace = traces[self.stage.algorithm]
        self.truth = truth
        self.filed = filed  # by the solver on show, which may be mistaken
        self.ringed = ringed_land(level, truth.islands)
        self.confused = self._confusion() if self.mistake.flaw else None
        self.mended: Analysis | None = None  # the same search with the right shape key
        self._key_texts: dict[int, str] = {}
        self._notes: dict[int, str] = {}
        self._posed: dict[int, Shape] = {}

    def _confusion(self) -> tuple[int, int] | None:
        """Two islands that a mistaken key gets wrong: ringed ones, or else the first."""
        right, believed = self.truth.family_of, self.filed.family_of
        ringed = (at for at, cell in enumerate(self.truth.first_cells) if cell in self.ringed)
        for a, b in combinations(islice(ringed, MOST_COMPARED if self.ringed else 0), 2):
            if (right[a] == right[b]) != (believed[a] == believed[b]):
                return a, b
        return confused_pair(self.truth, self.filed)

    def shown_as(self, level: Level) -> Self:
        """The same findings, for a level that differs only in how it is shown."""
        other = copy(self)
        other.level, other.stage = level, stage_of(level)
        if self.mended:
            other.mended = self.mended.shown_as(_with_right_key(level))
        return other

    @property
    def language(self) -> str:
        return self.stage.language or "python"

    @property
    def program(self) -> Listing:
        """The code of just this search."""
        key = self.stage.mistake if self.mistake.flaw else ""
        return listing(self.language, self.stage.algorithm, self.rules, self.stage.order, key)

    @property
    def both_traces(self) -> tuple[Trace, Trace]:
        """Only the side-by-side view has both."""
        return self.traces["dfs"], self.traces["bfs"]

    def write_vast_keys(self) -> Steps[None]:
        width, order = self.level.grid.width, self.stage.order
        for island, cells in enumerate(self.filed.islands):
            if len(cells) > LARGEST_QUICK_KEY:
                key = yield from self.mistake.key_in_steps(cells, width, self.rules, order)
                self._key_texts[island] = self._as_text(key)
                yield island / len(self.filed.islands)
                for write in (self.posed, self.note):
                    write(island)
                    yield island / len(self.filed.islands)

    def first_twin(self, island: int) -> int | None:
        """The earlier island that this one is filed with, if any."""
        first = self.filed.families[self.filed.family_of[island]][0]
        return first if first != island else None

    def key_text(self, island: int) -> str:
        if island not in self._key_texts:
            cells, width = self.filed.islands[island], self.level.grid.width
            key = self.mistake.key_of(cells, width, self.rules, self.stage.order)
            self._key_texts[island] = self._as_text(key)
        return self._key_texts[island]

    def _as_text(self, key: Hashable) -> str:
        return _written(key, "{}" if self.mistake.key in SET_KEYS else "()")

    def posed(self, island: int) -> Shape:
        """The island as its key sees it: in the standard pose, where the rules allow several."""
        if island not in self._posed:
            self._posed[island] = standard_shape(self.filed.islands[island], self.rules)
        return self._posed[island]

    def key_note(self, island: int, *, mended: bool) -> str:
        """What a key leaves unsaid: the sums that flatten it, or its moves once they are marked."""
        if self.stage.mistake == "flattened" and not mended:
            return self.note(island)
        if self.stage.mistake == "no-backtrack" and mended:
            return f"Or moves: {self.note(island)}"
        return ""

    def note(self, island: int) -> str:
        if island not in self._notes:
            if self.stage.mistake == "flattened":
                self._notes[island] = _sums(self.posed(island), self.level.grid.width)
            elif self.stage.mistake == "no-backtrack":
                moves = marked_moves(self.posed(island), self.trace.directions)
                self._notes[island] = _written("".join(islice(moves, MOST_KEY_PARTS + 1)))
        return self._notes.get(island, "")


def analyse(level: Level, earlier: Analysis | None = None) -> Steps[Analysis]:
    """What an `earlier` analysis has already found is not worked out again."""
    stage, grid, (mistake, believed) = stage_of(level), level.grid, _solver_of(level)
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
        traces[algorithm] = yield from portion(Trace.recorded(grid, directions, algorithm), *shares)

    if earlier and (earlier.level.grid, earlier.level.rules) != (grid, level.rules):
        earlier = None
    solving = at_once(earlier.truth) if earlier else solve_in_steps(grid, level.rules)
    truth = yield from portion(solving, 0.7, 0.8)
    if not stage.mistake:
        filed = truth
    elif earlier and (earlier.stage.mistake, earlier.stage.order) == (stage.mistake, stage.order):
        filed = earlier.filed
    else:
        filed = yield from portion(mistake.solve_in_steps(grid, level.rules, stage.order), 0.8, 0.9)

    analysis = Analysis(level, traces, truth, filed)
    yield from portion(analysis.write_vast_keys(), 0.9, 1)
    if analysis.confused:
        analysis.mended = yield from portion(analyse(_with_right_key(level), analysis), 1, 1)
    return analysis


def _with_right_key(level: Level) -> Level:
    return replace(level, stage=replace(stage_of(level), mistake=""))


def _solver_of(level: Level) -> tuple[Mistake, Rules]:
    """The solver on the stage, and the rules as it believes them."""
    mistake = MISTAKES.get(stage_of(level).mistake, RIGHT_KEY)
    return mistake, mistake.believed(level.rules)


def _sums(shape: Shape, width: int) -> str:
    """Negative columns come first, as they are what collides."""
    telling = nsmallest(MOST_SUMS, shape - {(0, 0)}, key=lambda cell: (cell[1] >= 0, cell))
    return "\n".join(
        f"{pair((r, c))} → {r}×{width}{'−' if c < 0 else '+'}{abs(c)} = {r * width + c}"
        for r, c in telling
    )


def _written(key: Hashable, brackets: str = "()") -> str:
    if isinstance(key, tuple):
        parts = [*map(_written, key[:MOST_KEY_PARTS]), *"…" * (len(key) > MOST_KEY_PARTS)]
        return brackets[0] + (", " if brackets == "{}" else ",").join(parts) + brackets[1]
    if isinstance(key, str):
        return f'"{key[:MOST_KEY_PARTS]}{"…" * (len(key) > MOST_KEY_PARTS)}"'
    return str(key)


def same_place(old: Trace, step: int, new: Trace) -> int:
    """Where to carry on after a change: the same cell of the scan, and as far into its island."""
    if new is old:
        return step
    if step == 0 or (old.grid.height, old.grid.width) != (new.grid.height, new.grid.width):
        return 0
    if step == len(old) - 1:
        return len(new) - 1
    island = old.island_in_hand(step)
    scanned = old[step if island is None else old.fills[island].started].cell
    earlier = new.fills[: bisect_left(new.fills, scanned, key=lambda fill: new[fill.started].cell)]
    arrival = 1 + scanned[0] * new.grid.width + scanned[1]
    arrival += sum(fill.filed - fill.started for fill in earlier)
    if island is None or new.acts[arrival] != Act.START:
        return arrival
    ours, theirs = old.fills[island], new.fills[len(earlier)]
    if step == ours.filed:
        return theirs.filed
    marks = min(old.marked_count(step) - ours.visits.start, len(theirs.visits))
    return arrival_of(new, theirs.visits[marks - 1]) if marks else arrival


@dataclass(frozen=True)
class Cost:
    scanned: int
    tried: int  # neighbours
    cells: int  # on the board
    ways: int  # neighbours of a cell

    @property
    def looks(self) -> int:
        return self.scanned + self.tried

    @property
    def most_looks(self) -> int:
        """What a board of solid land takes."""
        return (1 + self.ways) * self.cells


def cost_at(trace: Trace, step: int) -> Cost:
    def count(*acts: Act) -> int:
        return sum(trace.acts.count(act, 0, step + 1) for act in acts)

    return Cost(
        scanned=count(Act.PASS, Act.START),
        tried=count(Act.OFF_BOARD, Act.WATER, Act.SEEN, Act.FIND),
        cells=trace.grid.height * trace.grid.width,
        ways=len(trace.directions),
    )
