"""Hint ladders. Each step says a little more, and none gives the answer."""

from dataclasses import dataclass
from itertools import combinations

from game.core.fit import best_fit
from game.core.grid import Cells
from game.core.level import Level
from game.core.mistakes import MISTAKES
from game.core.solver import Solution
from game.core.words import counted
from game.kinds.guess.diagnosis import islands_concerned

MOST_COMPARED = 14  # families, in the search for near-twins
LARGEST_COMPARED = 400  # cells


@dataclass(frozen=True)
class Hint:
    text: str
    pair: tuple[int, int] | None = None  # islands to point out
    overlaid: bool = False
    cells: Cells = frozenset()  # cells to point out


def guess_hints(level: Level, truth: Solution) -> list[Hint]:
    """The author's hint, the number of islands, a pair, and that pair overlaid."""
    hints = [Hint(level.hint)] if level.hint.strip() else []
    if len(truth.islands) > 1:  # with fewer, the number of islands is the answer
        hints.append(Hint(f"There are {counted(len(truth.islands), 'island')}."))
        pair = _telling_pair(level, truth)
        hints.append(Hint("These two islands are worth a second look.", pair))
        if len(truth.islands) > 2:  # with two, their verdict is the answer
            hints.append(Hint("Here is one laid on the other.", pair, overlaid=True))
    return hints


def _telling_pair(level: Level, truth: Solution) -> tuple[int, int]:
    """The pair that springs the trap; else the nearest of near-twins; else any two."""
    if level.trap:
        concerned = islands_concerned(truth, MISTAKES[level.trap].solve(level.grid, level.rules))
        if len(concerned) > 1:
            return concerned[0], concerned[1]
    islands = truth.islands
    firsts = [each[0] for each in truth.families if len(islands[each[0]]) <= LARGEST_COMPARED]
    largest = sorted(firsts, key=lambda island: -len(islands[island]))[:MOST_COMPARED]

    def unlikeness(pair: tuple[int, int]) -> float:
        first, second = islands[pair[0]], islands[pair[1]]
        return len(best_fit(first, second, level.rules).differing) / len(first)

    return min(combinations(largest, 2), key=unlikeness, default=(0, 1))
