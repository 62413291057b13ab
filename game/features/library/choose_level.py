"""The screen for choosing one level, out of the built-in, the player's own and the received."""

from game.core.grid import LAND
from game.core.jobs import Steps
from game.core.level import Level
from game.features.library.card_grid import CardGrid, level_card
from game.features.library.state.library import Library
from game.files.reading import Reading
from game.screens.requests import ChooseLevel, Instead, SeeAnswers
from game.screens.screen import DeliverLevels, Screen
from game.screens.services import Services
from game.screens.withholding import withheld_levels
from game.widgets.buttons import button, choice
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.seas import HOME_SEA
from game.widgets.theme import BUTTON, GAP, MAIN_BUTTON_HEIGHT, SMALL

OTHER_WAYS = "Or paste or drop any other board."


def open_level_choice(services: Services, request: ChooseLevel) -> Steps[Screen]:
    """Read every level that the player has, and return the screen that offers them.

    Homework that the player has yet to try is left out, and so is any board with no land.
    """
    library = Library.listed(services.folder)
    yield from library.read(library.paths)
    yield from services.refresh_packs()
    readings = filter(None, (library.entry(path).reading for path in library.paths))
    shelves = {
        "Built in": [level for pack in services.campaign for level in pack.levels],
        "My levels": [level for reading in readings for level in reading.levels],
        "Received": [
            level
            for pack in services.received.packs
            for level in pack.levels
            if not withheld_levels(services, pack, [level])
        ],
    }
    for levels in shelves.values():
        levels[:] = [level for level in levels if LAND in str(level.grid)]
    not_empty = {name: levels for name, levels in shelves.items() if levels}
    return ChooseLevelScreen(services, request, not_empty)


class ChooseLevelScreen(Screen):
    """A screen with a tab of level cards for each shelf, such as "Built in" or "My levels"."""

    name = "Levels"
    sea_name = HOME_SEA
    topics = (Topic("Choose a level", f"Click it, or use the arrows. {OTHER_WAYS}", "enter"),)

    def __init__(
        self, services: Services, request: ChooseLevel, shelves: dict[str, list[Level]]
    ) -> None:
        """Offer the levels on `shelves`, which are listed by the name of their tab."""
        super().__init__(services)
        self._request = request
        self._shelves = shelves
        self._shelf = next(iter(shelves), "")
        self._cards = {name: CardGrid("level") for name in shelves}

    def receive(self, reading: Reading, source: str) -> Request:
        """Close this screen, and pass what was pasted or dropped to the one that asked."""
        return Instead(DeliverLevels(reading, source))

    def _show_shelf(self, shelf: str) -> None:
        """Switch to the tab of levels that has this name."""
        self._shelf = shelf

    def _go_on(self) -> Request:
        """Return the request that uses the chosen level, after any warning about its answer."""
        level = self._shelves[self._shelf][self._cards[self._shelf].chosen]
        return SeeAnswers((level,), lambda: Instead(self._request.then(level)))

    def draw(self, frame: Frame) -> None:
        """Draw the shelves' tabs, the open shelf's cards, and the button that takes a level."""
        has_tabs = len(self._shelves) > 1
        room = 110 * len(self._shelves) if has_tabs else 0
        body, tabs = self.header(frame, self._request.title, room=room)
        if has_tabs:
            choice(
                frame, tabs, {name: name for name in self._shelves}, self._shelf, self._show_shelf
            )
        foot = body.take_bottom(MAIN_BUTTON_HEIGHT, GAP)
        go_on = Command(self._request.verb, self._go_on, ("enter",), bool(self._shelves), "play")
        button(frame, foot.take_right(300, GAP), go_on, "primary", style=BUTTON)
        frame.text(OTHER_WAYS, foot, SMALL, frame.theme.muted)
        if levels := self._shelves.get(self._shelf):
            cards = self._cards[self._shelf]
            for index, place in cards.places(frame, body, len(levels), double_click=self._go_on):
                is_chosen = index == cards.chosen
                level_card(frame, place, levels[index], cards.name_of(index), marked=is_chosen)
