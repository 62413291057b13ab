"""The small plants and rocks that stand on islands in the open sea.

Their places depend on an island's shape alone, and never on where it lies, so twins look the same.
"""

from functools import lru_cache

import pygame

from game.widgets.icons import figure
from game.widgets.theme import INK, Theme, mix

SCENERY = {  # each is written in the same way as the icons in `game.widgets.icons`
    "grass": "12,19 12,7|7,19 4.5,10|17,19 19.5,10",
    "cactus": "*11,21 11,4 13,4 13,21|5.5,8 5.5,13 11,15|18.5,6 18.5,11 13,13",
    "pine": "*12,3 16.5,10 7.5,10|*12,8 19,17 5,17|12,17 12,21",
    "palm": "10,22 11,14 13,8|13,8 8,6 3.5,9|13,8 18,6.5 21.5,10.5|13,8 10,2.5|13,8 17,2.5",
    "rocks": "*3,18 5,11 10,9 13,13 13,18|*17,18 17.5,15 20.5,14.5 22,18",
    "tree": "o12,8.5,6|o8,12,4.5|o16,12,4.5|12,14 12,21",
    "crystal": "*12,3 15,8 13.5,20 10.5,20 9,8|*4,11 6,13 7,20 5.5,20|*20,10 18,13 17,20 18.5,20",
    "peak": "*2,19 9,6 13,13 16,10 22,19",
    "reeds": "8,21 8,10|*7.4,4 8.6,4 8.6,10 7.4,10|16,21 16,13|*15.4,8 16.6,8 16.6,13 15.4,13",
    "lighthouse": "*8.5,21 10.5,10 13.5,10 15.5,21|o12,5.5,2.2|3,3.5 6.5,4.5|21,3.5 17.5,4.5",
}
SCENERY_SIZE = 0.34  # as a share of a cell's side


def has_scenery(sides: int, corners: int) -> bool:
    """Return whether a cell has scenery, given how many of its sides and corners touch land.

    Only lone cells, tips and the corners of blocks have any, so turning an island changes nothing.
    A subtler pattern would give twins away.
    """
    return (sides, corners) in {(0, 0), (1, 0), (2, 1)}


@lru_cache(maxsize=16)
def scenery_picture(cell_pixels: int, theme: Theme) -> pygame.Surface:
    """Return a picture of the theme's plant or rock, to stand on a cell `cell_pixels` across."""
    colour = mix(theme.turf, mix(INK, theme.cliff, 0.2), 0.42)
    return figure(SCENERY[theme.scenery], round(cell_pixels * SCENERY_SIZE), colour)
