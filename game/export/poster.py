"""What a picture and an animation share: the board to show, and the layout around it."""

from dataclasses import dataclass

import pygame
from PIL import Image

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps, scale_progress
from game.core.level import Level
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.words import counted
from game.puzzles.reports import Answer
from game.puzzles.table import printing_of
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import BODY, GAP, MARGIN, SMALL, TITLE, Style

# Lengths are in design units.
TITLE_HEIGHT = 60  # above the board
CAPTION_HEIGHT = 50  # below the board
COUNTS_HEIGHT = 84
SHELF_PADDING = 12
SHELF_HEADING_HEIGHT = 26
HEIGHT_ABOVE_CARDS = COUNTS_HEIGHT + GAP + SHELF_PADDING + SHELF_HEADING_HEIGHT
COUNT_STYLE = Style("bold", 36)


@dataclass(frozen=True)
class Solved:
    """The board that answers a level: its own or, for a task, one that does what is asked."""

    grid: Grid
    solution: Solution
    caption: str  # the answer in words
    flips: Cells = frozenset()  # where `grid` differs from the level's board
    found: tuple[Cell, ...] = ()  # cells to number, in order
    unnumbered: Cells = frozenset()  # those of `found` that bear a mark of the task instead


def answer_to(level: Level) -> Steps[Solved]:
    """Return the solved board that answers a level, with a caption.

    If its task cannot be done, the board is the level's own, and the caption says so.
    """
    answer = yield from scale_progress(printing_of(level).answer(), 0, 0.8)
    if answer is None:
        answer = Answer(level.grid, "No solution was found. As it starts: ")
    solution = yield from scale_progress(solve_in_steps(answer.grid, level.rules), 0.8, 1)
    islands = counted(len(solution.islands), "island")
    shapes = counted(solution.distinct, "distinct shape")
    caption = answer.caption or f"{answer.lead}{islands}, {shapes}."
    return Solved(answer.grid, solution, caption, answer.flips, answer.found, answer.unnumbered)


def draw_surround(frame: Frame, title: str, note: str, caption: str) -> Box:
    """Fill the page, draw a title and note above and a caption below, and return the room left."""
    frame.fill(frame.area.inset(-1), frame.theme.page)
    body = frame.area.inset(MARGIN, 0)
    head = body.take_top(TITLE_HEIGHT).inset(4, 0).moved(0, 2)
    note_box = frame.text(note, head, SMALL, frame.theme.muted, "right")
    head.take_right(note_box.w, 20)
    frame.text(title, head, TITLE)
    foot = body.take_bottom(CAPTION_HEIGHT).inset(4, 5)
    frame.paragraph(caption, foot, BODY.scaled(1.1), middle=True)
    return body


def draw_side(frame: Frame, box: Box, islands: int, shapes: int, *, final: bool) -> Box:
    """Draw the counts of islands and shapes over an empty shelf, and return the room for its cards.

    If the counts are `final`, that of the shapes stands out as the answer.
    """
    box = box.inset()
    left, right = box.take_top(COUNTS_HEIGHT, GAP).columns(2, GAP)
    _draw_count(frame, left, "Islands", islands, is_answer=False)
    _draw_count(frame, right, "Distinct shapes", shapes, is_answer=final)
    frame.panel(box)
    inside = box.inset(SHELF_PADDING)
    heading = inside.take_top(SHELF_HEADING_HEIGHT).inset(4, 0).moved(0, -4)
    frame.text("Shelf of shapes", heading, SMALL, frame.theme.muted)
    return inside


def _draw_count(frame: Frame, box: Box, label: str, count: int, *, is_answer: bool) -> None:
    """Draw a large number over its label, on a panel that has the accent colour for an answer."""
    theme = frame.theme
    frame.panel(box, theme.accent if is_answer else theme.panel)
    label_colour = theme.on_accent if is_answer else theme.muted
    count_colour = theme.on_accent if is_answer else theme.text
    frame.text(label, box.take_bottom(38), SMALL, label_colour, "centre")
    frame.text(f"{count:,}", box.moved(0, 8), COUNT_STYLE, count_colour, "centre")


def image_of(surface: pygame.Surface) -> Image.Image:
    """Return a copy of a pygame surface as a Pillow image."""
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
