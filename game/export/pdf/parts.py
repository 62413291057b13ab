"""Cutting a board that is too large for one page into parts, each on a card of its own."""

from dataclasses import replace
from itertools import pairwise, product
from math import ceil

from game.export.pdf.board import Figure
from game.export.pdf.card import Card
from game.export.pdf.text import NOTE, Paragraph

# These are in cells.
LARGEST_WHOLE_BOARD = 80  # a board with a longer side may be printed in parts
PART_ROWS = 100  # the most in one part
PART_COLUMNS = 70
THIN_BOARD = 25  # a board is thin if its shorter side is no more than this
THIN_PART_LENGTH = 50  # a thin board is cut into shorter parts, to keep its cells large


def in_parts(card: Card) -> list[Card]:
    """Return a card by itself or, if its board is vast, an overview and a card for each part."""
    parts = _cards_for_parts(card)
    return [_overview_card(card, len(parts)), *parts] if parts else [card]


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
            is_a_part=True,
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
