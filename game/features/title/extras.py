"""What the title screen adds once its menu is up: the logo, a picture, stars and any homework."""

from functools import partial

from game.core.grid import Grid
from game.core.jobs import Job, Steps
from game.core.level import Pack
from game.core.words import counted
from game.drawing.chart import draw_boat, draw_island_in, draw_star_total, draw_way
from game.drawing.sprites import badge
from game.screens.requests import OpenMap
from game.screens.screen import IDLE_SLICE
from game.screens.services import Services
from game.screens.withholding import withheld_levels
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import BODY, ROW, Style

LOGO_STYLE = Style("bold", 54)
TAGLINE = "Some islands are twins. How many different shapes can you see?"
CELL_SIZE = 40
LONGEST_NAME = 22  # characters of a pack's name
# Each island's shape, its sea, its family, and its centre as shares of the picture's size.
ISLANDS = (
    ("##/#./#.", "lagoon", 0, (0.14, 0.19)),
    ("###/#.#/###", "ice", 1, (0.52, 0.16)),
    (".#./###", "dusk", 2, (0.86, 0.36)),
    ("##./.##", "dunes", 3, (0.2, 0.58)),
    (".#./###", "dusk", 2, (0.36, 0.88)),
    ("##/#./#.", "lagoon", 0, (0.84, 0.8)),
)


class TitleExtras:
    """The parts of the title screen that are slow to load, and so come a frame after the menu."""

    def __init__(self, services: Services) -> None:
        """Begin to look for unfinished homework. `tick` does the work."""
        self._services = services
        self.refresh()

    def refresh(self) -> None:
        """Start looking again for unfinished homework. `tick` does the work."""
        self._homework = Job(self._unfinished_homework())

    def _unfinished_homework(self) -> Steps[tuple[Pack, int] | None]:
        """Return the newest received pack that has levels left, and how many, or else None.

        The title offers it because it is far along the map, after every chapter.
        """
        services = self._services
        yield from services.refresh_packs()
        for pack in services.received.newest_first:
            if left := len(withheld_levels(services, pack, pack.levels)):
                return pack, left
            yield 0
        return None

    def tick(self) -> bool:
        """Look for homework for part of a frame, and return whether that has just finished."""
        return not self._homework.is_done and self._homework.advance(IDLE_SLICE)

    def draw_logo(self, frame: Frame, box: Box) -> None:
        """Draw the game's name, and under it a button for any homework, or else the tagline."""
        frame.text("Distinct", box.take_top(58), LOGO_STYLE)
        frame.text("Islands", box.take_top(58, 6), LOGO_STYLE, frame.theme.accent)
        if self._homework.is_done and self._homework.result:
            pack, left = self._homework.result
            name = pack.name if len(pack.name) <= LONGEST_NAME else f"{pack.name[:LONGEST_NAME]}…"
            label = f"{name}: {counted(left, 'level')} left"
            place = box.take_top(ROW + 10).inset(-6, 0).moved(0, 8)
            button(frame, place, Command(label, partial(OpenMap, pack), ("h",), icon="flag"))
        else:
            frame.flow(TAGLINE, box, BODY.scaled(1.1))

    def draw_stars(self, frame: Frame, box: Box) -> None:
        """Draw how many of the campaign's stars the player has won."""
        draw_star_total(frame, box, self._services.campaign_stars(), 20, frame.theme.muted)

    def draw_picture(self, frame: Frame, box: Box) -> None:
        """Draw the title's picture: a boat among islands, each with its family's letter."""

        def at(across: float, down: float) -> tuple[float, float]:
            """Return the point that lies these shares, from 0 to 1, across and down the box."""
            return box.x + across * box.w, box.y + down * box.h

        draw_way(frame, at(0.14, 0.19), at(0.54, 0.58), 1)
        draw_way(frame, at(0.54, 0.58), at(0.84, 0.8), 0)
        for picture, sea_name, family, centre in ISLANDS:
            cells = frozenset(Grid.parse(picture).land())
            room = Box.around(at(*centre), 200, 200)
            land = draw_island_in(frame, room, cells, sea_name, CELL_SIZE)
            first_cell = land.x + (min(cells)[1] + 0.5) * CELL_SIZE, land.y + CELL_SIZE / 2
            frame.picture(badge(family, frame.pixels(12)), first_cell)
        draw_boat(frame, at(0.54, 0.58), 104)
