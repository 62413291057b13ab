"""A still picture: the puzzle, its solution, or a screen."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from math import ceil

import pygame
from PIL import Image

from game.core.grid import Grid
from game.core.jobs import Steps, portion, run_in_thread
from game.core.level import Level, stage_of
from game.core.rules import SLIDE_ONLY
from game.drawing import shelf
from game.drawing.board import BoardView
from game.drawing.screen_picture import picture_of_screen
from game.drawing.stage.state.analysis import analyse
from game.drawing.stage.state.sentences import mistake_note, result
from game.drawing.task_marks import draw_task_marks
from game.export import poster
from game.export.order import ExportOrder
from game.puzzles.staging import ringed_land, ringed_land_in_steps
from game.puzzles.table import printing_of
from game.widgets.box import Box
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.theme import GAP, MARGIN, THEMES, Theme

USUAL_BOARD = (760, 500)  # design units; a large grid gets more, so that its letters show
LEAST_BOARD = (640, 400)
SMALLEST_CELL, LARGEST_CELL = 18, 96
LEAST_SIDE = 300
BAND = 120  # design units
SHARP_UP_TO = 1600  # design units; a larger picture has one pixel to each, not two


class _Band(Frame):
    """A strip across a picture that is too large to draw in one step."""

    def __init__(self, surface: pygame.Surface, theme: Theme, unit: int, whole: Box) -> None:
        self._whole = whole
        super().__init__(surface, theme, unit=unit)
        self.visible = Box(0, 0, surface.width / unit, surface.height / unit)

    @property
    def area(self) -> Box:
        return self._whole.inset()


def picture(level: Level, order: ExportOrder) -> Steps[bytes]:
    theme = THEMES[order.theme]
    if order.draw_screen:
        surface = yield from picture_of_screen(order.draw_screen, theme)
        image = poster.image_of(surface)
    else:
        image = yield from portion((_solution if order.solved else _puzzle)(level, theme), 0, 0.7)
    file = BytesIO()
    yield from run_in_thread(lambda: image.save(file, "PNG"), 0.7)
    return file.getvalue()


def _puzzle(level: Level, theme: Theme) -> Steps[Image.Image]:
    printing, board = printing_of(level), BoardView(is_raw=level.raw)
    ringed = yield from portion(ringed_land_in_steps(level), 0, 0.1)
    question = (stage_of(level).caption.strip() if level.is_stop else "") or printing.question

    def draw(frame: Frame) -> None:
        box = poster.draw_surround(frame, level.name, _note(level), question)
        edged = printing.shows_edge
        with board.drawn(frame, box, level.grid, level.rules, zooms=False, edged=edged):
            board.halo(frame, ringed)
            draw_task_marks(frame, board, level.task)

    return (yield from portion(_drawn_in_bands(draw, *_board_size(level.grid), theme), 0.1, 1))


def _solution(level: Level, theme: Theme) -> Steps[Image.Image]:
    if level.is_stop and stage_of(level).mistake:
        believed = yield from portion(analyse(level), 0, 0.3)
        answer = poster.Solved(level.grid, believed.filed, result(believed), frozenset(), ())
        rules = believed.rules
    else:
        answer, rules = (yield from portion(poster.answer_to(level), 0, 0.3)), level.rules
    if answer.found:
        return (yield from portion(_order_found(level, answer, theme), 0.3, 1))
    solution, board = answer.solution, BoardView()
    ringed = ringed_land(level, solution.islands if answer.grid == level.grid else ())
    w, h = _board_size(answer.grid)
    side_w, h = _side_size(solution.distinct, h)

    def draw(frame: Frame) -> None:
        box = poster.draw_surround(frame, level.name, _note(level), answer.caption)
        side, paint = box.take_right(side_w, GAP), partial(board.colour, solution)
        with board.drawn(frame, box, answer.grid, rules, zooms=False, paint=paint):
            board.halo(frame, ringed)
            board.family_letters(frame, solution)
            board.flips(frame, level.grid, answer.flips)
        cards = poster.draw_side(frame, side, len(solution.islands), solution.distinct, final=True)
        shelf.ShelfView().draw(frame, cards, solution, rules)

    return (yield from portion(_drawn_in_bands(draw, w + GAP + side_w, h, theme), 0.3, 1))


def _order_found(level: Level, answer: poster.Solved, theme: Theme) -> Steps[Image.Image]:
    """Where a level is about a search, its answer is the order of the cells, not their shapes."""
    board = BoardView()

    def draw(frame: Frame) -> None:
        box = poster.draw_surround(frame, level.name, level.rules.describe(), answer.caption)
        with board.drawn(frame, box, answer.grid, level.rules, zooms=False):
            for number, cell in enumerate(answer.found, 1):
                if cell not in answer.unnumbered:
                    board.number(frame, cell, number)
            board.flips(frame, level.grid, answer.flips)
            draw_task_marks(frame, board, level.task)

    return _drawn_in_bands(draw, *_board_size(answer.grid), theme)


def _note(level: Level) -> str:
    """A mistaken solver matters more than the usual rules."""
    rules, mistake = level.rules.describe(), stage_of(level).mistake
    if not (mistake and level.is_stop):
        return rules
    return mistake_note(mistake) + ("" if level.rules == SLIDE_ONLY else f"  ·  {rules}")


def _board_size(grid: Grid) -> tuple[float, float]:
    across, down = grid.width + 1, grid.height + 1
    fitted = min(USUAL_BOARD[0] / across, USUAL_BOARD[1] / down)
    cell = clamp(fitted, SMALLEST_CELL, LARGEST_CELL)
    return max(LEAST_BOARD[0], across * cell + 8), max(LEAST_BOARD[1], down * cell + 8)


def _side_size(cards: int, height: float) -> tuple[float, float]:
    """Room for every card, as a picture cannot scroll."""
    card = min(shelf.CARD_HEIGHTS)
    across, down = card * shelf.ASPECT + shelf.GAP, card + shelf.GAP
    words = poster.ABOVE_CARDS + poster.SHELF_PAD
    rows = max(int((height - words) // down), ceil(cards**0.5))
    width = ceil(cards / rows) * across + 2 * poster.SHELF_PAD
    return max(LEAST_SIDE, width), max(height, rows * down + words)


def _drawn_in_bands(
    draw: Callable[[Frame], None], w: float, h: float, theme: Theme
) -> Steps[Image.Image]:
    """`w` and `h` are the room between the picture's words."""
    w, h = w + 2 * MARGIN, h + poster.HEAD + poster.FOOT
    unit = 2 if max(w, h) <= SHARP_UP_TO else 1
    width, height = ceil(w * unit), ceil(h * unit)
    image = yield from run_in_thread(lambda: Image.new("RGB", (width, height)))
    surface = pygame.Surface((width, BAND * unit))
    for top in range(0, height, surface.height):
        draw(_Band(surface, theme, unit, Box(0, -top / unit, width / unit, height / unit)))
        image.paste(poster.image_of(surface), (0, top))
        yield top / height
    return image
