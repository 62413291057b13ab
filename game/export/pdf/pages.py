"""Cards flowed onto pages: two abreast where they fit, and a vast board in parts."""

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
    MISSING,
    NOTE,
    TASK,
    Paragraph,
    loses_characters,
)

MARGIN, FOOTER, GUTTER, ROW_GAP, FIGURE_GAP = 42, 52, 26, 26, 5  # lengths are in points
USUAL_FIGURE = 190  # the height of a board, unless its cells would be too small
LARGEST_CELL, READABLE_CELL, PENCIL_CELL = 28, 8.4, 14
ROOMY_CELL = 11  # what a board gets when it has the page's whole width
SQUEEZE = 0.75  # how far a board may shrink to stay on the page in hand
NEARLY_LEVEL = 32  # neighbours' boards or answer boxes this close in height are lined up
LONG_TEXT = 700  # characters; a card with more takes the whole width
LARGEST_WHOLE = 80  # cells a side; a larger board is printed in parts
PART_ROWS, PART_COLUMNS = 100, 70
STRIP_LENGTH, STRIP_BREADTH = 50, 25  # a thin board is cut shorter, to keep its cells large


class Document:
    """A PDF in the making. Methods that draw are steps of a job, which pause now and then."""

    def __init__(self, page: tuple[float, float], title: str, kind: str) -> None:
        rl_config.useA85 = 0  # that encoding makes a file larger, and is slow in pure Python
        self._file = BytesIO()
        self._canvas = Canvas(self._file, page, invariant=True, lang="en-GB")
        self._canvas.setTitle(_plain(f"{title}: {kind.lower()}"))
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Distinct Islands")
        self._title, self._kind = title, kind
        self._width = page[0] - 2 * MARGIN
        self._half = (self._width - GUTTER) / 2
        self._y = self._top = page[1] - MARGIN
        self._waiting: Card | None = None  # for a second card to stand beside it
        self._texts = [title]  # on this page

    def heading(self, text: Sequence[Paragraph], blanks: Sequence[str] = ()) -> None:
        """The top of the first page, with labelled lines to fill in."""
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
                self._texts.append(paragraph.text)

    def add(self, card: Card) -> Steps[None]:
        if not (parts := _parts(card)):
            yield from self._flow(card)
            return
        yield from self._flow(_overview(card, len(parts)))
        yield from self.end_row()
        for part in parts:
            yield from self._flow(part)
        yield from self.end_row()

    def end_row(self) -> Steps[None]:
        """Let nothing more stand beside the last card."""
        if card := self._waiting:
            self._waiting = None
            yield from self._place([card], self._half)

    def finish(self) -> bytes:
        """Call `end_row` first."""
        self._end_page()
        self._canvas.save()
        return self._file.getvalue()

    def _flow(self, card: Card) -> Steps[None]:
        if not self._is_narrow(card):
            yield from self.end_row()
            yield from self._place([card], self._width)
        elif self._waiting:
            pair, self._waiting = [self._waiting, card], None
            yield from self._place(pair, self._half)
        else:
            self._waiting = card

    def _is_narrow(self, card: Card) -> bool:
        if sum(len(paragraph.text) for paragraph in card.text) > LONG_TEXT:
            return False
        programs = (each for each in card.text if each.style == CODE and "\n" in each.text)
        if any(len(each.lines(self._half)) > len(each.text.splitlines()) for each in programs):
            return False  # a wrapped line of code misleads
        return not card.figure or card.figure.cell_to_fit(self._half, inf) >= _least_cell(card)

    def _place(self, row: Sequence[Card], width: float) -> Steps[None]:
        """Draw cards side by side, on a new page if they would be cramped on this one."""
        heads = _levelled([card.head_height(width) + FIGURE_GAP for card in row])
        texts = [head + card.foot_height() for card, head in zip(row, heads, strict=True)]
        boards = [
            card.figure.size(self._cell(card, width))[1] if card.figure else 0 for card in row
        ]
        least = max(text + SQUEEZE * board for text, board in zip(texts, boards, strict=True))
        if self._y - ROW_GAP - least < FOOTER and self._y < self._top:
            self._end_page()
        if self._y < self._top:
            self._rule(self._y - ROW_GAP / 2)
            self._y -= ROW_GAP
        wanted = (text + board for text, board in zip(texts, boards, strict=True))
        heights = _levelled([min(height, self._y - FOOTER) for height in wanted])
        for column, card in enumerate(row):
            left = MARGIN + column * (width + GUTTER)
            self._note(card)
            card.draw_head(self._canvas, left, self._y, width)
            if card.figure:
                fitting = card.figure.cell_to_fit(width, heights[column] - texts[column])
                cell = min(self._cell(card, width), fitting)
                yield from card.figure.draw(self._canvas, left, self._y - heads[column], cell)
            card.draw_foot(self._canvas, left, self._y - heights[column], width)
            yield 0
        self._y -= max(heights)

    def _cell(self, card: Card, width: float) -> float:
        """The size of cell that a card would like."""
        assert card.figure
        least = max(_least_cell(card), ROOMY_CELL if width == self._width else 0)
        usual = min(card.figure.cell_to_fit(inf, USUAL_FIGURE), LARGEST_CELL)
        return min(max(usual, least), card.figure.cell_to_fit(width, self._top - FOOTER))

    def _note(self, card: Card) -> None:
        """Bookmark a puzzle. A PDF reader shows that title in its own fonts, so nothing is lost."""
        self._texts += [card.title, *(paragraph.text for paragraph in card.text)]
        if not card.follows:
            self._canvas.bookmarkHorizontalAbsolute(str(card.number), self._y + ROW_GAP)
            self._canvas.addOutlineEntry(_plain(f"{card.number}. {card.title}"), str(card.number))

    def _rule(self, y: float) -> None:
        self._canvas.setStrokeGray(0.7)
        self._canvas.setLineWidth(0.4)
        self._canvas.line(MARGIN, y, MARGIN + self._width, y)

    def _end_page(self) -> None:
        canvas, y = self._canvas, FOOTER - 22
        title = Paragraph(self._title, replace(NOTE, most_lines=1))
        title.draw(canvas, MARGIN, y + NOTE.size, self._width * 0.35)
        notes = [self._kind, f"Page {canvas.getPageNumber()}"]
        if any(map(loses_characters, self._texts)):
            notes.insert(0, f"{MISSING} stands for a character that the font lacks")
        NOTE.write(canvas, MARGIN + self._width, y, "  ·  ".join(notes), anchor=1)
        canvas.showPage()
        self._y, self._texts = self._top, [self._title]


