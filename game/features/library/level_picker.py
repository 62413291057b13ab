"""The dialog in which the pack editor offers levels to add to a pack."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.core.level import Level, Pack
from game.core.words import counted
from game.features.library.card_grid import CardGrid, entry_card
from game.features.library.state.library import Entry, Library, ReadingQueue
from game.files.reading import Reading
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command, Request
from game.widgets.dialogs import closing, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.theme import BODY, GAP, ROW, SMALL, Style

AddLevels = Callable[[Sequence[Level]], Request]
SHELVES = {"mine": "My levels", "built in": "Built in"}
TICK_STYLE = Style("bold", 14)


class LevelPicker:
    """A dialog of the player's levels and the game's, on two shelves, with cards to tick.

    It passes the levels to `add` in the order in which they were ticked.
    """

    def __init__(
        self, library: Library, campaign: Sequence[Pack], own_file: Path | None, add: AddLevels
    ) -> None:
        """Offer the player's files and the campaign's levels, and pass those ticked to `add`.

        `own_file` is the file of the pack being edited, which is left out.
        """
        self._library = library
        self._add = add
        self.queue = ReadingQueue(library)
        self._mine = [path for path in library.paths if path != own_file]
        self._built_in = [level for chapter in campaign for level in chapter.levels]
        self._shelf = "mine" if self._mine else "built in"
        self._cards = {shelf: CardGrid("offer") for shelf in SHELVES}
        # Each ticked card's shelf and index. A file may be ticked before it has been read.
        self._ticked: list[tuple[str, int]] = []

    def _entry(self, shelf: str, index: int) -> Entry:
        """Return what a shelf's card shows: one of the player's files, or a built-in level."""
        if shelf == "mine":
            return self._library.entry(self._mine[index])
        return Entry(Path(), Reading(self._built_in[index]))

    def _toggle_tick(self) -> None:
        """Tick the chosen card, or untick it. A file that cannot be read is never ticked."""
        card = self._shelf, self._cards[self._shelf].chosen
        if card in self._ticked:
            self._ticked.remove(card)
        elif not self._entry(*card).error:
            self._ticked.append(card)

    def _show_shelf(self, shelf: str) -> None:
        """Switch to the player's own files ("mine") or the campaign's levels ("built in")."""
        self._shelf = shelf

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the shelf's cards, and an Add button that waits until every ticked file is read."""
        box = draw_dialog_panel(frame, "Add levels", 880, frame.area.h - 130)
        choice(
            frame, Box(box.right - 240, box.y - 46, 240, 36), SHELVES, self._shelf, self._show_shelf
        )
        foot = box.take_bottom(ROW + 2, GAP + 4)
        count = len(self._mine if self._shelf == "mine" else self._built_in)
        frame.panel(box, frame.theme.page)
        if count:
            self._draw_cards(frame, box.inset(10), count)
        else:
            words = "You have no levels of your own yet."
            frame.text(words, box, BODY, frame.theme.muted, "centre")
        entries = [self._entry(*card) for card in self._ticked]
        levels = [level for entry in entries if entry.reading for level in entry.reading.levels]
        is_ready = bool(levels) and all(entry.reading or entry.error for entry in entries)
        label = f"Add {counted(len(levels), 'level')}" if levels else "Add"
        add = Command(label, lambda: self._add(levels), ("enter",), is_ready)
        cancel = foot.take_right(120, 8)
        button(frame, foot.take_right(200, 8), closing(add, close), "primary", name="add")
        button(frame, cancel, Command("Cancel", close, ("escape",)))
        how = "Click levels in the order you want, or use the arrows and Space."
        frame.text(how, foot, SMALL, frame.theme.muted)

    def _draw_cards(self, frame: Frame, box: Box, count: int) -> None:
        """Draw the shelf's cards, numbering the ticked ones, and queue their files to be read."""
        cards, theme = self._cards[self._shelf], frame.theme
        frame.offer(Command("Tick", self._toggle_tick, ("space",)))
        numbers = {card: number for number, card in enumerate(self._ticked, 1)}
        in_sight = []
        for index, place in cards.places(frame, box, count, click=self._toggle_tick):
            in_sight.append(index)
            entry = self._entry(self._shelf, index)
            entry_card(frame, place, entry, cards.name_of(index), marked=index == cards.chosen)
            if number := numbers.get((self._shelf, index)):
                spot = Box.around((place.right - 24, place.y + 24), 32, 32)
                frame.disc(spot.centre, 15, theme.accent)
                frame.text(str(number), spot, TICK_STYLE, theme.on_accent, "centre")
        wanted = [*self._ticked, *((self._shelf, index) for index in in_sight)]
        self.queue.want(self._mine[index] for shelf, index in wanted if shelf == "mine")
