"""The short animations that celebrate a win: a tick, sparks and stars.

None keeps any state. Each is drawn from a `share`, which says how far it has got, from 0 to 1.
"""

from functools import lru_cache
from math import cos, sin, tau

import pygame

from game.drawing.board import TICK_COLOUR
from game.widgets.box import Box, Point
from game.widgets.easing import between, during, pop, smooth
from game.widgets.frame import Frame
from game.widgets.icons import icon
from game.widgets.sketch import Sketch
from game.widgets.theme import GOLD, WHITE, Colour, mix

RIGHT_ANSWER_SECONDS = 1.2  # how long the tick for a right answer lasts
SPARKS_SECONDS = 1.4
STARS_SECONDS = 2.2  # how long it takes to award three stars
STAR_SHINES = 0.3  # the share of the stars' animation at which the third star throws its sparks
SPARK_COUNT = 14

# Sizes are in design units.
MEDAL_SIZE = 104
STAR_SIZE = 26
LARGE_STAR_SIZE = 170  # of the third star, before it flies to its place


def draw_right_answer(frame: Frame, centre: Point, share: float) -> None:
    """Draw a large tick that pops up among sparks and shrinks away, as `share` goes from 0 to 1."""
    if share >= 1:
        return
    draw_sparks(frame, centre, 190, share, mix(TICK_COLOUR, WHITE, 0.6))
    grown = pop(during(share, 0, 0.25))
    shrunk = smooth(during(share, 0.78, 1))
    scale = grown * (1 - shrunk)
    if scale > 0:
        medal = _medal_picture(frame.pixels(MEDAL_SIZE))
        if scale != 1:
            medal = pygame.transform.smoothscale_by(medal, scale)
        frame.picture(medal, centre)


@lru_cache(maxsize=2)
def _medal_picture(pixels: int) -> pygame.Surface:
    """Return a picture of a white tick on a green disc, `pixels` square."""
    sketch = Sketch(pixels, WHITE)
    sketch.disc(WHITE, (50, 50), 49)
    sketch.disc(TICK_COLOUR, (50, 50), 44)
    sketch.line(WHITE, 7, (31, 52), (44, 65), (69, 37))
    return sketch.picture()


def draw_sparks(
    frame: Frame, centre: Point, reach: float, share: float, colour: Colour = GOLD
) -> None:
    """Draw a ring of sparks that fly out as far as `reach` and fade, as `share` goes from 0 to 1.

    Every other spark is gold, and the rest are of `colour`.
    """
    if not 0 < share < 1:
        return
    flown = 1 - (1 - share) ** 3
    for number in range(SPARK_COUNT):
        # Sparks differ in speed and in size, so that the ring does not look ruled.
        speed = (1, 0.68, 0.85)[number % 3]
        scale = (1, 0.7)[number % 2]
        size = 4 * round(min(9, reach / 16) * (1 - share**2) * scale)
        if size:
            angle = tau * (number + 0.3) / SPARK_COUNT
            distance = reach * flown * speed
            place = centre[0] + distance * cos(angle), centre[1] + distance * sin(angle)
            frame.icon("spark", place, size, GOLD if number % 2 else colour)


def draw_stars_won(frame: Frame, box: Box, earned: int, share: float, showcase: Point) -> None:
    """Draw three stars in a box, of which those `earned` turn gold as `share` goes from 0 to 1.

    A third star first appears large at the point `showcase`, and then flies to its place.
    """
    theme = frame.theme
    for number, place in enumerate(box.columns(3)):
        frame.icon("star", place.centre, STAR_SIZE, mix(theme.raised, theme.muted, 0.3))
        if number >= earned:
            continue
        if number == 2:
            _draw_third_star(frame, showcase, place.centre, share)
        elif grown := during(share, 0.1 * number, 0.1 * number + 0.2):
            frame.icon("star", place.centre, STAR_SIZE * pop(grown), theme.gold)


def _draw_third_star(frame: Frame, showcase: Point, place: Point, share: float) -> None:
    """Draw a star that grows at `showcase` and flies to `place`, as `share` goes from 0 to 1."""
    grown = during(share, 0.2, 0.4)
    flown = smooth(during(share, 0.62, 0.82))
    draw_sparks(frame, showcase, 230, during(share, STAR_SHINES, 0.7), WHITE)
    if flown == 1:
        frame.icon("star", place, STAR_SIZE, frame.theme.gold)
    elif grown:
        size = between(LARGE_STAR_SIZE * pop(grown), STAR_SIZE, flown)
        degrees = 72 * (1 - grown - flown)
        large = icon("star", frame.pixels(LARGE_STAR_SIZE), GOLD)
        # Smoothing would take four times as long, and the star needs it only while it moves fast.
        upright = pygame.transform.scale_by(large, size / LARGE_STAR_SIZE)
        star = pygame.transform.rotate(upright, degrees)
        centre = between(showcase[0], place[0], flown), between(showcase[1], place[1], flown)
        frame.picture(star, centre)
    draw_sparks(frame, place, 48, during(share, 0.8, 1))
