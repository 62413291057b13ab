"""The shelf, which shows the set of shapes as a card for each family found so far."""

from bisect import bisect_left
from collections.abc import Mapping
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
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import Style, Theme, label_colour, mix

# Lengths are in design units.
CARD_HEIGHTS = (96, 80, 68, 58, 50, 44, 40)  # the first at which every card fits is used
CARD_ASPECT = 1.3  # a card's least width, as a multiple of its height
CARD_GAP = 6
LARGEST_CELL = 24  # of the island on a card


def families_among(solution: Solution, islands: int) -> int:
    """Return how many different families there are among a solution's first `islands` islands."""
    return bisect_left(solution.families, islands, key=itemgetter(0))


class ShelfView:
    """A scrolling grid of cards, each with a family's shape, its letter and its count of islands.

    The methods that say where a card is answer for the latest call of `draw`.
    """

    def __init__(self, name: str = "shelf", tags: Mapping[int, int] | None = None) -> None:
        """Start an empty shelf. `name` names its control, and must be unique on the screen.

        `tags` gives families other letters than those of their own numbers.
        """
        self._tags = tags or {}
        self.name = name  # of its control
        self.pointed: int | None = None  # the family under the pointer or the keyboard's cursor
        self._scroller = Scroller(f"{name} scroll")
        self._first_card = Box(0, 0, 1, 1)
        self._view = Box(0, 0, 1, 1)
        self._columns = 1
        self._cursor = 0  # the family that the keyboard is on
        self._family_count = 0  # how many families have cards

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
        """Draw a card for each family among the first `landed` islands, or among all of them.

        The card of the family `lit` is outlined, and `waiting` adds a card with a question mark.
        Room is made for `expected` islands, so that cards do not shuffle as a batch lands. The
        caller draws the panel behind the cards.
        """
        if landed is None:
            landed = len(solution.islands)
        self._family_count = families_among(solution, landed)
        card_count = self._family_count + 1 if waiting else self._family_count
        # Cards are sized by what is on show, so that the layout does not give the answer away.
        w, h = self._arrange_cards(box, max(card_count, families_among(solution, expected)))
        rows = ceil(card_count / self._columns)
        self._view = box
        with self._scroller.area(frame, box, rows * (h + CARD_GAP) - CARD_GAP) as content:
            self._first_card = Box(content.x, content.y, w, h)
            on_key = self._move_cursor if self._family_count else None
            frame.add(Control(self.name, frame.visible, on_key=on_key, press=lambda _: None))
            first_row = int(self._scroller.offset // (h + CARD_GAP))
            end_row = first_row + ceil(box.h / h) + 1
            in_sight = range(first_row * self._columns, end_row * self._columns)
            self.pointed = self._find_pointed(frame, in_sight)
            for family in in_sight:
                card = self.card_of(family)
                if family < self._family_count and card.within(frame.visible).h:
                    island = self.pictured(solution, family)
                    size = frame.pixels(w), frame.pixels(h)
                    count = bisect_left(solution.families[family], landed)
                    frame.paste(self._card_picture(frame, island, size, family, count, rules), card)
                    if family in (lit, self.pointed):
                        frame.outline(card, frame.theme.accent, 8)
                elif family == self._family_count and waiting:
                    faint = frame.theme.muted
                    frame.outline(card, mix(faint, frame.theme.panel, 0.55), 8, 1)
                    frame.text("?", card, Style("regular", h * 0.3), faint, "centre")

    def _arrange_cards(self, box: Box, cards: int) -> tuple[float, float]:
        """Choose the columns for so many cards in a box, and return a card's width and height.

        Cards are as large as lets them all fit. If even the smallest do not, the shelf scrolls.
        """
        for tallest in CARD_HEIGHTS:
            h = max(1, min(tallest, box.h))
            self._columns = max(1, int((box.w + CARD_GAP) / (h * CARD_ASPECT + CARD_GAP)))
            rows = ceil(cards / self._columns)
            fits = rows * (h + CARD_GAP) - CARD_GAP <= box.h + 0.01
            if fits:
                break
        room = box.w if fits else box.w - SCROLL_BAR_WIDTH - 2
        return (room + CARD_GAP) / self._columns - CARD_GAP, h

    def _find_pointed(self, frame: Frame, in_sight: range) -> int | None:
        """Return the family whose card the keyboard or the pointer is on, or None."""
        if frame.has_focus(self.name) and frame.input_state.by_keyboard and self._family_count:
            self._cursor = min(self._cursor, self._family_count - 1)
            return self._cursor
        if point := frame.pointer_on(self.name):
            for family in in_sight:
                if family < self._family_count and point in self.card_of(family):
                    return family
        return None

    def _move_cursor(self, key: KeyPress) -> bool:
        """Move the keyboard's cursor if the key is an arrow, and return whether it is one."""
        if key.name not in ARROWS:
            return False
        down, right = ARROWS[key.name]
        wanted = self._cursor + right + down * self._columns
        self._cursor = max(0, min(self._family_count - 1, wanted))
        self.scroll_to(self._cursor)
        return True

    def scroll_to(self, family: int) -> None:
        """Scroll the shelf so that a family's card is in sight."""
        top = self.card_of(family).y - self._first_card.y
        self._scroller.reveal(top, top + self._first_card.h)

    def tag_of(self, family: int) -> int:
        """Return the number of a family's letter and colour."""
        return self._tags.get(family, family)

    def card_of(self, family: int) -> Box:
        """Return where a family's card is on the screen. It may be scrolled out of sight."""
        row, column = divmod(family, self._columns)
        first = self._first_card
        return first.moved(column * (first.w + CARD_GAP), row * (first.h + CARD_GAP))

    def pictured(self, solution: Solution, family: int) -> Cells:
        """Return the island that is drawn on a family's card."""
        return solution.islands[solution.families[family][0]]

    def picture_box(self, solution: Solution, family: int) -> Box:
        """Return where on the screen the island on a family's card is drawn."""
        island = self.pictured(solution, family)
        return fitted_box(_picture_room(self.card_of(family)), island, LARGEST_CELL)

    def label_box(self, family: int, width: float, height: float) -> Box:
        """Return where a label goes: under a family's card, but never below the shelf's edge."""
        card = self.card_of(family)
        middle = min(card.bottom + 8, self._view.bottom - height / 2)
        return Box.around((card.centre[0], middle), width, height)

    def is_in_sight(self, family: int) -> bool:
        """Return whether the middle of a family's card is scrolled into view."""
        return self.card_of(family).centre in self._view

    def _card_picture(
        self,
        frame: Frame,
        island: Cells,
        size: tuple[int, int],
        family: int,
        count: int,
        rules: Rules,
    ) -> Canvas:
        """Return the card, `size` pixels large, of a family with `count` islands on the shelf."""
        return _shape_card(island, size, frame.unit, frame.theme, self.tag_of(family), count, rules)


@island_cache
def _shape_card(
    island: Cells,
    size: tuple[int, int],
    unit: float,
    theme: Theme,
    tag: int,
    count: int,
    rules: Rules,
) -> Canvas:
    """Return a card, `size` pixels large, with an island, its `tag` and its family's `count`.

    Cards are cached, since a full shelf is the slowest thing on the screen to draw.
    """
    canvas = blank_card(size, unit, theme)
    card = canvas.area
    draw_island(canvas, _picture_room(card), island, LARGEST_CELL, label_colour(tag), rules)
    name, tally = letter(tag), tally_of(count)
    words = card.inset(3, card.h * 0.14).take_right(max(30, card.h * 0.44))
    upper, lower = words.inset(-3, 0).rows(2)
    type_size = max(12, card.h * 0.22)
    name_style = Style("bold", _shrunk_if_long(type_size, name))
    tally_style = Style("regular", _shrunk_if_long(type_size, tally))
    canvas.text(name, upper, name_style, theme.text, "centre")
    canvas.text(tally, lower, tally_style, theme.muted, "centre")
    return canvas


def blank_card(size: tuple[int, int], unit: float, theme: Theme) -> Canvas:
    """Return a new canvas, `size` pixels large, that shows an empty card on a panel."""
    canvas = Canvas(pygame.Surface(size), theme, unit)
    canvas.fill(canvas.area, theme.panel)
    canvas.panel(canvas.area, theme.raised, 8)
    return canvas


def _picture_room(card: Box) -> Box:
    """Return the part of a card that is for its island, to the left of the letter and the count."""
    room = card.inset(card.h * 0.1)
    room.take_right(max(24, card.h * 0.38))
    return room


def tally_of(count: int) -> str:
    """Return a count of islands as a card shows it: "×3", or "×2k" for 2,000 to 2,999."""
    return f"×{count}" if count < 1000 else f"×{count // 1000}k"


def _shrunk_if_long(size: float, text: str) -> float:
    """Return the type size for a text: `size`, or a smaller one for three characters or more."""
    return size if len(text) < 3 else max(11, size * 0.75)
