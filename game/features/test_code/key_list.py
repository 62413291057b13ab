"""The keys in a set, each under its letter."""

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
from game.widgets.scroller import BAR, Scroller
from game.widgets.theme import SMALL, Style

KEY = Style("mono", 12.5)
KEY_LINE, MOST_LINES = 16, 4


class Card(NamedTuple):
    key: str
    alarm: str = ""  # what is wrong with it


class KeyList:
    def __init__(self, name: str) -> None:
        self._scroller = Scroller(name)
        self._shown: object = None

    def draw(
        self, frame: Frame, box: Box, heading: str, cards: Sequence[Card], empty: str = ""
    ) -> None:
        """It scrolls to the first card with an alarm, or else to the newest."""
        theme = frame.theme
        frame.panel(box)
        view = box.inset(10, 8)
        frame.text(heading, view.take_top(20, 4), SMALL, theme.muted)
        if not cards:
            frame.paragraph(empty, view, SMALL, theme.muted)
            return
        columns = max(8, characters_in(frame, view.w - BAR - 36, KEY))
        most = MOST_LINES if len(cards) < 4 else 1
        heights = [
            (len(_wrapped(card.key, columns, most)) + bool(card.alarm)) * KEY_LINE + 12
            for card in cards
        ]
        telling = next((at for at, card in enumerate(cards) if card.alarm), len(cards) - 1)
        if self._shown != (wanted := (telling, len(cards), view.h)):
            self._shown, self._scroller.offset = wanted, sum(heights[: telling + 1]) - view.h
        with self._scroller.area(frame, view, sum(heights)) as content:
            for number, (card, height) in enumerate(zip(cards, heights, strict=True)):
                if (row := content.take_top(height)).within(view).h:
                    _draw_card(
                        frame,
                        row.inset(0, 6),
                        number,
                        _wrapped(card.key, columns, most),
                        card.alarm,
                    )


@lru_cache(maxsize=2048)
def _wrapped(key: str, columns: int, most: int) -> list[str]:
    lines = wrap(visible(key[: (most + 1) * columns]), columns, break_on_hyphens=False) or [""]
    return (
        lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1][: columns - 1]}…"]
    )


def _draw_card(frame: Frame, box: Box, number: int, lines: list[str], alarm: str) -> None:
    chip(frame, (box.take_left(24, 8).centre[0], box.y + KEY_LINE / 2), 11, letter(number), number)
    for line in lines:
        frame.text(line, box.take_top(KEY_LINE), KEY)
    frame.text(alarm, box, SMALL, frame.theme.bad)
