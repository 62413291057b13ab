"""Dialogs that offer levels to a pack."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.core.level import Level, Pack
from game.core.words import counted
from game.features.library.card_grid import CardGrid, entry_card
from game.features.library.state.library import Entry, Library, ReadingQueue
from game.files.reading import Reading
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command
from game.widgets.dialogs import closing, sheet
from game.widgets.frame import Frame
from game.widgets.theme import BODY, GAP, ROW, SMALL, Style

Add = Callable[[Sequence[Level]], None]
SHELVES = {"mine": "My levels", "built in": "Built in"}
TICK = Style("bold", 14)


class LevelPicker:
    """The player's levels and the game's. They are added in the order in which they are ticked."""

    def __init__(
        self, library: Library, campaign: Sequence[Pack], own_file: Path | None, add: Add
    ) -> None:
        self._library, self._add = library, add
        self.queue = ReadingQueue(library)
        self._mine = [path for path in library.paths if path != own_file]
        self._built_in = [level for chapter in campaign for level in chapter.levels]
        self._shelf = "mine" if self._mine else "built in"
        self._cards = {shelf: CardGrid("offer") for shelf in SHELVES}
        self._ticked: list[tuple[str, int]] = []  # a file may be ticked before it has been read

    def _entry(self, shelf: str, index: int) -> Entry:
        if shelf == "mine":
            return self._library.entry(self._mine[index])
        return Entry(Path(), Reading(self._built_in[index]))

    def _toggle(self) -> None:
        if (card := (self._shelf, self._cards[self._shelf].chosen)) in self._ticked:
            self._ticked.remove(card)
        elif not self._entry(*card).error:
            self._ticked.append(card)

    def _show(self, shelf: str) -> None:
        self._shelf = shelf

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        box = sheet(frame, "Add levels", 880, frame.area.h - 130)
        choice(frame, Box(box.right - 240, box.y - 46, 240, 36), SHELVES, self._shelf, self._show)
        foot = box.take_bottom(ROW + 2, GAP + 4)
        count = len(self._mine if self._shelf == "mine" else self._built_in)
        frame.panel(box, frame.theme.page)
        if count:
            self._draw_cards(frame, box.inset(10), count)
        else:
            frame.text(
                "You have no levels of your own yet.", box, BODY, frame.theme.muted, "centre"
            )
        entries = [self._entry(*card) for card in self._ticked]
        levels = [level for each in entries if each.reading for level in each.reading.levels]
        is_ready = bool(levels) and all(each.reading or each.error for each in entries)
        label = f"Add {counted(len(levels), 'level')}" if levels else "Add"
        add = Command(label, lambda: self._add(levels), ("enter",), is_ready)
        cancel = foot.take_right(120, 8)
        button(frame, foot.take_right(200, 8), closing(add, close), "primary", name="add")
        button(frame, cancel, Command("Cancel", close, ("escape",)))
        how = "Click levels in the order you want, or use the arrows and Space."
        frame.text(how, foot, SMALL, frame.theme.muted)

    def _draw_cards(self, frame: Frame, box: Box, count: int) -> None:
        cards, theme = self._cards[self._shelf], frame.theme
        frame.offer(Command("Tick", self._toggle, ("space",)))
        numbers = {card: number for number, card in enumerate(self._ticked, 1)}
        in_sight = []
        for index, place in cards.places(frame, box, count, click=self._toggle):
            in_sight.append(index)
            marked = index == cards.chosen
            entry_card(
                frame, place, self._entry(self._shelf, index), cards.name_of(index), marked=marked
            )
            if number := numbers.get((self._shelf, index)):
                spot = Box.around((place.right - 24, place.y + 24), 32, 32)
                frame.disc(spot.centre, 15, theme.accent)
                frame.text(str(number), spot, TICK, theme.on_accent, "centre")
        wanted = [*self._ticked, *((self._shelf, index) for index in in_sight)]
        self.queue.want(self._mine[index] for shelf, index in wanted if shelf == "mine")
