"""What lies behind a screen: a plain page, or open sea with a few waves on it."""

from functools import lru_cache
from math import hypot, sin, tau

import pygame

from game.widgets.box import Box, Point
from game.widgets.canvas import Canvas
from game.widgets.icons import figure
from game.widgets.theme import WHITE, Theme, mix

SHADES = (24, 15)  # across and down; enlarging blends them
BRIGHTEST = (0.4, 0.48)  # where a board lies
WAVES, WAVE_SIZE, SWAY = 34, 30, 7
WAVE = "1,13.5 3.5,11.2 6.5,10.3 9.5,11.2 12,12.8 14.5,14 17.5,14.3 20.5,13.2 23,11"
CLEAR_TOP = 70  # design units, for the title


def draw_backdrop(canvas: Canvas, ambient_time: float = 0) -> None:
    """`ambient_time` is how long the sea has been moving, in seconds."""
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
    """Paint still water over part of a picture, to match the canvas when it is laid at `origin`."""
    part = part.clip(onto.get_rect())
    if canvas.theme.is_open_sea:
        onto.blit(_water(canvas.surface.size, canvas.theme), part, part.move(origin))
    else:
        onto.fill(canvas.theme.sea, part)


def veil_with_sea(canvas: Canvas, box: Box, strength: float) -> None:
    """Fade what is in a box towards the water behind it."""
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
    small, (columns, rows) = pygame.Surface(SHADES), SHADES
    for y in range(rows):
        for x in range(columns):
            away = hypot(x / (columns - 1) - BRIGHTEST[0], (y / (rows - 1) - BRIGHTEST[1]) * 0.8)
            small.set_at((x, y), mix(theme.sea, theme.page, round(min(1, away / 0.7) ** 1.5, 2)))
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=1)
def _waves(
    size: tuple[int, int], unit: float, theme: Theme, ambient_time: float
) -> list[tuple[pygame.Surface, Point]]:
    wave, top = _wave(round(WAVE_SIZE * unit), theme), CLEAR_TOP * unit
    places = []
    for number in range(WAVES):
        # These two strides spread points evenly, with no rows to be seen.
        across, down = number * 0.7549 % 1, number * 0.5698 % 1
        x = across * size[0] + SWAY * unit * sin(ambient_time * 1.3 + number * tau / 7)
        places.append((x, top + down * (size[1] - 2 * top)))
    return [(wave, place) for place in places]


@lru_cache(maxsize=2)
def _wave(pixels: int, theme: Theme) -> pygame.Surface:
    wave = figure(WAVE, pixels, mix(theme.shallows, WHITE, 0.3), width=1.4)
    wave.fill((*WHITE, 56 if theme.is_dark else 170), special_flags=pygame.BLEND_RGBA_MULT)
    return wave.subsurface(wave.get_bounding_rect())
