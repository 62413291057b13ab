"""Land rising out of the water and sinking into it."""

from math import cos, pi, sin, tau

import pygame

from game.core.grid import Cell, Cells, Grid
from game.drawing.camera import Camera
from game.drawing.sprites import island_picture
from game.widgets.box import Box, Point
from game.widgets.easing import during, pop
from game.widgets.frame import Frame
from game.widgets.theme import WHITE, mix

SECONDS = 0.6
RISEN = 0.3  # how far through a splash new land joins the board
MOST_AT_ONCE = 12
DROPS = 8
SPECK = frozenset({(0, 0)})


class Splashes:
    """It watches the flips themselves, so that undo and a drag splash just as a click does."""

    def __init__(self, start: Grid, flips: Cells) -> None:
        self._start, self._flips = start, flips
        self._began: dict[Cell, float] = {}

    def _is_land(self, cell: Cell) -> bool:
        return self._start.is_land(cell) != (cell in self._flips)

    def settled(self, frame: Frame, flips: Cells) -> Cells:
        """The flips for the board to show. Land that is still rising is left to `draw`."""
        changed, self._flips = flips ^ self._flips, flips
        began = self._began | dict.fromkeys(sorted(changed)[:MOST_AT_ONCE], frame.now)
        recent = list(began.items())[-MOST_AT_ONCE:]
        self._began = {cell: time for cell, time in recent if frame.motion(time, SECONDS) < 1}
        early = (cell for cell, time in self._began.items() if frame.motion(time, SECONDS) < RISEN)
        return flips ^ set(filter(self._is_land, early))

    def draw(self, frame: Frame, camera: Camera) -> None:
        theme = frame.theme
        for cell, began in self._began.items():
            share, box = frame.motion(began, SECONDS), camera.box_of(cell)
            if share < RISEN:
                size = pop(share / RISEN) if self._is_land(cell) else 1 - (share / RISEN) ** 2
                speck = island_picture(SPECK, camera.pixels, theme.turf, theme, False)
                side = max(1, round(camera.pixels * size))
                frame.picture(pygame.transform.smoothscale(speck, (side, side)), box.centre)
            draw_splash(frame, box.centre, camera.cell, share)


def draw_splash(frame: Frame, centre: Point, size: float, share: float) -> None:
    """Two ripples and some spray, around something `size` across."""
    foam = mix(frame.theme.shallows, WHITE, 0.8)
    for delay in (0, 0.25):
        if 0 < (spread := during(share, delay, delay + 0.75)) < 1:
            side = size * (0.9 + 0.9 * sin(spread * pi / 2))
            faded = round(4 * spread) / 4  # in few steps, since each one's corners are kept
            line = max(0.5, min(5, size * 0.07) * (1 - faded))
            colour = mix(foam, frame.theme.shallows, faded)
            frame.outline(Box.around(centre, side, side), colour, min(36, size * 0.5), line)
    if 0 < share < 1:
        for drop in range(DROPS):
            angle, reach = (
                tau * (drop + 0.5) / DROPS,
                size * (0.4 + (0.5 + 0.2 * (drop % 2)) * share),
            )
            leap = size * 0.35 * sin(pi * share)
            place = centre[0] + reach * cos(angle), centre[1] + reach * sin(angle) - leap
            frame.disc(place, min(7, size * 0.075) * (1 - share), foam)
