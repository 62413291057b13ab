"""The best way to lay one island on another."""

from array import array
from dataclasses import dataclass

from game.core.grid import Cell, Cells, bounds, moved
from game.core.rules import Pose, Rules
from game.core.shapes import box_of, posed


@dataclass(frozen=True)
class Fit:
    """Where the lifted island ends up, and the cells that only one of the two covers."""

    pose: Pose
    cells: Cells
    differing: Cells


def best_fit(lifted: Cells, target: Cells, rules: Rules) -> Fit:
    """Of every slide and allowed pose, the simplest that leaves the fewest cells differing."""
    fits = []
    for pose in rules.poses():
        shape = posed(lifted, pose)
        cells = moved(shape, _best_slide(shape, target))
        fits.append(Fit(pose, cells, cells ^ target))
    return min(fits, key=lambda fit: len(fit.differing))


def _best_slide(shape: Cells, target: Cells) -> Cell:
    """The slide with the most overlap.

    Write each island as a long number with a digit per cell, one of them backwards. Each digit
    of their product is then the overlap of one slide, so one multiplication tries them all.
    """
    backwards = frozenset((-r, -c) for r, c in shape)
    (height_a, width_a), (height_b, width_b) = box_of(backwards), box_of(target)
    stride = width_a + width_b
    product = _as_number(backwards, stride) * _as_number(target, stride)
    overlaps = array("H", product.to_bytes(2 * stride * (height_a + height_b), "little"))
    r, c = divmod(overlaps.index(max(overlaps)), stride)
    (top_a, left_a, *_), (top_b, left_b, *_) = bounds(backwards), bounds(target)
    return r + top_a + top_b, c + left_a + left_b


def _as_number(cells: Cells, stride: int) -> int:
    """Two bytes a digit: the largest island's 40,000 cells never carry."""
    top, left, height, _ = bounds(cells)
    digits = bytearray(2 * stride * height)
    for r, c in cells:
        digits[2 * ((r - top) * stride + c - left)] = 1
    return int.from_bytes(digits, "little")
