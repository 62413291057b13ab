"""Posing an island as rows of text, which is far quicker than cell by cell when it is vast."""

from game.core.grid import LAND, WATER, Cells
from game.core.rules import Pose, Rules
from game.core.shapes import Shape, picture_of, posed, shape_of

Picture = tuple[str, ...]

LAND_FIRST = str.maketrans(LAND + WATER, WATER + LAND)


def posed_picture(picture: Picture, pose: Pose) -> Picture:
    if pose.mirrored:
        picture = tuple(row[::-1] for row in picture)
    if pose.turns >= 2:
        picture = tuple(row[::-1] for row in picture[::-1])
    if pose.turns % 2:
        picture = tuple(map("".join, zip(*picture[::-1], strict=True)))
    return picture


def standard_shape(cells: Cells, rules: Rules) -> Shape:
    """The same shape that `shapes.canonical` gives."""
    if not (rules.rotations or rules.reflections):
        return shape_of(cells)
    picture = picture_of(cells).rows
    return posed(cells, min(rules.poses(), key=lambda pose: _rank(posed_picture(picture, pose))))


def _rank(picture: Picture) -> tuple[int, int, str]:
    """Orders pictures as `canonical` orders shapes: by their boxes, then by their offsets."""
    width = len(picture[0])
    # Offsets count from the first land cell, and a moat keeps one row's apart from the next's.
    return len(picture), width, (WATER * width).join(picture).lstrip(WATER).translate(LAND_FIRST)


def pose_between(source: Cells, target: Cells, rules: Rules) -> Pose | None:
    """The simplest allowed pose that lays `source` exactly on `target`, if there is one."""
    picture, wanted = picture_of(source).rows, picture_of(target).rows
    return next((pose for pose in rules.poses() if posed_picture(picture, pose) == wanted), None)
