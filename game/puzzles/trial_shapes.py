"""The shapes that a key is tried on: every small one, and long ones whose offsets pass 9.

The long ones catch keys that join numbers into text, and so confuse (1, 11) with (11, 1).
"""

from collections.abc import Iterable, Iterator

from game.core.rules import SLIDE_ONLY, Pose
from game.core.shapes import Shape, posed, shape_of
from game.puzzles.generating.growth import shore

SMALL_SHAPE_CELLS = 9  # the cells in the largest of the small shapes
ARM_LENGTH = 12  # in cells, so that both (1, 11) and (11, 1) can occur
# The most cells that are stuck on to each sort of long shape.
ADDED_TO_BAR = 3
ADDED_TO_L = 2
ADDED_TO_U = 1
ROUGH_SHAPE_COUNT = 26_000  # about how many shapes there are, small and long together


def small_shapes(largest: int = SMALL_SHAPE_CELLS) -> Iterator[Shape]:
    """Yield every shape of up to `largest` cells, smallest first."""
    return _grown([frozenset({(0, 0)})], largest - 1)


def long_shapes() -> Iterator[Shape]:
    """Yield long bars, Ls and Us, each with a few cells stuck on in every possible way."""
    bar = frozenset((0, c) for c in range(ARM_LENGTH))
    ell = bar | {(r, 0) for r in range(ARM_LENGTH)}
    yield from _grown([posed(bar, Pose(turns)) for turns in range(2)], ADDED_TO_BAR)
    yield from _grown([posed(ell, Pose(turns)) for turns in range(4)], ADDED_TO_L)
    # Only round a U can depth-first search have both (1, 11) and (11, 1) within reach at once.
    side = range(ARM_LENGTH + 1)
    cup = frozenset((r, c) for r in side for c in side if r in (0, ARM_LENGTH) or c == ARM_LENGTH)
    yield from _grown([posed(cup, Pose(turns)) for turns in range(4)], ADDED_TO_U)


def _grown(seeds: Iterable[Shape], added: int) -> Iterator[Shape]:
    """Yield the seeds, then each shape that has one cell more, and so on up to `added` more."""
    newest = dict.fromkeys(seeds)  # a set that keeps its order, so that every run is the same
    yield from newest
    for _ in range(added):
        smaller, newest = newest, {}
        for shape in smaller:
            for cell in shore(shape, SLIDE_ONLY):
                if (larger := shape_of(shape | {cell})) not in newest:
                    newest[larger] = None
                    yield larger
