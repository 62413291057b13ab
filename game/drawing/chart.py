"""The parts of a sea chart: islands, the dotted way between them, the boat, flags and stars.

The campaign's map, the daily voyage and Endless are all drawn with these.
"""

from functools import lru_cache, partial
from math import dist, sin

import pygame

from game.core.grid import Cells, bounds
from game.core.level import Chapter, Pack
from game.core.rules import SLIDE_ONLY
from game.drawing.sprites import island_at_sea
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.growth import grow
from game.widgets.box import Box, Point
from game.widgets.easing import between, smooth
from game.widgets.frame import Frame
from game.widgets.seas import at_sea
from game.widgets.sketch import Sketch
from game.widgets.theme import BODY, GOLD, INK, WHITE, Colour, mix, rgb

HULL = rgb(0xA84B32)
SAIL = rgb(0xFFF8E8)
DOT_SPACING = 13  # design units


@lru_cache(maxsize=128)
def grown_island(name: str) -> Cells:
    """Return a small random island. The same name always gives the same island."""
    dice = Dice(name)
    return grow(dice, dice.between(9, 13), SLIDE_ONLY)


def island_of(pack: Pack) -> Cells:
    """Return the island that stands for a pack on the map: a chapter's own, or a random one."""
    if isinstance(pack, Chapter) and pack.island:
        return frozenset(pack.island.land())
    return grown_island(pack.sea_name)


def draw_island_in(frame: Frame, box: Box, cells: Cells, sea_name: str, largest: float) -> Box:
    """Draw an island in the middle of a box, and return the box that its land fills.

    It has the colours of the named sea, and its cells are at most `largest` design units across.
    """
    _, _, height, width = bounds(cells)
    cell = min(largest, box.w / width, box.h / height)
    picture = island_at_sea(cells, frame.pixels(cell), at_sea(frame.theme, sea_name))
    frame.picture(picture, box.centre)
    return Box.around(box.centre, width * cell, height * cell)


def point_along(start: Point, end: Point, share: float) -> Point:
    """Return the point that is a `share` of the way along an S-shaped curve between two points."""
    return between(start[0], end[0], share), between(start[1], end[1], smooth(share))


def draw_way(frame: Frame, start: Point, end: Point, sailed: float) -> None:
    """Draw a dotted curve between two points, and light the share of it that has been `sailed`."""
    theme = frame.theme
    dots = max(1, round(dist(start, end) / DOT_SPACING))
    for dot in range(dots + 1):
        colour = theme.accent if dot / dots < sailed else mix(theme.sea, theme.muted, 0.55)
        frame.disc(point_along(start, end, dot / dots), 2.4, colour)


def draw_star_total(
    frame: Frame, box: Box, stars: tuple[int, int], size: float, ink: Colour
) -> None:
    """Draw the stars won and the stars possible at the right of a box, with a star of `size`."""
    won, possible = stars
    words = frame.text(f"{won} of {possible}", box, BODY, ink, "right")
    frame.icon("star", (words.x - 16, words.centre[1]), size, frame.theme.gold)


def draw_boat(frame: Frame, centre: Point, size: float = 62) -> None:
    """Draw the player's boat, `size` across, rocking on the water at `centre`."""
    degrees = 5 * sin(frame.ambient_time * 3.4)
    bob = 2 * sin(frame.ambient_time * 2.3)
    boat = pygame.transform.rotozoom(_boat_picture(frame.pixels(size)), degrees, 1)
    frame.picture(boat, (centre[0], centre[1] - size * 0.3 + bob))


@lru_cache(maxsize=4)
def _boat_picture(pixels: int) -> pygame.Surface:
    """Return a picture of a sailing boat, `pixels` square."""
    sketch = Sketch(pixels, HULL)
    hem = mix(SAIL, INK, 0.3)
    sketch.line(mix(HULL, INK, 0.4), 3.4, (48, 6), (48, 72))
    sketch.shape(GOLD, (47, 4), (30, 9), (47, 14))
    for sail in (
        ((53, 10), (70, 26), (81, 46), (84, 65), (53, 65)),
        ((43, 24), (43, 65), (17, 65)),
    ):
        sketch.line(hem, 2, *sail, sail[0])  # a sail with no hem would be lost on a pale sea
        sketch.shape(SAIL, *sail)
    sketch.shape(HULL, (8, 71), (94, 71), (79, 91), (20, 91))
    sketch.line(GOLD, 2.6, (13, 76), (88, 76))
    sketch.line(WHITE, 3, (6, 92), (20, 90), (35, 93), (50, 90), (65, 93), (80, 90), (94, 92))
    return sketch.picture()


def draw_flag(frame: Frame, land: Box, cells: Cells, size: float) -> Point:
    """Draw the flag of a finished island on its most central cell, and return the pole's foot.

    `land` is the box that the island's `cells` fill on the screen. `size` is the flag's size in
    design units.
    """
    top, left, height, width = bounds(cells)
    middle = top + height / 2 - 0.5, left + width / 2 - 0.5
    r, c = min(sorted(cells), key=partial(dist, middle))
    side = land.w / width
    x = land.x + (c - left + 0.5) * side
    y = land.y + (r - top + 0.6) * side
    frame.picture(_flag_picture(frame.pixels(size)), (x + size * 0.3, y - size * 0.44))
    return x, y


@lru_cache(maxsize=16)
def _flag_picture(pixels: int) -> pygame.Surface:
    """Return a picture of a gold flag on its pole, `pixels` square."""
    sketch = Sketch(pixels, INK)
    cloth = ((22, 8), (92, 31), (22, 54))
    sketch.line(INK, 5, *cloth)
    sketch.shape(GOLD, *cloth)
    sketch.line(INK, 8, (20, 6), (20, 94))
    return sketch.picture()
