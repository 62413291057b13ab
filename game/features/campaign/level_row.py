"""The lower part of the map, which shows one pack's levels a page at a time."""

from collections.abc import Callable
from functools import partial
from math import ceil

from game.core.level import Level, Pack
from game.drawing.level_cards import draw_level_thumbnail
from game.files.saves.progress import Progress
from game.puzzles.table import kind_of
from game.widgets.box import Box
from game.widgets.buttons import button, stars
from game.widgets.controls import Command, Control, Request
from game.widgets.events import KeyPress, Wheel
from game.widgets.frame import Frame
from game.widgets.seas import at_sea
from game.widgets.theme import SMALL, Style, mix

MOST_LEVELS_ON_A_PAGE = 9
FEWEST_COLUMNS = 6  # so that the cards of a short pack are not stretched
CARD_GAP = 8
NAME_STYLE = Style("bold", 13)
KIND_STYLE = Style("regular", 12)


class LevelRow:
    """A row of cards, one for each level on a page of a pack. The one to play next is outlined."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._page_start = 0  # the index of the first level on the page
        self._suggested: int | None = None  # the index of the level to play next

    def show(self, frame: Frame, pack: Pack, start: int, *, takes_focus: bool) -> None:
        """Suggest the first unsolved level from index `start`, wrapping round, and turn to it.

        With `takes_focus`, its card also gets the keyboard's focus.
        """
        indexes = sorted(range(len(pack.levels)), key=lambda index: index < start)
        unsolved = (index for index in indexes if not self._progress.stars([pack.levels[index]]))
        self._suggested = next(unsolved, None)
        self._turn_to(self._suggested or 0, len(pack.levels))
        if takes_focus:
            frame.input_state.focus = f"level {self._suggested or 0}"
            frame.needs_redraw = True

    def _turn_to(self, index: int, count: int) -> None:
        """Turn to the page that holds the level at `index`, in a pack of `count` levels."""
        per_page = _levels_per_page(count)
        self._page_start = max(0, min(count - 1, index)) // per_page * per_page

    def draw(
        self, frame: Frame, box: Box, heading: Box, pack: Pack, play: Callable[[int], Request]
    ) -> None:
        """Draw the page of cards in `box`. Choosing a card calls `play` with its level's index.

        If there are more pages, the buttons that turn them take room from the right of `heading`.
        """
        count = len(pack.levels)
        per_page = _levels_per_page(count)
        self._turn_to(self._page_start, count)
        shown = range(self._page_start, min(count, self._page_start + per_page))
        if count > per_page:
            self._draw_pager(frame, heading, shown, count)
            frame.add(Control("levels", box, wheel=partial(self._on_wheel, count)))
        frame.first_focus = f"level {self._suggested if self._suggested in shown else shown[0]}"
        columns = box.columns(max(FEWEST_COLUMNS, per_page), CARD_GAP)
        for index, place in zip(shown, columns, strict=False):
            on_key = partial(self._on_key, frame, index, count)
            control = Control(
                f"level {index}", place, partial(play, index), on_key=on_key, radius=11
            )
            self._draw_card(frame, frame.add(control), pack, index)

    def _draw_pager(self, frame: Frame, heading: Box, shown: range, count: int) -> None:
        """Draw the buttons that turn the page, and which of the `count` levels are `shown`."""
        row = heading.take_right(210, 8).middle(210, 30)
        for label, icon, index in (
            ("Later levels", "right", shown.stop),
            ("Earlier levels", "left", shown.start - 1),
        ):
            turn_page = partial(self._turn_to, index, count)
            turn = Command(label, turn_page, enabled=0 <= index < count, icon=icon)
            button(frame, row.take_right(32, 6), turn)
        words = f"{shown.start + 1}–{shown.stop} of {count:,}"
        frame.text(words, row.moved(-4, 0), SMALL, frame.theme.muted, "right")

    def _on_wheel(self, count: int, wheel: Wheel) -> None:
        """Turn one page on or back among `count` levels, as the mouse wheel rolls."""
        per_page = _levels_per_page(count)
        self._turn_to(self._page_start + (per_page if wheel.steps < 0 else -per_page), count)

    def _on_key(self, frame: Frame, index: int, count: int, key: KeyPress) -> bool:
        """Move the focus from card `index` of `count`, and return whether the key was used.

        Left and Right move by one card, and Down by a page. Other keys are not used.
        """
        per_page = _levels_per_page(count)
        stride = {"left": -1, "right": 1, "down": per_page}.get(key.name)
        if stride and (key.name != "down" or self._page_start + per_page < count):
            index = max(0, min(count - 1, index + stride))
            self._turn_to(index, count)
            frame.input_state.focus = f"level {index}"
        return bool(stride)

    def _draw_card(self, frame: Frame, control: Control, pack: Pack, index: int) -> None:
        """Draw one level's card: its thumbnail, name, kind and stars."""
        theme, box = frame.theme, control.box
        level = pack.levels[index]
        frame.panel(box, mix(theme.raised, theme.text, 0.08 * frame.is_hovered(control.name)), 11)
        if index == self._suggested:
            frame.outline(box, theme.accent, 11)
        inside = box.inset(6)
        stars(frame, inside.take_bottom(17), self._progress.of(level).stars)
        frame.text(kind_of(level).label, inside.take_bottom(15), KIND_STYLE, theme.muted, "centre")
        _draw_name(frame, control, inside.take_bottom(35, 2).inset(-2, 0), level)
        with frame.themed(at_sea(theme, pack.sea_name)):
            draw_level_thumbnail(frame, inside, level)


def _levels_per_page(count: int) -> int:
    """Return how many of `count` levels go on a page, to share them out over the fewest pages."""
    pages = ceil(count / MOST_LEVELS_ON_A_PAGE)
    return ceil(count / pages)


def _draw_name(frame: Frame, control: Control, box: Box, level: Level) -> None:
    """Draw a level's name on its card. If it does not fit, make it the card's tooltip too."""
    frame.paragraph(level.name, box, NAME_STYLE, align="centre", middle=True)
    if frame.height_of(level.name, box.w, NAME_STYLE) > box.h + 1:
        control.tip = level.name
