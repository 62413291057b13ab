"""The best way to lay one island on another."""

from collections.abc import Collection
from dataclasses import dataclass
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

from game.core.grid import Cell, Cells, bounds, moved
from game.core.jobs import Steps, scale_progress
from game.core.rules import Pose, Rules
from game.core.shapes import posed

# Decimals, because they multiply long numbers far faster than integers do.
EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


@dataclass(frozen=True)
class Fit:
    """Where the lifted island ends up, and the cells that only one of the two covers."""

    cells: Cells
    differing: Cells


def best_fit(lifted: Cells, target: Cells, rules: Rules) -> Steps[Fit]:
    """Return the closest fit of one island on another, over every slide and allowed pose.

    Of the fits that leave the fewest cells differing, the one with the simplest pose is chosen.
    """
    best, poses = None, rules.poses()
    for done, pose in enumerate(poses):
        shape = posed(lifted, pose)
        shares = done / len(poses), (done + 1) / len(poses)
        cells = moved(shape, (yield from scale_progress(_best_slide(shape, target), *shares)))
        yield shares[1]
        fit = Fit(cells, cells ^ target)
        if not best or len(fit.differing) < len(best.differing):
            best = fit
        yield shares[1]
    assert best  # every set of rules allows a pose
    return best


def turned_on_the_spot(cells: Cells, pose: Pose) -> Cells:
    """Return the cells turned or mirrored about the middle of their box."""
    top, left, height, width = bounds(cells)
    corners = (top, left), (top + height - 1, left + width - 1)
    new_top, new_left, new_height, new_width = bounds(map(pose.apply, corners))
    # Rounding towards zero makes opposite turns cancel, so that it does not wander.
    down = top - new_top + int((height - new_height) / 2)
    right = left - new_left + int((width - new_width) / 2)
    (down_r, down_c), (right_r, right_c) = pose.apply((1, 0)), pose.apply((0, 1))
    return frozenset(
        [(r * down_r + c * right_r + down, r * down_c + c * right_c + right) for r, c in cells]
    )


def _best_slide(shape: Cells, target: Cells) -> Steps[Cell]:
    """Return the slide that makes the most cells of `shape` lie on `target`.

    Each island is written as a long number with a place for each cell, one of them backwards. Each
    place of their product is then the overlap of one slide, so one multiplication tries them all.
    """
    yield 0
    backwards = [(-r, -c) for r, c in shape]
    (top_a, left_a, _, width_a), (top_b, left_b, _, width_b) = bounds(backwards), bounds(target)
    stride = width_a + width_b
    digits = len(str(min(len(shape), len(target))))  # enough that no place carries into the next
    first, second = (_as_number(cells, stride, digits) for cells in (backwards, target))
    yield 0.3
    product = str(EXACT.multiply(first, second))
    yield 0.7
    product = product.zfill(len(product) + -len(product) % digits)
    overlaps = [product[at - digits : at] for at in range(len(product), 0, -digits)]
    r, c = divmod(overlaps.index(max(overlaps)), stride)
    return r + top_a + top_b, c + left_a + left_b


def _as_number(cells: Collection[Cell], stride: int, digits: int) -> Decimal:
    """Return an island as one number, with `digits` digits a cell and `stride` cells a row."""
    top, left, height, _ = bounds(cells)
    text = bytearray(b"0" * digits * stride * height)
    for r, c in cells:
        text[digits * ((r - top) * stride + c - left)] = ord("1")
    return Decimal(text[::-1].decode())
