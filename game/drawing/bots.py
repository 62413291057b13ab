"""The bots as characters: what each is called, what it says, and a face that shows its flaw.

A bot is a solver with one mistake in its shape key, which the player tries to fool.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from game.widgets.box import Point
from game.widgets.sketch import Sketch
from game.widgets.theme import GOLD, INK, WHITE, Colour, mix, rgb

Mood = Literal["proud", "gloating", "fooled"]

STEEL = rgb(0x8CA0B3)
RED = rgb(0xE5533D)
BLUE = rgb(0x4A9FE8)
BROWN = rgb(0xC0763C)


class Face(NamedTuple):
    """Where the eyes and the mouth go on a head, in hundredths of the picture's side."""

    centre: Point  # midway between the eyes
    eye_distance: float = 12  # from the centre to each eye
    mouth_distance: float = 17  # from the centre down to the mouth


class Bot(NamedTuple):
    """One bot's name, its line for each mood, and the function that draws its head."""

    name: str
    boast: str  # said before it is put to the test
    gloat: str  # said when it counts rightly
    dismay: str  # said when it is fooled
    draw_head: Callable[[Sketch, Mood], Face]

    def says(self, mood: Mood) -> str:
        """Return the line that the bot speaks in a mood."""
        return {"proud": self.boast, "gloating": self.gloat, "fooled": self.dismay}[mood]


def _darker(colour: Colour) -> Colour:
    """Return a colour mixed a quarter of the way towards the dark `INK`, for shading."""
    return mix(colour, INK, 0.25)


def _draw_map_pin(sketch: Sketch, mood: Mood) -> Face:
    """Draw the Surveyor's head as a map pin, and return where its face goes.

    It is the same in every `mood`.
    """
    sketch.oval(_darker(STEEL), (26, 88), (48, 10))
    sketch.shape(RED, (23, 58), (77, 58), (50, 94))
    sketch.disc(RED, (50, 38), 34)
    sketch.disc(mix(RED, WHITE, 0.7), (50, 40), 27)
    return Face((50, 35), mouth_distance=18)


def _draw_scales(sketch: Sketch, mood: Mood) -> Face:
    """Draw the Weigher's head as scales with cells in the pan, and return where its face goes.

    The scales tip if the `mood` is "fooled".
    """
    tilt = 7 if mood == "fooled" else 0
    sketch.line(STEEL, 6, (50, 20), (50, 32))
    for x in (27, 43, 59):
        sketch.block(rgb(0x72BF62), (x, 3 + tilt * (x - 43) / 34), (14, 14), 3)
    sketch.line(STEEL, 6, (16, 20 - tilt), (84, 20 + tilt))
    sketch.block(_darker(GOLD), (18, 86), (64, 12), 5)
    sketch.block(GOLD, (13, 29), (74, 63), 20)
    sketch.disc(mix(GOLD, WHITE, 0.8), (50, 60), 28)
    for tick in ((36, 40), (43, 36.5), (50, 35.5), (57, 36.5), (64, 40)):
        sketch.disc(INK, tick, 1.3)
    sketch.line(RED, 2.6, (50, 65), (50 + 2 * tilt, 40))
    return Face((50, 58), eye_distance=13)


def _draw_crate(sketch: Sketch, mood: Mood) -> Face:
    """Draw the Packer's head as a box with its sides measured, and return where its face goes.

    The flaps fly up if the `mood` is "fooled".
    """
    card = rgb(0xD9A566)
    lift = 12 if mood == "fooled" else 0  # of the flaps
    sketch.shape(_darker(card), (20, 22), (54, 22), (46, 12 - lift), (12, 12 - lift / 2))
    sketch.shape(_darker(card), (56, 22), (90, 22), (98, 12 - lift / 2), (64, 12 - lift))
    sketch.block(card, (20, 21), (70, 63), 4)
    sketch.block(mix(card, WHITE, 0.5), (49, 21), (12, 13))
    for ruler in (((9, 24), (9, 82)), ((22, 94), (88, 94))):
        sketch.line(RED, 2.6, *ruler)
        for end in ruler:
            sketch.disc(RED, end, 3.6)
    return Face((55, 51), eye_distance=15, mouth_distance=19)


def _draw_walker(sketch: Sketch, mood: Mood) -> Face:
    """Draw the Walker's head with boots, blinkers and an arrow, and return where its face goes.

    The arrow turns round if the `mood` is "fooled".
    """
    skin = rgb(0x7BD389)
    way = -1 if mood == "fooled" else 1  # the arrow points left or right
    for x in (38, 60):
        sketch.line(STEEL, 6, (x, 72), (x, 90))
        sketch.block(BROWN, (x - 6, 86), (21, 12), 5)
    sketch.line(STEEL, 4, (50, 12), (50, 24))
    sketch.line(GOLD, 6, (50 - 16 * way, 11), (50 + 10 * way, 11))
    sketch.shape(GOLD, (50 + 9 * way, 1), (50 + 24 * way, 11), (50 + 9 * way, 21))
    sketch.block(skin, (20, 22), (60, 56), 20)
    for x in (12, 77):
        sketch.block(BROWN, (x, 30), (11, 32), 4)
    return Face((50, 47))


