"""Icons, drawn on a 24 by 24 grid so that they are sharp at any size."""

from functools import lru_cache
from itertools import pairwise

import pygame

from game.widgets.theme import Colour

_STAR = "12,2.5 14.9,8.7 21.5,9.5 16.6,14.1 17.9,20.8 12,17.5 6.1,20.8 7.4,14.1 2.5,9.5 9.1,8.7"
# An icon's parts are separated by "|". A part is a line through some points, each written "x,y".
# After "*" the points are the corners of a filled shape, and after "o" comes a disc's "x,y,radius".
ICONS = {
    "left": "14.5,6 8.5,12 14.5,18",
    "right": "9.5,6 15.5,12 9.5,18",
    "up": "6,14.5 12,8.5 18,14.5",
    "down": "6,9.5 12,15.5 18,9.5",
    "previous": "5,6 5,18|20,12 9,12|13,7.5 8.5,12 13,16.5",
    "next": "19,6 19,18|4,12 15,12|11,7.5 15.5,12 11,16.5",
    "play": "*8,5.5 18.5,12 8,18.5",
    "pause": "*7.5,6 9,6 9,18 7.5,18|*15,6 16.5,6 16.5,18 15,18",
    "skip": "*4,7 10.5,12 4,17|*13,7 19.5,12 13,17",
    "plus": "12,5 12,19|5,12 19,12",
    "minus": "5,12 19,12",
    "cross": "6.5,6.5 17.5,17.5|17.5,6.5 6.5,17.5",
    "tick": "5,12.5 10,17.5 19,7",
    "star": "*" + _STAR,
    "heart": "*12,20 4,12 3,8.5 4.5,5.5 8,4.7 12,8 16,4.7 19.5,5.5 21,8.5 20,12",
    "undo": "8.5,5 4,9.5 8.5,14|4,9.5 15,9.5 18.5,11 20,14.2 18.5,17.5 15,19 11,19",
    "redo": "15.5,5 20,9.5 15.5,14|20,9.5 9,9.5 5.5,11 4,14.2 5.5,17.5 9,19 13,19",
    "turn": "19,4 19,9 14,9|19,9 16,5.8 12,4.7 7.5,6.2 4.7,10 4.7,14 7.5,18 12,19.5 16,18 18.5,15",
    "mirror": "12,3 12,21|*8.5,7 8.5,17 3,17|15.5,7 15.5,17 21,17 15.5,7",
    "fit": "4,9 4,4 9,4|15,4 20,4 20,9|20,15 20,20 15,20|9,20 4,20 4,15",
    "help": "8,8.5 9,6 12,4.7 15,6 16,8.5 15,10.8 12,12.8 12,14.7|12,19 12,19.2",
    "more": "o5,12,1.7|o12,12,1.7|o19,12,1.7",
    "pencil": "4,20 5,15 16,4 20,8 9,19 4,20|13.5,6.5 17.5,10.5",
    "eraser": "9,20 3.5,14.5 14,4 21,11 12,20 9,20 20,20|8,10 15,17",
    "rectangle": "4,6 20,6 20,18 4,18 4,6",
    "move": "12,3 12,21|3,12 21,12|9,6 12,3 15,6|9,18 12,21 15,18|6,9 3,12 6,15|18,9 21,12 18,15",
    "copy": "9,9 20,9 20,20 9,20 9,9|5,15 4,15 4,4 15,4 15,5",
    "bin": "4,7 20,7|9,7 9,4 15,4 15,7|6,7 7,20 17,20 18,7",
    "folder": "3,6 10,6 12,8.5 21,8.5 21,19 3,19 3,6",
    "file": "6,3 14,3 19,8 19,21 6,21 6,3|14,3 14,8 19,8",
    "export": "12,15 12,3.5|8,7.5 12,3.5 16,7.5|4.5,13 4.5,20 19.5,20 19.5,13",
    "eye": "2,12 6,7.5 12,5.5 18,7.5 22,12 18,16.5 12,18.5 6,16.5 2,12|o12,12,3",
    "screen": "3,4.5 21,4.5 21,16 3,16 3,4.5|12,16 12,20|8,20 16,20",
    "sliders": "4,8 20,8|4,16 20,16|o9,8,2.6|o15,16,2.6",
    "sun": "o12,12,4.6|12,2 12,4|12,20 12,22|2,12 4,12|20,12 22,12|5,5 6.3,6.3|17.7,17.7 19,19"
    "|19,5 17.7,6.3|5,19 6.3,17.7",
    "spark": "*12,3 13.6,10.4 21,12 13.6,13.6 12,21 10.4,13.6 3,12 10.4,10.4",
    "fog": "6,7 20,7|3,12 13,12|17,12 21,12|5,17 8,17|12,17 19,17",
    "code": "8,7 3,12 8,17|16,7 21,12 16,17|13.5,5 10.5,19",
    "warning": "12,3.5 21.5,20 2.5,20 12,3.5|12,9.5 12,14|12,17 12,17.2",
    "lock": "5.5,11 18.5,11 18.5,20 5.5,20 5.5,11|8,11 8,7.5 9.2,5 12,4 14.8,5 16,7.5 16,11",
    "table": "3,5 21,5 21,19 3,19 3,5|3,9.7 21,9.7|3,14.3 21,14.3|10,5 10,19",
    "waves": "3,10 5,8 7.5,7.5 12,9.5 16.5,10.5 19,10 21,8"
    "|3,17 5,15 7.5,14.5 12,16.5 16.5,17.5 19,17 21,15",
    "flag": "6,21 6,3.5|*6,4.5 18,8.5 6,12.5",
}
GRID = 24
STROKE_WIDTH = 2.1  # in squares of the grid
OVERSAMPLE = 4  # an icon is drawn this many times too large, and shrunk to smooth its edges


@lru_cache(maxsize=256)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    """Return a square picture of one of the `ICONS`, `pixels` across."""
    return figure(ICONS[name], pixels, colour)


def figure(parts: str, pixels: int, colour: Colour, width: float = STROKE_WIDTH) -> pygame.Surface:
    """Return a square picture, `pixels` across, of any `parts` that are written as in `ICONS`.

    `width` is the thickness of its lines, in squares of the grid.
    """
    large = pygame.Surface((pixels * OVERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    scale = pixels * OVERSAMPLE / GRID
    for part in parts.split("|"):
        written_points = part.strip("*o").split()
        points = [[float(n) * scale for n in point.split(",")] for point in written_points]
        if part.startswith("o"):
            x, y, radius = points[0]
            pygame.draw.circle(large, colour, (x, y), radius)
            continue
        if part.startswith("*"):
            pygame.draw.polygon(large, colour, points)
            points.append(points[0])
        stroke(large, colour, [pygame.Vector2(point) for point in points], width * scale)
    return pygame.transform.smoothscale(large, (pixels, pixels))


def stroke(
    surface: pygame.Surface, colour: Colour, points: list[pygame.Vector2], width: float
) -> None:
    """Draw a line through points, with round ends and joints, and equally thick at any slant."""
    for start, end in pairwise(points):
        side = (end - start).normalize().rotate(90) * width / 2
        pygame.draw.polygon(surface, colour, [start + side, end + side, end - side, start - side])
    for point in points:
        pygame.draw.circle(surface, colour, point, width / 2)
