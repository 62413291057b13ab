"""The screen that asks for a file, with the system's dialog and its own list and path field."""

import os
from dataclasses import replace
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.features.library.folder_list import FolderList
from game.files.places import LONGEST_PATH, recent_choices_file, starting_folder, typed_path
from game.screens.requests import Back, Instead, Read, Wanted
from game.screens.screen import Delivery, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.file_dialog import FileDialog
from game.widgets.frame import Frame
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, GAP, PAD, ROW, SMALL

PATH_PLACEHOLDER = "Or type its path, or drop it on this window"
PROMPTS = {  # for each kind of file that may be wanted, a title and a line on what will do
    "level": (
        "Open a level or a pack",
        "Levels, packs, folders of levels, and grids in text, code, workbooks or pictures",
    ),
    "code": ("Open a solution", "A .py, .java, .cpp or .ipynb file, or a class’s zip or folder"),
    "hand-ins": ("Open hand-ins", "Saved e-mails, a chat, a form’s sheet, a zip or a folder"),
}


class OpenFileScreen(Screen):
    """A screen for choosing a file or a folder, which is read and passed to the screen under it."""

    name = "Open"
    topics = (
        Topic(
            "Open a file",
            "Click it, or mark it with ↑ and ↓ and press Enter. You can also type its path, or "
            "drop it on the window.",
            "enter ctrl+pageup ctrl+o",
        ),
        Topic(
            "Open a folder",
            "Go into it, and choose Open this folder. A folder of levels opens as a pack, and one "
            "of solutions or hand-ins as a class.",
        ),
    )

    def __init__(self, services: Services, wants: Wanted) -> None:
        """Get ready to ask for the kind of file in `wants`, starting in the folder used last."""
        super().__init__(services)
        self.wants = wants
        self._title, self._what_will_do = PROMPTS[wants]
        self._recent_choices = recent_choices_file(services.folder, services.tell)
        self._folder = starting_folder(self._recent_choices.value.opened_from, services.folder)
        self._path = TextField(
            "path", changed=self._forget_error, limit=LONGEST_PATH, placeholder=PATH_PLACEHOLDER
        )
        self._error = ""
        self._chooser = FileDialog("file" if wants == "level" else wants, self._folder)
        self._list = FolderList(self._read)

    def read_folder(self) -> Steps[None]:
        """Fill the list from the folder that it starts in."""
        return self._list.start_in(self._folder)

    def enter(self) -> None:
        """Open the system's file dialog, if there is one."""
        self._browse()

    def _browse(self) -> None:
        """Open the system's file dialog, at the folder that the list shows."""
        self._chooser.open(self._list.folder)

    def _forget_error(self, _: str) -> None:
        """Clear the error on show, as the typed path changes."""
        self._error = ""

    def tick(self, seconds: float) -> bool | Request:
        """Watch the system's dialog, and return the request to read the file that it gives.

        If it is cancelled, return Back. If it failed, or a path has been typed, stay and return
        True to be drawn again. Until it closes, return False.
        """
        if not self._chooser.is_open:
            return False
        if chosen := self._chooser.poll():
            self._path.show(str(chosen))
            return self._read(chosen)
        if self._chooser.is_open:
            return False
        is_cancelled = self._chooser.is_available
        return Back() if is_cancelled and not self._path.text else True

    def leave(self) -> None:
        """Close the system's file dialog, if it is open."""
        self._chooser.close()

    def take_delivery(self, delivery: Delivery) -> Request:
        """Close this screen, and pass what was opened to the one under it."""
        return Instead(delivery)

    def _open_typed(self) -> Request | None:
        """Return the request to read the typed path, or show why it is no path and return None."""
        try:
            return self._read(self._path_meant_by(self._path.text))
        except BadInput as error:
            self._error = str(error)
            return None

    def _path_meant_by(self, text: str) -> Path:
        """Return the path that typed text means. Raises BadInput if it is no path.

        A bare name is looked for in the folder shown, then in the one that the game was run from.
        """
        in_list = typed_path(text, self._list.folder)
        in_working_folder = typed_path(text, Path())
        if os.path.lexists(in_working_folder) and not os.path.lexists(in_list):
            return in_working_folder
        return in_list

    def _read(self, path: Path) -> Request:
        """Return the request to read a path, and remember its folder for next time."""
        if os.path.lexists(path):
            self._recent_choices.update(
                lambda old: replace(old, opened_from=str(path.absolute().parent))
            )
        return Read([path], path.name, refuse=self._show_error)

    def _show_error(self, error: str) -> None:
        """Show a message under the field for the path."""
        self._error = error

    def draw(self, frame: Frame) -> None:
        """Draw the folder's list, the field for a path, any error, and what can be opened."""
        theme = frame.theme
        note = "Choose in the other window, or here" if self._chooser.is_open else ""
        body, _ = self.header(frame, self._title, note)
        box = body.middle(min(body.w, 980), min(body.h, 720))
        frame.panel(box)
        inside = box.inset(PAD)
        frame.text(self._what_will_do, inside.take_bottom(18, 8), SMALL, theme.muted)
        if self._error:
            lines = inside.take_bottom(min(160, frame.height_of(self._error, inside.w)), 8)
            frame.paragraph(self._error, lines, BODY, theme.bad)
        self._draw_field(frame, inside.take_bottom(ROW + 4, GAP))
        self._list.draw(frame, inside)
        frame.first_focus = "path"

    def _draw_field(self, frame: Frame, row: Box) -> None:
        """Draw the field for a path, and the buttons beside it."""
        chooser = self._chooser
        open_place = row.take_right(124, 8)
        folder_place = row.take_right(160, 8)
        browse_place = row.take_right(120, 8) if chooser.is_available else None
        self._path.draw(frame, row)
        if browse_place:
            browse = Command("Browse…", self._browse, ("ctrl+o",), not chooser.is_open)
            button(frame, browse_place, browse)
        else:
            frame.offer(Command("Open a file…", lambda: None, ("ctrl+o",), False, listed=False))
        open_folder = Command("Open this folder", lambda: self._read(self._list.folder))
        button(frame, folder_place, open_folder)
        action = self._open_typed if self._path.text.strip() else self._list.open_marked
        open_file = Command("Open", action or self._open_typed, ("enter",), bool(action))
        button(frame, open_place, open_file, "primary")


def open_file_screen(services: Services, wants: Wanted) -> Steps[OpenFileScreen]:
    """Return the screen that asks for a file of the wanted kind, with its first folder listed."""
    screen = OpenFileScreen(services, wants)
    yield from screen.read_folder()
    return screen
