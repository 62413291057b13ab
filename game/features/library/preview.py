"""The screen that shows what was pasted, dropped or opened, before anything is done with it."""

from dataclasses import replace
from functools import partial

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.core.words import counted
from game.drawing.import_preview import ImportPreview
from game.features.library.state.library import Library
from game.files.levels.writer import given_away_as_text
from game.files.reading import FileVersion, Reading
from game.files.saves.updates import PackUpdates
from game.puzzles.context import LevelContext
from game.screens.requests import (
    Edit,
    EditPack,
    Export,
    Instead,
    OpenMap,
    Play,
    Preview,
    SeeAnswers,
    Teach,
    Work,
)
from game.screens.screen import Screen
from game.screens.services import Services
from game.screens.withholding import withheld_levels
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Action, Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import BODY, GAP, PAD, ROW, SIDE_WIDTH, SMALL, TITLE


def open_preview(services: Services, request: Preview) -> Steps[Screen]:
    """Return the preview screen, after finding whether a pack is a copy that an update replaced."""
    updates = PackUpdates(services.folder, services.received)
    content = request.reading.content
    replaced = None  # the copy of this pack that its last update replaced
    if isinstance(content, Pack):
        yield from services.refresh_packs()
        earlier = services.received.copy_on_map(content)
        if earlier and updates.can_undo(earlier):
            replaced = yield from updates.other_copy(earlier)
    return PreviewScreen(services, request, updates, is_replaced_copy=replaced == content)


