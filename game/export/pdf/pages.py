"""Laying cards out on pages: two side by side where they fit, and a vast board in parts.

Lengths are in points, and heights are measured up from the bottom of the page.
"""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import pairwise, product
from math import ceil, inf

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from game.core.jobs import Steps
from game.export.pdf.board import Figure
from game.export.pdf.card import Card
from game.export.pdf.text import (
    BODY,
    CODE,
    HEADING,
    MISSING_NOTE,
    NOTE,
    TASK,
    Paragraph,
    loses_characters,
)

MARGIN = 42
FOOTER_HEIGHT = 52
COLUMN_GAP = 26
ROW_GAP = 26
FIGURE_GAP = 5  # between a card's text and its board

USUAL_FIGURE_HEIGHT = 190  # a board is taller only if its cells would be too small
LARGEST_CELL = 28
READABLE_CELL = 8.4  # the smallest that can be counted
PENCIL_CELL = 14  # the smallest that can be written in
CLOUD_CELL = 20  # the smallest that can be shaded, numbered and rubbed out
ROOMY_CELL = 11  # the smallest that a board wants when it has the page's whole width
LEAST_FIGURE_SCALE = 0.75  # how far a board may shrink to avoid starting a new page
LEAST_CLOUDS_SCALE = 0.85  # the same, for a board with clouds
NEARLY_LEVEL = 32  # boards or answer boxes side by side are lined up if they are this close
LONG_TEXT = 700  # characters; a card with more takes the whole width

# These are in cells.
LARGEST_WHOLE_BOARD = 80  # a board with a longer side may be printed in parts
PART_ROWS = 100  # the most in one part
PART_COLUMNS = 70
THIN_BOARD = 25  # a board is thin if its shorter side is no more than this
THIN_PART_LENGTH = 50  # a thin board is cut into shorter parts, to keep its cells large


