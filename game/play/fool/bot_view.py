"""A bot on the screen, saying its piece."""

from math import sin

from game.drawing.bots import CAST, Mood, portrait
from game.drawing.speech import bobbing, draw_speech
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import HEADING

SHAKE_SECONDS = 0.9


def draw_bot(frame: Frame, box: Box, bot: str, mood: Mood, fooled_at: float | None = None) -> None:
    """In a tall box its words stand over it, and in a wide one beside it."""
    box, is_tall = box.inset(), box.h > box.w
    if is_tall:
        frame.text(CAST[bot].name, box.take_bottom(24, 4), HEADING, align="centre")
    size = min(140, box.w, box.h)
    place = box.take_bottom(size, 18) if is_tall else box.take_left(size, 14)
    x, y = bobbing(frame, place.centre)
    shaken = frame.motion(fooled_at, SHAKE_SECONDS)
    x += 7 * (1 - shaken) * sin(40 * shaken)
    frame.picture(portrait(bot, mood, frame.pixels(size)), (x, y))
    draw_speech(frame, box, CAST[bot].says(mood), place.centre)
