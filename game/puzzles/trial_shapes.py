"""The shapes that a key is tried on: every small one, and long ones whose offsets pass 9."""

from collections.abc import Iterable, Iterator

from game.core.rules import SLIDE_ONLY, Pose
from game.core.shapes import Shape, posed, shape_of
from game.puzzles.generating.growth import shore

LARGEST_SMALL = 9  # cells
ARM = 12  # cells, so that both (1, 11) and (11, 1) can occur
ADDED_TO_BAR, ADDED_TO_L, ADDED_TO_U = 3, 2, 1
ROUGH_TOTAL = 26_000  # for a progress bar


def small_shapes(largest: int = LARGEST_SMALL) -> Iterator[Shape]:
    """Every shape of up to so many cells, smallest first."""
    return _grown([frozenset({(0, 0)})], largest - 1)


def hooks() -> Iterator[Shape]:
    """Long bars, Ls and Us, each with a few cells stuck on in every possible way."""
    bar = frozenset((0, c) for c in range(ARM))
    ell = bar | {(r, 0) for r in range(ARM)}
    yield from _grown([posed(bar, Pose(turns)) for turns in range(2)], ADDED_TO_BAR)
    yield from _grown([posed(ell, Pose(turns)) for turns in range(4)], ADDED_TO_L)
    # Only round a U can depth-first search have both of those cells within reach at once.
    side = range(ARM + 1)
    cup = frozenset((r, c) for r in side for c in side if r in (0, ARM) or c == ARM)
    yield from _grown([posed(cup, Pose(turns)) for turns in range(4)], ADDED_TO_U)


def _grown(seeds: Iterable[Shape], added: int) -> Iterator[Shape]:
    """The seeds, then all that are one cell larger, and so on. Each comes once."""
    newest = dict.fromkeys(seeds)  # a set that keeps its order, so that every run is the same
    yield from newest
    for _ in range(added):
        smaller, newest = newest, {}
        for shape in smaller:
            for cell in shore(shape, SLIDE_ONLY):
                if (larger := shape_of(shape | {cell})) not in newest:
                    newest[larger] = None
                    yield larger
