"""How a character at sea bobs and talks, and the octopus who tests the player's keys."""

from functools import lru_cache
from itertools import pairwise
from math import sin
from typing import Literal

import pygame

from game.widgets.box import Box, Point
from game.widgets.easing import between, clamp
from game.widgets.frame import Frame
from game.widgets.sketch import Sketch
from game.widgets.theme import BODY, INK, WHITE, mix, rgb

Mood = Literal["waiting", "smug", "worried"]

SKIN = rgb(0x4FD1B5)
ARMS = (  # those on the left; the right ones mirror them
    ((34, 62), (26, 76), (16, 81), (9, 76), (8, 68)),
    ((43, 66), (40, 81), (34, 91), (27, 92)),
)
BROWS: dict[Mood, tuple[int, int]] = {"waiting": (27, 27), "smug": (23, 31), "worried": (29, 22)}
MOUTHS: dict[Mood, tuple[tuple[int, int], ...]] = {
    "waiting": ((44, 58), (50, 59), (56, 58)),
    "smug": ((40, 56), (46, 60), (54, 60), (62, 54)),
    "worried": ((43, 61), (47, 58), (53, 58), (57, 61)),
}


def bobbing(frame: Frame, centre: Point) -> Point:
    return centre[0], centre[1] + 3 * sin(frame.ambient_time * 3.4)


def draw_speech(frame: Frame, box: Box, words: str, speaker: Point) -> None:
    """A bubble in a box, near whoever speaks and trailing towards them."""
    height = max(52, frame.height_of(words, box.w - 24) + 22)
    bubble = box.take_bottom(height) if speaker[1] > box.centre[1] else box.middle(box.w, height)
    frame.panel(bubble, WHITE, 16)
    x = clamp(speaker[0], bubble.x, bubble.right)
    y = clamp(speaker[1], bubble.y + 20, bubble.bottom if x == speaker[0] else bubble.bottom - 20)
    for share, radius in ((0.03, 8), (0.2, 4)):
        frame.disc((between(x, speaker[0], share), between(y, speaker[1], share)), radius, WHITE)
    frame.paragraph(words, bubble.inset(12, 6), BODY, INK, middle=True)


@lru_cache(maxsize=6)
def octopus(mood: Mood, pixels: int) -> pygame.Surface:
    sketch = Sketch(pixels, SKIN)

    def at(x: float, y: float, side: int) -> Point:
        return 50 + (x - 50) * side, y

    for side in (1, -1):
        for arm in ARMS:
            for number, joints in enumerate(pairwise(at(*point, side) for point in arm)):
                sketch.line(mix(SKIN, INK, 0.12), 15 - 2.5 * number, *joints)
    sketch.oval(SKIN, (18, 5), (64, 68))
    outer, inner = BROWS[mood]
    for side in (1, -1):
        x, y = at(38, 41, side)
        sketch.disc(WHITE, (x, y), 9)
        sketch.disc(INK, (x + 2.5, y - 2), 4.2)
        sketch.line(INK, 3, at(29, outer, side), at(45, inner, side))
    sketch.line(INK, 2.8, *MOUTHS[mood])
    return sketch.picture()
