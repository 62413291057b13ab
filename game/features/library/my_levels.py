"""My levels: the player's own levels and packs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps, at_once
from game.core.level import MAX_NAME, Pack
from game.core.words import counted
from game.drawing.import_preview import size_of
from game.drawing.invitation import draw_invitation
from game.drawing.level_cards import level_thumbnail
from game.features.library.card_grid import CardGrid, entry_card, pack_size
from game.features.library.state.library import Entry, Library, ReadingQueue
from game.files.reading import Reading
from game.puzzles.context import LevelContext
from game.screens.desktop import show_outside
from game.screens.requests import Edit, EditPack, Export, OpenFile, Play, Teach, Work
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import NameDialog
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE
from game.widgets.note_strip import Page
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, GAP, HEADING, PAD, ROW, SIDE, SMALL

NEW_LEVEL = Command("New level", Edit, ("n",), icon="plus")
NEW_PACK = Command("New pack", EditPack, ("p",), icon="copy")
OPEN_FILE = Command("Open a file…", OpenFile, ("ctrl+o",), icon="folder")


def open_my_levels(services: Services) -> Steps[Screen]:
    library = Library.listed(services.folder)
    for problem in library.problems:
        services.tell(problem)
    yield from library.read_first()
    return MyLevelsScreen(services, library)


class MyLevelsScreen(Screen):
    name = "My levels"
    topics = (
        Topic(
            "Find a level",
            "Click a card or use the arrows to choose it. A double click plays it.",
            "ctrl+f f f5",
        ),
        Topic("Use it", keys="enter c ctrl+c ctrl+e"),
        Topic(
            "Make and tidy",
            "A deleted file moves to the folder “deleted”. Undo brings it back, even another day.",
            "n p e d r delete ctrl+z",
        ),
    )

    def __init__(self, services: Services, library: Library) -> None:
        super().__init__(services)
        self._library = library
        self._queue = ReadingQueue(library)
        self._cards = CardGrid("file")
        self._query = TextField("find", changed=lambda _: self._list(), placeholder="Find a title")
        self._shown: list[Path] = []
        self._unread: list[Path] = []  # what the search has still to look at
        self._list()

    @property
    def _chosen(self) -> Path | None:
        return (
            self._shown[self._cards.chosen] if 0 <= self._cards.chosen < len(self._shown) else None
        )

    def resume(self) -> None:
        """Something that has just been made is chosen. Otherwise the choice stays."""
        before = set(self._library.paths)
        self._library.refresh()
        made = next((path for path in self._library.paths if path not in before), None)
        if made:
            self._query.show("")
        self._list(made)

    def _list(self, wanted: Path | None = None) -> None:
        library, words = self._library, self._query.text.casefold().split()
        wanted = wanted or self._chosen
        self._shown = library.paths
        self._unread = [path for path in library.paths if words and not library.has_read(path)]
        if words:
            entries = (library.entry(path) for path in library.paths if library.has_read(path))
            self._shown = [
                each.path for each in entries if all(word in each.name.casefold() for word in words)
            ]
        if wanted in self._shown:
            self._cards.choose(self._shown.index(wanted))
        else:
            self._cards.choose(0 if words else min(self._cards.chosen, len(self._shown) - 1))

    def tick(self, seconds: float) -> bool:
        has_read = self._queue.advance(IDLE_SLICE)
        if has_read and self._unread:
            self._list()
        return has_read

    def _change(self, change: Callable[[], Steps[Path | None]], done: str = "") -> Work:
        def steps() -> Steps[None]:
            try:
                result = yield from change()
            except BadInput as error:
                self._library.refresh()
                self._list()
                self.open(Page("That did not work", str(error)))
                return
            if result:
                self._query.show("")
            self._list(result)
            if done:
                self.services.tell(done)
            yield from self._library.read([result] if result else [])

        return Work("Saving…", steps())

    def _ask_for_name(self, entry: Entry) -> None:
        is_text = entry.reading and not entry.reading.json_file
        done = f"Saved as a new level. {entry.path.name} is left as it was." if is_text else ""

        def rename(title: str) -> Work:
            return self._change(partial(self._library.rename, entry.path, title), done)

        self.open(NameDialog("Rename", entry.name, MAX_NAME, rename))

    def _show_folder(self) -> None:
        try:
            self._library.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.services.tell(f"Cannot make {self._library.folder}: {error.strerror}.")
        else:
            show_outside(self.services, self._library.folder)

    def draw(self, frame: Frame) -> None:
        library = self._library
        more = (
            OPEN_FILE,
            Command("Show the folder", self._show_folder, ("f",)),
            Command("Look for new files", self.resume, ("f5",)),
        )
        note = counted(len(library.paths), "file") if library.paths else ""
        body, room = self.header(
            frame, "My levels", note, more=more, room=140 * bool(library.last_deleted)
        )
        if library.last_deleted:
            restore = partial(self._change, lambda: at_once(library.restore()), "Brought back.")
            button(frame, room, Command("Undo delete", restore, ("ctrl+z",), icon="undo"))
        if not library.paths:
            first = Command("Make a level", Edit, ("enter", "n"), icon="pencil")
            text = (
                "Draw a few islands, or paste a grid from a web page, a program or a spreadsheet."
            )
            draw_invitation(
                frame, body, "Your own sea is waiting", text, [first, NEW_PACK, OPEN_FILE]
            )
            return
        side = body.take_right(SIDE, GAP + 6)
        self._draw_tools(frame, body.take_top(ROW, GAP + 2))
        in_sight = []
        for index, place in self._cards.places(
            frame, body, len(self._shown), double_click=partial(self._use, _open)
        ):
            in_sight.append(self._shown[index])
            entry, is_chosen = library.entry(self._shown[index]), index == self._cards.chosen
            entry_card(frame, place, entry, self._cards.name_of(index), marked=is_chosen)
        self._queue.want([*in_sight, *self._unread])
        if self._chosen:
            self._draw_chosen(frame, side, library.entry(self._chosen))
        else:
            nothing = "Looking…" if self._unread else "No title has those words."
            frame.text(nothing, body.take_top(120), BODY, frame.theme.muted, "centre")

    def _draw_tools(self, frame: Frame, row: Box) -> None:
        button(frame, row.take_left(150, 8), NEW_LEVEL)
        button(frame, row.take_left(150, 8), NEW_PACK)
        self._query.draw(frame, row.take_right(260))
        input_state = frame.input_state

        def focus(name: str) -> None:
            input_state.focus = name
            self._query.show("")
            self._list()

        frame.offer(Command("Find a title", partial(focus, "find"), ("ctrl+f",)))
        if self._query.text or frame.has_focus("find"):
            frame.offer(Command("Stop finding", partial(focus, ""), ("escape",), listed=False))

    def _use(self, use: Callable[[Reading], Request | None]) -> Work:
        """With the chosen file as it is now, which may not be how its card shows it."""

        def steps() -> Steps[Request | None]:
            if not (path := self._chosen):
                return None
            yield from self._library.read([path])
            reading = self._library.entry(path).reading
            return use(reading) if reading else None

        return Work("Reading…", steps())

    def _draw_chosen(self, frame: Frame, box: Box, entry: Entry) -> None:
        def remove() -> Steps[None]:
            self._library.delete(entry.path)
            return at_once(None)

        gone = f"Deleted “{entry.name[:60]}”."
        delete = Command("Delete", partial(self._change, remove, gone), REMOVE, icon="bin")
        if not entry.error:
            first = Command("Play", partial(self._use, _open), ("enter",), icon="play")
            others = [*self._uses(entry), delete]
            if entry.reading and _is_lesson(entry.reading):
                first = replace(first, label="Give the lesson", icon="screen")
        else:
            first = Command("Show the folder", self._show_folder, ("enter",), icon="folder")
            others = [Command("Read again", self.resume, icon="turn"), delete]
        rows = box.take_bottom(ROW + 6 + (ROW + 8) * -(-len(others) // 2), GAP)
        button(frame, rows.take_top(ROW + 6, 8), first, "primary")
        for start in range(0, len(others), 2):
            pair = others[start : start + 2]
            for place, command in zip(
                rows.take_top(ROW, 8).columns(len(pair), 8), pair, strict=True
            ):
                button(frame, place, command)
        _draw_facts(frame, box, entry)

    def _uses(self, entry: Entry) -> list[Command]:
        edit, teach, share, export = (
            partial(self._use, use) for use in (_edit, _teach, self._share, _export)
        )
        duplicate = partial(self._change, partial(self._library.duplicate, entry.path))
        return [
            Command("Edit", edit, ("e",), icon="pencil"),
            Command("Classroom", teach, ("c", "ctrl+t"), icon="screen"),
            Command("Share code", share, ("ctrl+c",), icon="copy"),
            Command("Export…", export, ("ctrl+e",), icon="export"),
            Command("Duplicate", duplicate, ("d", "ctrl+d"), icon="plus"),
            Command(
                "Rename…",
                partial(self._ask_for_name, entry),
                ("r", "f2"),
                enabled=bool(entry.reading),
                icon="eraser",
            ),
        ]

    def _share(self, reading: Reading) -> Request:
        return self.services.share(reading.content)


def _is_lesson(reading: Reading) -> bool:
    return isinstance(reading.content, Pack) and reading.content.is_lesson


def _open(reading: Reading) -> Request:
    content = reading.content
    if _is_lesson(reading):
        return _teach(reading)
    return Play(LevelContext(content) if isinstance(content, Pack) else LevelContext.alone(content))


def _edit(reading: Reading) -> Request:
    content, file = reading.content, reading.json_file
    return EditPack(content, file) if isinstance(content, Pack) else Edit(content, file)


def _teach(reading: Reading) -> Request:
    return Teach(reading.content, reading.json_file)


def _export(reading: Reading) -> Request:
    return Export(reading.content)


def _draw_facts(frame: Frame, box: Box, entry: Entry) -> None:
    theme = frame.theme
    frame.panel(box)
    inside = box.inset(PAD - 2)
    if not entry.reading:
        frame.text(entry.name, inside.take_top(26, 4), HEADING)
        frame.flow("This file cannot be read:" * bool(entry.error), inside, BODY, theme.bad)
        frame.paragraph(entry.error, inside)
        return
    content, cover = entry.reading.content, entry.reading.levels[0]
    size = pack_size(content) if isinstance(content, Pack) else size_of(content)
    frame.text(entry.path.name, inside.take_bottom(20), SMALL, theme.muted)
    frame.text(size, inside.take_bottom(20), SMALL, theme.muted)
    frame.text(entry.name, inside.take_bottom(28, 8), HEADING)
    level_thumbnail(frame, inside, cover)
