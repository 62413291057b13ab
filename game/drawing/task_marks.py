"""The marks that a task puts on its board, wherever the board is shown: flags, or clouds.

Whatever shows a level before it is solved draws `Level.visible_grid`, and never `Level.grid`.
"""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from typing import Any

import pygame

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import finish
from game.core.level import Level, Search
from game.drawing.board import CROSS_COLOUR, TICK_COLOUR, BoardView
from game.drawing.clouds import (
    SMALLEST_WRITTEN_CELL,
    draw_clouds,
    draw_numbers,
    draw_question_marks,
)
from game.puzzles.clouds.rules import Clouds, numbers_on
from game.puzzles.steer.rules import Steer
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.icons import stroke
from game.widgets.theme import DARK, INK, WHITE, Colour, Style


def draw_task_marks(
    frame: Frame, board: BoardView, level: Level, *, see_through: bool = False, solved: bool = False
) -> None:
    """Draw on a level's board whatever its task marks there.

    Clouds hide their cells, unless they are `see_through` or the level is `solved`. Only a solved
    level shows the numbers of its hidden land.
    """
    task = level.task
    if isinstance(task, Steer):
        draw_flags(frame, board, task.flags)
    elif isinstance(task, Clouds):
        draw_clouds(frame, board, task.hidden, thin=task.hidden if see_through or solved else ())
        if see_through:
            draw_question_marks(frame, board, task.hidden)
        if board.camera.cell >= SMALLEST_WRITTEN_CELL:  # a vast board is slow to number
            unnumbered = frozenset() if solved else task.hidden
            draw_numbers(frame, board, _numbers_of(level.grid, task.search, unnumbered))


@lru_cache(maxsize=2)
def _numbers_of(grid: Grid, search: Search, unnumbered: Cells) -> Mapping[Cell, int]:
    """Return the number that a search gives to each land cell, except the `unnumbered` ones."""
    numbers = finish(numbers_on(grid, search))
    return {cell: number for cell, number in numbers.items() if cell not in unnumbered}


def draw_unsolved(frame: Frame, board: BoardView, box: Box, level: Level, **options: Any) -> None:
    """Draw a level's board as its player first sees it. `options` go to `BoardView.drawn`."""
    with board.drawn(frame, box, level.visible_grid, level.rules, **options):
        draw_task_marks(frame, board, level)


def draw_flags(
    frame: Frame, board: BoardView, flags: Sequence[Cell], taken: Container[Cell] = ()
) -> None:
    """Draw flags numbered from 1. A flag is red, or green if its cell is in `taken`."""
    size = frame.pixels(clamp(board.camera.cell * 0.72, 18, 60))
    for number, cell in enumerate(flags, 1):
        colour = TICK_COLOUR if cell in taken else CROSS_COLOUR
        frame.picture(_flag_picture(number, size, colour), board.camera.box_of(cell).centre)


@lru_cache(maxsize=64)
def _flag_picture(number: int, size: int, colour: Colour) -> pygame.Surface:
    """Return a picture, `size` pixels square, of a numbered pennant on its pole."""
    side = 4 * size
    large = pygame.Surface((side, side), pygame.SRCALPHA)
    large.fill((*INK, 0))
    outline = ((0.16, 0.06), (0.96, 0.06), (0.83, 0.36), (0.96, 0.66), (0.16, 0.66))
    pennant = [pygame.Vector2(point) * side for point in outline]
    stroke(large, WHITE, [*pennant, pennant[0]], side * 0.05)  # so that it shows on red land
    pygame.draw.polygon(large, colour, pennant)
    stroke(large, INK, [pennant[0], pygame.Vector2(0.16, 0.94) * side], side * 0.08)
    picture = pygame.transform.smoothscale(large, (size, size))
    cloth = Box(0.2 * size, 0.06 * size, 0.64 * size, 0.6 * size)
    canvas = Canvas(picture, DARK, unit=1)
    canvas.text(str(number), cloth, Style("bold", size * 0.5), WHITE, "centre")
    return picture
