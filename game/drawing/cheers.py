"""The moments that a win gets. Each is drawn from how far it has got, from 0 to 1."""

from functools import lru_cache
from math import cos, sin, tau

import pygame

from game.drawing.board import TICK
from game.widgets.box import Box, Point
from game.widgets.easing import between, during, pop, smooth
from game.widgets.frame import Frame
from game.widgets.icons import icon
from game.widgets.sketch import Sketch
from game.widgets.theme import GOLD, WHITE, Colour, mix

RIGHT_SECONDS, SPARKS_SECONDS = 1.2, 1.4
STARS_SECONDS, FEWER_STARS_SECONDS = 2.2, 0.7  # for three, and for one or two
STAR_SHINES = 0.3  # how far through the stars the third one does
MEDAL, LARGE_STAR, STAR = 104, 170, 26
SPARKS = 14


def draw_right_answer(frame: Frame, centre: Point, share: float) -> None:
    if share >= 1:
        return
    draw_sparks(frame, centre, 190, share, mix(TICK, WHITE, 0.6))
    medal = _medal(frame.pixels(MEDAL))
    if (size := pop(during(share, 0, 0.25)) * (1 - smooth(during(share, 0.78, 1)))) > 0:
        frame.picture(medal if size == 1 else pygame.transform.smoothscale_by(medal, size), centre)


@lru_cache(maxsize=2)
def _medal(pixels: int) -> pygame.Surface:
    sketch = Sketch(pixels, WHITE)
    sketch.disc(WHITE, (50, 50), 49)
    sketch.disc(TICK, (50, 50), 44)
    sketch.line(WHITE, 7, (31, 52), (44, 65), (69, 37))
    return sketch.picture()


def draw_sparks(
    frame: Frame, centre: Point, reach: float, share: float, colour: Colour = GOLD
) -> None:
    if not 0 < share < 1:
        return
    flown = 1 - (1 - share) ** 3
    for number in range(SPARKS):
        angle, far = tau * (number + 0.3) / SPARKS, reach * flown * (1, 0.68, 0.85)[number % 3]
        size = 4 * round(min(9, reach / 16) * (1 - share**2) * (1, 0.7)[number % 2])
        if size:
            place = centre[0] + far * cos(angle), centre[1] + far * sin(angle)
            frame.icon("spark", place, size, GOLD if number % 2 else colour)


def draw_stars_won(frame: Frame, box: Box, earned: int, share: float, stage: Point) -> None:
    """They pop into `box` in turn. A third is first held up over the `stage`."""
    theme = frame.theme
    for number, place in enumerate(box.columns(3)):
        frame.icon("star", place.centre, STAR, mix(theme.raised, theme.muted, 0.3))
        if number < min(2, earned) and (shown := during(share, 0.1 * number, 0.1 * number + 0.2)):
            frame.icon("star", place.centre, STAR * pop(shown), theme.gold)
        elif number < earned and number == 2:
            _draw_third_star(frame, stage, place.centre, share)


def _draw_third_star(frame: Frame, stage: Point, place: Point, share: float) -> None:
    grown, flown = during(share, 0.2, 0.4), smooth(during(share, 0.62, 0.82))
    draw_sparks(frame, stage, 230, during(share, STAR_SHINES, 0.7), WHITE)
    if flown == 1:
        frame.icon("star", place, STAR, frame.theme.gold)
    elif grown:
        size = between(LARGE_STAR * pop(grown), STAR, flown)
        star = pygame.transform.rotozoom(
            icon("star", frame.pixels(LARGE_STAR * 0.6), GOLD),
            72 * (1 - grown - flown),
            size / (LARGE_STAR * 0.6),
        )
        frame.picture(
            star, (between(stage[0], place[0], flown), between(stage[1], place[1], flown))
        )
    draw_sparks(frame, place, 48, during(share, 0.8, 1))