def _least_cell(card: Card) -> float:
    return PENCIL_CELL if card.drawn_on else READABLE_CELL


def _levelled(heights: list[float]) -> list[float]:
    tallest = max(heights)
    return [tallest if tallest - height <= NEARLY_LEVEL else height for height in heights]


def _parts(card: Card) -> list[Card]:
    """A card for each part of a board whose cells would be too small to count; else none."""
    figure = card.figure
    if not figure or max(len(figure.rows), len(figure.columns)) <= LARGEST_WHOLE:
        return []
    tallest, widest = (STRIP_LENGTH,) * 2 if _is_strip(figure) else (PART_ROWS, PART_COLUMNS)
    parts = [
        Card(
            card.number,
            f"{_span('Row', rows)}, {_span('column', columns)}",
            figure=replace(figure, rows=rows, columns=columns, numbered=True),
            follows=True,
        )
        for rows, columns in product(_cut(figure.rows, tallest), _cut(figure.columns, widest))
    ]
    return parts if len(parts) > 1 else []


def _overview(card: Card, parts: int) -> Card:
    """The card that goes before a board's parts, with a map of the whole where that helps."""
    assert card.figure
    figure = None if _is_strip(card.figure) else replace(card.figure, labels={}, numbered=False)
    note = Paragraph(f"The board follows in {parts} parts.", NOTE)
    return replace(card, figure=figure, text=(*card.text, note))


def _is_strip(figure: Figure) -> bool:
    return min(len(figure.rows), len(figure.columns)) <= STRIP_BREADTH


def _cut(lines: range, most: int) -> list[range]:
    """As few equal pieces as will do."""
    count = ceil(len(lines) / most)
    return [lines[a:b] for a, b in pairwise(len(lines) * n // count for n in range(count + 1))]


def _span(noun: str, lines: range) -> str:
    return f"{noun} {lines[0]}" if len(lines) == 1 else f"{noun}s {lines[0]} to {lines[-1]}"


def _plain(text: str) -> str:
    """For the PDF's own fields, which hold any character but a control or half of a pair."""
    return "".join(each if each.isprintable() else " " for each in text)
