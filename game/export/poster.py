"""What a picture and an animation share: the board to show, and the layout around it."""

from dataclasses import dataclass

import pygame
from PIL import Image

from game.core.grid import Cells, Grid
from game.core.level import Fool, Level, Terraform
from game.core.mistakes import BOTS
from game.core.solver import Solution, solve
from game.core.words import counted
from game.export.steps import Steps, run_in_thread
from game.kinds.fool.trick import smallest_trick
from game.kinds.terraform.par import search_par
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import BODY, GAP, MARGIN, SMALL, TITLE, Style

HEAD, FOOT = 60, 50  # the room above and below the board
SHELF_PAD = 12
TALLY, SHELF_HEADING = 84, 26
ABOVE_CARDS = TALLY + GAP + SHELF_PAD + SHELF_HEADING
FIGURE = Style("bold", 36)


@dataclass(frozen=True)
class Answer:
    """The board that answers a level: its own or, for a task, one that does what is asked."""

    grid: Grid
    solution: Solution
    caption: str
    flips: Cells = frozenset()


def question_of(level: Level) -> str:
    match level.task:
        case Terraform(target, par):
            shapes = counted(target, "distinct shape")
            return f"Flip cells to make exactly {shapes}. Par: {counted(par, 'flip')}."
        case Fool(bot):
            return f"Draw islands that fool a bot. It counts as if {BOTS[bot].belief}."
        case None:
            return "How many distinct shapes are there?"


def answer_to(level: Level) -> Steps[Answer]:
    grid: Grid | None = level.grid
    flips: Cells = frozenset()
    lead = ""
    if isinstance(level.task, Terraform):
        search = search_par(level.grid, level.rules, level.task.target)
        try:
            while True:
                next(search)
                yield 0.0
        except StopIteration as end:
            found = end.value.flips
        grid, flips = (None, flips) if found is None else (level.grid.flipped(found), found)
        lead = f"After {counted(len(flips), 'flip')}: "
    elif isinstance(level.task, Fool):
        grid = yield from run_in_thread(lambda: smallest_trick(level), 0.0)
        if grid:
            believed = BOTS[level.task.bot].solve(grid, level.rules).distinct
            lead = f"The bot counts {believed}. In truth: "
    if grid is None:
        grid, lead = level.grid, "No solution was found. As it starts: "
    solution = yield from run_in_thread(lambda: solve(grid, level.rules), 0.0)
    islands, shapes = len(solution.islands), solution.distinct
    caption = f"{lead}{counted(islands, 'island')}, {counted(shapes, 'distinct shape')}."
    return Answer(grid, solution, caption, flips)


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
