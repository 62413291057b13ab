"""Finished islands lifting off the board and flying to the shelf."""

from math import cos, pi, sin

import pygame

from game.core.grid import Cells
from game.core.pictures import pose_between
from game.core.replay.schedule import Moment
from game.core.rules import AS_IT_LIES, Pose, Rules
from game.core.shapes import letter
from game.core.solver import Solution
from game.drawing.camera import Camera
from game.drawing.island_cache import island_cache
from game.drawing.shelf import ShelfView
from game.drawing.sprites import extent, island_picture
from game.widgets.box import Box
from game.widgets.easing import between, during, smooth
from game.widgets.frame import Frame
from game.widgets.theme import HEADING, INK, label_colour

MOST_AT_ONCE = 6
ANSWERED = 0.55  # how far through a flight it is said whether the shape is new
LARGEST_SPRITE = 260  # design units


def draw_flights(
    frame: Frame, moment: Moment, solution: Solution, rules: Rules, camera: Camera, shelf: ShelfView
) -> None:
    flying = moment.flying
    if len(flying) == 1:
        shelf.scroll_to(solution.family_of[flying[0]])
    elif flying:
        shelf.scroll_to(max(solution.family_of[flying.start : flying.stop]))
    if not frame.reduced_motion:
        for island in flying[:: len(flying) // MOST_AT_ONCE + 1]:
            _fly(frame, moment.tween, island, solution, rules, camera, shelf)
    if len(flying) == 1 and (frame.reduced_motion or moment.tween >= ANSWERED):
        _announce(frame, flying[0], solution, shelf)


def _fly(
    frame: Frame,
    tween: float,
    island: int,
    solution: Solution,
    rules: Rules,
    camera: Camera,
    shelf: ShelfView,
) -> None:
    cells, family = solution.islands[island], solution.family_of[island]
    twin = shelf.pictured(solution, family)
    pose = _pose_of(cells, twin, rules)
    top, left, height, width = extent(cells)
    start, picture_box = (
        camera.box_of((top, left), height, width),
        shelf.picture_box(solution, family),
    )
    # An island that must turn does so over the board, where it is large enough to watch.
    turning = smooth(during(tween, 0.08, 0.48))
    travel = smooth(during(tween, 0.12 if pose == AS_IT_LIES else 0.45, 0.86))
    lift = sin(pi * during(tween, 0, 0.86))
    start_cell = min(camera.cell, LARGEST_SPRITE * 2 / max(height, width))
    cell = between(start_cell, picture_box.w / extent(twin)[3], travel) * (1 + 0.1 * lift)
    drawn_cell = max(1, int(min(start_cell, LARGEST_SPRITE / max(height, width)) * frame.unit))
    picture = island_picture(cells, drawn_cell, label_colour(family), frame.theme, rules.diagonals)
    size = (width * cell * frame.unit, height * cell * frame.unit)
    picture = _posed(picture, size, pose, turning)
    if not shelf.is_in_sight(family):
        picture.set_alpha(round(255 * (1 - travel)))
    x = between(start.centre[0], picture_box.centre[0], travel)
    y = between(start.centre[1], picture_box.centre[1], travel) - 22 * lift
    shadow = picture.copy()
    shadow.fill((0, 0, 0, round(90 * lift)), special_flags=pygame.BLEND_RGBA_MULT)
    frame.picture(shadow, (x + 5 * lift, y + 12 * lift))
    frame.picture(picture, (x, y))


@island_cache
def _pose_of(cells: Cells, twin: Cells, rules: Rules) -> Pose:
    """A mistaken key files strangers together, and no pose fits those."""
    return (cells is not twin and pose_between(cells, twin, rules)) or AS_IT_LIES


def _posed(
    picture: pygame.Surface, size: tuple[float, float], pose: Pose, share: float
) -> pygame.Surface:
    """A picture part of the way through flipping and turning."""
    # A mirror and a half turn make one flip from top to bottom, which is easier to follow.
    upside_down = pose == Pose(2, mirrored=True)
    squeeze = cos(pi * share) if pose.mirrored else 1
    across, down = (1, squeeze) if upside_down else (squeeze, 1)
    squeezed = (max(1, round(size[0] * abs(across))), max(1, round(size[1] * abs(down))))
    picture = pygame.transform.smoothscale(picture, squeezed)
    if squeeze < 0:
        picture = pygame.transform.flip(picture, across < 0, down < 0)
    degrees = 0 if upside_down else (0, -90, -180, 90)[pose.turns] * share
    return pygame.transform.rotozoom(picture, degrees, 1) if degrees else picture


def _announce(frame: Frame, island: int, solution: Solution, shelf: ShelfView) -> None:
    family = solution.family_of[island]
    is_new = solution.families[family][0] == island
    text = f"new: {letter(family)}" if is_new else f"same as {letter(family)}"
    card = shelf.card_of(family)
    flag = Box.around((card.centre[0], card.bottom + 8), frame.width_of(text, HEADING) + 20, 27)
    flag.x = min(flag.x, frame.area.right - flag.w - 4)
    frame.panel(flag, label_colour(family), 13)
    frame.text(text, flag, HEADING, INK, "centre")
