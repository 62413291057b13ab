"""What a character at sea does: it bobs, and it talks."""

from math import sin

from game.widgets.box import Box, Point
from game.widgets.easing import between, clamp
from game.widgets.frame import Frame
from game.widgets.theme import BODY, INK, WHITE


def bobbing(frame: Frame, centre: Point) -> Point:
    return centre[0], centre[1] + 3 * sin(frame.swell * 3.4)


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
