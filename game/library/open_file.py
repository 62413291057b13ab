"""Asking for a file: with the system's dialog, and always with a field to type its path in."""

import os
from dataclasses import replace
from pathlib import Path

from game.scenes.incoming import take_in
from game.scenes.requests import Back, Deliver, DeliverCode, DeliverHandIns, Instead, Wanted
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.storage.errors import BadInput
from game.storage.inbox import Inbox
from game.storage.places import LONGEST_PATH, habits_file, typed_path, usual_folder
from game.storage.reading import Reading
from game.ui.controls import Command, Request
from game.ui.file_dialog import FileDialog
from game.ui.frame import Frame
from game.ui.text_field import TextField
from game.ui.theme import BODY, GAP, ROW, SMALL, TITLE
from game.ui.topic import Topic
from game.ui.widgets import button

TOO_SOON = 1.0  # seconds; a dialog that closes before this has failed, not been cancelled
ASKING = {
    "level": (
        "Open a level or a pack",
        "Levels, packs, folders of levels, and grids in text, code, workbooks or pictures",
    ),
    "code": ("Open a solution", "A .py, .java or .cpp file, or a folder with one for each student"),
    "hand-ins": ("Open hand-ins", "Saved e-mails, a chat, a form’s sheet, a zip or a folder"),
}


class OpenFileScene(Scene):
    name = "Open"
    topics = (
        Topic(
            "Open a file",
            "It may hold a level, a pack, a share code, grids in text, a workbook or a picture, a "
            "solution to test, or a class’s hand-ins.",
            "enter ctrl+o",
        ),
        Topic(
            "Open a folder",
            "A folder of levels opens as a pack: type its path, or drop it on the window.",
        ),
    )

    def __init__(self, services: Services, wants: Wanted) -> None:
        super().__init__(services)
        self.wants = wants
        self._title, self._kinds = ASKING[wants]
        self._habits = habits_file(services.folder, services.tell)
        self._folder = usual_folder(self._habits.value.opened_from, services.folder)
        self._path = TextField(
            "path", changed=self._forget_error, limit=LONGEST_PATH, placeholder="The file’s path"
        )
        self._error = ""
        self._chooser = FileDialog("file" if wants == "level" else wants, self._folder)
        self._waited = 0.0

    def enter(self) -> None:
        self._browse()

    def _browse(self) -> None:
        self._waited = 0.0
        self._chooser.open(self._folder)

    def _forget_error(self, _: str) -> None:
        self._error = ""

    def tick(self, seconds: float) -> bool | Request:
        if not self._chooser.is_open:
            return False
        self._waited += seconds
        if chosen := self._chooser.poll():
            self._path.show(str(chosen))
            return self._read(chosen)
        if self._chooser.is_open:
            return False
        return Back() if self._waited > TOO_SOON and not self._path.text else True

    def leave(self) -> None:
        self._chooser.close()

    def receive(self, reading: Reading, source: str) -> Request:
        return Instead(Deliver(reading, source))

    def receive_code(self, delivery: DeliverCode) -> Request:
        return Instead(delivery)

    def receive_hand_ins(self, inbox: Inbox) -> Request:
        return Instead(DeliverHandIns(inbox))

    def _open_typed(self) -> Request | None:
        try:
            return self._read(self._meant(self._path.text))
        except BadInput as error:
            self._error = str(error)
            return None

    def _meant(self, text: str) -> Path:
        """A bare name may be beside the last file, or in the folder that the game was run from."""
        usual, here = typed_path(text, self._folder), typed_path(text, Path())
        return here if os.path.lexists(here) and not os.path.lexists(usual) else usual

    def _read(self, path: Path) -> Request:
        if os.path.lexists(path):
            self._habits.update(lambda old: replace(old, opened_from=str(path.absolute().parent)))
        return take_in(self, [path], path.name, refuse=self._show_error)

    def _show_error(self, error: str) -> None:
        self._error = error

    def draw(self, frame: Frame) -> None:
        theme, chooser = frame.theme, self._chooser
        body, _ = self.header(frame, self._title)
        error_h = min(200, frame.height_of(self._error, 664))
        box = body.middle(720, 290 + error_h).moved(0, -24)
        frame.panel(box)
        inside = box.inset(28)
        frame.icon("folder", inside.take_top(52, 6).centre, 52, theme.accent)
        lead = "Choose a file in the other window" if chooser.is_open else "Which file?"
        frame.text(lead, inside.take_top(34, 2), TITLE, align="centre")
        how = "Type or paste its path here, or drop the file on this window."
        frame.text(how, inside.take_top(24, 18), BODY, theme.muted, "centre")
        row = inside.take_top(ROW + 4, GAP)
        opener = row.take_right(124, 8)
        browser = row.take_right(120, 8) if chooser.is_available else None
        self._path.draw(frame, row)
        if browser:
            browse = Command("Browse…", self._browse, ("ctrl+o",), not chooser.is_open)
            button(frame, browser, browse)
        else:
            frame.offer(Command("Open a file…", lambda: None, ("ctrl+o",), False, listed=False))
        is_typed = bool(self._path.text.strip())
        button(frame, opener, Command("Open", self._open_typed, ("enter",), is_typed), "primary")
        frame.text(self._kinds, inside.take_bottom(22), SMALL, theme.muted, "centre")
        frame.paragraph(self._error, inside, BODY, theme.bad)
        frame.first_focus = "path"
