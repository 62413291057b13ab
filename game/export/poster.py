"""What a picture and an animation share: the board to show, and the layout around it."""

from dataclasses import dataclass

import pygame
from PIL import Image

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps, portion
from game.core.level import Level
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.words import counted
from game.puzzles.reports import Answer
from game.puzzles.table import printing_of
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import BODY, GAP, MARGIN, SMALL, TITLE, Style

HEAD, FOOT = 60, 50  # the room above and below the board
SHELF_PAD = 12
TALLY, SHELF_HEADING = 84, 26
ABOVE_CARDS = TALLY + GAP + SHELF_PAD + SHELF_HEADING
FIGURE = Style("bold", 36)


@dataclass(frozen=True)
class Solved:
    """The board that answers a level: its own or, for a task, one that does what is asked."""

    grid: Grid
    solution: Solution
    caption: str
    flips: Cells
    found: tuple[Cell, ...]  # cells to number
    unnumbered: Cells = frozenset()  # those of `found` that bear a mark of the task instead


def answer_to(level: Level) -> Steps[Solved]:
    found = yield from portion(printing_of(level).answer(), 0, 0.8)
    answer = found or Answer(level.grid, "No solution was found. As it starts: ")
    solution = yield from portion(solve_in_steps(answer.grid, level.rules), 0.8, 1)
    islands, shapes = len(solution.islands), solution.distinct
    caption = f"{answer.lead}{counted(islands, 'island')}, {counted(shapes, 'distinct shape')}."
    return Solved(
        answer.grid,
        solution,
        answer.caption or caption,
        answer.flips,
        answer.found,
        answer.unnumbered,
    )


def draw_surround(frame: Frame, title: str, note: str, caption: str) -> Box:
    """Start a picture with its words. Returns the room between them."""
    frame.fill(frame.area.inset(-1), frame.theme.page)
    body = frame.area.inset(MARGIN, 0)
    head = body.take_top(HEAD).inset(4, 0).moved(0, 2)
    head.take_right(frame.text(note, head, SMALL, frame.theme.muted, "right").w, 20)
    frame.text(title, head, TITLE)
    frame.paragraph(caption, body.take_bottom(FOOT).inset(4, 5), BODY.scaled(1.1), middle=True)
    return body


def draw_side(frame: Frame, box: Box, islands: int, shapes: int, *, final: bool) -> Box:
    """The two counts over an empty shelf. Returns the room for the shelf's cards."""
    theme, box = frame.theme, box.inset()
    left, right = box.take_top(TALLY, GAP).columns(2, GAP)
    for place, label, figure in ((left, "Islands", islands), (right, "Distinct shapes", shapes)):
        is_answer = final and place is right
        frame.panel(place, theme.accent if is_answer else None)
        ink, faint = (theme.on_accent,) * 2 if is_answer else (theme.text, theme.muted)
        frame.text(label, place.take_bottom(38), SMALL, faint, "centre")
        frame.text(f"{figure:,}", place.moved(0, 8), FIGURE, ink, "centre")
    frame.panel(box)
    inside = box.inset(SHELF_PAD)
    heading = inside.take_top(SHELF_HEADING).inset(4, 0).moved(0, -4)
    frame.text("Shelf of shapes", heading, SMALL, theme.muted)
    return inside


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
