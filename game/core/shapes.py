"""Shape hashing: a value that is equal for two islands exactly when they match."""

from collections.abc import Collection, Iterable
from string import ascii_uppercase

from game.core.grid import Cell, Cells, Grid, bounds, moved
from game.core.rules import Pose, Rules

Shape = frozenset[Cell]  # offsets from the island's first cell in reading order


def shape_of(cells: Collection[Cell]) -> Shape:
    """Return an island's shape, which forgets where it is: each cell is measured from the first."""
    first_row, first_column = min(cells)
    return moved(cells, (-first_row, -first_column))


def posed(cells: Cells, pose: Pose) -> Shape:
    """Return the shape of these cells after mirroring and turning them as `pose` says."""
    # Where one step down and one step right end up decides where every cell does.
    (down_r, down_c), (right_r, right_c) = pose.apply((1, 0)), pose.apply((0, 1))
    return shape_of([(r * down_r + c * right_r, r * down_c + c * right_c) for r, c in cells])


def canonical(cells: Cells, rules: Rules) -> Shape:
    """Return the shape in one fixed pose of those that the rules allow, so twins agree on it."""
    if not (rules.rotations or rules.reflections):
        return shape_of(cells)
    # Comparing boxes first lays every shape flat, so equal boxes stay equal too.
    poses = (posed(cells, pose) for pose in rules.poses())
    return min(poses, key=lambda shape: (box_of(shape), sorted(shape)))


def box_of(cells: Iterable[Cell]) -> tuple[int, int]:
    """Return the height and width of the smallest box around some cells."""
    return bounds(cells)[2:]


def picture_of(cells: Cells) -> Grid:
    """Return the smallest grid that shows these cells."""
    top, left, height, width = bounds(cells)
    return Grid.blank(height, width).painted(moved(cells, (-top, -left)), land=True)


def letter(family: int) -> str:
    """Return a family's name: A for 0, Z for 25, then AA, AB and so on."""
    rest, last = divmod(family, len(ascii_uppercase))
    return (letter(rest - 1) if rest else "") + ascii_uppercase[last]
