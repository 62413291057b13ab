"""Turning and mirroring an island as rows of text, which is far quicker when it is vast."""

from game.core.grid import LAND, WATER, Cells, bounds
from game.core.rules import Pose, Rules
from game.core.shapes import Shape, posed, shape_of

Picture = tuple[str, ...]

LAND_FIRST = str.maketrans(LAND + WATER, WATER + LAND)


def rows_of(cells: Cells) -> Picture:
    """Return the rows of the smallest grid that shows these cells, as `picture_of` would."""
    top, left, height, width = bounds(cells)
    flat = bytearray(WATER * height * width, "ascii")
    corner, land = top * width + left, ord(LAND)
    for r, c in cells:
        flat[r * width + c - corner] = land
    text = flat.decode()
    return tuple(text[start : start + width] for start in range(0, len(text), width))


def posed_picture(picture: Picture, pose: Pose) -> Picture:
    """Return the rows of a picture after mirroring and turning it as `pose` says."""
    if pose.mirrored:
        picture = tuple(row[::-1] for row in picture)
    if pose.turns >= 2:
        picture = tuple(row[::-1] for row in picture[::-1])
    if pose.turns % 2:
        picture = tuple(map("".join, zip(*picture[::-1], strict=True)))
    return picture


def standard_shape(cells: Cells, rules: Rules) -> Shape:
    """Return the same shape as `shapes.canonical`, but faster for a large island."""
    if not (rules.rotations or rules.reflections):
        return shape_of(cells)
    picture = rows_of(cells)
    return posed(cells, min(rules.poses(), key=lambda pose: _rank(posed_picture(picture, pose))))


def _rank(picture: Picture) -> tuple[int, int, str]:
    """Return a sort key that orders pictures as `canonical` orders shapes: by box, then offsets."""
    width = len(picture[0])
    # Offsets count from the first land cell. A gap of water keeps the rows apart.
    return len(picture), width, (WATER * width).join(picture).lstrip(WATER).translate(LAND_FIRST)


def pose_between(source: Cells, target: Cells, rules: Rules) -> Pose | None:
    """Return the simplest allowed pose that lays `source` exactly on `target`, or None."""
    picture, wanted = rows_of(source), rows_of(target)
    return next((pose for pose in rules.poses() if posed_picture(picture, pose) == wanted), None)
