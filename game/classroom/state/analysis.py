"""Everything that is worked out from the level on the stage. A change makes a new Analysis."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from itertools import islice

from game.classroom.state.lesson import stage_of
from game.core.level import Level
from game.core.mistakes import (
    DIRECTION_MARKS,
    MISTAKES,
    Mistake,
    confused_pair,
    flattened_offsets,
    offsets,
    positions,
)
from game.core.search import Act, Algorithm, depth_first
from game.core.shapes import Shape, canonical, picture_of
from game.core.solver import Solution, solve
from game.core.trace import Trace
from game.core.words import pair

RIGHT_KEY = Mistake("", "Offsets", "")
SET_KEYS = (offsets, positions, flattened_offsets)
MOST_KEY_PARTS = 40  # more would not fit on any screen
MOST_SUMS = 2


class Analysis:
    def __init__(self, level: Level, earlier: "Analysis | None" = None) -> None:
        """What an `earlier` analysis has already found is not worked out again."""
        self.level = level
        self.stage = stage = stage_of(level)
        self.mistake = MISTAKES.get(stage.mistake, RIGHT_KEY)
        self.rules = replace(level.rules, **self.mistake.switches)  # as the solver believes them
        self._directions = self.rules.directions(stage.order)
        self._known: list[Trace] = [
            trace
            for trace in (earlier._known if earlier else ())
            if (trace.grid, trace.directions) == (level.grid, self._directions)
        ]
        self.trace = self._trace_of(stage.algorithm)
        known = earlier and (earlier.level.grid, earlier.level.rules) == (level.grid, level.rules)
        self.truth: Solution = (
            earlier.truth if earlier and known else solve(level.grid, level.rules)
        )
        self.filed = (
            self.mistake.solve(level.grid, level.rules, stage.order)
            if stage.mistake
            else self.truth
        )
        self._keys: dict[int, str] = {}
        self._posed: dict[int, Shape] = {}

    def _trace_of(self, algorithm: Algorithm) -> Trace:
        if all(trace.algorithm != algorithm for trace in self._known):
            self._known.append(Trace(self.level.grid, self._directions, algorithm))
        return next(trace for trace in self._known if trace.algorithm == algorithm)

    @property
    def both_traces(self) -> tuple[Trace, Trace]:
        return self._trace_of("dfs"), self._trace_of("bfs")

    @cached_property
    def confused(self) -> tuple[int, int] | None:
        """The first two islands that a mistaken key gets wrong."""
        return confused_pair(self.truth, self.filed) if self.mistake.flaw else None

    @cached_property
    def mended(self) -> "Analysis":
        """The same search with the right key."""
        return Analysis(replace(self.level, stage=replace(self.stage, mistake="")), self)

    def first_twin(self, island: int) -> int | None:
        """The earlier island that this one is filed with, if any."""
        first = self.filed.families[self.filed.family_of[island]][0]
        return first if first != island else None

    def key_text(self, island: int) -> str:
        if island not in self._keys:
            cells, width = self.filed.islands[island], self.level.grid.width
            key = self.mistake.key_of(cells, width, self.rules, self.stage.order)
            self._keys[island] = _written(key, "{}" if self.mistake.key in SET_KEYS else "()")
        return self._keys[island]

    def posed(self, island: int) -> Shape:
        """The island as its key sees it: in the standard pose, where the rules allow several."""
        if island not in self._posed:
            self._posed[island] = canonical(self.filed.islands[island], self.rules)
        return self._posed[island]

    def key_note(self, island: int, *, mended: bool) -> str:
        """What a key leaves unsaid: the sums that flatten it, or its moves once they are marked."""
        if self.stage.mistake == "flattened" and not mended:
            return _sums(self.posed(island), self.level.grid.width)
        if self.stage.mistake == "no-backtrack" and mended:
            return f"B for back: {self.marked_moves(island)}"
        return ""

    def marked_moves(self, island: int) -> str:
        """A depth-first search's moves, with a B wherever it goes back."""
        grid = picture_of(self.posed(island))
        marks = (
            "B" if act is Act.LEAVE else DIRECTION_MARKS[cell[0] - source[0], cell[1] - source[1]]
            for act, cell, source in depth_first(grid, grid.land()[0], self._directions, set())
            if act in (Act.FIND, Act.LEAVE) and cell != source
        )
        return _written("".join(islice(marks, MOST_KEY_PARTS + 1)))


def _sums(shape: Shape, width: int) -> str:
    """Negative columns come first, as they are what collides."""
    telling = sorted(shape - {(0, 0)}, key=lambda cell: (cell[1] >= 0, cell))[:MOST_SUMS]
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
    earlier = [fill for fill in new.fills if new[fill.started].cell < scanned]
    arrival = 1 + scanned[0] * new.grid.width + scanned[1]
    arrival += sum(fill.filed - fill.started for fill in earlier)
    if island is None or new.acts[arrival] != Act.START:
        return arrival
    ours, theirs = old.fills[island], new.fills[len(earlier)]
    if step == ours.filed:
        return theirs.filed
    marks = min(old.marked_count(step) - ours.visits.start, len(theirs.visits))
    return arrival_of(new, theirs.visits[marks - 1]) if marks else arrival


def arrival_of(trace: Trace, visit: int) -> int:
    """The step that shows a cell as newly reached."""
    found = trace.visits[visit]
    return found.recorded if trace.algorithm == "dfs" else found.marked
