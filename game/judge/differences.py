"""Where two large islands that are nearly twins differ, which the eye would miss."""

from game.core.grid import Cells, moved
from game.core.shapes import shape_of

NEARLY_TWINS = 6  # cells for each one that differs


def differences(first: Cells, second: Cells) -> Cells:
    """The cells that only one of them has. None, if they are not nearly twins."""
    one, other = shape_of(first), shape_of(second)
    if len(one ^ other) * NEARLY_TWINS > len(one) + len(other):
        return frozenset()
    return moved(one - other, min(first)) | moved(other - one, min(second))
