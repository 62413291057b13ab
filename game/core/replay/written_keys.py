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
MOST_LATEST = 24  # offsets, in one line


class Excerpt(NamedTuple):
    """A stretch of a key: all of it, unless it is long."""

    parts: tuple[str, ...]
    total: int  # parts in the whole key
    start: int = 0  # how many come before these
    joint: str = " "

    @classmethod
    def start_of(cls, parts: Sequence[str], joint: str = " ") -> "Excerpt":
        return cls(tuple(parts[:MOST_PARTS]), len(parts), joint=joint)

    def __str__(self) -> str:
        """With a count of what is left out."""
        after = self.total - self.start - len(self.parts)
        text = f"{self.start:,} before… " * bool(self.start) + self.joint.join(self.parts)
        return text + f" …{after:,} more" * bool(after)

    def shared_with(self, other: "Excerpt") -> int:
        """How many parts the two start with in common."""
        return sum(takewhile(bool, map(str.__eq__, self.parts, other.parts)))

    def without_first(self, count: int) -> "Excerpt":
        return self._replace(parts=self.parts[count:], start=self.start + count)

    def head(self, room: int) -> "Excerpt":
        """As much of its start as fits in so many characters."""
        heads = (
            self._replace(parts=self.parts[:n]) for n in range(min(len(self.parts), room), 0, -1)
        )
        return next((each for each in heads if len(str(each)) <= room), self._replace(parts=()))

    def tail(self, room: int) -> "Excerpt":
        tails = map(self.without_first, range(max(0, len(self.parts) - room), len(self.parts)))
        return next(
            (each for each in tails if len(str(each)) <= room), self.without_first(len(self.parts))
        )


class WrittenKeys(Protocol):
    def so_far(self, trace: Trace, step: int, island: int) -> Excerpt:
        """What the fill of an island has written by a step."""

    def finished(self, trace: Trace, family: int) -> Excerpt:
        """The key that goes into the set."""

    def laid(self, family: int) -> Cells:
        """One of its islands, in the pose that the key is of."""


def offsets_found(trace: Trace, step: int, island: int) -> Excerpt:
    """A cell's offset is written as soon as the cell is found."""
    visits = trace.fills[island].visits
    found = range(visits.start, min(visits.stop, trace.marked_count(step)))
    latest = found[-MOST_LATEST:]
    return Excerpt(_offsets(trace, latest), len(found), len(found) - len(latest))


def _offsets(trace: Trace, visits: range) -> tuple[str, ...]:
    return tuple(pair(trace.offset_of(trace.visits[at].cell)) for at in visits)


class OffsetKeys:
    """The right key. Made by `offset_keys`."""

    def __init__(self, solution: Solution, posed: Sequence[tuple[Cells, Excerpt]]) -> None:
        self._solution, self._posed = solution, posed

    def so_far(self, trace: Trace, step: int, island: int) -> Excerpt:
        return offsets_found(trace, step, island)

    def finished(self, trace: Trace, family: int) -> Excerpt:
        if self._posed:
            return self._posed[family][1]
        # One search finds the cells of twins in one order, so they need no sorting.
        visits = trace.fills[self._solution.families[family][0]].visits
        return Excerpt(_offsets(trace, visits[:MOST_PARTS]), len(visits))

    def laid(self, family: int) -> Cells:
        solution = self._solution
        return (
            self._posed[family][0]
            if self._posed
            else solution.islands[solution.families[family][0]]
        )


def offset_keys(solution: Solution, rules: Rules) -> Steps[WrittenKeys]:
    """Where shapes may turn or mirror, a key is of the pose that all its twins agree on."""
    posed, work = list[tuple[Cells, Excerpt]](), 0
    for first, *_ in solution.families if len(rules.poses()) > 1 else ():
        if (work := work + len(solution.islands[first]) + POSING_COST) >= CELLS_A_STEP:
            work = 0
            yield len(posed) / solution.distinct
        shape = standard_shape(solution.islands[first], rules)
        posed.append((shape, Excerpt(tuple(map(pair, nsmallest(MOST_PARTS, shape))), len(shape))))
    return OffsetKeys(solution, posed)
