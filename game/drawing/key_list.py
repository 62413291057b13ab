"""A scrolling list of the shape keys in a set, each beside its family's letter."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from game.core.errors import visible
from game.core.shapes import letter
from game.drawing.fill_strip import characters_in
from game.widgets.box import Box
from game.widgets.buttons import chip
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import SMALL, Style

KEY_STYLE = Style("mono", 12.5)
LINE_HEIGHT = 16
MOST_LINES_PER_KEY = 4
MOST_KEYS_WRAPPED = 3  # in a longer list, each key is cut to one line


class KeyCard(NamedTuple):
    """One entry in a list of keys."""

    key: str
    alarm: str = ""  # what is wrong with the key, if anything


class KeyList:
    """A panel that lists shape keys, and scrolls to the one that matters most."""

    def __init__(self, name: str) -> None:
        """Make a list whose scrolling control is called `name`."""
        self._scroller = Scroller(name)
        self._scrolled_for: object = None  # the card and the layout that were last scrolled to

    def draw(self, frame: Frame, box: Box, heading: str, cards: Sequence[KeyCard]) -> None:
        """Draw the cards under a heading.

        When the list changes, it scrolls to the first card with an alarm, or else to the newest.
        """
        theme = frame.theme
        frame.panel(box)
        view = box.inset(10, 8)
        frame.text(heading, view.take_top(20, 4), SMALL, theme.muted)
        if not cards:
            return
        columns = max(8, characters_in(frame, view.w - SCROLL_BAR_WIDTH - 36, KEY_STYLE))
        most_lines = MOST_LINES_PER_KEY if len(cards) <= MOST_KEYS_WRAPPED else 1
        wrapped_keys = [_wrapped(card.key, columns, most_lines) for card in cards]
        heights = [
            (len(lines) + bool(card.alarm)) * LINE_HEIGHT + 12
            for card, lines in zip(cards, wrapped_keys, strict=True)
        ]
        target = next((number for number, card in enumerate(cards) if card.alarm), len(cards) - 1)
        wanted = (target, len(cards), view.h)
        if self._scrolled_for != wanted:
            self._scrolled_for = wanted
            self._scroller.offset = sum(heights[: target + 1]) - view.h
        with self._scroller.area(frame, view, sum(heights)) as content:
            for number, card in enumerate(cards):
                row = content.take_top(heights[number])
                if row.within(view).h:
                    _draw_card(frame, row.inset(0, 6), number, wrapped_keys[number], card.alarm)


@lru_cache(maxsize=2048)
def _wrapped(key: str, columns: int, most_lines: int) -> list[str]:
    """Return a key's text in lines of `columns` characters, cut with "…" after `most_lines`."""
    start = key[: (most_lines + 1) * columns]  # enough to overflow, since a key may be vast
    lines = wrap(visible(start), columns, break_on_hyphens=False) or [""]
    if len(lines) <= most_lines:
        return lines
    *whole, last = lines[:most_lines]
    return [*whole, f"{last[: columns - 1]}…"]


def _draw_card(frame: Frame, box: Box, number: int, lines: list[str], alarm: str) -> None:
    """Draw one key: the letter of family `number`, the key's lines, and any alarm under them."""
    x, _ = box.take_left(24, 8).centre
    chip(frame, (x, box.y + LINE_HEIGHT / 2), 11, letter(number), number)
    for line in lines:
        frame.text(line, box.take_top(LINE_HEIGHT), KEY_STYLE)
    frame.text(alarm, box, SMALL, frame.theme.bad)
