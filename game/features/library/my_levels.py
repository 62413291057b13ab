"""My levels, the screen that lists the player's own levels and packs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps, at_once
from game.core.level import MAX_NAME, Level, Pack
from game.core.words import counted
from game.drawing.import_preview import size_in_words
from game.drawing.invitation import draw_invitation
from game.drawing.level_cards import draw_level_thumbnail
from game.features.library.card_grid import CardGrid, entry_card, pack_size
from game.features.library.state.library import Entry, Library, ReadingQueue
from game.files.reading import Reading
from game.files.saves.documents import Origin
from game.puzzles.context import LevelContext
from game.screens.desktop import show_outside
from game.screens.requests import Edit, EditPack, Export, OpenFile, Play, Teach, Work
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.screens.update_offer import UpdateOffer
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Action, Command, Request, Topic
from game.widgets.dialogs import NameDialog
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE_KEYS
from game.widgets.note_strip import Page
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, GAP, HEADING, PAD, ROW, SIDE_WIDTH, SMALL

HOW_TO_START = "Draw a few islands, or paste a grid from a web page, a program or a spreadsheet."
NEW_LEVEL = Command("New level", Edit, ("n",), icon="plus")
NEW_PACK = Command("New pack", EditPack, ("p",), icon="copy")
OPEN_FILE = Command("Open a file…", OpenFile, ("ctrl+o",), icon="folder")


def open_my_levels(services: Services) -> Steps[Screen]:
    """List the player's files, read the newest, and return the screen that shows them."""
    library = Library.listed(services.folder)
    for problem in library.problems:
        services.tell(problem)
    yield from library.read_first()
    return MyLevelsScreen(services, library)


