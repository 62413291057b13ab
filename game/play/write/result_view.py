"""The panel that says how a run went, and which of the small boards it passed."""

from typing import NamedTuple

from game.core.errors import visible
from game.core.grid import Grid
from game.judge.exercises.result import Result
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import HEADING, Colour, Style, Theme, mix

INVITATION = "Press Run at any time to watch your code on this board. Runs are free."
TYPE_SIZES = (15.5, 14.5, 13.5, 12.5)  # largest first; words that fit in none of them scroll
SMALLEST_BESIDE_BOARDS = 13.5  # the small boards give way to words that would need smaller type
PARAGRAPH_GAP = 4
BAR_ROOM = SCROLL_BAR_WIDTH + 2
TILE_HEIGHT = 30  # of one small board
WIDEST_TILE = 56
TILE_GAP = 4
LARGEST_SQUARE = 7  # the side of a cell on a small board


class Paragraph(NamedTuple):
    """Some of a result's words, and their colour."""

    text: str
    colour: Colour


class ResultView:
    """A panel with a result's title and words, the line to look at, and a strip of boards."""

    def __init__(self) -> None:
        """Start scrolled to the top."""
        self._scroller = Scroller("result")
        self._scrolled_words = ""  # other words than these start from the top again

    def draw(
        self,
        frame: Frame,
        box: Box,
        result: Result | None,
        *,
        is_running: bool,
        takeaway: str = "",
        advice: str = "",
    ) -> None:
        """Draw a result or, if there is none yet, one line.

        A `takeaway` is shown after a pass, and `advice` after a failure that has no line.
        """
        theme = frame.theme
        frame.panel(box)
        inside = box.inset(14, 10)
        if not result:
            words = "Running your code…" if is_running else INVITATION
            frame.paragraph(words, inside, colour=theme.muted, align="centre", middle=True)
            return
        colour = theme.bad if result.standing == "fail" else theme.good
        frame.text(visible(result.title), inside.take_top(22, 3), HEADING, colour)
        paragraphs = _paragraphs_of(result, theme, is_running, takeaway, advice)
        spare = inside.h - _height_of(frame, paragraphs, inside, SMALLEST_BESIDE_BOARDS)
        if result.boards_passed is not None and spare >= TILE_HEIGHT + TILE_GAP:
            _draw_small_boards(frame, inside.take_bottom(TILE_HEIGHT, TILE_GAP), result)
        if result.words != self._scrolled_words:
            self._scroller.offset, self._scrolled_words = 0, result.words
        self._draw_words(frame, inside, paragraphs)

    def _draw_words(self, frame: Frame, box: Box, paragraphs: list[Paragraph]) -> None:
        """Draw paragraphs in the largest type that fits, or else in the smallest, to scroll."""
        for size in TYPE_SIZES:
            height = _height_of(frame, paragraphs, box, size)
            if height <= box.h:
                break
        else:
            frame.offer(*self._scroller.commands())
        with self._scroller.area(frame, box, height) as content:
            content.w = box.w - BAR_ROOM
            for text, colour in paragraphs:
                frame.flow(text, content, Style("regular", size), colour, PARAGRAPH_GAP)


def _height_of(frame: Frame, paragraphs: list[Paragraph], box: Box, size: float) -> float:
    """Return the height that paragraphs take in a box, in type of this size."""
    style = Style("regular", size)
    heights = (frame.height_of(it.text, box.w - BAR_ROOM, style) for it in paragraphs)
    return sum(heights) + PARAGRAPH_GAP * (len(paragraphs) - 1)


def _paragraphs_of(
    result: Result, theme: Theme, is_running: bool, takeaway: str, advice: str
) -> list[Paragraph]:
    """Return what a result says, and then what to look at or to wait for."""
    paragraphs = [Paragraph(visible(result.words), theme.text)]
    if result.standing == "pass":
        paragraphs.append(Paragraph(visible(takeaway), theme.accent))
    elif line := result.line_to_look_at:
        step = f" of step {result.blamed.number}" if result.blamed else ""
        why = visible(result.lead.cause.words) if result.lead else ""
        paragraphs.append(Paragraph(f"Look at line {line}{step}. {why}".strip(), theme.accent))
    elif is_running:
        is_failure = result.standing == "fail"
        wait = "Looking for the line…" if is_failure else "Larger boards are being tried…"
        paragraphs.append(Paragraph(wait, theme.muted))
    else:
        paragraphs.append(Paragraph(advice, theme.accent))
    return [paragraph for paragraph in paragraphs if paragraph.text]


def _draw_small_boards(frame: Frame, row: Box, result: Result) -> None:
    """Draw each small board: with a tick if it was passed, a cross if it failed, or else plain."""
    theme, passed = frame.theme, result.boards_passed or 0
    width = min(WIDEST_TILE, (row.w + TILE_GAP) / len(result.small_boards) - TILE_GAP)
    for number, grid in enumerate(result.small_boards):
        tile = row.take_left(width, TILE_GAP)
        if number > passed:
            frame.panel(tile, theme.raised, 7)
        else:
            icon, colour = ("tick", theme.good) if number < passed else ("cross", theme.bad)
            frame.panel(tile, mix(theme.panel, colour, 0.3), 7)
            frame.icon(icon, tile.take_right(11).moved(-2, 0).centre, 12, colour)
        _draw_squares(frame, tile.inset(3), grid)


def _draw_squares(frame: Frame, box: Box, grid: Grid) -> None:
    """Draw a grid in the middle of a box, as strong squares for land and faint ones for water."""
    theme = frame.theme
    side = min(box.w / grid.width, box.h / grid.height, LARGEST_SQUARE)
    whole = box.middle(grid.width * side, grid.height * side)
    for r, c in grid.cells():
        square = Box(whole.x + c * side, whole.y + r * side, side, side).inset(side / 12)
        frame.veil(square, theme.text, 0.9 if grid.is_land((r, c)) else 0.16)
