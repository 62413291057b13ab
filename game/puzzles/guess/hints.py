"""A guess's hints: the number of islands, a pair, and that pair overlaid."""

from itertools import combinations

from game.core.fit import best_fit
from game.core.jobs import Steps, portion
from game.core.level import Level
from game.core.mistakes import MISTAKES
from game.core.shapes import box_of
from game.core.solver import Solution
from game.core.words import counted
from game.puzzles.guess.diagnosis import islands_concerned
from game.puzzles.round import Hint

MOST_COMPARED = 14  # families, in the search for near-twins
MOST_UNLIKE = 0.7  # the cells that differ, as a share of the larger island
LARGEST_COMPARED = 400  # cells
WIDEST_COMPARED = 30  # cells a side: a fit takes as long as the box is large, however little land


def guess_hints(level: Level, truth: Solution) -> Steps[list[Hint]]:
    if len(truth.islands) < 2:  # the number of islands would be the answer
        return []
    hints = [Hint(_tally(truth))]
    if pair := (yield from _telling_pair(level, truth)):
        hints.append(Hint("These two islands are worth a second look.", pair))
        if len(truth.islands) > 2:  # with two, their verdict is the answer
            hints.append(Hint("Here is one laid on the other.", pair, overlaid=True))
    return hints


def _tally(truth: Solution) -> str:
    """A sorting shows the number of islands anyway, so this says more where that is safe."""
    islands, most = counted(len(truth.islands), "island"), max(map(len, truth.families))
    if most == 1 or len(truth.islands) - most < 2:
        return f"There are {islands}."
    return f"There are {islands}, and the commonest shape comes {most:,} times."


def _telling_pair(level: Level, truth: Solution) -> Steps[tuple[int, int] | None]:
    """The pair that springs the trap; else the nearest of near-twins, if any are near."""
    if level.trap:
        belief = yield from MISTAKES[level.trap].solve_in_steps(level.grid, level.rules)
        if len(concerned := islands_concerned(truth, belief)) > 1:
            return concerned[0], concerned[1]
    islands = truth.islands
    firsts = [
        first
        for first, *_ in truth.families
        if len(islands[first]) <= LARGEST_COMPARED
        and max(box_of(islands[first])) <= WIDEST_COMPARED
    ]
    largest = sorted(firsts, key=lambda island: -len(islands[island]))[:MOST_COMPARED]
    pairs, unlikeness = list(combinations(largest, 2)), {}
    for done, (first, second) in enumerate(pairs):
        fitting = best_fit(islands[first], islands[second], level.rules)
        fit = yield from portion(fitting, done / len(pairs), (done + 1) / len(pairs))
        unlikeness[first, second] = len(fit.differing) / len(islands[first])
    near = (pair for pair in pairs if unlikeness[pair] <= MOST_UNLIKE)
    return min(near, key=unlikeness.__getitem__, default=None)
