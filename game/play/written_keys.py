"""Shape keys as a reveal writes them out."""

from collections.abc import Sequence
from heapq import nsmallest
from itertools import accumulate
from typing import NamedTuple, Protocol

from game.core.jobs import Steps
from game.core.pictures import standard_shape
from game.core.rules import Rules
from game.core.solver import Solution
from game.core.stepwise import CELLS_A_STEP, POSING_COST
from game.core.trace import Trace
from game.core.words import pair

MOST_PARTS = 80  # more would not fit anywhere


class Excerpt(NamedTuple):
    """One end of a key: all of it, unless it is long."""

    parts: tuple[str, ...]
    total: int  # parts in the whole key
    is_tail: bool = False
    joint: str = " "

    @classmethod
    def start_of(cls, parts: Sequence[str], joint: str = " ") -> "Excerpt":
        return cls(tuple(parts[:MOST_PARTS]), len(parts), joint=joint)

    def text(self, room: int) -> str:
        """In so many characters, with a count of what is left out."""
        whole = self.joint.join(self.parts)
        if len(self.parts) == self.total and len(whole) <= room:
            return whole
        parts = self.parts[::-1] if self.is_tail else self.parts
        room -= len(f" +{self.total:,}…")
        kept = sum(n <= room for n in accumulate(len(each + self.joint) for each in parts))
        rest = f"{self.total - kept:,}"
        if self.is_tail:
            return f"…{rest}+ {self.joint.join(parts[:kept][::-1])}"
        return f"{self.joint.join(parts[:kept])} +{rest}…"


class WrittenKeys(Protocol):
    def so_far(self, trace: Trace, step: int, island: int) -> Excerpt:
        """What the fill of an island has written by a step."""

    def finished(self, trace: Trace, family: int) -> Excerpt:
        """The key that goes into the set."""


def offsets_found(trace: Trace, step: int, island: int) -> Excerpt:
    """A cell's offset is written as soon as the cell is found."""
    visits = trace.fills[island].visits
    found = range(visits.start, min(visits.stop, trace.marked_count(step)))
    return Excerpt(_offsets(trace, found[-MOST_PARTS:]), len(found), is_tail=True)


def _offsets(trace: Trace, visits: range) -> tuple[str, ...]:
    return tuple(pair(trace.offset_of(trace.visits[at].cell)) for at in visits)


class OffsetKeys:
    """The right key. Made by `offset_keys`."""

    def __init__(self, solution: Solution, posed: Sequence[Excerpt]) -> None:
        self._solution, self._posed = solution, posed

    def so_far(self, trace: Trace, step: int, island: int) -> Excerpt:
        return offsets_found(trace, step, island)

    def finished(self, trace: Trace, family: int) -> Excerpt:
        if self._posed:
            return self._posed[family]
        # One search finds the cells of twins in one order, so they need no sorting.
        visits = trace.fills[self._solution.families[family][0]].visits
        return Excerpt(_offsets(trace, visits[:MOST_PARTS]), len(visits))


def offset_keys(solution: Solution, rules: Rules) -> Steps[WrittenKeys]:
    """Where shapes may turn or mirror, a key is of the pose that all its twins agree on."""
    posed, work = list[Excerpt](), 0
    for first, *_ in solution.families if len(rules.poses()) > 1 else ():
        if (work := work + len(solution.islands[first]) + POSING_COST) >= CELLS_A_STEP:
            work = 0
            yield len(posed) / solution.distinct
        shape = standard_shape(solution.islands[first], rules)
        posed.append(Excerpt(tuple(map(pair, nsmallest(MOST_PARTS, shape))), len(shape)))
    return OffsetKeys(solution, posed)
