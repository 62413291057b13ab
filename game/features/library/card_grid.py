"""A scrolling grid of cards, of which one is chosen, and the card that shows a file."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from game.core.level import Level, Pack
from game.core.words import counted
from game.drawing.level_cards import CARD_CAPTION_HEIGHT, CARD_TITLE, card_places, draw_level_card
from game.features.library.state.library import Entry
from game.puzzles.table import caption_of
from game.widgets.box import Box, Point
from game.widgets.controls import Action, Command, Control, Drag
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import GAP, SMALL

CARD_WIDTH, CARD_HEIGHT = 158, 160
DRAG_EDGE = 30  # a card that is dragged this near the top or the bottom scrolls the grid
DRAG_SCROLL = 14  # how far it scrolls for each move of the pointer


class CardGrid:
    """A grid that places cards and keeps track of the chosen one. Its user draws them.

    A click or the arrows choose a card. Cards are not tab stops, or Tab would change the choice.
    """

    def __init__(self, name: str) -> None:
        """Make a grid whose cards' controls are named `name` and an index, such as "file 3"."""
        self.name = name
        self.chosen = 0
        self.columns = 1
        self._scroller = Scroller(f"{name} list")
        self._revealed: int | None = None  # the card that was last scrolled into view
        self._view = Box(0, 0, 0, 0)
        self._places: dict[int, Box] = {}

    def choose(self, index: int) -> None:
        """Choose a card, and scroll it into view in the next frame."""
        self.chosen = index
        self._revealed = None

    def name_of(self, index: int) -> str:
        """Return the name that a card's control must have."""
        return f"{self.name} {index}"

    def places(
        self,
        frame: Frame,
        box: Box,
        count: int,
        *,
        click: Action = lambda: None,
        double_click: Action = lambda: None,
        drag: Callable[[int], None] | None = None,
        drop: Action = lambda: None,
    ) -> Iterator[tuple[int, Box]]:
        """Yield the index and the box of each card in sight, out of `count`.

        The caller must draw each card at once, with a control named `name_of(index)`. A press
        chooses a card and calls `click`. Its release calls `drop`, or else `double_click`. `drag`
        is called with the index of each other card that it is held over.
        """
        self.chosen = max(0, min(self.chosen, count - 1))
        self.columns = max(1, int((box.w + GAP) / (CARD_WIDTH + GAP)))
        self._view = box
        self._places = {}
        self._offer_keys(frame, count)

        def move(point: Point) -> None:
            """Call `drag`, if given, with the index of any other card that the pointer is over."""
            over = self._dragged_over(point) if drag else None
            if drag and over is not None and over != self.chosen:
                drag(over)

        def press(index: int, event: Press) -> Drag | None:
            """Choose the card, call `click`, and return the drag that follows.

            Any button but the left does nothing, and gives None.
            """
            if event.button != "left":
                return None
            self.chosen = self._revealed = index
            click()
            return Drag(move, double_click if event.double else drop)

        cards = card_places(frame, box, self._scroller, count, self.columns, CARD_HEIGHT)
        for index, place in cards:
            self._places[index] = place
            first = len(frame.controls)
            yield index, place
            # The caller has just drawn the card. The grid takes over its clicks.
            card = frame.controls[first]
            card.activate = None
            card.press = partial(press, index)
        if self._revealed != self.chosen and count:
            top = self.chosen // self.columns * (CARD_HEIGHT + GAP)
            self._scroller.reveal(top, top + CARD_HEIGHT + 10)
            self._revealed = self.chosen
            frame.needs_redraw = True

    def _dragged_over(self, point: Point) -> int | None:
        """Return the index of the card under a drag, or None. Near an edge, also scroll."""
        view = self._view.inset(0, DRAG_EDGE)
        if point[1] > view.bottom:
            self._scroller.offset += DRAG_SCROLL
        elif point[1] < view.y:
            self._scroller.offset -= DRAG_SCROLL
        return next((index for index, place in self._places.items() if point in place), None)

    def _offer_keys(self, frame: Frame, count: int) -> None:
        """Let the arrows, Page Up, Page Down, Home and End choose among `count` cards."""
        across = self.columns
        page = across * max(1, int(self._view.h // CARD_HEIGHT))
        strides = {"left": -1, "right": 1, "up": -across, "down": across}
        strides |= {"pageup": -page, "pagedown": page, "home": -count, "end": count}
        for key, stride in strides.items():
            step = partial(self.choose, max(0, min(count - 1, self.chosen + stride)))
            frame.offer(Command("Choose a card", step, (key,), repeats=True, listed=False))


def entry_card(frame: Frame, box: Box, entry: Entry, name: str, *, marked: bool) -> None:
    """Draw the card for a file: a level, a pack, or a file that is unread or cannot be read.

    `name` is the name of its control, and a `marked` card is outlined.
    """
    theme = frame.theme
    if not entry.reading:
        frame.add(Control(name, box, radius=13))
        frame.panel(box)
        if marked:
            frame.outline(box, theme.accent)
        inside = box.inset(8)
        upper, lower = inside.take_bottom(CARD_CAPTION_HEIGHT - 8, 4).inset(3, 0).rows(2)
        frame.panel(inside, theme.well, 8)
        frame.text(entry.name, upper, CARD_TITLE)
        if entry.error:
            frame.icon("cross", inside.centre, 40, theme.bad)
            frame.text("Cannot be read", lower, SMALL, theme.bad)
        else:
            frame.text("Reading…", lower, SMALL, theme.muted)
        return
    content = entry.reading.content
    cover = replace(entry.reading.levels[0], title=entry.name)
    if isinstance(content, Pack):
        strip = draw_level_card(frame, box, cover, name, lambda: None, marked=marked)
        icon = "screen" if content.is_lesson else "copy"
        frame.icon(icon, strip.take_left(16, 5).centre, 16, theme.accent)
        frame.text(pack_size(content), strip, SMALL, theme.muted)
    else:
        level_card(frame, box, cover, name, marked=marked)


def level_card(frame: Frame, box: Box, level: Level, name: str, *, marked: bool) -> None:
    """Draw a level's card, whose caption is its kind or, for a plain guess, its size."""
    strip = draw_level_card(frame, box, level, name, lambda: None, marked=marked)
    size = f"{level.grid.height} × {level.grid.width}"
    frame.text(caption_of(level) or size, strip, SMALL, frame.theme.muted)


def pack_size(pack: Pack) -> str:
    """Return a pack's size in words, such as "Pack of 3 levels" or "Lesson of 5 stops"."""
    whole, part = ("Lesson", "stop") if pack.is_lesson else ("Pack", "level")
    return f"{whole} of {counted(len(pack.levels), part)}"
