"""A still picture: the puzzle, its solution, or a screen."""

from io import BytesIO
from math import ceil

import pygame

from game.core.grid import Grid
from game.core.jobs import Steps, portion, run_in_thread
from game.core.level import Level
from game.export import poster
from game.export.order import ExportOrder
from game.kinds.table import kind_of
from game.ui.easing import clamp
from game.ui.frame import Frame
from game.ui.theme import GAP, MARGIN, THEMES, Theme
from game.views import shelf
from game.views.board import BoardView
from game.views.screen_picture import picture_of_screen

USUAL_BOARD = (760, 500)  # design units; a large grid gets more, so that its letters show
LEAST_BOARD = (640, 400)
SMALLEST_CELL, LARGEST_CELL = 18, 96
LEAST_SIDE = 300
SHARP_UP_TO = 1600  # design units; a larger picture has one pixel to each, not two


def picture(level: Level, order: ExportOrder) -> Steps[bytes]:
    theme = THEMES[order.theme]
    if order.screen:
        surface = picture_of_screen(order.screen, theme)
    elif order.solved:
        surface = yield from _solution(level, theme)
    else:
        surface = _puzzle(level, theme)
    yield 0.6
    file = BytesIO()
    yield from run_in_thread(lambda: poster.image_of(surface).save(file, "PNG"), 0.7)
    return file.getvalue()


def _puzzle(level: Level, theme: Theme) -> pygame.Surface:
    frame = _frame_around(*_board_size(level.grid), theme)
    kind = kind_of(level)
    box = poster.draw_surround(frame, level.name, level.rules.describe(), kind.question)
    with BoardView().drawn(
        frame, box, level.grid, level.rules, zooms=False, edged=not kind.asks_for_count
    ):
        return frame.surface


def _solution(level: Level, theme: Theme) -> Steps[pygame.Surface]:
    answer = yield from portion(poster.answer_to(level), 0, 0.2)
    solution, board = answer.solution, BoardView()
    w, h = _board_size(answer.grid)
    side_w, h = _side_size(solution.distinct, h)
    frame = _frame_around(w + GAP + side_w, h, theme)
    box = poster.draw_surround(frame, level.name, level.rules.describe(), answer.caption)
    side = box.take_right(side_w, GAP)
    board.paint_families(solution)
    yield 0.2
    with board.drawn(frame, box, answer.grid, level.rules, zooms=False):
        yield 0.3
        board.family_letters(frame, solution)
        board.flips(frame, level.grid, answer.flips)
    yield 0.4
    cards = poster.draw_side(frame, side, len(solution.islands), solution.distinct, final=True)
    shelf.ShelfView().draw(frame, cards, solution, level.rules)
    return frame.surface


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


def _frame_around(w: float, h: float, theme: Theme) -> Frame:
    w, h = w + 2 * MARGIN, h + poster.HEAD + poster.FOOT
    unit = 2 if max(w, h) <= SHARP_UP_TO else 1
    return Frame(pygame.Surface((ceil(w * unit), ceil(h * unit))), theme, unit=unit)
