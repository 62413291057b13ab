"""A PNG picture of a puzzle, of its solution, or of a screen."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from math import ceil

import pygame
from PIL import Image

from game.core.grid import Grid
from game.core.jobs import Steps, run_in_thread, scale_progress
from game.core.level import Level, stage_of
from game.core.rules import SLIDE_ONLY
from game.drawing import shelf
from game.drawing.board import BoardView
from game.drawing.screen_picture import picture_of_screen
from game.drawing.stage.state.analysis import analyse
from game.drawing.stage.state.sentences import mistake_note, result_sentence
from game.drawing.task_marks import draw_task_marks
from game.export import poster
from game.export.order import ExportOrder
from game.export.stops import is_exported_as_stop
from game.puzzles.staging import ringed_land, ringed_land_in_steps
from game.puzzles.table import printing_of
from game.widgets.box import Box
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.theme import GAP, MARGIN, THEMES, Theme

# Lengths are in design units.
USUAL_BOARD_SIZE = (760, 500)  # a large grid gets more room, so that its letters show
LEAST_BOARD_SIZE = (640, 400)
SMALLEST_CELL = 18
LARGEST_CELL = 96
LEAST_SIDE_WIDTH = 300  # for the counts and the shelf
STRIP_HEIGHT = 120  # how much of a picture is drawn between pauses
LARGEST_SHARP_PICTURE = 1600  # a larger picture has one pixel to a design unit, not two


class _Strip(Frame):
    """A frame that lays out a `whole` picture, but whose surface holds only a strip across it."""

    def __init__(self, surface: pygame.Surface, theme: Theme, unit: int, whole: Box) -> None:
        """Start a frame on one strip's surface, with `unit` pixels to a design unit.

        `whole` is the whole picture's box, measured from the strip's top left.
        """
        self._whole = whole
        super().__init__(surface, theme, unit=unit)
        self.visible = Box(0, 0, surface.width / unit, surface.height / unit)

    @property
    def area(self) -> Box:
        """A copy of the whole picture's box, not just the strip's, to lay things out in."""
        return self._whole.inset()


def picture(level: Level, order: ExportOrder) -> Steps[bytes]:
    """Return the bytes of a PNG of a level, its solution or a screen, as the order asks."""
    theme = THEMES[order.theme]
    if order.draw_screen:
        surface = yield from picture_of_screen(order.draw_screen, theme)
        image = poster.image_of(surface)
    else:
        image_job = _solved_image(level, theme) if order.solved else _puzzle_image(level, theme)
        image = yield from scale_progress(image_job, 0, 0.7)
    file = BytesIO()
    yield from run_in_thread(lambda: image.save(file, "PNG"), 0.7)
    return file.getvalue()


def _puzzle_image(level: Level, theme: Theme) -> Steps[Image.Image]:
    """Return a picture of a level's board, unsolved, with its question underneath."""
    draw = yield from scale_progress(puzzle_drawing(level), 0, 0.1)
    image_job = _drawn_in_strips(draw, *_board_size(level.grid), theme)
    return (yield from scale_progress(image_job, 0.1, 1))


def puzzle_drawing(level: Level) -> Steps[Callable[[Frame], None]]:
    """Return a function that fills a frame with a level's unsolved board and its question."""
    printing = printing_of(level)
    board = BoardView(is_raw=level.raw)
    ringed = yield from ringed_land_in_steps(level)
    caption = stage_of(level).caption.strip() if is_exported_as_stop(level) else ""
    question = caption or printing.question

    def draw(frame: Frame) -> None:
        """Draw the title, the question, and the unsolved board with its rings and task marks."""
        box = poster.draw_surround(frame, level.name, _corner_note(level), question)
        edged = printing.shows_edge
        with board.drawn(frame, box, level.visible_grid, level.rules, zooms=False, edged=edged):
            board.halo(frame, ringed)
            draw_task_marks(frame, board, level)

    return draw


