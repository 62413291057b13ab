"""Drawing a screen away from the window, as a picture with no pointer, focus or notice on it."""

from collections.abc import Callable

import pygame

from game.core.jobs import Steps
from game.widgets.backdrop import draw_backdrop
from game.widgets.frame import Frame
from game.widgets.theme import Theme

SLIDE = (1920, 1080)  # pixels


def picture_of_screen(draw: Callable[[Frame], None], theme: Theme) -> Steps[pygame.Surface]:
    """Return a picture, the size of a slide, of the screen that `draw` draws."""
    surface = pygame.Surface(SLIDE)
    for _ in range(2):  # some views settle only once they have been drawn at this size
        yield from drawn_whole(draw, surface, theme)
    return surface


def drawn_whole(
    draw: Callable[[Frame], None], surface: pygame.Surface, theme: Theme, unit: float | None = None
) -> Steps[None]:
    """Draw the backdrop on a surface and call `draw`, as often as it takes to finish the picture.

    A vast board is drawn a part at a time, and the job pauses after each part. `unit` is the pixels
    to a design unit, or None to fit the design to the surface.
    """
    while True:
        frame = Frame(surface, theme, unit=unit, in_a_hurry=True)
        draw_backdrop(frame)
        draw(frame)
        yield 0
        if not frame.is_partial:
            return
