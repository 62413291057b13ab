"""The flight of a finished island from the board to its family's card on the shelf."""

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
from game.widgets.easing import between, during, smooth
from game.widgets.frame import Frame
from game.widgets.theme import HEADING, INK, label_colour

MOST_ISLANDS_DRAWN = 6  # of a batch that flies together
NEW_OR_SAME_SHARE = 0.55  # the share of a flight after which a label says whether the shape is new
LARGEST_SPRITE = 260  # design units; a longer island's picture is drawn this long, and stretched
DEGREES_FOR_TURNS = (0, -90, -180, 90)  # anticlockwise, for 0 to 3 clockwise quarter turns


def draw_flights(
    frame: Frame, moment: Moment, solution: Solution, rules: Rules, camera: Camera, shelf: ShelfView
) -> None:
    """Draw the islands that are flying to the shelf at a moment, and scroll it to their cards.

    An island that flies alone also gets a label, which says whether its shape is new.
    """
    flying = moment.flying
    if not flying:
        return
    shelf.scroll_to(max(solution.family_of[flying.start : flying.stop]))
    if not frame.reduced_motion:
        every = len(flying) // MOST_ISLANDS_DRAWN + 1
        for island in flying[::every]:
            _draw_flying_island(frame, moment.step_share, island, solution, rules, camera, shelf)
    if len(flying) == 1 and (frame.reduced_motion or moment.step_share >= NEW_OR_SAME_SHARE):
        _draw_new_or_same(frame, flying[0], solution, shelf)


def _draw_flying_island(
    frame: Frame,
    share: float,
    island: int,
    solution: Solution,
    rules: Rules,
    camera: Camera,
    shelf: ShelfView,
) -> None:
    """Draw an island and its shadow a `share` of the way through its flight to the shelf.

    On the way it shrinks, turns and flips, so that it lands exactly on the picture on its card.
    """
    cells = solution.islands[island]
    family = solution.family_of[island]
    twin = shelf.pictured(solution, family)
    pose = _pose_to_match(cells, twin, rules)
    top, left, height, width = extent(cells)
    _, _, _, twin_width = extent(twin)
    start = camera.box_of((top, left), height, width)
    end = shelf.picture_box(solution, family)

    # An island that must turn does so over the board, where it is large enough to watch.
    sets_off = 0.12 if pose == AS_IT_LIES else 0.45
    turned = smooth(during(share, 0.08, 0.48))
    travelled = smooth(during(share, sets_off, 0.86))
    lift = sin(pi * during(share, 0, 0.86))

    length = max(height, width)
    start_cell = min(camera.cell, LARGEST_SPRITE * 2 / length)
    cell = between(start_cell, end.w / twin_width, travelled) * (1 + 0.1 * lift)
    cell_pixels = max(1, int(min(start_cell, LARGEST_SPRITE / length) * frame.unit))
    colour = label_colour(shelf.tag_of(family))
    picture = island_picture(cells, cell_pixels, colour, frame.theme, rules.diagonals)
    size = (width * cell * frame.unit, height * cell * frame.unit)
    picture = _posed_picture(picture, size, pose, turned)
    if not shelf.is_in_sight(family):
        picture.set_alpha(round(255 * (1 - travelled)))

    x = between(start.centre[0], end.centre[0], travelled)
    y = between(start.centre[1], end.centre[1], travelled) - 22 * lift
    shadow = picture.copy()
    shadow.fill((0, 0, 0, round(90 * lift)), special_flags=pygame.BLEND_RGBA_MULT)
    frame.picture(shadow, (x + 5 * lift, y + 12 * lift))
    frame.picture(picture, (x, y))


@island_cache
def _pose_to_match(cells: Cells, twin: Cells, rules: Rules) -> Pose:
    """Return the pose that lays an island on its twin, or `AS_IT_LIES` if there is none.

    There may be none because a mistaken key puts different shapes in one family.
    """
    if cells is twin:
        return AS_IT_LIES
    return pose_between(cells, twin, rules) or AS_IT_LIES


def _posed_picture(
    picture: pygame.Surface, size: tuple[float, float], pose: Pose, share: float
) -> pygame.Surface:
    """Return a picture scaled to `size`, and flipped and turned a `share` of the way to a pose."""
    # A mirror and a half turn make one flip from top to bottom, which is easier to follow.
    upside_down = pose == Pose(2, mirrored=True)
    # A flip squeezes the picture to a line, and opens it out again the other way round.
    squeeze = cos(pi * share) if pose.mirrored else 1
    across, down = (1, squeeze) if upside_down else (squeeze, 1)
    width = max(1, round(size[0] * abs(across)))
    height = max(1, round(size[1] * abs(down)))
    picture = pygame.transform.smoothscale(picture, (width, height))
    if squeeze < 0:
        picture = pygame.transform.flip(picture, across < 0, down < 0)
    degrees = 0 if upside_down else DEGREES_FOR_TURNS[pose.turns] * share
    return pygame.transform.rotozoom(picture, degrees, 1) if degrees else picture


def _draw_new_or_same(frame: Frame, island: int, solution: Solution, shelf: ShelfView) -> None:
    """Draw a label such as "new: B" or "same as A" by the card of an island's family."""
    family = solution.family_of[island]
    is_new = solution.families[family][0] == island
    tag = shelf.tag_of(family)
    text = f"new: {letter(tag)}" if is_new else f"same as {letter(tag)}"
    label = shelf.label_box(family, frame.width_of(text, HEADING) + 20, 27)
    label.x = min(label.x, frame.area.right - label.w - 4)
    frame.panel(label, label_colour(tag), 13)
    frame.text(text, label, HEADING, INK, "centre")
