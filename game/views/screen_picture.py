"""A screen drawn at the size of a slide, with no pointer, focus or notice on it."""

from collections.abc import Callable

import pygame

from game.ui.frame import Frame
from game.ui.theme import Theme

SLIDE = (1920, 1080)


def picture_of_screen(draw: Callable[[Frame], None], theme: Theme) -> pygame.Surface:
    surface = pygame.Surface(SLIDE)
    for _ in range(2):  # some views settle only once they have been drawn at this size
        surface.fill(theme.page)
        draw(Frame(surface, theme))
    return surface