class MyLevelsScreen(Screen):
    """A screen with a card for each of the player's files, and commands for the chosen one."""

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
        """Show a card for each of the library's files, with an empty search."""
        super().__init__(services)
        self._library = library
        self._queue = ReadingQueue(library)
        self._update_offer = UpdateOffer(self)
        self._cards = CardGrid("file")
        self._query = TextField(
            "find", changed=lambda _: self._update_list(), placeholder="Find a title"
        )
        self._shown: list[Path] = []  # the files that match the search
        self._unread: list[Path] = []  # what the search has still to look at
        self._update_list()

    @property
    def _chosen(self) -> Path | None:
        """The path of the chosen card's file, or None if no card is shown."""
        index = self._cards.chosen
        return self._shown[index] if 0 <= index < len(self._shown) else None

    def resume(self) -> None:
        """List the folder again, and choose any file that has just been made."""
        before = set(self._library.paths)
        self._library.refresh()
        made = next((path for path in self._library.paths if path not in before), None)
        if made:
            self._query.show("")
        self._update_list(made)

    def _update_list(self, wanted: Path | None = None) -> None:
        """Work out which files match the search, and choose the `wanted` one's card.

        With none wanted, the chosen file stays chosen if it is still shown.
        """
        library = self._library
        words = self._query.text.casefold().split()
        wanted = wanted or self._chosen
        self._shown = library.paths
        self._unread = [path for path in library.paths if words and not library.has_read(path)]
        if words:
            entries = (library.entry(path) for path in library.paths if library.has_read(path))
            self._shown = [
                entry.path
                for entry in entries
                if all(word in entry.name.casefold() for word in words)
            ]
        if wanted in self._shown:
            self._cards.choose(self._shown.index(wanted))
        else:
            self._cards.choose(0 if words else min(self._cards.chosen, len(self._shown) - 1))

    def tick(self, seconds: float) -> bool:
        """Read the files that are in sight or being searched, and return whether there were any."""
        has_read = self._queue.advance(IDLE_SLICE)
        if has_read and self._unread:
            self._update_list()
        return has_read

    def _change_files(
        self, change: Callable[[], Steps[Path | None]], done: str = "", then: Action = lambda: None
    ) -> Work:
        """Return the work of making a change to the files, and of showing its outcome.

        `change` returns the file to choose afterwards, or None. If it succeeds, the notice `done`
        is shown and `then` is done.
        """

        def steps() -> Steps[Request | None]:
            """Make the change, then update the list and announce `done`, or show why it failed."""
            try:
                result = yield from change()
            except BadInput as error:
                self._library.refresh()
                self._update_list()
                self.open(Page("That did not work", str(error)))
                return None
            if result:
                self._query.show("")
            self._update_list(result)
            if done:
                self.services.tell(done)
            yield from self._library.read([result] if result else [])
            return then()

        return Work("Saving…", steps())

    def _ask_for_name(self, entry: Entry) -> None:
        """Open a dialog that gives a file's level or pack a new title."""
        is_text = entry.reading and not entry.reading.json_file
        done = f"Saved as a new level. {entry.path.name} is left as it was." if is_text else ""

        def rename(title: str) -> Work:
            """Return the work of giving the file's level or pack this title."""
            change = partial(self._library.rename, entry.path, title)
            return self._change_files(change, done, partial(self._offer_to_update_packs, entry))

        self.open(NameDialog("Rename", entry.name, MAX_NAME, rename))

    def _offer_to_update_packs(self, before: Entry) -> Work | None:
        """Return the work of offering to update packs if a file's level has changed, or None."""
        reading = self._library.entry(before.path).reading
        if not (before.reading and reading and reading.json_file):
            return None
        old, new = before.reading.content, reading.content
        if isinstance(old, Level) and isinstance(new, Level) and old != new:
            return self._update_offer.after_saving(Origin.of(new, reading.json_file), old, new)
        return None

    def _show_folder(self) -> None:
        """Open the player's levels folder in the system's file manager, making it if need be."""
        try:
            self._library.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self.services.tell(f"Cannot make {self._library.folder}: {error.strerror}.")
        else:
            show_outside(self.services, self._library.folder)

    def draw(self, frame: Frame) -> None:
        """Draw the files' cards and the chosen one's panel or, with no files, how to start.

        The files in sight are queued to be read.
        """
        library = self._library
        more = (
            OPEN_FILE,
            Command("Show the folder", self._show_folder, ("f",)),
            Command("Look for new files", self.resume, ("f5",)),
        )
        note = counted(len(library.paths), "file") if library.paths else ""
        undo_width = 140 if library.last_deleted else 0
        body, room = self.header(frame, "My levels", note, more=more, room=undo_width)
        if library.last_deleted:
            restore = partial(
                self._change_files, lambda: at_once(library.restore()), "Brought back."
            )
            button(frame, room, Command("Undo delete", restore, ("ctrl+z",), icon="undo"))
        if not library.paths:
            first = Command("Make a level", Edit, ("enter", "n"), icon="pencil")
            commands = [first, NEW_PACK, OPEN_FILE]
            draw_invitation(frame, body, "Your own sea is waiting", HOW_TO_START, commands)
            return
        side = body.take_right(SIDE_WIDTH, GAP + 6)
        self._draw_tools(frame, body.take_top(ROW, GAP + 2))
        in_sight = []
        cards = self._cards
        play = partial(self._use_chosen, _play_or_teach)
        for index, place in cards.places(frame, body, len(self._shown), double_click=play):
            in_sight.append(self._shown[index])
            entry = library.entry(self._shown[index])
            entry_card(frame, place, entry, cards.name_of(index), marked=index == cards.chosen)
        self._queue.want([*in_sight, *self._unread])
        if self._chosen:
            self._draw_chosen(frame, side, library.entry(self._chosen))
        else:
            nothing = "Looking…" if self._unread else "No title has those words."
            frame.text(nothing, body.take_top(120), BODY, frame.theme.muted, "centre")

    def _draw_tools(self, frame: Frame, row: Box) -> None:
        """Draw the row over the cards: New level, New pack and the search field."""
        button(frame, row.take_left(150, 8), NEW_LEVEL)
        button(frame, row.take_left(150, 8), NEW_PACK)
        self._query.draw(frame, row.take_right(260))
        input_state = frame.input_state

        def focus(name: str) -> None:
            """Give the named control the keyboard's focus, and clear the search."""
            input_state.focus = name
            self._query.show("")
            self._update_list()

        frame.offer(Command("Find a title", partial(focus, "find"), ("ctrl+f",)))
        if self._query.text or frame.has_focus("find"):
            frame.offer(Command("Stop finding", partial(focus, ""), ("escape",), listed=False))

    def _use_chosen(self, use: Callable[[Reading], Request | None]) -> Work:
        """Return the work of rereading the chosen file, and doing what `use` requests for it.

        The file may have changed since its card was drawn. If it cannot be read, nothing is done.
        """

        def steps() -> Steps[Request | None]:
            """Reread the chosen file and return `use` of it, or None if there is none to read."""
            path = self._chosen
            if not path:
                return None
            yield from self._library.read([path])
            reading = self._library.entry(path).reading
            return use(reading) if reading else None

        return Work("Reading…", steps())

    def _draw_chosen(self, frame: Frame, box: Box, entry: Entry) -> None:
        """Draw the side panel, with the chosen file's details and the buttons that act on it."""

        def remove() -> Steps[None]:
            """Move the file to the bin at once, and return a job with nothing left to do.

            The deleting happens in this call, not when the job is run.
            """
            self._library.delete(entry.path)
            return at_once(None)

        gone = f"Deleted “{entry.name[:60]}”."
        delete = Command(
            "Delete", partial(self._change_files, remove, gone), REMOVE_KEYS, icon="bin"
        )
        if not entry.error:
            first = Command(
                "Play", partial(self._use_chosen, _play_or_teach), ("enter",), icon="play"
            )
            others = [*self._commands_for(entry), delete]
            if entry.reading and _is_lesson(entry.reading):
                first = replace(first, label="Give the lesson", icon="screen")
        else:
            first = Command("Show the folder", self._show_folder, ("enter",), icon="folder")
            others = [Command("Read again", self.resume, icon="turn"), delete]
        pairs = [others[start : start + 2] for start in range(0, len(others), 2)]
        rows = box.take_bottom(ROW + 6 + (ROW + 8) * len(pairs), GAP)
        button(frame, rows.take_top(ROW + 6, 8), first, "primary")
        for pair in pairs:
            places = rows.take_top(ROW, 8).columns(len(pair), 8)
            for place, command in zip(places, pair, strict=True):
                button(frame, place, command)
        _draw_facts(frame, box, entry)

    def _commands_for(self, entry: Entry) -> list[Command]:
        """Return the commands for a file, other than Play and Delete."""
        duplicate = partial(self._change_files, partial(self._library.duplicate, entry.path))
        rename = partial(self._ask_for_name, entry)
        return [
            Command("Edit", partial(self._use_chosen, _edit), ("e",), icon="pencil"),
            Command("Classroom", partial(self._use_chosen, _teach), ("c", "ctrl+t"), icon="screen"),
            Command("Share code", partial(self._use_chosen, self._share), ("ctrl+c",), icon="copy"),
            Command("Export…", partial(self._use_chosen, _export), ("ctrl+e",), icon="export"),
            Command("Duplicate", duplicate, ("d", "ctrl+d"), icon="plus"),
            Command("Rename…", rename, ("r", "f2"), enabled=bool(entry.reading), icon="eraser"),
        ]

    def _share(self, reading: Reading) -> Request:
        """Return the request to copy the share code of a file's level or pack."""
        return self.services.share(reading.content)


