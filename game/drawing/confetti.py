"""Confetti of little islands, which is thrown for a great success."""

from random import Random

import pygame

from game.core.grid import Grid
from game.drawing.sprites import island_picture
from game.widgets.canvas import Canvas
from game.widgets.theme import label_colour

CONFETTI_SECONDS = 4.5
CONFETTI_SHAPES = ("11/10", "111/010", "11/11", "110/011", "1", "10/10/11", "111")
GRAVITY = 0.34  # after t seconds, a piece has fallen GRAVITY * t * t of the window's height


def draw_confetti(canvas: Canvas, age: float, count: int) -> None:
    """Draw `count` little islands, `age` seconds after they were thrown from the bottom corners.

    Every piece's place follows from the time alone, so nothing is kept between frames.
    """
    if not 0 < age < CONFETTI_SECONDS:
        return
    area, dice = canvas.area, Random(count)
    for number in range(count):
        time = age - dice.random() * 0.9
        across = dice.random()
        rise = 0.62 + 0.2 * dice.random()
        spin = dice.uniform(-200, 200)
        side = number % 2  # 0 is the left, and 1 the right
        x = area.w * abs(side - across * 0.42 * time)
        y = area.h * (1.05 - rise * time * 1.35 + GRAVITY * time * time)
        if time > 0:
            cells = frozenset(Grid.parse(CONFETTI_SHAPES[number % len(CONFETTI_SHAPES)]).land())
            colour = label_colour(number)
            picture = island_picture(cells, canvas.pixels(15), colour, canvas.theme, False)
            canvas.picture(pygame.transform.rotozoom(picture, spin * time, 1), (x, y))
