"""A shelf that shows what the set of shapes really holds: a key for each family."""

from collections.abc import Mapping
from typing import NamedTuple

from game.core.grid import Cells
from game.core.replay.schedule import Moment
from game.core.replay.written_keys import Excerpt, WrittenKeys
from game.core.rules import Rules
from game.core.shapes import letter
from game.core.solver import Solution
from game.core.trace import Trace
from game.drawing.fill_strip import characters_in
from game.drawing.island_cache import island_cache
from game.drawing.shelf import CARD_GAP, ShelfView, blank_card, tally_of
from game.drawing.sprites import draw_island, fitted_box
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.easing import between, during, smooth
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH
from game.widgets.theme import SMALL, Style, Theme, label_colour

# Lengths are in design units.
ROW_HEIGHTS = (62, 48, 36)  # the first at which every card fits is used
KEY_STYLE = Style("mono", 12)
KEY_LINE_HEIGHT = 15
LARGEST_CELL = 16  # of the island on a card


class CardParts(NamedTuple):
    """The three parts of a card, from left to right."""

    picture: Box
    name: Box  # for the family's letter and its count of islands
    key: Box


class KeyShelf(ShelfView):
    """A shelf with one card to a row, on which a family's key is written beside its shape."""

    def __init__(self, keys: WrittenKeys, trace: Trace, tags: Mapping[int, int]) -> None:
        """Start an empty shelf whose cards show `keys`, as the search in `trace` writes them."""
        super().__init__(tags=tags)
        self._keys = keys
        self._trace = trace
        self._known_keys: dict[int, tuple[Excerpt, int]] = {}  # the results of `_key_of`

    def follow(self, trace: Trace) -> None:
        """Show the keys as this search writes them. Another may list offsets in another order."""
        if trace is not self._trace:
            self._trace = trace
            self._known_keys = {}

    def _key_of(self, family: int) -> tuple[Excerpt, int]:
        """Return a family's key, and the most of its first parts that any earlier key shares."""
        if family not in self._known_keys:
            key = self._keys.finished(self._trace, family)
            earlier_keys = (self._key_of(other)[0] for other in range(family))
            shared = max(map(key.shared_with, earlier_keys), default=0)
            self._known_keys[family] = key, shared
        return self._known_keys[family]

    def pictured(self, solution: Solution, family: int) -> Cells:
        """Return one of a family's islands, in the pose that its key describes."""
        return self._keys.laid(family)

    def _arrange_cards(self, box: Box, cards: int) -> tuple[float, float]:
        """Put so many cards in one column in a box, and return a card's width and height."""
        self._columns = 1
        for height in ROW_HEIGHTS:
            if cards * (height + CARD_GAP) - CARD_GAP <= box.h:
                return box.w, height
        return box.w - SCROLL_BAR_WIDTH - 2, ROW_HEIGHTS[-1]

    def picture_box(self, solution: Solution, family: int) -> Box:
        """Return where on the screen a family's island is drawn, in its card's picture part."""
        island = self.pictured(solution, family)
        return fitted_box(_parts_of(self.card_of(family)).picture, island, LARGEST_CELL)

    def label_box(self, family: int, width: float, height: float) -> Box:
        """Return where a label goes: to the left of a family's card, where it hides no key."""
        card = self.card_of(family)
        return Box(card.x - CARD_GAP - width, card.centre[1] - height / 2, width, height)

    def _card_picture(
        self,
        frame: Frame,
        island: Cells,
        size: tuple[int, int],
        family: int,
        count: int,
        rules: Rules,
    ) -> Canvas:
        """Return a family's card, `size` pixels large, with its island, `count` and key."""
        key, shared = self._key_of(family)
        tag = self.tag_of(family)
        return _key_card(island, size, frame.unit, frame.theme, tag, count, rules, key, shared)

    def draw_flying_key(self, frame: Frame, start: Box, moment: Moment, family: int) -> None:
        """Draw a family's key in flight from `start`, where it was written, to its card.

        Nothing is drawn if motion is reduced, or if the card is out of sight.
        """
        travelled = smooth(during(moment.step_share, 0.2, 0.86))
        if frame.reduced_motion or not travelled or not self.is_in_sight(family):
            return
        end = _parts_of(self.card_of(family)).key
        key, _ = self._key_of(family)
        text = str(key.head(characters_in(frame, end.w, KEY_STYLE)))
        x = between(start.x, end.x, travelled)
        y = between(start.centre[1], end.centre[1], travelled)
        label = Box(x - 6, y - 13, frame.width_of(text, KEY_STYLE) + 12, 26)
        frame.panel(label, frame.theme.accent, 7)
        frame.text(text, label, KEY_STYLE, frame.theme.on_accent, "centre")


def _start_that_fits(canvas: Canvas, box: Box, key: Excerpt) -> Excerpt:
    """Return as much of a key's start as fits in a box when wrapped, or all of it if none does."""
    lines = max(1, int(box.h // KEY_LINE_HEIGHT))
    most_characters = characters_in(canvas, box.w, KEY_STYLE) * lines
    # A line breaks between parts and loses the room at its end, so fewer characters may fit.
    for characters in range(most_characters, 0, -3):
        head = key.head(characters)
        if canvas.height_of(str(head), box.w, KEY_STYLE) < box.h + 3:
            return head
    return key


def _parts_of(card: Box) -> CardParts:
    """Return where on a card its island, its letter and its key go."""
    row = card.inset(6, 3)
    picture = row.take_left(min(44, card.h), 3).inset(0, 1)
    name = row.take_left(26, 4)
    return CardParts(picture, name, key=row)


@island_cache
def _key_card(
    island: Cells,
    size: tuple[int, int],
    unit: float,
    theme: Theme,
    tag: int,
    count: int,
    rules: Rules,
    key: Excerpt,
    shared: int,
) -> Canvas:
    """Return a card, `size` pixels large, with an island, its `tag`, their `count` and its key.

    The key's first `shared` parts are the same as an earlier key's. They are left out if they
    would fill the card, since two different keys would then look the same.
    """
    canvas = blank_card(size, unit, theme)
    parts = _parts_of(canvas.area)
    draw_island(canvas, parts.picture, island, LARGEST_CELL, label_colour(tag), rules)
    upper, lower = parts.name.middle(parts.name.w, 32).inset(-4, 0).rows(2)
    canvas.text(letter(tag), upper, Style("bold", 14), align="centre")
    canvas.text(tally_of(count), lower, SMALL.scaled(0.9), theme.muted, "centre")
    shown = _start_that_fits(canvas, parts.key, key)
    # All of this key may be the start of a longer one, and its last part must still show.
    differs_at = min(shared, len(key.parts) - 1)
    if len(shown.parts) <= differs_at:
        shown = _start_that_fits(canvas, parts.key, key.without_first(differs_at))
    canvas.paragraph(str(shown), parts.key.inset(0, -1), KEY_STYLE, theme.accent, middle=True)
    return canvas
