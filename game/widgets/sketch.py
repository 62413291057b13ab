"""Small pictures, drawn on a grid of 100 by 100 so that they are smooth at any size."""

import pygame

from game.widgets.box import Point
from game.widgets.icons import stroke
from game.widgets.theme import Colour

GRID, OVERSAMPLE = 100, 2


class Sketch:
    def __init__(self, pixels: int, edge: Colour) -> None:
        """Its rim blends into the colour `edge` before it blends into nothing."""
        self._pixels, self._scale = pixels, pixels * OVERSAMPLE / GRID
        self._large = pygame.Surface((pixels * OVERSAMPLE,) * 2, pygame.SRCALPHA)
        self._large.fill((*edge, 0))

    def _placed(self, points: tuple[Point, ...]) -> list[pygame.Vector2]:
        return [pygame.Vector2(point) * self._scale for point in points]

    def line(self, colour: Colour, width: float, *points: Point) -> None:
        stroke(self._large, colour, self._placed(points), width * self._scale)

    def shape(self, colour: Colour, *points: Point) -> None:
        pygame.draw.polygon(self._large, colour, self._placed(points))

    def disc(self, colour: Colour, centre: Point, radius: float) -> None:
        self.line(colour, 2 * radius, centre)

    def oval(self, colour: Colour, corner: Point, size: Point) -> None:
        pygame.draw.ellipse(self._large, colour, self._placed((corner, size)))

    def block(self, colour: Colour, corner: Point, size: Point, radius: float = 0) -> None:
        rect, rounding = self._placed((corner, size)), round(radius * self._scale)
        pygame.draw.rect(self._large, colour, rect, border_radius=rounding)

    def picture(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._large, (self._pixels, self._pixels))
