"""The pack editor, which gathers levels into a pack and saves every change by itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from game.core.errors import BadInput
from game.core.history import History
from game.core.jobs import Job, Steps, finish
from game.core.level import MAX_NAME, MAX_PACK, MAX_TEXT, Level, Pack
from game.core.words import counted
from game.drawing.import_preview import ImportDialog, ImportPreview
from game.drawing.invitation import draw_invitation
from game.drawing.level_cards import draw_level_card
from game.features.library.card_grid import CardGrid
from game.features.library.level_picker import LevelPicker
from game.features.library.stale_copies import StaleCopies, draw_stale_sign
from game.features.library.state.library import Library, new_pack_id
from game.features.library.state.pack_file import PackFile
from game.files.levels.writer import given_away_as_text
from game.files.reading import Reading
from game.files.saves.documents import my_levels_folder
from game.files.saves.save_file import Unsaved
from game.puzzles.context import LevelContext
from game.puzzles.table import caption_of
from game.screens.requests import (
    Back,
    Edit,
    EditPack,
    Export,
    OpenFile,
    Play,
    SeeAnswers,
    Teach,
    Work,
)
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button, button_row, undo_commands
from game.widgets.controls import Action, Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE_KEYS
from game.widgets.note_strip import Page
from game.widgets.text_field import TextField, keep_keys_while_typing
from game.widgets.theme import GAP, PAD, ROW, SIDE_WIDTH, SMALL

SAVE_DELAY = 0.4  # seconds without a change, so that typing in a large pack does not stutter

Levels = tuple[Level, ...]


class PackEditorScreen(Screen):
    """A screen with a card for each of a pack's levels, and fields for its title and words."""

    name = "Pack"
    topics = (
        Topic(
            "Add levels",
            "Paste a grid or drop a file to add it. The pack saves itself, with its own copy of "
            "each level. A sign shows when that level has changed in My levels.",
            "a u ctrl+s",
        ),
        Topic(
            "Arrange them",
            "Drag a card to move it. A double click edits it.",
            "shift+left shift+right e delete ctrl+z ctrl+y",
        ),
        Topic(
            "Send it",
            "A newer copy replaces the older one on the receiver’s map.",
            "enter c ctrl+c ctrl+e",
        ),
    )

    def __init__(self, services: Services, request: EditPack) -> None:
        """Start editing the request's pack, or an empty one. An untitled pack is given an id."""
        super().__init__(services)
        # A titled pack with no id may have been sent out, and is known by its title. If it were
        # given an id, a new copy would not replace those.
        opened = request.pack or Pack(())
        if not opened.id and not opened.title.strip():
            opened = replace(opened, id=new_pack_id())
        self._file = PackFile(opened, request.file, my_levels_folder(services.folder))
        self._history: History[Levels] = History(opened.levels)
        self._dragged: Levels | None = None  # the order while a card is held
        self._cards = CardGrid("level")
        self._fields = {
            "title": TextField("title", opened.title, limit=MAX_NAME, placeholder="Untitled pack"),
            "author": TextField("author", opened.author, limit=MAX_NAME),
            "intro": TextField("intro", opened.intro, limit=MAX_TEXT, wraps=True),
        }
        self._last_seen = opened  # the pack as it was when `autosave` last looked
        self._countdown: float | None = None  # seconds until the next save
        self._saving: Job[None] | None = None
        self._should_reload = False
        self._failure = ""  # why the last save failed, if it did
        self._being_edited: int | None = None  # the index of the level in the level editor
        self._stale_copies = StaleCopies(self, self._replace_level)
        self._stale_copies.compare(opened.levels)

    @property
    def pack(self) -> Pack:
        """The pack as it stands on the screen, whether or not it has been saved."""
        title, author, intro = (field.text for field in self._fields.values())
        levels = self._history.now
        return replace(self._file.saved, levels=levels, title=title, author=author, intro=intro)

    @property
    def _is_unsaved(self) -> bool:
        """Whether the pack has changed since it was opened or saved. An empty pack never has."""
        return bool(self._history.now) and self.pack != self._file.saved

    def autosave(self) -> None:
        """Restart the countdown to the next save, if the pack has changed.

        If it has gained a level, also compare it with My levels again.
        """
        if self.pack != self._last_seen:
            if not set(self._history.now) <= set(self._last_seen.levels):
                self._stale_copies.compare(self._history.now)
            self._last_seen = self.pack
            self._countdown = SAVE_DELAY

    def tick(self, seconds: float) -> bool:
        """Read files for the level picker, look for stale copies, and work on any due save.

        Return True if there is something new to draw.
        """
        if self._stale_copies.advance():
            return True
        if isinstance(self.dialog, LevelPicker) and self.dialog.queue.advance(IDLE_SLICE):
            return True
        if self._countdown is not None:
            self._countdown -= seconds
            if self._countdown <= 0:
                self._countdown = None
                self._saving = Job(self._save())
        if not self._saving or not self._saving.advance(IDLE_SLICE):
            return False
        self._saving = None
        return True

    def answer(self, request: Request) -> bool:
        """Finish any pending save before another screen opens, and return False to let it open."""
        if self._countdown is not None or self._saving:  # no time passes for a covered screen
            finish(self._save_now())
        return False

    def leave(self) -> None:
        """Save any changes at once, and rename a newly made file after the pack's title."""
        finish(self._save_now())
        finish(self._file.take_name_from_title())

    @property
    def unsaved(self) -> Unsaved | None:
        """The pack and the reason, if its last save failed, or else None."""
        return Unsaved("the pack", self._failure) if self._failure else None

    def save_again(self) -> None:
        """Save any changes to the pack at once."""
        finish(self._save_now())

    def resume(self) -> None:
        """Have `catch_up` reread the file, which the level editor may have changed."""
        self._should_reload = True
        self._stale_copies.compare(self._history.now)

    def catch_up(self) -> Work | None:
        """Return the work of rereading the file if a screen over this has just closed, or None."""
        if not self._should_reload:
            return None
        self._should_reload = False
        # Without the reading, the pack on show would be out of date, so stopping it leaves.
        return Work("Reading…", self._reload(), stopped=Back)

    def _reload(self) -> Steps[None]:
        """Take in any change that was made to the file elsewhere, unless there is unsaved work.

        It can be undone only if all that changed is the level that was sent to the level editor.
        """
        edited = self._being_edited
        self._being_edited = None
        if self._is_unsaved:
            return
        changed = yield from self._file.reload()
        if not changed:
            return
        pairs = enumerate(zip_longest(self._history.now, changed.levels))
        if all(old == new or index == edited for index, (old, new) in pairs):
            self._history.push(changed.levels)
        else:  # undo would take someone else's levels out of the file
            self._history = History(changed.levels)
        for name, field in self._fields.items():
            field.show(getattr(changed, name))

    def receive(self, reading: Reading, source: str) -> None:
        """Ask whether to add the levels that were pasted, dropped or opened to this pack."""
        self.open(ImportDialog("Add to this pack?", ImportPreview(reading), self._import_choices))

    def _import_choices(self, reading: Reading) -> tuple[list[Command], str]:
        """Return the import dialog's one command, which adds the levels, and its empty remark."""
        label = f"Add {counted(len(reading.levels), 'level')}"
        return [Command(label, partial(self._ask_to_add, reading.levels))], ""

    def _save(self, *, even_unchanged: bool = False) -> Steps[None]:
        """Save the pack if it has changed, or always with `even_unchanged`.

        A failure is kept to be shown. If the pack had to move to a new file, a dialog says so.
        """
        trouble = ""
        try:
            if self._is_unsaved or even_unchanged:
                trouble = yield from self._file.save(self.pack)
        except BadInput as error:
            self._failure = str(error)
            return
        self._failure = ""
        if trouble:
            text = f"{trouble} That file is left as it is. Your work goes on in {self._file.path}."
            self.open(Page("Saved as a new file", text))

    def _save_now(self, *, even_unchanged: bool = False) -> Steps[None]:
        """Drop any save that is waiting or under way, and return the steps of a new one.

        They write the pack only if it has changed, or always with `even_unchanged`.
        """
        self._countdown = self._saving = None  # this takes the place of any in the background
        return self._save(even_unchanged=even_unchanged)

    def _once_saved(
        self, then: Action, *, even_unchanged: bool = False, fix_name: bool = False
    ) -> Work:
        """Return the work of saving the pack and afterwards doing `then`, even if the save fails.

        An unchanged pack is written only with `even_unchanged`. With `fix_name`, a new file first
        takes its name from the title. That is for whatever will hold on to the file's name.
        """

        def steps() -> Steps[Request | None]:
            """Save the pack, rename its file if asked to, and return the result of `then`."""
            yield from self._save_now(even_unchanged=even_unchanged)
            if fix_name:
                yield from self._file.take_name_from_title()
            return then()

        return Work("Saving…", steps(), stopped=self._save_later)

    def _save_later(self) -> None:
        """Start the countdown to a save in the background."""
        self._countdown = SAVE_DELAY

    def _back(self) -> Work:
        """Return the work of saving and leaving. It stays if the save opens a dialog."""
        dialog = self.dialog

        def leave() -> Request | None:
            """Return Back, or None if the save has left a warning or another new dialog to read."""
            self.dialog = self.warning_of_loss(Back()) or self.dialog
            return Back() if self.dialog is dialog else None

        return self._once_saved(leave)

    def warning_of_loss(self, leave: Request) -> Question | None:
        """Save the pack and return None or, if that fails, return a question about leaving.

        Its answers copy the pack's share code, or carry out `leave` anyway.
        """
        finish(self._save_now())
        if not self._failure:
            return None
        copy = Command("Copy the share code", lambda: self.services.share(self.pack))
        text = f"{self._failure} A share code holds the whole pack: paste it somewhere safe."
        answers = [copy, Command("Leave without it", lambda: leave)]
        return Question("The pack is not saved", text, answers, "Stay")

    def _open_picker(self) -> Work:
        """Return the work of listing the player's files and opening the dialog that adds levels."""

        def steps() -> Steps[None]:
            """List My levels, read its first files, and open the dialog that picks levels."""
            library = Library.listed(self.services.folder)
            yield from library.read_first()
            self.open(
                LevelPicker(library, self.services.campaign, self._file.path, self._ask_to_add)
            )

        return Work("Reading…", steps())

    def _ask_to_add(self, added: Sequence[Level]) -> SeeAnswers:
        """Return the request to add levels, which warns if the pack's file would give any away."""
        return SeeAnswers(given_away_as_text(Pack(tuple(added))), partial(self._add, added))

    def _add(self, added: Sequence[Level]) -> None:
        """Add levels to the end of the pack, or say so if that would make too many."""
        levels = (*self._history.now, *added)
        if len(levels) > MAX_PACK:
            text = f"That would make {len(levels):,} levels, and the limit is {MAX_PACK:,}."
            self.open(Page("Nothing was added", text))
            return
        self._history.push(levels)
        self._cards.choose(len(levels) - 1)

    def _replace_level(self, index: int, level: Level) -> None:
        """Put a level in place of the one at an index, and choose it."""
        levels = self._history.now
        self._history.push((*levels[:index], level, *levels[index + 1 :]))
        self._cards.choose(index)

    def _remove(self) -> None:
        """Take the chosen level out of the pack."""
        levels = self._history.now
        index = self._cards.chosen
        self._history.push(levels[:index] + levels[index + 1 :])

    def _drag_to(self, index: int) -> None:
        """Show the chosen level at another index. The pack itself changes only at `_drop`."""
        levels = list(self._dragged or self._history.now)
        if self._cards.chosen < len(levels):
            index = max(0, min(len(levels) - 1, index))
            levels.insert(index, levels.pop(self._cards.chosen))
            self._dragged = tuple(levels)
            self._cards.choose(index)

    def _drop(self) -> None:
        """End a drag, and make the order on show the pack's own, as one step to undo."""
        self._history.push(self._dragged or self._history.now)
        self._dragged = None

    def _move(self, by: int) -> None:
        """Move the chosen level later in the pack by some places, or earlier if negative."""
        self._drag_to(self._cards.chosen + by)
        self._drop()

    def _edit(self) -> Request | None:
        """Return the work of saving and then editing the chosen level, or None if there is none.

        The level editor saves into the pack's file, so there must be one.
        """
        self._drop()
        if self._cards.chosen >= len(self._history.now):
            return None
        return self._once_saved(
            self._edit_chosen, even_unchanged=not self._file.path, fix_name=True
        )

    def _edit_chosen(self) -> Request | None:
        """Return the request to edit the chosen level. If saving failed, say so and return None."""
        if self._failure:
            self.open(Page("The pack must be saved first", self._failure))
            return None
        index = self._cards.chosen
        self._being_edited = index
        return Edit(self._history.now[index], self._file.version, index)

    def _teach(self) -> Request:
        """Return the work of saving the pack and then opening it in the classroom."""
        return self._once_saved(
            lambda: Teach(self.pack, None if self._failure else self._file.version), fix_name=True
        )

    def draw(self, frame: Frame) -> None:
        """Draw the levels' cards, the tools and the side panel, or invite adding a first level.

        While a card is dragged, every shortcut but Ctrl+Q is withdrawn.
        """
        levels = self._dragged or self._history.now
        body, room = self.header(frame, "Pack editor", self._status(), back=self._back, room=76)
        for place, command in zip(room.columns(2, 6), undo_commands(self._history), strict=True):
            button(frame, place, command)
        if not levels:
            add = Command("Add levels…", self._open_picker, ("enter", "a"), icon="plus")
            text = "A pack is a set of levels in order. Whoever opens it gets a new chapter."
            opener = Command("Open a file…", OpenFile, ("ctrl+o",), icon="folder")
            draw_invitation(frame, body, "Start a pack", text, [add, opener])
            return
        side = body.take_right(SIDE_WIDTH, GAP + 6)
        if self._failure:
            frame.paragraph(self._failure, body.take_bottom(38, 8), SMALL, frame.theme.bad)
        self._draw_tools(frame, body.take_top(ROW, GAP + 2), len(levels))
        self._draw_cards(frame, body, levels)
        self._draw_side(frame, side)
        if self._dragged:  # shortcuts would act on an order that is not the one on show
            frame.commands = [
                command for command in frame.commands if "ctrl+q" in command.shortcuts
            ]

    def _draw_cards(self, frame: Frame, body: Box, levels: Levels) -> None:
        """Draw a card for each level, and an offer to update the chosen or the first stale one."""
        cards = self._cards
        stale = self._stale_copies.among(levels)
        if stale:
            offered = cards.chosen if cards.chosen in stale else min(stale)
            self._stale_copies.draw_offer(frame, body, offered, stale[offered])
        for index, place in cards.places(
            frame, body, len(levels), double_click=self._edit, drag=self._drag_to, drop=self._drop
        ):
            level = levels[index]
            marked = index == cards.chosen
            strip = draw_level_card(
                frame, place, level, cards.name_of(index), self._edit, marked=marked
            )
            kind = caption_of(level)
            caption = f"{index + 1}  ·  {kind}" if kind else f"Level {index + 1}"
            frame.text(caption, strip, SMALL, frame.theme.muted)
            if index in stale:
                draw_stale_sign(frame, place)

    def _status(self) -> str:
        """Return the header's note, such as "3 levels  ·  Saving…", or "" for an empty pack."""
        if not self._history.now:
            return ""
        count = counted(len(self._history.now), "level")
        path = self._file.path
        if self._failure:
            return f"{count}  ·  Not saved"
        if self._is_unsaved:
            return f"{count}  ·  Saving…"
        return f"{count}  ·  Saved in {path.name}" if path else count

    def _draw_tools(self, frame: Frame, row: Box, count: int) -> None:
        """Draw the buttons that add, move, edit and remove levels, in a pack that has `count`."""
        index = min(self._cards.chosen, count - 1)
        across = self._cards.columns
        earlier, later = partial(self._move, -1), partial(self._move, 1)
        commands = [
            Command("Add levels…", self._open_picker, ("a",), icon="plus"),
            Command("Earlier", earlier, ("shift+left",), index > 0, "left", repeats=True),
            Command("Later", later, ("shift+right",), index + 1 < count, "right", repeats=True),
            Command("Edit", self._edit, ("e",), icon="pencil"),
            Command("Remove", self._remove, REMOVE_KEYS, count > 1, "bin"),
        ]
        button_row(frame, row, commands)
        for key, by in (("shift+up", -across), ("shift+down", across)):
            move = partial(self._move, by)
            frame.offer(Command("Move", move, (key,), repeats=True, listed=False))
        save = partial(self._once_saved, lambda: None, even_unchanged=True)
        frame.offer(Command("Save", save, ("ctrl+s",)))

    def _draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the fields for the pack's words, and buttons to play, share, teach and export."""
        pack = self.pack
        rows = box.take_bottom(3 * ROW + 22, GAP)
        frame.panel(box)
        inside = box.inset(PAD, PAD - 4)
        for name, field in self._fields.items():
            frame.text(name.capitalize(), inside.take_top(22, 2), SMALL, frame.theme.muted)
            field.draw(frame, inside.take_top(inside.h - 4 if name == "intro" else ROW, 8))
        context = LevelContext(pack, self._cards.chosen, kept=False)
        save_and_play = partial(self._once_saved, lambda: Play(context))
        play = Command("Play from here", save_and_play, ("enter",), icon="play")
        button(frame, rows.take_top(ROW + 6, 8), play, "primary")
        share = Command("Share code", lambda: self.services.share(pack), ("ctrl+c",), icon="copy")
        teach = Command("Classroom", self._teach, ("c", "ctrl+t"), icon="screen")
        for place, command in zip(rows.take_top(ROW, 8).columns(2, 8), (share, teach), strict=True):
            button(frame, place, command)
        save_and_export = partial(self._once_saved, lambda: Export(pack))
        export = Command("Export as a file…", save_and_export, ("ctrl+e",), icon="export")
        button(frame, rows, export)
        keep_keys_while_typing(frame)