def _solved_image(level: Level, theme: Theme) -> Steps[Image.Image]:
    """Return a picture of a level's answer: islands coloured by family, beside the shelf of shapes.

    A stop with a mistaken solver shows that solver's answer, and a level about a search shows the
    order of its cells.
    """
    if is_exported_as_stop(level) and stage_of(level).mistake:
        believed = yield from scale_progress(analyse(level), 0, 0.3)
        answer = poster.Solved(level.grid, believed.filed, result_sentence(believed))
        rules = believed.rules
    else:
        answer = yield from scale_progress(poster.answer_to(level), 0, 0.3)
        rules = level.rules
    if answer.found:
        return (yield from scale_progress(_search_order_image(level, answer, theme), 0.3, 1))
    solution = answer.solution
    board = BoardView()
    board.is_numbered = bool(level.task.hidden)
    ringed = ringed_land(level, solution.islands if answer.grid == level.grid else ())
    board_width, board_height = _board_size(answer.grid)
    side_width, height = _side_size(solution.distinct, board_height)

    def draw(frame: Frame) -> None:
        """Draw the title, the caption, the board coloured by family, the counts and the shelf."""
        box = poster.draw_surround(frame, level.name, _corner_note(level), answer.caption)
        side = box.take_right(side_width, GAP)
        paint = partial(board.colour_families, solution)
        with board.drawn(frame, box, answer.grid, rules, zooms=False, paint=paint):
            board.halo(frame, ringed)
            draw_task_marks(frame, board, level, solved=True)
            board.family_letters(frame, solution)
            board.draw_flips(frame, level.grid, answer.flips)
        cards = poster.draw_side(frame, side, len(solution.islands), solution.distinct, final=True)
        shelf.ShelfView().draw(frame, cards, solution, rules)

    width = board_width + GAP + side_width
    return (yield from scale_progress(_drawn_in_strips(draw, width, height, theme), 0.3, 1))


def _search_order_image(level: Level, answer: poster.Solved, theme: Theme) -> Steps[Image.Image]:
    """Return a picture of a board with its cells numbered in the order that a search finds them."""
    board = BoardView()

    def draw(frame: Frame) -> None:
        """Draw the title, the caption, and the board with its cells numbered in the order found."""
        box = poster.draw_surround(frame, level.name, level.rules.describe(), answer.caption)
        with board.drawn(frame, box, answer.grid, level.rules, zooms=False):
            for number, cell in enumerate(answer.found, 1):
                if cell not in answer.unnumbered:
                    board.draw_cell_number(frame, cell, number)
            board.draw_flips(frame, level.grid, answer.flips)
            draw_task_marks(frame, board, level, solved=True)

    return _drawn_in_strips(draw, *_board_size(answer.grid), theme)


def _corner_note(level: Level) -> str:
    """Return the note beside a picture's title, which states the rules.

    For a stop with a mistaken solver it names the mistake, and adds the rules only if unusual.
    """
    rules = level.rules.describe()
    mistake = stage_of(level).mistake
    if not (mistake and is_exported_as_stop(level)):
        return rules
    if level.rules == SLIDE_ONLY:
        return mistake_note(mistake)
    return f"{mistake_note(mistake)}  ·  {rules}"


def _board_size(grid: Grid) -> tuple[float, float]:
    """Return the width and height to give a board, in design units, so that its cells are clear."""
    usual_width, usual_height = USUAL_BOARD_SIZE
    least_width, least_height = LEAST_BOARD_SIZE
    across, down = grid.width + 1, grid.height + 1  # with half a cell of water on each side
    cell = clamp(min(usual_width / across, usual_height / down), SMALLEST_CELL, LARGEST_CELL)
    return max(least_width, across * cell + 8), max(least_height, down * cell + 8)


def _side_size(cards: int, height: float) -> tuple[float, float]:
    """Return the width and height of a side panel, at least `height` high, for so many cards.

    It has room for every one, since a picture cannot scroll.
    """
    card_height = min(shelf.CARD_HEIGHTS)
    column_width = card_height * shelf.CARD_ASPECT + shelf.CARD_GAP
    row_height = card_height + shelf.CARD_GAP
    other_height = poster.HEIGHT_ABOVE_CARDS + poster.SHELF_PADDING
    rows = max(int((height - other_height) // row_height), ceil(cards**0.5))
    width = ceil(cards / rows) * column_width + 2 * poster.SHELF_PADDING
    return max(LEAST_SIDE_WIDTH, width), max(height, rows * row_height + other_height)


def _drawn_in_strips(
    draw: Callable[[Frame], None], inner_width: float, inner_height: float, theme: Theme
) -> Steps[Image.Image]:
    """Return the picture that `draw` draws, made a strip at a time so that the job can pause.

    The inner size is in design units, and leaves out the margins, the title and the caption.
    """
    w = inner_width + 2 * MARGIN
    h = inner_height + poster.TITLE_HEIGHT + poster.CAPTION_HEIGHT
    unit = 2 if max(w, h) <= LARGEST_SHARP_PICTURE else 1
    width, height = ceil(w * unit), ceil(h * unit)  # pixels
    image = yield from run_in_thread(lambda: Image.new("RGB", (width, height)))
    surface = pygame.Surface((width, STRIP_HEIGHT * unit))
    for top in range(0, height, surface.height):
        whole = Box(0, -top / unit, width / unit, height / unit)
        draw(_Strip(surface, theme, unit, whole))
        image.paste(poster.image_of(surface), (0, top))
        yield top / height
    return image
