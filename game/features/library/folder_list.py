"""The game's own way to look through folders, for where the system's dialog does not work."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.core.errors import BadInput, visible
from game.core.jobs import Steps, run_in_thread
from game.features.library.state.folders import Entry, entries_of, nearest_folder, usual_places
from game.screens.requests import Work
from game.widgets.box import Box
from game.widgets.buttons import button, button_row
from game.widgets.controls import Action, Command, Control, Request
from game.widgets.dialogs import closing, sheet
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import BODY, GAP, HEADING, ROW, SMALL

LINE = 32
PLACES_WIDTH = 156
STRIDES = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}


class FolderList:
    """With no `open_file`, files are shown but cannot be chosen."""

    def __init__(self, open_file: Callable[[Path], Request | None] | None = None) -> None:
        self.folder = Path()
        self._open_file = open_file
        self._places: dict[str, Path] = {}
        self._entries: list[Entry] = []
        self._marked: int | None = None  # by the arrow keys
        self._problem = ""
        self._rows, self._place_rows = Scroller("files"), Scroller("places")

    def start_in(self, folder: Path) -> Steps[None]:
        """In threads, since a network drive can keep any of this waiting."""
        self._places = yield from run_in_thread(usual_places)
        self.folder = yield from run_in_thread(partial(nearest_folder, folder))
        yield from self._read(self.folder)

    def _read(self, folder: Path) -> Steps[None]:
        try:
            self._entries = yield from run_in_thread(partial(entries_of, folder))
        except BadInput as error:
            self._problem = str(error)
        else:
            self.folder, self._marked, self._problem, self._rows.offset = folder, None, "", 0

    def _go_to(self, folder: Path) -> Work:
        return Work("Reading…", self._read(folder), detail=folder.name)

    def _opener(self, entry: Entry) -> Action | None:
        opener = self._go_to if entry.is_folder else self._open_file
        return partial(opener, entry.path) if opener else None

    @property
    def open_marked(self) -> Action | None:
        return None if self._marked is None else self._opener(self._entries[self._marked])

    def _step(self, by: int) -> None:
        """Above the first line, nothing is marked."""
        entries = self._entries  # folders come first
        count = len(entries) if self._open_file else sum(each.is_folder for each in entries)
        at = min(count - 1, by + (-1 if self._marked is None else self._marked))
        self._marked = at if at >= 0 else None
        self._rows.reveal(max(0, at) * LINE, (at + 1) * LINE)

    def draw(self, frame: Frame, box: Box) -> None:
        theme, folder = frame.theme, self.folder
        self._draw_places(frame, box.take_left(PLACES_WIDTH, GAP))
        top = box.take_top(ROW, 8)
        up = partial(self._go_to, folder.parent)
        button(
            frame,
            top.take_left(132, GAP),
            Command("Up", up, ("ctrl+pageup",), folder.parent != folder, "up"),
        )
        frame.text(visible(folder.name or str(folder)), top.take_top(21), HEADING)
        frame.text(_end_of(frame, visible(str(folder)), top.w), top, SMALL, theme.muted)
        if self._problem:
            frame.text(visible(self._problem), box.take_bottom(20, 6), SMALL, theme.bad)
        frame.panel(box, theme.well, 9)
        if not self._entries:
            frame.text("This folder is empty.", box, BODY, theme.muted, "centre")
        for at, row in self._rows.rows(frame, box.inset(6), len(self._entries), LINE):
            self._draw_entry(frame, row, self._entries[at], is_marked=at == self._marked)
        for key, by in STRIDES.items():
            frame.offer(
                Command("Mark", partial(self._step, by), (key,), repeats=True, listed=False)
            )

    def _draw_places(self, frame: Frame, box: Box) -> None:
        places = list(self._places.items())
        for at, row in self._place_rows.rows(frame, box, len(places), ROW + 6):
            name, path = places[at]
            button(frame, row.take_top(ROW), Command(name, partial(self._go_to, path)))

    def _draw_entry(self, frame: Frame, row: Box, entry: Entry, *, is_marked: bool) -> None:
        # Named by the whole path, or the second half of a double click could open a namesake.
        theme, name, opener = frame.theme, str(entry.path), self._opener(entry)
        frame.add(Control(name, row, opener, tab_stop=False))
        if is_marked or (opener and frame.is_hot(name)):
            frame.panel(row, theme.marker if is_marked else theme.raised, 7)
        inside = row.inset(10, 0)
        icon, ink = ("folder", theme.accent) if entry.is_folder else ("file", theme.muted)
        frame.icon(icon, inside.take_left(20, 10).centre, 20, ink)
        frame.text(visible(entry.path.name), inside, BODY, theme.text if opener else theme.muted)


def _end_of(frame: Frame, path: str, width: float) -> str:
    """As much as fits, since the end of a path says more than its start."""
    endings = (path, *(f"…{path[-size:]}" for size in range(160, 0, -8)))
    return next((each for each in endings if frame.width_of(each, SMALL) <= width), "")


@dataclass(frozen=True)
class FolderDialog:
    folders: FolderList
    choose: Callable[[Path], None]

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        box = sheet(frame, "Choose a folder", 760, 460)
        foot, folders = box.take_bottom(ROW + 2, GAP), self.folders
        folders.draw(frame, box)
        chosen = closing(Command("Use this folder", partial(self.choose, folders.folder)), close)
        commands = [chosen, Command("Cancel", close, ("escape",))]
        if folders.open_marked:
            commands.insert(0, Command("Go in", folders.open_marked))
        commands[0] = replace(commands[0], shortcuts=("enter",))
        button_row(frame, foot.take_right(box.w), commands, commands[0])
