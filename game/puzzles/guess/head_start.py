"""The tags that a sorting starts with, so that the player's work is on the islands that matter.

The game tags the obvious islands, and always leaves the most doubtful ones to the player.
"""

from itertools import count

from game.core.jobs import Steps
from game.core.level import Level
from game.core.mistakes import MISTAKES, islands_concerned
from game.core.shapes import box_of
from game.core.solver import Solution
from game.puzzles.guess.diagnosis import Tags

# Each further copy of a shape counts as this much more obvious, so that those left are varied.
OBVIOUSNESS_OF_A_COPY = 0.15


def head_start(level: Level, truth: Solution, own: Tags, leaving: int) -> Steps[Tags]:
    """Return right tags for all but `leaving` of the islands that have none of the player's `own`.

    A shape keeps the player's letter for it, unless they gave that letter to another shape too.
    """
    untagged = [island for island in range(len(truth.islands)) if island not in own]
    if len(untagged) <= leaving:
        return {}
    trapped: tuple[int, ...] = ()
    if level.trap:
        belief = yield from MISTAKES[level.trap].solve_in_steps(level.grid, level.rules)
        trapped = islands_concerned(truth, belief)
    obviousness = _obviousness(truth)
    untagged.sort(key=lambda island: (island not in trapped, obviousness[island]))
    # If no island that is left had a twin, "Tag the rest as all different" would win.
    twins = [each for each in untagged if len(truth.families[truth.family_of[each]]) > 1]
    untagged.sort(key=lambda island: island not in twins[:1])

    letters = _letters_of_one_family(truth, own)
    unused = (tag for tag in count() if tag not in own.values())
    given = {}
    for island in sorted(untagged[leaving:]):
        if (family := truth.family_of[island]) not in letters:
            letters[family] = next(unused)
        given[island] = letters[family]
    return given


def _obviousness(truth: Solution) -> dict[int, tuple[float, int]]:
    """Return a value for each island that is lower the easier the island is to misjudge.

    The lowest are those most like another shape in area and in length and breadth, largest first.
    """
    shapes = [truth.islands[first] for first, *_ in truth.families]
    sizes = [(len(shape), *sorted(box_of(shape))) for shape in shapes]
    values = {}
    for family, size in enumerate(sizes):
        others = sizes[:family] + sizes[family + 1 :]
        nearest = min((_difference(size, other) for other in others), default=0)
        for copies, island in enumerate(reversed(truth.families[family])):
            values[island] = nearest + copies * OBVIOUSNESS_OF_A_COPY, -len(shapes[family])
    return values


def _difference(first: tuple[int, ...], second: tuple[int, ...]) -> float:
    """Return how much two lists of measurements differ on average, from 0 to nearly 1."""
    return sum(abs(a - b) / max(a, b) for a, b in zip(first, second, strict=True)) / len(first)


def _letters_of_one_family(truth: Solution, tags: Tags) -> dict[int, int]:
    """Return, by the number of a family, a tag that some of its islands have and no others do."""
    families_with: dict[int, set[int]] = {}
    for island, tag in tags.items():
        families_with.setdefault(tag, set()).add(truth.family_of[island])
    return {min(families): tag for tag, families in families_with.items() if len(families) == 1}
