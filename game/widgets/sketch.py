"""Small pictures, drawn on a grid of 100 by 100 so that they are smooth at any size."""

import pygame

from game.widgets.box import Point
from game.widgets.icons import stroke
from game.widgets.theme import Colour

GRID = 100
OVERSAMPLE = 2  # a sketch is drawn this many times too large, and shrunk to smooth its edges


class Sketch:
    """A square picture that is being drawn. Points and lengths are in hundredths of its side."""

    def __init__(self, pixels: int, edge: Colour) -> None:
        """Start a clear picture, `pixels` across. Smoothed edges are tinted with `edge`."""
        self._pixels = pixels
        self._scale = pixels * OVERSAMPLE / GRID
        self._large = pygame.Surface((pixels * OVERSAMPLE,) * 2, pygame.SRCALPHA)
        self._large.fill((*edge, 0))

    def _in_pixels(self, points: tuple[Point, ...]) -> list[pygame.Vector2]:
        """Return points of the sketch scaled to pixels of the enlarged picture that is drawn on."""
        return [pygame.Vector2(point) * self._scale for point in points]

    def line(self, colour: Colour, width: float, *points: Point) -> None:
        """Draw a line through some points, with round ends and joints."""
        stroke(self._large, colour, self._in_pixels(points), width * self._scale)

    def shape(self, colour: Colour, *points: Point) -> None:
        """Fill the polygon that has these corners."""
        pygame.draw.polygon(self._large, colour, self._in_pixels(points))

    def disc(self, colour: Colour, centre: Point, radius: float) -> None:
        """Fill the circle that has this centre and radius."""
        self.line(colour, 2 * radius, centre)

    def oval(self, colour: Colour, corner: Point, size: Point) -> None:
        """Fill the ellipse inside a rectangle, given by its top left corner and its size."""
        pygame.draw.ellipse(self._large, colour, self._in_pixels((corner, size)))

    def block(self, colour: Colour, corner: Point, size: Point, radius: float = 0) -> None:
        """Fill a rectangle, given by its top left corner and its size, rounded by `radius`."""
        rect = self._in_pixels((corner, size))
        pygame.draw.rect(self._large, colour, rect, border_radius=round(radius * self._scale))

    def picture(self) -> pygame.Surface:
        """Return the finished picture at its true size."""
        return pygame.transform.smoothscale(self._large, (self._pixels, self._pixels))
