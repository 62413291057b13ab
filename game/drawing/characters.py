"""How a character at sea bobs and talks, and the octopus who tests the player's shape keys."""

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
# The octopus, in hundredths of its picture's side. The right arms and brow mirror the left.
LEFT_ARMS = (
    ((34, 62), (26, 76), (16, 81), (9, 76), (8, 68)),
    ((43, 66), (40, 81), (34, 91), (27, 92)),
)
# How far down the picture the outer and the inner end of a brow are.
BROWS: dict[Mood, tuple[int, int]] = {"waiting": (27, 27), "smug": (23, 31), "worried": (29, 22)}
MOUTHS: dict[Mood, tuple[tuple[int, int], ...]] = {
    "waiting": ((44, 58), (50, 59), (56, 58)),
    "smug": ((40, 56), (46, 60), (54, 60), (62, 54)),
    "worried": ((43, 61), (47, 58), (53, 58), (57, 61)),
}


def bobbing(frame: Frame, centre: Point) -> Point:
    """Return `centre` moved a little up or down as time passes, as if it floated on waves."""
    return centre[0], centre[1] + 3 * sin(frame.ambient_time * 3.4)


def draw_speech(frame: Frame, box: Box, words: str, speaker: Point) -> None:
    """Draw a speech bubble in a box, with two dots that lead towards the point `speaker`."""
    height = max(52, frame.height_of(words, box.w - 24) + 22)
    speaker_x, speaker_y = speaker
    bubble = box.take_bottom(height) if speaker_y > box.centre[1] else box.middle(box.w, height)
    frame.panel(bubble, WHITE, 16)
    # The dots start at the nearest point of the bubble that is clear of its round corners.
    x = clamp(speaker_x, bubble.x, bubble.right)
    lowest = bubble.bottom if x == speaker_x else bubble.bottom - 20
    y = clamp(speaker_y, bubble.y + 20, lowest)
    for share, radius in ((0.03, 8), (0.2, 4)):
        frame.disc((between(x, speaker_x, share), between(y, speaker_y, share)), radius, WHITE)
    frame.paragraph(words, bubble.inset(12, 6), BODY, INK, middle=True)


@lru_cache(maxsize=6)
def octopus(mood: Mood, pixels: int) -> pygame.Surface:
    """Return a picture of the octopus in a mood, `pixels` square."""
    sketch = Sketch(pixels, SKIN)

    def on_side(x: float, y: float, side: int) -> Point:
        """Return a point as it is if `side` is 1, or mirrored left to right if that is -1."""
        return 50 + (x - 50) * side, y

    for side in (1, -1):
        for arm in LEFT_ARMS:
            joints = [on_side(x, y, side) for x, y in arm]
            for number, (start, end) in enumerate(pairwise(joints)):
                sketch.line(mix(SKIN, INK, 0.12), 15 - 2.5 * number, start, end)
    sketch.oval(SKIN, (18, 5), (64, 68))
    outer, inner = BROWS[mood]
    for side in (1, -1):
        eye_x, eye_y = on_side(38, 41, side)
        sketch.disc(WHITE, (eye_x, eye_y), 9)
        sketch.disc(INK, (eye_x + 2.5, eye_y - 2), 4.2)
        sketch.line(INK, 3, on_side(29, outer, side), on_side(45, inner, side))
    sketch.line(INK, 2.8, *MOUTHS[mood])
    return sketch.picture()
