"""Hints for counting shapes: the number of islands, a pair to look at, and that pair overlaid."""

from itertools import combinations

from game.core.fit import best_fit
from game.core.jobs import Steps, scale_progress
from game.core.level import Level
from game.core.mistakes import MISTAKES, islands_concerned
from game.core.shapes import box_of
from game.core.solver import Solution
from game.core.words import counted
from game.puzzles.round import Hint

# Limits on the search for near-twins.
MOST_FAMILIES_COMPARED = 14
MOST_UNLIKENESS = 0.7  # the cells that may differ, as a share of the larger island
LARGEST_AREA_COMPARED = 400  # cells
LONGEST_SIDE_COMPARED = 30  # cells; a large box is slow to fit, however little land it holds


def counting_hints(level: Level, truth: Solution) -> Steps[list[Hint]]:
    """Return up to three hints for counting shapes, leaving out any that would give the answer."""
    if len(truth.islands) < 2:  # the number of islands would be the answer
        return []
    hints = [Hint(_tally(truth))]
    if pair := (yield from _pair_to_point_out(level, truth)):
        hints.append(Hint("These two islands are worth a second look.", pair))
        if len(truth.islands) > 2:  # with only two, whether they match is the answer
            hints.append(Hint("Here is one laid on the other.", pair, overlaid=True))
    return hints


def _tally(truth: Solution) -> str:
    """Return a sentence on how many islands there are, and how often the commonest shape comes.

    A sorting shows the number of islands anyway, which is why the second part is added. It is left
    out where it would give the answer away.
    """
    islands = counted(len(truth.islands), "island")
    most_copies = max(map(len, truth.families))
    if most_copies == 1 or len(truth.islands) - most_copies < 2:
        return f"There are {islands}."
    times = "twice" if most_copies == 2 else f"{most_copies:,} times"
    return f"There are {islands}, and the commonest shape comes {times}."


def _pair_to_point_out(level: Level, truth: Solution) -> Steps[tuple[int, int] | None]:
    """Return the numbers of two islands that are easy to misjudge, or None if there are none.

    They are the pair that the level's trap gets wrong, or else the two shapes most nearly alike.
    """
    if level.trap:
        belief = yield from MISTAKES[level.trap].solve_in_steps(level.grid, level.rules)
        concerned = islands_concerned(truth, belief)
        if len(concerned) > 1:
            return concerned[0], concerned[1]
    islands = truth.islands
    one_of_each_shape = [
        first
        for first, *_ in truth.families
        if len(islands[first]) <= LARGEST_AREA_COMPARED
        and max(box_of(islands[first])) <= LONGEST_SIDE_COMPARED
    ]
    largest_first = sorted(one_of_each_shape, key=lambda island: -len(islands[island]))
    pairs = list(combinations(largest_first[:MOST_FAMILIES_COMPARED], 2))
    unlikeness = {}
    for done, (first, second) in enumerate(pairs):
        fitting = best_fit(islands[first], islands[second], level.rules)
        fit = yield from scale_progress(fitting, done / len(pairs), (done + 1) / len(pairs))
        unlikeness[first, second] = len(fit.differing) / len(islands[first])
    near_twins = (pair for pair in pairs if unlikeness[pair] <= MOST_UNLIKENESS)
    return min(near_twins, key=lambda pair: unlikeness[pair], default=None)