def _draw_ledger(sketch: Sketch, mood: Mood) -> Face:
    """Draw the Accountant's head as a table with totals, and return where its face goes.

    The tally marks lean if the `mood` is "fooled".
    """
    paper = rgb(0xF4EFD9)
    lean = 3 if mood == "fooled" else 0  # of the tally marks
    sketch.block(rgb(0x2FA37C), (5, 6), (90, 90), 9)
    sketch.block(paper, (10, 11), (66, 66), 5)
    for line, total in enumerate((1, 3, 2)):
        middle = 21 + 22 * line
        if line:
            sketch.line(mix(paper, BLUE, 0.4), 1, (middle - 11, 12), (middle - 11, 76))
            sketch.line(mix(paper, BLUE, 0.4), 1, (11, middle - 10), (75, middle - 10))
        for mark in range(total):
            along = 4.5 * (mark - (total - 1) / 2)
            sketch.line(WHITE, 2.4, (middle + along - lean, 82), (middle + along + lean, 91))
            sketch.line(
                WHITE, 2.4, (85.5 + along - lean, middle - 4), (85.5 + along + lean, middle + 5)
            )
    sketch.line(INK, 2, (30, 40), (56, 40))
    for x in (29, 57):
        sketch.disc(INK, (x, 40), 11)
    return Face((43, 40), eye_distance=14, mouth_distance=22)


def _draw_pancake(sketch: Sketch, mood: Mood) -> Face:
    """Draw the Flattener's head under a rolling pin, and return where its face goes.

    The rolling pin lifts if the `mood` is "fooled".
    """
    skin = rgb(0xF29AC4)
    lift = 13 if mood == "fooled" else 0  # of the rolling pin
    sketch.line(BROWN, 7, (5, 32 - lift), (95, 32 - lift / 3))
    sketch.line(STEEL, 24, (28, 32 - lift * 0.83), (72, 32 - lift / 2))
    sketch.block(skin, (3, 44), (94, 34), 17)
    for cell in range(6):
        sketch.block(_darker(skin) if cell % 2 else skin, (5 + 15 * cell, 81), (14, 14), 3)
    return Face((50, 59), eye_distance=26, mouth_distance=5)


BOT_CHARACTERS = {  # every bot, by the name of the mistake that it makes
    "islands": Bot(
        "The Surveyor",
        "I note exactly where each cell is. No two islands have ever confused me!",
        "Every one pinned to its place.",
        "The same shape, somewhere else? Is that allowed?",
        _draw_map_pin,
    ),
    "area": Bot(
        "The Weigher",
        "I just count the cells. Same weight, same island!",
        "Weighed, and found easy.",
        "But they weigh exactly the same!",
        _draw_scales,
    ),
    "bounding-box": Bot(
        "The Packer",
        "I measure height and width. Same box, same island!",
        "All boxed up. Next!",
        "Nobody told me to look inside the box.",
        _draw_crate,
    ),
    "no-backtrack": Bot(
        "The Walker",
        "I note every step forward, and I never look back!",
        "A pleasant stroll, that.",
        "Wait. Where did I turn round?",
        _draw_walker,
    ),
    "row-column-counts": Bot(
        "The Accountant",
        "I total every row and every column. Totals never lie!",
        "The books balance.",
        "The totals agree, and the islands do not. I shall be audited.",
        _draw_ledger,
    ),
    "flattened": Bot(
        "The Flattener",
        "Row times width, plus column. Why keep two numbers?",
        "Flat and tidy, as ever.",
        "A column to the left? That has rolled into the row above!",
        _draw_pancake,
    ),
}


@lru_cache(maxsize=18)
def portrait(bot: str, mood: Mood, pixels: int) -> pygame.Surface:
    """Return a picture, `pixels` square, of the bot that makes the mistake named `bot`.

    Its `mood` sets the look of its eyes and mouth.
    """
    sketch = Sketch(pixels, STEEL)
    face = BOT_CHARACTERS[bot].draw_head(sketch, mood)
    x, y = face.centre
    for side in (-1, 1):
        _draw_eye(sketch, (x + side * face.eye_distance, y), side, mood)
    y += face.mouth_distance
    if mood == "fooled":
        sketch.oval(INK, (x - 5, y - 5), (10, 12))
        sketch.shape(BLUE, (91, 38), (86.5, 48), (95.5, 48))  # a drop of sweat
        sketch.disc(BLUE, (91, 50), 4.9)
    elif mood == "gloating":
        sketch.shape(
            INK, (x - 11, y - 4), (x + 11, y - 4), (x + 7, y + 4), (x, y + 6), (x - 7, y + 4)
        )
    else:
        sketch.line(INK, 2.8, (x - 8, y - 1), (x - 3, y + 2), (x + 4, y + 2), (x + 10, y - 3))
    return sketch.picture()


def _draw_eye(sketch: Sketch, centre: Point, side: int, mood: Mood) -> None:
    """Draw one eye as it looks in a mood. `side` is -1 for the left eye, and 1 for the right."""
    x, y = centre
    sketch.disc(INK, centre, 9.2)
    sketch.disc(WHITE, centre, 8.2)
    if mood == "fooled":
        for slant in (-4, 4):
            sketch.line(INK, 2.6, (x - 4, y - slant), (x + 4, y + slant))
    elif mood == "gloating":
        sketch.line(INK, 2.8, (x - 5, y + 2), (x, y - 3), (x + 5, y + 2))
    else:
        sketch.disc(INK, (x + 2.5, y + 0.5), 4)
        sketch.line(INK, 2.6, (x - 7 * side, y - 9), (x + 7 * side, y - 12))