class Document:
    """A PDF in the making, to which cards are added from the top of each page down."""

    def __init__(self, page: tuple[float, float], title: str, kind: str) -> None:
        """Start a PDF with pages of this size. `kind` says what it is, such as "Answer key"."""
        self._file = BytesIO()
        self._canvas = new_canvas(self._file, page, f"{title}: {kind.lower()}")
        self._title = title
        self._kind = kind
        self._width = page[0] - 2 * MARGIN
        self._half_width = (self._width - COLUMN_GAP) / 2
        self._top = page[1] - MARGIN
        self._y = self._top  # where the free part of the page begins
        self._waiting: Card | None = None  # a narrow card, held back for another to go beside it
        self._page_texts = [title]  # checked for characters that no font has

    def heading(self, text: Sequence[Paragraph], blanks: Sequence[str] = ()) -> None:
        """Draw the top of the first page: the title, some text, and a line for each of `blanks`.

        A blank is the label of something to fill in, such as "Name".
        """
        canvas = self._canvas
        replace(TASK, grey=NOTE.grey).write(canvas, MARGIN, self._y - 9, self._kind.upper())
        canvas.setLineWidth(0.5)
        right = MARGIN + self._width
        for label in reversed(blanks):
            canvas.line(right - 130, self._y - 11, right, self._y - 11)
            BODY.write(canvas, right - 135, self._y - 9, label, anchor=1)
            right -= 150 + BODY.width(label)
        self._y -= 18
        for paragraph in (Paragraph(self._title, HEADING), *text):
            if paragraph.text.strip():
                self._y = paragraph.draw(canvas, MARGIN, self._y, self._width) - 3
                self._page_texts.append(paragraph.text)

    def add(self, card: Card) -> Steps[None]:
        """Add a card to the document. A vast board becomes an overview and a card for each part."""
        parts = _cards_for_parts(card)
        if not parts:
            yield from self._add_whole(card)
            return
        yield from self._add_whole(_overview_card(card, len(parts)))
        yield from self.end_row()
        for part in parts:
            yield from self._add_whole(part)
        yield from self.end_row()

    def end_row(self) -> Steps[None]:
        """Draw any card that is waiting for a neighbour, so that the next one starts a new row."""
        if card := self._waiting:
            self._waiting = None
            # With no neighbour it may spread out, unless it must match a board's other parts.
            yield from self._draw_row([card], self._half_width if card.follows else self._width)

    def finish(self) -> bytes:
        """End the last page, and return the bytes of the PDF. Call `end_row` first."""
        self._end_page()
        self._canvas.save()
        return self._file.getvalue()

    def _add_whole(self, card: Card) -> Steps[None]:
        """Draw a wide card in a row of its own. Pair a narrow one, or keep it until it can be."""
        if not self._is_narrow(card):
            yield from self.end_row()
            yield from self._draw_row([card], self._width)
        elif self._waiting:
            pair = [self._waiting, card]
            self._waiting = None
            yield from self._draw_row(pair, self._half_width)
        else:
            self._waiting = card

    def _is_narrow(self, card: Card) -> bool:
        """Return whether a card's text, code and board all suit half of the page's width."""
        if sum(len(paragraph.text) for paragraph in card.text) > LONG_TEXT:
            return False
        for paragraph in card.text:
            is_program = paragraph.style.face == CODE.face and "\n" in paragraph.text
            typed_lines = len(paragraph.text.splitlines())
            if is_program and len(paragraph.lines(self._half_width)) > typed_lines:
                return False  # a wrapped line of code misleads
        if not card.figure:
            return True
        return card.figure.cell_to_fit(self._half_width, inf) >= _smallest_cell(card)

    def _draw_row(self, row: Sequence[Card], width: float) -> Steps[None]:
        """Draw cards side by side, each `width` wide, on a new page if this one is too full."""
        # For each card, the height of its head, of its head and foot together, and of its board.
        heads = _levelled([card.head_height(width) + FIGURE_GAP for card in row])
        texts = [head + card.foot_height() for card, head in zip(row, heads, strict=True)]
        boards = [self._figure_height(card, width) for card in row]
        texts_and_boards = list(zip(texts, boards, strict=True))

        least_scale = LEAST_CLOUDS_SCALE if any(map(_has_clouds, row)) else LEAST_FIGURE_SCALE
        least_height = max(text + least_scale * board for text, board in texts_and_boards)
        if self._y - ROW_GAP - least_height < FOOTER_HEIGHT and self._y < self._top:
            self._end_page()
        if self._y < self._top:
            draw_divider(self._canvas, self._y - ROW_GAP / 2, self._width)
            self._y -= ROW_GAP

        room = self._y - FOOTER_HEIGHT
        heights = _levelled([min(text + board, room) for text, board in texts_and_boards])
        for column, card in enumerate(row):
            left = MARGIN + column * (width + COLUMN_GAP)
            self._page_texts += [card.title, *(paragraph.text for paragraph in card.text)]
            if not card.follows:
                self._bookmark(card)
            card.draw_head(self._canvas, left, self._y, width)
            if card.figure:
                fitting = card.figure.cell_to_fit(width, heights[column] - texts[column])
                cell = min(self._preferred_cell(card, width), fitting)
                yield from card.figure.draw(self._canvas, left, self._y - heads[column], cell)
            card.draw_foot(self._canvas, left, self._y - heights[column], width)
            yield 0
        self._y -= max(heights)

    def _figure_height(self, card: Card, width: float) -> float:
        """Return the height that a card's board would like at this width, or 0 if it has none."""
        if not card.figure:
            return 0
        _, height = card.figure.size(self._preferred_cell(card, width))
        return height

    def _preferred_cell(self, card: Card, width: float) -> float:
        """Return the size of cell for a card's board at this width, if the page has room for it."""
        assert card.figure
        least = max(_smallest_cell(card), ROOMY_CELL if width == self._width else 0)
        usual = min(card.figure.cell_to_fit(inf, USUAL_FIGURE_HEIGHT), LARGEST_CELL)
        most = card.figure.cell_to_fit(width, self._top - FOOTER_HEIGHT)
        return min(max(usual, least), most)

    def _bookmark(self, card: Card) -> None:
        """Add a card's title to the PDF's outline, as a link to the row that is being drawn.

        A PDF reader shows that in its own fonts, so it keeps characters that ours lack.
        """
        self._canvas.bookmarkHorizontalAbsolute(str(card.number), self._y + ROW_GAP)
        self._canvas.addOutlineEntry(_field_text(f"{card.number}. {card.title}"), str(card.number))

    def _end_page(self) -> None:
        """Draw the footer of this page, and start a new one."""
        canvas = self._canvas
        baseline = FOOTER_HEIGHT - 22
        title = Paragraph(self._title, replace(NOTE, most_lines=1))
        title.draw(canvas, MARGIN, baseline + NOTE.size, self._width * 0.35)
        notes = [self._kind, f"Page {canvas.getPageNumber()}"]
        if any(map(loses_characters, self._page_texts)):
            notes.insert(0, MISSING_NOTE)
        NOTE.write(canvas, MARGIN + self._width, baseline, "  ·  ".join(notes), anchor=1)
        canvas.showPage()
        self._y = self._top
        self._page_texts = [self._title]


