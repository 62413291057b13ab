"""The game's own way to look through folders, for when the system's dialog does not work."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from game.core.errors import BadInput, visible
from game.core.jobs import Steps, run_in_thread
from game.features.library.state.folders import (
    FolderEntry,
    entries_of,
    nearest_folder,
    usual_places,
)
from game.screens.requests import Work
from game.widgets.box import Box
from game.widgets.buttons import button, button_row
from game.widgets.controls import Action, Command, Control, Request
from game.widgets.dialogs import closing, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import BODY, GAP, HEADING, ROW, SMALL

LINE_HEIGHT = 32
PLACES_WIDTH = 156
STRIDES = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}  # lines that each key moves


class FolderList:
    """A list of what is in one folder, beside buttons for the usual places.

    Choosing a file calls `open_file`. Without that, files are shown but cannot be chosen.
    """

    def __init__(self, open_file: Callable[[Path], Request | None] | None = None) -> None:
        """Make an empty list that calls `open_file` with a chosen file.

        Without `open_file`, files are shown but only folders can be chosen.
        """
        self.folder = Path()
        self._open_file = open_file
        self._places: dict[str, Path] = {}
        self._entries: list[FolderEntry] = []
        self._marked: int | None = None  # the index of the line that the arrow keys are on
        self._problem = ""
        self._rows = Scroller("files")
        self._place_rows = Scroller("places")

    def start_in(self, folder: Path) -> Steps[None]:
        """Find the usual places, and list a folder, or the nearest above it that exists.

        This is done in threads, since a network drive can keep any of it waiting.
        """
        self._places = yield from run_in_thread(usual_places)
        self.folder = yield from run_in_thread(partial(nearest_folder, folder))
        yield from self._read(self.folder)

    def _read(self, folder: Path) -> Steps[None]:
        """List a folder and show it.

        If it cannot be opened, stay in the present one and say why.
        """
        try:
            self._entries = yield from run_in_thread(partial(entries_of, folder))
        except BadInput as error:
            self._problem = str(error)
        else:
            self.folder = folder
            self._marked = None
            self._problem = ""
            self._rows.offset = 0

    def _go_to(self, folder: Path) -> Work:
        """Return the work of listing another folder."""
        return Work("Reading…", self._read(folder), detail=folder.name)

    def _opener(self, entry: FolderEntry) -> Action | None:
        """Return the action that opens a folder or a file, or None if it cannot be chosen."""
        opener = self._go_to if entry.is_folder else self._open_file
        return partial(opener, entry.path) if opener else None

    @property
    def open_marked(self) -> Action | None:
        """The action that opens the marked line, or None if no line is marked."""
        return None if self._marked is None else self._opener(self._entries[self._marked])

    def _move_mark(self, by: int) -> None:
        """Move the mark down by some lines, or up if negative. Above the first, none is marked."""
        entries = self._entries  # folders come first
        count = len(entries) if self._open_file else sum(entry.is_folder for entry in entries)
        start = -1 if self._marked is None else self._marked
        index = min(count - 1, start + by)
        self._marked = index if index >= 0 else None
        self._rows.reveal(max(0, index) * LINE_HEIGHT, (index + 1) * LINE_HEIGHT)

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the usual places, the folder's name with an Up button, and what the folder holds."""
        theme, folder = frame.theme, self.folder
        self._draw_places(frame, box.take_left(PLACES_WIDTH, GAP))
        top = box.take_top(ROW, 8)
        has_parent = folder.parent != folder
        up = Command("Up", partial(self._go_to, folder.parent), ("ctrl+pageup",), has_parent, "up")
        button(frame, top.take_left(132, GAP), up)
        frame.text(visible(folder.name or str(folder)), top.take_top(21), HEADING)
        frame.text(_shortened_path(frame, visible(str(folder)), top.w), top, SMALL, theme.muted)
        if self._problem:
            frame.text(visible(self._problem), box.take_bottom(20, 6), SMALL, theme.bad)
        frame.panel(box, theme.well, 9)
        if not self._entries:
            frame.text("This folder is empty.", box, BODY, theme.muted, "centre")
        for index, row in self._rows.rows(frame, box.inset(6), len(self._entries), LINE_HEIGHT):
            self._draw_entry(frame, row, self._entries[index], is_marked=index == self._marked)
        for key, by in STRIDES.items():
            step = partial(self._move_mark, by)
            frame.offer(Command("Mark", step, (key,), repeats=True, listed=False))

    def _draw_places(self, frame: Frame, box: Box) -> None:
        """Draw a button for each usual place, such as Home or Downloads."""
        places = list(self._places.items())
        for index, row in self._place_rows.rows(frame, box, len(places), ROW + 6):
            name, path = places[index]
            button(frame, row.take_top(ROW), Command(name, partial(self._go_to, path)))

    def _draw_entry(self, frame: Frame, row: Box, entry: FolderEntry, *, is_marked: bool) -> None:
        """Draw a file's or a folder's line, highlighted if `is_marked`.

        A click opens it, if it can be chosen.
        """
        theme = frame.theme
        opener = self._opener(entry)
        # It is named by its whole path, or a double click's second half could open a namesake.
        name = str(entry.path)
        frame.add(Control(name, row, opener, tab_stop=False))
        if is_marked or (opener and frame.is_hovered(name)):
            frame.panel(row, theme.marker if is_marked else theme.raised, 7)
        inside = row.inset(10, 0)
        icon, ink = ("folder", theme.accent) if entry.is_folder else ("file", theme.muted)
        frame.icon(icon, inside.take_left(20, 10).centre, 20, ink)
        frame.text(visible(entry.path.name), inside, BODY, theme.text if opener else theme.muted)


def _shortened_path(frame: Frame, path: str, width: float) -> str:
    """Return a path, or as much of its end as fits in `width`, which says more than its start."""
    endings = (path, *(f"…{path[-size:]}" for size in range(160, 0, -8)))
    return next((ending for ending in endings if frame.width_of(ending, SMALL) <= width), "")


@dataclass(frozen=True)
class FolderDialog:
    """A dialog for choosing a folder, which it passes to `choose`."""

    folders: FolderList
    choose: Callable[[Path], None]

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the folder's list, with buttons to use it, go into a marked folder or cancel."""
        box = draw_dialog_panel(frame, "Choose a folder", 760, 460)
        foot = box.take_bottom(ROW + 2, GAP)
        folders = self.folders
        folders.draw(frame, box)
        chosen = closing(Command("Use this folder", partial(self.choose, folders.folder)), close)
        commands = [chosen, Command("Cancel", close, ("escape",))]
        if folders.open_marked:
            commands.insert(0, Command("Go in", folders.open_marked))
        commands[0] = replace(commands[0], shortcuts=("enter",))
        button_row(frame, foot.take_right(box.w), commands, commands[0])
