"""The set of shapes as what it really holds: a key for each family, beside its picture."""

from game.core.grid import Cells
from game.core.replay.schedule import Moment
from game.core.replay.written_keys import Excerpt, WrittenKeys
from game.core.rules import Rules
from game.core.shapes import letter
from game.core.solver import Solution
from game.core.trace import Trace
from game.drawing.fill_strip import characters_in
from game.drawing.island_cache import island_cache
from game.drawing.shelf import GAP, ShelfView, blank_card, tally_of
from game.drawing.sprites import draw_island, fitted_box
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.easing import between, during, smooth
from game.widgets.frame import Frame
from game.widgets.scroller import BAR
from game.widgets.theme import SMALL, Style, Theme, label_colour

ROW_HEIGHTS = (62, 48, 36)
KEY = Style("mono", 12)
KEY_LINE = 15
LARGEST_CELL = 16


class KeyShelf(ShelfView):
    def __init__(self, keys: WrittenKeys, trace: Trace) -> None:
        super().__init__()
        self._keys, self._trace = keys, trace
        self._excerpts: dict[int, tuple[Excerpt, int]] = {}

    def follow(self, trace: Trace) -> None:
        """Another search writes the same offsets in another order."""
        if trace is not self._trace:
            self._trace, self._excerpts = trace, {}

    def _key_of(self, family: int) -> tuple[Excerpt, int]:
        """The key, and how many of its first parts an earlier one shares."""
        if family not in self._excerpts:
            key = self._keys.finished(self._trace, family)
            earlier = (self._key_of(other)[0] for other in range(family))
            self._excerpts[family] = key, max(map(key.shared_with, earlier), default=0)
        return self._excerpts[family]

    def pictured(self, solution: Solution, family: int) -> Cells:
        return self._keys.laid(family)

    def _card_size(self, box: Box, cards: int) -> tuple[float, float]:
        self._columns = 1
        for height in ROW_HEIGHTS:
            if cards * (height + GAP) - GAP <= box.h:
                return box.w, height
        return box.w - BAR - 2, ROW_HEIGHTS[-1]

    def picture_box(self, solution: Solution, family: int) -> Box:
        island = self.pictured(solution, family)
        return fitted_box(_parts_of(self.card_of(family))[0], island, LARGEST_CELL)

    def _drawn(
        self,
        frame: Frame,
        island: Cells,
        size: tuple[int, int],
        family: int,
        count: int,
        rules: Rules,
    ) -> Canvas:
        key, shared = self._key_of(family)
        return _row(island, size, frame.unit, frame.theme, family, count, rules, key, shared)

    def draw_flying_key(self, frame: Frame, start: Box, moment: Moment, family: int) -> None:
        """From where it was written to its row."""
        travel = smooth(during(moment.tween, 0.2, 0.86))
        if frame.reduced_motion or not travel or not self.is_in_sight(family):
            return
        end = _parts_of(self.card_of(family))[2]
        text = str(self._key_of(family)[0].head(characters_in(frame, end.w, KEY)))
        x, y = between(start.x, end.x, travel), between(start.centre[1], end.centre[1], travel)
        label = Box(x - 6, y - 13, frame.width_of(text, KEY) + 12, 26)
        frame.panel(label, frame.theme.accent, 7)
        frame.text(text, label, KEY, frame.theme.on_accent, "centre")


def _fitted(canvas: Canvas, box: Box, key: Excerpt) -> Excerpt:
    room = characters_in(canvas, box.w, KEY) * max(1, int(box.h // KEY_LINE))
    # A line breaks between parts, so the room at its end is lost.
    heads = (key.head(fewer) for fewer in range(room, 0, -3))
    return next((it for it in heads if canvas.height_of(str(it), box.w, KEY) < box.h + 3), key)


def _parts_of(card: Box) -> tuple[Box, Box, Box]:
    """The places of the picture, the letter and the key."""
    row = card.inset(6, 3)
    return row.take_left(min(44, card.h), 3).inset(0, 1), row.take_left(26, 4), row


@island_cache
def _row(
    island: Cells,
    size: tuple[int, int],
    unit: float,
    theme: Theme,
    family: int,
    count: int,
    rules: Rules,
    key: Excerpt,
    shared: int,
) -> Canvas:
    canvas = blank_card(size, unit, theme)
    picture, name, written = _parts_of(canvas.area)
    draw_island(canvas, picture, island, LARGEST_CELL, label_colour(family), rules)
    upper, lower = name.middle(name.w, 32).inset(-4, 0).rows(2)
    canvas.text(letter(family), upper, Style("bold", 14), align="centre")
    canvas.text(tally_of(count), lower, SMALL.scaled(0.9), theme.muted, "centre")
    shown = _fitted(canvas, written, key)
    differs_at = min(shared, len(key.parts) - 1)  # it may be the whole start of a longer key
    if len(shown.parts) <= differs_at:  # or two different keys would look the same
        shown = _fitted(canvas, written, key.without_first(differs_at))
    canvas.paragraph(str(shown), written.inset(0, -1), KEY, theme.accent, middle=True)
    return canvas