def _is_lesson(reading: Reading) -> bool:
    """Return whether a file holds a pack that is a lesson."""
    return isinstance(reading.content, Pack) and reading.content.is_lesson


def _play_or_teach(reading: Reading) -> Request:
    """Return the request to teach a file if it holds a lesson, or else to play it."""
    content = reading.content
    if _is_lesson(reading):
        return _teach(reading)
    return Play(LevelContext(content) if isinstance(content, Pack) else LevelContext.alone(content))


def _edit(reading: Reading) -> Request:
    """Return the request to open a file in the pack editor or in the level editor."""
    content, file = reading.content, reading.json_file
    return EditPack(content, file) if isinstance(content, Pack) else Edit(content, file)


def _teach(reading: Reading) -> Request:
    """Return the request to open a file in the classroom."""
    return Teach(reading.content, reading.json_file)


def _export(reading: Reading) -> Request:
    """Return the request to open the export screen for a file's level or pack."""
    return Export(reading.content)


def _draw_facts(frame: Frame, box: Box, entry: Entry) -> None:
    """Draw a file's thumbnail, title, size and name, or else why it cannot be read."""
    theme = frame.theme
    frame.panel(box)
    inside = box.inset(PAD - 2)
    if not entry.reading:
        frame.text(entry.name, inside.take_top(26, 4), HEADING)
        heading = "This file cannot be read:" if entry.error else ""
        frame.flow(heading, inside, BODY, theme.bad)
        frame.paragraph(entry.error, inside)
        return
    content, cover = entry.reading.content, entry.reading.levels[0]
    size = pack_size(content) if isinstance(content, Pack) else size_in_words(content)
    frame.text(entry.path.name, inside.take_bottom(20), SMALL, theme.muted)
    frame.text(size, inside.take_bottom(20), SMALL, theme.muted)
    frame.text(entry.name, inside.take_bottom(28, 8), HEADING)
    draw_level_thumbnail(frame, inside, cover)
