"""The splash of a cell that is flipped, as land rises out of the water or sinks into it."""

from math import cos, pi, sin, tau

import pygame

from game.core.grid import Cell, Cells, Grid
from game.drawing.camera import Camera
from game.drawing.sprites import island_picture
from game.widgets.box import Box, Point
from game.widgets.easing import during, pop
from game.widgets.frame import Frame
from game.widgets.theme import WHITE, mix

SPLASH_SECONDS = 0.6
RISEN = 0.3  # the share of a splash by which the land has finished rising or sinking
MOST_SPLASHES = 12  # at one time
DROP_COUNT = 8
ONE_CELL = frozenset({(0, 0)})


class Splashes:
    """The splashes that are under way on a board, which is `start` with some cells flipped.

    It watches the flips themselves, so that undo and a drag splash just as a click does.
    """

    def __init__(self, start: Grid, flips: Cells) -> None:
        """Start with no splashes, on the board `start` with its `flips` already made."""
        self._start = start
        self._flips = flips
        self._began: dict[Cell, float] = {}  # when each splash began, in seconds

    def _is_land(self, cell: Cell) -> bool:
        """Return whether a cell is land once the flips are made."""
        return self._start.is_land(cell) != (cell in self._flips)

    def flips_to_show(self, frame: Frame, flips: Cells) -> Cells:
        """Start a splash wherever `flips` has changed, and return the flips for the board to show.

        In the result, land that is still rising is water, since `draw` shows it growing.
        """
        changed = flips ^ self._flips
        self._flips = flips
        for cell in sorted(changed)[:MOST_SPLASHES]:
            self._began[cell] = frame.now
        latest = list(self._began.items())[-MOST_SPLASHES:]
        self._began = {}
        rising = set()
        for cell, began in latest:
            share = frame.motion(began, SPLASH_SECONDS)
            if share < 1:
                self._began[cell] = began
            if share < RISEN and self._is_land(cell):
                rising.add(cell)
        return flips ^ rising

    def draw(self, frame: Frame, camera: Camera) -> None:
        """Draw each splash over the board, with its cell of land growing or shrinking."""
        theme = frame.theme
        for cell, began in self._began.items():
            share = frame.motion(began, SPLASH_SECONDS)
            centre = camera.box_of(cell).centre
            if share < RISEN:
                scale = pop(share / RISEN) if self._is_land(cell) else 1 - (share / RISEN) ** 2
                land = island_picture(ONE_CELL, camera.pixels, theme.turf, theme, False)
                side = max(1, round(camera.pixels * scale))
                frame.picture(pygame.transform.smoothscale(land, (side, side)), centre)
            draw_splash(frame, centre, camera.cell, share)


def draw_splash(frame: Frame, centre: Point, size: float, share: float) -> None:
    """Draw ripples and spray round something `size` across, as `share` goes from 0 to 1."""
    foam = mix(frame.theme.shallows, WHITE, 0.8)
    for delay in (0, 0.25):
        spread = during(share, delay, delay + 0.75)
        if 0 < spread < 1:
            side = size * (0.9 + 0.9 * sin(spread * pi / 2))
            # It fades in only a few steps, since the corners are cached for each colour.
            faded = round(4 * spread) / 4
            line = max(0.5, min(5, size * 0.07) * (1 - faded))
            colour = mix(foam, frame.theme.shallows, faded)
            frame.outline(Box.around(centre, side, side), colour, min(36, size * 0.5), line)
    if 0 < share < 1:
        leap = size * 0.35 * sin(pi * share)
        for drop in range(DROP_COUNT):
            angle = tau * (drop + 0.5) / DROP_COUNT
            speed = 0.5 + 0.2 * (drop % 2)
            reach = size * (0.4 + speed * share)
            place = centre[0] + reach * cos(angle), centre[1] + reach * sin(angle) - leap
            frame.disc(place, min(7, size * 0.075) * (1 - share), foam)
