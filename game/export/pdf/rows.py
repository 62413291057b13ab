"""Setting cards in rows: two side by side where they fit, or one with its board beside its text.

Lengths are in points, and heights are measured up from the bottom of the page.
"""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from math import inf

from game.core.jobs import Steps
from game.export.pdf.card import Card
from game.export.pdf.pages import LARGEST_SCALE, MARGIN, Choices, Document
from game.export.pdf.parts import in_parts
from game.export.pdf.text import CODE

COLUMN_GAP = 26
FIGURE_GAP = 5  # between a card's text and its board
USUAL_FIGURE_HEIGHT = 190  # a board is taller only if its cells would be too small
USUAL_CELL = 28
READABLE_CELL = 8.4  # the smallest that can be counted
PENCIL_CELL = 14  # the smallest that can be written in
CLOUD_CELL = 20  # the smallest that can be shaded, numbered and rubbed out
ROOMY_CELL = 11  # the smallest that a board wants when it has the page's whole width
NEARLY_LEVEL = 32  # boards or answer boxes side by side are lined up if they are this close
MOST_TEXT_SHARE = 0.85  # of a page; a card with more text has its long paragraphs cut short
SHORT_PARAGRAPH = 8  # lines


class Row:
    """One or two cards, each with its text, its board and its foot one under another."""

    def __init__(self, cards: Sequence[Card], width: float, document: Document) -> None:
        """Measure the cards for a document, at `width` each."""
        self._cards = cards
        self._width = width
        self._document = document
        self._heads = _levelled([card.head_height(width) + FIGURE_GAP for card in cards])
        self._heights = cache(self._measure)  # each way of filling a page asks again

    def height(self, scale: float) -> float:
        """Return the height of the taller card, with its board at this scale."""
        return max(self._heights(scale))

    def draw(self, document: Document, top: float, scale: float) -> Steps[None]:
        """Draw the cards side by side from `top` down, with their boards at this scale."""
        heights = self._heights(scale)
        for column, card in enumerate(self._cards):
            left = MARGIN + column * (self._width + COLUMN_GAP)
            document.draw_head(card, left, top, self._width)
            if card.figure:
                cell = _cell_size(card, self._width, document, scale)
                yield from card.figure.draw(document.canvas, left, top - self._heads[column], cell)
            card.draw_foot(document.canvas, left, top - heights[column], self._width)
            yield 0

    def _measure(self, scale: float) -> list[float]:
        """Return the height of each card, with its board at this scale."""
        heights = []
        for card, head in zip(self._cards, self._heads, strict=True):
            _, board = _board_size(card, self._width, self._document, scale)
            heights.append(head + board + card.foot_height())
        return _levelled(heights)


class SpreadCard:
    """A card that has a row to itself, with its text and its foot at the left of its board."""

    def __init__(self, card: Card, document: Document) -> None:
        """Measure a card whose board fits in half of the document's width."""
        self._card = card
        self._document = document
        self._half_width = _half_width(document)
        widest_board, _ = _board_size(card, self._half_width, document, LARGEST_SCALE)
        self.text_width = document.width - COLUMN_GAP - widest_board
        self._text_height = card.head_height(self.text_width) + card.foot_height()

    def height(self, scale: float) -> float:
        """Return the height of the text and the foot, or of the board at this scale if taller."""
        _, board = _board_size(self._card, self._half_width, self._document, scale)
        return max(self._text_height, board)

    def draw(self, document: Document, top: float, scale: float) -> Steps[None]:
        """Draw the card from `top` down, with its board at this scale."""
        card, canvas = self._card, document.canvas
        assert card.figure
        document.draw_head(card, MARGIN, top, self.text_width)
        card.draw_foot(canvas, MARGIN, top - self._text_height, self.text_width)
        cell = _cell_size(card, self._half_width, document, scale)
        yield from card.figure.draw(canvas, MARGIN + self.text_width + COLUMN_GAP, top, cell)


def rows_for(cards: Sequence[Card], document: Document) -> Steps[list[Choices]]:
    """Return the rows that each card could go in: its own, and any that the next could share.

    A vast board becomes an overview, followed by a card for each of its parts.
    """
    half_width = _half_width(document)
    printable = [_cut_to_fit(each, document) for card in cards for each in in_parts(card)]
    choices: list[Choices] = []
    for card, next_card in zip_longest(printable, printable[1:]):
        rows = [_alone(card, document)]
        if next_card and _can_share_a_row(card, next_card, half_width):
            rows.append(Row([card, next_card], half_width, document))
        choices.append(rows)
        yield 0
    return choices


def _alone(card: Card, document: Document) -> Row | SpreadCard:
    """Return the row for a card with no neighbour."""
    if card.figure and _board_fits(card, _half_width(document)):
        if card.is_a_part:  # its cells must match those of the other parts
            return Row([card], _half_width(document), document)
        spread = SpreadCard(card, document)
        if _code_fits(card, spread.text_width) and spread.height(0) <= document.height:
            return spread
    return Row([card], document.width, document)


def _cut_to_fit(card: Card, document: Document) -> Card:
    """Return a card, with its long paragraphs cut short if it would not fit on a page otherwise."""
    text_height = card.head_height(document.width) + card.foot_height()
    is_too_long = text_height > MOST_TEXT_SHARE * document.height
    return card.with_prose_cut_to(SHORT_PARAGRAPH) if is_too_long else card


def _can_share_a_row(left: Card, right: Card, half_width: float) -> bool:
    """Return whether two cards belong side by side, and their code and boards fit if they are."""
    fit = all(_code_fits(it, half_width) and _board_fits(it, half_width) for it in (left, right))
    return fit and left.is_a_part == right.is_a_part


def _code_fits(card: Card, width: float) -> bool:
    """Return whether every line of a card's programs fits a width. A wrapped one misleads."""
    programs = (each for each in card.text if each.style.face == CODE.face and "\n" in each.text)
    return all(
        each.style.width(line) + 2 * each.style.padding <= width
        for each in programs
        for line in each.text.splitlines()
    )


def _board_fits(card: Card, width: float) -> bool:
    """Return whether a card has no board, or one whose cells are large enough in this width."""
    return not card.figure or card.figure.cell_to_fit(width, inf) >= _smallest_cell(card)


def _board_size(card: Card, width: float, document: Document, scale: float) -> tuple[float, float]:
    """Return the width and height of a card's board at a scale, or noughts if it has none."""
    return card.figure.size(_cell_size(card, width, document, scale)) if card.figure else (0, 0)


def _cell_size(card: Card, width: float, document: Document, scale: float) -> float:
    """Return the size of cell for a card's board at a scale, keeping the board within `width`."""
    assert card.figure
    least = max(_smallest_cell(card), ROOMY_CELL if width == document.width else 0)
    usual = min(card.figure.cell_to_fit(inf, USUAL_FIGURE_HEIGHT), USUAL_CELL)
    most = card.figure.cell_to_fit(width, document.height)
    return min(scale * min(max(usual, least), most), most)


def _smallest_cell(card: Card) -> float:
    """Return the least size of cell that suits a card, which is larger if it is to be drawn on."""
    if card.figure and card.figure.clouds:
        return CLOUD_CELL
    return PENCIL_CELL if card.drawn_on else READABLE_CELL


def _half_width(document: Document) -> float:
    """Return the width of each of two cards that stand side by side."""
    return (document.width - COLUMN_GAP) / 2


def _levelled(heights: list[float]) -> list[float]:
    """Return the heights, with any that is nearly the tallest raised to match it."""
    tallest = max(heights)
    return [tallest if tallest - height <= NEARLY_LEVEL else height for height in heights]