def new_canvas(file: BytesIO, page: tuple[float, float], title: str) -> Canvas:
    """Return an empty PDF with this size of page and this title, which is saved into `file`."""
    rl_config.useA85 = 0  # that encoding makes a file larger, and is slow in pure Python
    canvas = Canvas(file, page, invariant=True, lang="en-GB")
    canvas.setTitle(_field_text(title))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Distinct Islands")
    return canvas


def draw_divider(canvas: Canvas, y: float, width: float) -> None:
    """Draw a faint line of this width across the page, from its left margin."""
    canvas.setStrokeGray(0.7)
    canvas.setLineWidth(0.4)
    canvas.line(MARGIN, y, MARGIN + width, y)


def _smallest_cell(card: Card) -> float:
    """Return the least size of cell that suits a card, which is larger if it is to be drawn on."""
    if _has_clouds(card):
        return CLOUD_CELL
    return PENCIL_CELL if card.drawn_on else READABLE_CELL


def _has_clouds(card: Card) -> bool:
    """Return whether a card's board has clouds."""
    return bool(card.figure and card.figure.clouds)


def _levelled(heights: list[float]) -> list[float]:
    """Return the heights, with any that is nearly the tallest raised to match it."""
    tallest = max(heights)
    return [tallest if tallest - height <= NEARLY_LEVEL else height for height in heights]


def _cards_for_parts(card: Card) -> list[Card]:
    """Return a card for each part of a board that is too large to print whole, or else []."""
    figure = card.figure
    if not figure or max(len(figure.rows), len(figure.columns)) <= LARGEST_WHOLE_BOARD:
        return []
    is_thin = _is_thin(figure)
    row_ranges = _split_evenly(figure.rows, THIN_PART_LENGTH if is_thin else PART_ROWS)
    column_ranges = _split_evenly(figure.columns, THIN_PART_LENGTH if is_thin else PART_COLUMNS)
    parts = [
        Card(
            card.number,
            f"{_range_in_words('Row', rows)}, {_range_in_words('column', columns)}",
            figure=replace(figure, rows=rows, columns=columns, numbered=True),
            follows=True,
        )
        for rows, columns in product(row_ranges, column_ranges)
    ]
    return parts if len(parts) > 1 else []


def _overview_card(card: Card, parts: int) -> Card:
    """Return the card that goes before a board's parts, with a map unless the board is thin."""
    assert card.figure
    unlabelled = replace(card.figure, labels={}, badges={}, numbered=False)
    figure = None if _is_thin(card.figure) else unlabelled
    note = Paragraph(f"The board follows in {parts} parts.", NOTE)
    return replace(card, figure=figure, text=(*card.text, note))


def _is_thin(figure: Figure) -> bool:
    """Return whether a figure has few rows or few columns."""
    return min(len(figure.rows), len(figure.columns)) <= THIN_BOARD


def _split_evenly(lines: range, most: int) -> list[range]:
    """Return a range cut into the fewest nearly equal pieces that are at most `most` long."""
    count = ceil(len(lines) / most)
    cuts = [len(lines) * number // count for number in range(count + 1)]
    return [lines[start:stop] for start, stop in pairwise(cuts)]


def _range_in_words(noun: str, lines: range) -> str:
    """Return words for some rows or columns, such as "Row 0" or "columns 50 to 99"."""
    return f"{noun} {lines[0]}" if len(lines) == 1 else f"{noun}s {lines[0]} to {lines[-1]}"


def _field_text(text: str) -> str:
    """Return text for a PDF's title or outline, with a space for each unprintable character.

    Those fields cannot hold a control character, or half of a surrogate pair.
    """
    return "".join(character if character.isprintable() else " " for character in text)
