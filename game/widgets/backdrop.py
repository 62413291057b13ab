"""What lies behind a screen: a plain page, or open sea with a few waves on it."""

from functools import lru_cache
from math import hypot, sin, tau

import pygame

from game.widgets.box import Box, Point
from game.widgets.canvas import Canvas
from game.widgets.icons import figure
from game.widgets.theme import WHITE, Theme, mix

SHADING_SIZE = (24, 15)  # the water is shaded at this many pixels, and enlarging blends them
BRIGHTEST_POINT = (0.4, 0.48)  # as shares of the window's width and height; a board lies there
WAVE_COUNT = 34
WAVE_SIZE = 30  # design units
WAVE_SWAY = 7  # design units that a wave moves to either side
WAVE_FIGURE = "1,13.5 3.5,11.2 6.5,10.3 9.5,11.2 12,12.8 14.5,14 17.5,14.3 20.5,13.2 23,11"
WAVE_MARGIN = 70  # design units at the top and bottom that are left clear, as the title needs


def draw_backdrop(canvas: Canvas, ambient_time: float = 0) -> None:
    """Fill the canvas with the theme's plain page, or with its sea and waves.

    `ambient_time` is how long the sea has been moving, in seconds.
    """
    theme, surface = canvas.theme, canvas.surface
    if not theme.is_open_sea:
        surface.fill(theme.page)
        return
    if canvas.is_hidden:
        return
    surface.blit(_water(surface.size, theme))
    surface.fblits(_waves(surface.size, canvas.unit, theme, ambient_time))


def copy_sea(
    canvas: Canvas, onto: pygame.Surface, origin: tuple[int, int], part: pygame.Rect
) -> None:
    """Paint still water over a `part` of the picture `onto`.

    The water matches the canvas's own when the picture is laid on it at the pixel `origin`.
    """
    part = part.clip(onto.get_rect())
    if canvas.theme.is_open_sea:
        onto.blit(_water(canvas.surface.size, canvas.theme), part, part.move(origin))
    else:
        onto.fill(canvas.theme.sea, part)


def veil_with_sea(canvas: Canvas, box: Box, strength: float) -> None:
    """Fade what is in a box towards the water behind it, by a `strength` from 0 to 1."""
    if not canvas.theme.is_open_sea:
        canvas.veil(box, canvas.theme.sea, strength)
        return
    if not (rect := canvas.rect(box).clip(canvas.surface.get_clip())):
        return
    veil = _water(canvas.surface.size, canvas.theme).subsurface(rect)
    veil.set_alpha(round(255 * strength))
    canvas.surface.blit(veil, rect)


@lru_cache(maxsize=1)
def _water(size: tuple[int, int], theme: Theme) -> pygame.Surface:
    """Return a picture of still water, which shades from `theme.sea` out to `theme.page`."""
    small = pygame.Surface(SHADING_SIZE)
    columns, rows = SHADING_SIZE
    for y in range(rows):
        for x in range(columns):
            across = x / (columns - 1) - BRIGHTEST_POINT[0]
            down = y / (rows - 1) - BRIGHTEST_POINT[1]
            distance = hypot(across, down * 0.8)
            share = round(min(1, distance / 0.7) ** 1.5, 2)
            small.set_at((x, y), mix(theme.sea, theme.page, share))
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=1)
def _waves(
    size: tuple[int, int], unit: float, theme: Theme, ambient_time: float
) -> list[tuple[pygame.Surface, Point]]:
    """Return each wave's picture and its place in pixels, at one instant of their swaying."""
    wave = _wave(round(WAVE_SIZE * unit), theme)
    margin = WAVE_MARGIN * unit
    places = []
    for number in range(WAVE_COUNT):
        # These two strides spread points evenly, with no rows to be seen.
        across, down = number * 0.7549 % 1, number * 0.5698 % 1
        x = across * size[0] + WAVE_SWAY * unit * sin(ambient_time * 1.3 + number * tau / 7)
        places.append((x, margin + down * (size[1] - 2 * margin)))
    return [(wave, place) for place in places]


@lru_cache(maxsize=2)
def _wave(pixels: int, theme: Theme) -> pygame.Surface:
    """Return a see-through picture of one wave, about `pixels` wide."""
    wave = figure(WAVE_FIGURE, pixels, mix(theme.shallows, WHITE, 0.3), width=1.4)
    wave.fill((*WHITE, 56 if theme.is_dark else 170), special_flags=pygame.BLEND_RGBA_MULT)
    return wave.subsurface(wave.get_bounding_rect())