class PreviewScreen(Screen):
    """A screen that shows a level or a pack, and offers to play, teach, edit or keep it."""

    name = "Preview"
    topics = (
        Topic(
            "Choose what to do with it",
            "Nothing is kept or changed until you choose. Esc leaves everything as it was.",
            "enter e c k ctrl+c ctrl+e",
        ),
        Topic(
            "Check what was taken",
            "The notes say what was assumed. Where the source had only grids, you can swap land "
            "and water, or take one grid alone.",
            "s [ ] a",
        ),
    )

    def __init__(
        self, services: Services, request: Preview, updates: PackUpdates, *, is_replaced_copy: bool
    ) -> None:
        """Show what was read, and work out what can be done with it.

        `is_replaced_copy` means that it is the older copy of a pack, which an update has replaced.
        """
        super().__init__(services)
        self._preview = ImportPreview(request.reading, self._update_choices)
        self._source = request.source
        self._updates = updates
        self._is_replaced_copy = is_replaced_copy
        self._update_choices()

    def _update_choices(self) -> None:
        """Work out the remark and the commands for what is shown.

        That changes as the player chooses a grid, or swaps land and water.
        """
        reading = self._preview.reading
        self._content = content = reading.content
        self._kept: FileVersion | None = None  # its file, once it is kept in My levels
        self._is_withheld = False
        self.in_play = None
        if isinstance(content, Pack):
            self._is_withheld = bool(withheld_levels(self.services, content, content.levels))
            self._remark, self._choices = self._pack_remark_and_commands(content)
        else:
            self._remark = content.rules.describe()
            self._choices = self._level_commands(content)
            # A file may be the player's own, and a bare grid is no one's puzzle yet.
            is_sent = content.title.strip() and not (reading.json_file or reading.is_bare)
            if is_sent and not content.stage:
                self.in_play = content

    def receive(self, reading: Reading, source: str) -> Request:
        """Return the request to preview what was pasted or dropped, in place of this screen."""
        return Instead(Preview(reading, source))

    def _level_commands(self, level: Level) -> list[Command]:
        """Return the commands for a single level: Play, Edit and Open in the classroom."""
        return [
            Command("Play", partial(self._play, level), ("p",), icon="play"),
            Command("Edit", lambda: Instead(Edit(level, self._file)), ("e",), icon="pencil"),
            self._teach_command(),
        ]

    def _play(self, level: Level) -> Play:
        """Return the request to play a level, whose score is at stake from then on."""
        self.in_play = level
        return Play(LevelContext.alone(level))

    def _pack_remark_and_commands(self, pack: Pack) -> tuple[str, list[Command]]:
        """Return words on what a pack would do to the map, and its commands, the main one first."""
        earlier = self.services.received.copy_on_map(pack)
        label = "Add to the map"
        action: Action = partial(self._add, pack)
        same_chapters = (
            chapter
            for chapter in self.services.campaign
            if (chapter.id, chapter.levels) == (pack.id, pack.levels)
        )
        chapter = next(same_chapters, None)
        if chapter or pack == earlier:
            remark = "This pack is already on your map."
            label = "Open on the map"
            action = partial(Instead, OpenMap(chapter or pack))
        elif self._is_replaced_copy:
            remark = "This is the older copy that your last update replaced."
            label = "Go back to this copy"
        elif earlier:
            remark = _effect_of_update(earlier, pack)
            label = "Update on the map"
        else:
            ways = "The other buttons" if given_away_as_text(pack) else "The classroom and Edit"
            remark = (
                f"It becomes a chapter on your map. {ways} show its answers: if it is homework, "
                "your teacher will see that you looked."
            )
        choices = [Command(label, action, ("m",), icon="flag"), self._teach_command()]
        if pack.is_lesson:
            choices.reverse()
            if not earlier:
                remark = "This is a lesson, made for the classroom."
        edit = Command("Edit", lambda: Instead(EditPack(pack, self._file)), ("e",), icon="pencil")
        return remark, [*choices, edit]

    @property
    def _file(self) -> FileVersion | None:
        """The file that an editor may save back to, or None if there is none."""
        return self._kept or self._preview.reading.json_file

    def _teach_command(self) -> Command:
        """Return the command that opens what is shown in the classroom."""

        def teach() -> Request:
            """Return the request to close this screen and open its content in the classroom."""
            return Instead(Teach(self._content, self._file))

        return Command("Open in the classroom", teach, ("c",), icon="screen")

    def _add(self, pack: Pack) -> Work:
        """Return the work of putting a pack on the map."""
        return Work("Saving…", self._adding(pack))

    def _adding(self, pack: Pack) -> Steps[Request | None]:
        """Put a pack on the map, in place of any earlier copy, and return the request to go there.

        If the earlier copy cannot be kept for undoing, change nothing, say so, and return None.
        """
        is_update = self.services.received.copy_on_map(pack) is not None
        try:
            yield from self._updates.add(pack)
        except BadInput as error:
            self.open(Page("Nothing was changed", f"The earlier copy could not be kept. {error}"))
            return None
        if is_update and not self._is_replaced_copy:
            self.services.tell("Updated. The map's menu can undo that.")
        return Instead(OpenMap(pack))

    def _toggle_kept(self) -> Work:
        """Return the work of keeping what is shown in My levels, or of undoing that."""
        return Work("Saving…", self._toggling_kept())

    def _toggling_kept(self) -> Steps[None]:
        """Save what is shown in My levels or, if that has been done, delete it from there."""
        library = Library(self.services.folder)
        try:
            if self._kept:
                library.delete(self._kept.path)
                self._kept = None
            else:
                self._kept = yield from library.add(self._content)
        except BadInput as error:
            self.open(Page("That did not work", str(error)))
        else:
            self.services.tell("Kept in My levels." if self._kept else "Taken out of My levels.")

    def draw(self, frame: Frame) -> None:
        """Draw the level or pack, some words about it, and a button for each way to use it."""
        content = self._content
        more = (
            Command("Copy the share code", lambda: self.services.share(content), ("ctrl+c",)),
            Command("Export…", lambda: Export(content), ("ctrl+e",)),
        )
        kind = "pack" if isinstance(content, Pack) else "level"
        body, _ = self.header(frame, f"Open this {kind}?", self._source, more=more)
        side = body.take_right(SIDE_WIDTH, GAP + 4)
        self._preview.draw(frame, body, in_dialog=False)
        first, *others = self._choices
        if self._kept:
            others.append(Command("Undo keeping it", self._toggle_kept, ("ctrl+z",), icon="undo"))
        elif not self._is_withheld:  # keeping it would make it the player's own
            keep = partial(SeeAnswers, given_away_as_text(content), self._toggle_kept)
            others.append(Command("Keep in My levels", keep, ("k",), icon="folder"))
        rows = side.take_bottom((ROW + 8) * (len(others) + 1), GAP)
        first = replace(first, shortcuts=("enter", *first.shortcuts))
        button(frame, rows.take_top(ROW + 8, 8), first, "primary")
        for command in others:
            button(frame, rows.take_top(ROW, 8), command)
        self._draw_words(frame, side)

    def _draw_words(self, frame: Frame, box: Box) -> None:
        """Draw the side panel, with the title, author and intro, and the remark at its foot."""
        content, muted = self._content, frame.theme.muted
        frame.panel(box)
        inside = box.inset(PAD + 2)
        remark_place = inside.take_bottom(frame.height_of(self._remark, inside.w), GAP)
        frame.paragraph(self._remark, remark_place, BODY)
        title_height = min(64, frame.height_of(content.name, inside.w, TITLE))
        frame.paragraph(content.name, inside.take_top(title_height, 4), TITLE)
        if content.author.strip():
            frame.text(f"by {content.author}", inside.take_top(20, 6), SMALL, muted)
        frame.paragraph(content.intro, inside, BODY, muted)


def _effect_of_update(earlier: Pack, pack: Pack) -> str:
    """Return words saying that `pack` replaces `earlier`, and how many levels keep their stars."""
    known = {level.fingerprint for level in earlier.levels}
    same = sum(level.fingerprint in known for level in pack.levels)
    name = "your earlier copy" if earlier.name == pack.name else f"“{earlier.name[:40]}”"
    kept = "is unchanged and keeps its stars" if same == 1 else "are unchanged and keep their stars"
    levels = counted(len(pack.levels), "level")
    return f"This replaces {name} on the map. {same:,} of its {levels} {kept}."
