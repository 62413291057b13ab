"""The set of shapes: a card for each family found so far."""

from bisect import bisect_left
from math import ceil
from operator import itemgetter

import pygame

from game.core.grid import Cells
from game.core.rules import Rules
from game.core.shapes import letter
from game.core.solver import Solution
from game.drawing.island_cache import island_cache
from game.drawing.sprites import draw_island, fitted_box
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.controls import Control
from game.widgets.events import ARROWS, KeyPress
from game.widgets.frame import Frame
from game.widgets.scroller import BAR, Scroller
from game.widgets.theme import Style, Theme, label_colour, mix

CARD_HEIGHTS = (96, 80, 68, 58, 50, 44, 40)
ASPECT, GAP = 1.3, 6
LARGEST_CELL = 24


def families_among(solution: Solution, islands: int) -> int:
    """How many families the first so many islands make."""
    return bisect_left(solution.families, islands, key=itemgetter(0))


class ShelfView:
    def __init__(self, name: str = "shelf") -> None:
        self.name = name
        self.pointed: int | None = None  # the family under the pointer or the keyboard's cursor
        self._scroller = Scroller(f"{name} scroll")
        self._first_card = Box(0, 0, 1, 1)
        self._view = Box(0, 0, 1, 1)
        self._columns = 1
        self._cursor = self._shown = 0

    def draw(
        self,
        frame: Frame,
        box: Box,
        solution: Solution,
        rules: Rules,
        *,
        landed: int | None = None,
        lit: int | None = None,
        waiting: bool = False,
        expected: int = 0,
    ) -> None:
        """On a panel, cards for the first `landed` islands or all. `waiting` adds a blank one.

        Room is made for `expected` islands, so that cards do not shuffle as a batch lands.
        """
        landed = len(solution.islands) if landed is None else landed
        self._shown = shown = families_among(solution, landed)
        # Sized by what is on show, so that the layout does not give the answer away.
        w, h = self._card_size(box, max(shown + waiting, families_among(solution, expected)))
        rows = ceil((shown + waiting) / self._columns)
        self._view = box
        with self._scroller.area(frame, box, rows * (h + GAP) - GAP) as content:
            self._first_card = Box(content.x, content.y, w, h)
            frame.add(
                Control(
                    self.name,
                    frame.visible,
                    on_key=self._key if shown else None,
                    press=lambda _: None,
                )
            )
            top_row = int(self._scroller.offset // (h + GAP))
            in_sight = range(
                top_row * self._columns, (top_row + ceil(box.h / h) + 1) * self._columns
            )
            self._find_pointed(frame, in_sight)
            for family in in_sight:
                if family < shown:
                    if not self.card_of(family).within(frame.visible).h:
                        continue
                    card = self.card_of(family)
                    frame.paste(self._card(frame, solution, rules, family, landed), card)
                    if family in (lit, self.pointed):
                        frame.outline(card, frame.theme.accent, 8)
                elif family == shown and waiting:
                    card, faint = self.card_of(family), frame.theme.muted
                    frame.outline(card, mix(faint, frame.theme.panel, 0.55), 8, 1)
                    frame.text("?", card, Style("regular", h * 0.3), faint, "centre")

    def _card_size(self, box: Box, cards: int) -> tuple[float, float]:
        for tallest in CARD_HEIGHTS:
            h = max(1, min(tallest, box.h))
            self._columns = max(1, int((box.w + GAP) / (h * ASPECT + GAP)))
            if fits := ceil(cards / self._columns) * (h + GAP) - GAP <= box.h + 0.01:
                break
        room = box.w if fits else box.w - BAR - 2
        return (room + GAP) / self._columns - GAP, h

    def _find_pointed(self, frame: Frame, in_sight: range) -> None:
        self.pointed = None
        if frame.has_focus(self.name) and frame.input_state.by_keyboard and self._shown:
            self.pointed = self._cursor = min(self._cursor, self._shown - 1)
        elif point := frame.pointer_on(self.name):
            under = (
                each for each in in_sight if each < self._shown and point in self.card_of(each)
            )
            self.pointed = next(under, None)

    def _key(self, key: KeyPress) -> bool:
        if key.name in ARROWS:
            down, right = ARROWS[key.name]
            self._cursor = max(0, min(self._shown - 1, self._cursor + right + down * self._columns))
            self.scroll_to(self._cursor)
        return key.name in ARROWS

    def scroll_to(self, family: int) -> None:
        top = self.card_of(family).y - self._first_card.y
        self._scroller.reveal(top, top + self._first_card.h)

    def card_of(self, family: int) -> Box:
        row, column = divmod(family, self._columns)
        first = self._first_card
        return first.moved(column * (first.w + GAP), row * (first.h + GAP))

    def pictured(self, solution: Solution, family: int) -> Cells:
        return solution.islands[solution.families[family][0]]

    def picture_box(self, solution: Solution, family: int) -> Box:
        """Where a family's island is drawn on its card."""
        island = self.pictured(solution, family)
        return fitted_box(_picture_room(self.card_of(family)), island, LARGEST_CELL)

    def is_in_sight(self, family: int) -> bool:
        return self.card_of(family).centre in self._view

    def _card(
        self, frame: Frame, solution: Solution, rules: Rules, family: int, landed: int
    ) -> Canvas:
        members, card = solution.families[family], self.card_of(family)
        size = frame.pixels(card.w), frame.pixels(card.h)
        island, count = self.pictured(solution, family), bisect_left(members, landed)
        return self._drawn(frame, island, size, family, count, rules)

    def _drawn(
        self,
        frame: Frame,
        island: Cells,
        size: tuple[int, int],
        family: int,
        count: int,
        rules: Rules,
    ) -> Canvas:
        return _drawn_card(island, size, frame.unit, frame.theme, family, count, rules)


@island_cache
def _drawn_card(
    island: Cells,
    size: tuple[int, int],
    unit: float,
    theme: Theme,
    family: int,
    count: int,
    rules: Rules,
) -> Canvas:
    """Cards are kept, since a full shelf is the slowest thing on the screen to draw."""
    canvas = blank_card(size, unit, theme)
    card = canvas.area
    draw_island(canvas, _picture_room(card), island, LARGEST_CELL, label_colour(family), rules)
    name, tally = letter(family), tally_of(count)
    words = card.inset(3, card.h * 0.14).take_right(max(30, card.h * 0.44))
    upper, lower = words.inset(-3, 0).rows(2)
    points = max(12, card.h * 0.22)
    canvas.text(name, upper, Style("bold", _shrunk(points, name)), theme.text, "centre")
    canvas.text(tally, lower, Style("regular", _shrunk(points, tally)), theme.muted, "centre")
    return canvas


def blank_card(size: tuple[int, int], unit: float, theme: Theme) -> Canvas:
    canvas = Canvas(pygame.Surface(size), theme, unit)
    canvas.fill(canvas.area, theme.panel)
    canvas.panel(canvas.area, theme.raised, 8)
    return canvas


def _picture_room(card: Box) -> Box:
    room = card.inset(card.h * 0.1)
    room.take_right(max(24, card.h * 0.38))
    return room


def tally_of(count: int) -> str:
    return f"×{count}" if count < 1000 else f"×{count // 1000}k"


def _shrunk(size: float, text: str) -> float:
    return size if len(text) < 3 else max(11, size * 0.75)
