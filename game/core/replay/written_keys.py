"""Shape keys as a reveal writes them out."""

from collections.abc import Sequence
from heapq import nsmallest
from itertools import takewhile
from typing import NamedTuple, Protocol

from game.core.grid import Cells
from game.core.jobs import Steps
from game.core.pictures import standard_shape
from game.core.rules import Rules
from game.core.solver import Solution
from game.core.stepwise import CELLS_A_STEP, POSING_COST
from game.core.trace import Trace
from game.core.words import pair

MOST_PARTS = 80  # more would not fit anywhere
MOST_LATEST = 24  # how many of its latest offsets a fill shows in one line


class Excerpt(NamedTuple):
    """A stretch of a written key: all of it, unless the key is long."""

    parts: tuple[str, ...]
    total: int  # parts in the whole key
    start: int = 0  # how many come before these
    joint: str = " "  # what goes between two parts

    @classmethod
    def start_of(cls, parts: Sequence[str], joint: str = " ") -> "Excerpt":
        """Return an excerpt of the first parts of a key, as many as could ever be shown.

        `joint` is the text that goes between two parts.
        """
        return cls(tuple(parts[:MOST_PARTS]), len(parts), joint=joint)

    def __str__(self) -> str:
        """Return the parts as text, with a count of any that are left out before and after."""
        after = self.total - self.start - len(self.parts)
        text = self.joint.join(self.parts)
        if self.start:
            text = f"{self.start:,} before… {text}"
        return f"{text} …{after:,} more" if after else text

    def shared_with(self, other: "Excerpt") -> int:
        """Return how many parts at the start of two excerpts are the same."""
        return sum(takewhile(bool, map(str.__eq__, self.parts, other.parts)))

    def without_first(self, count: int) -> "Excerpt":
        """Return the excerpt with its first `count` parts left out."""
        return self._replace(parts=self.parts[count:], start=self.start + count)

    def head(self, room: int) -> "Excerpt":
        """Return as much of the excerpt's start as fits in `room` characters."""
        heads = (
            self._replace(parts=self.parts[:n]) for n in range(min(len(self.parts), room), 0, -1)
        )
        return next((each for each in heads if len(str(each)) <= room), self._replace(parts=()))

    def tail(self, room: int) -> "Excerpt":
        """Return as much of the excerpt's end as fits in `room` characters."""
        tails = map(self.without_first, range(max(0, len(self.parts) - room), len(self.parts)))
        return next(
            (each for each in tails if len(str(each)) <= room), self.without_first(len(self.parts))
        )


class WrittenKeys(Protocol):
    """The keys that a reveal writes out for one board."""

    def so_far(self, trace: Trace, step: int, island: int) -> Excerpt:
        """Return what the fill of an island has written by a step."""

    def finished(self, trace: Trace, family: int) -> Excerpt:
        """Return the key that goes into the set for a family."""

    def laid(self, family: int) -> Cells:
        """Return one of a family's islands, in the pose that its key describes."""


def offsets_found(trace: Trace, step: int, island: int) -> Excerpt:
    """Return the latest offsets of an island that the search has found by a step."""
    visits = trace.fills[island].visits
    found = range(visits.start, min(visits.stop, trace.marked_count(step)))
    latest = found[-MOST_LATEST:]
    return Excerpt(_offsets(trace, latest), len(found), len(found) - len(latest))


def _offsets(trace: Trace, visits: range) -> tuple[str, ...]:
    """Return the offset of each of these visits' cells, as it is written on screen."""
    return tuple(pair(trace.offset_of(trace.visits[at].cell)) for at in visits)


class OffsetKeys:
    """The right keys, which list each island's offsets. Use `offset_keys` to make them."""

    def __init__(self, solution: Solution, posed: Sequence[tuple[Cells, Excerpt]]) -> None:
        """Keep a solved board and, in `posed`, each family's agreed pose with its key.

        `posed` is empty where shapes may only slide.
        """
        self._solution, self._posed = solution, posed

    def so_far(self, trace: Trace, step: int, island: int) -> Excerpt:
        """Return the latest offsets of an island that the search has found by a step."""
        return offsets_found(trace, step, island)

    def finished(self, trace: Trace, family: int) -> Excerpt:
        """Return the start of a family's key: its offsets, in the agreed pose if there is one."""
        if self._posed:
            return self._posed[family][1]
        # One search finds the cells of twins in one order, so they need no sorting.
        visits = trace.fills[self._solution.families[family][0]].visits
        return Excerpt(_offsets(trace, visits[:MOST_PARTS]), len(visits))

    def laid(self, family: int) -> Cells:
        """Return a family's shape in its agreed pose, or else its first island as it lies."""
        if self._posed:
            return self._posed[family][0]
        return self._solution.islands[self._solution.families[family][0]]


def offset_keys(solution: Solution, rules: Rules) -> Steps[WrittenKeys]:
    """Return the right keys for a solved board.

    Where shapes may turn or mirror, each key describes the pose that all its twins agree on.
    """
    if len(rules.poses()) == 1:
        return OffsetKeys(solution, [])
    posed: list[tuple[Cells, Excerpt]] = []
    work = 0  # in cells, since the last pause
    for first, *_ in solution.families:
        work += len(solution.islands[first]) + POSING_COST
        if work >= CELLS_A_STEP:
            work = 0
            yield len(posed) / solution.distinct
        shape = standard_shape(solution.islands[first], rules)
        posed.append((shape, Excerpt(tuple(map(pair, nsmallest(MOST_PARTS, shape))), len(shape))))
    return OffsetKeys(solution, posed)
