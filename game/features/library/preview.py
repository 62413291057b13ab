"""A look at what was pasted, dropped or opened, before anything is done with it."""

from dataclasses import replace
from functools import partial

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.core.words import counted
from game.drawing.import_preview import ImportPreview
from game.features.library.state.library import Library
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
from game.widgets.theme import BODY, GAP, PAD, ROW, SIDE, SMALL, TITLE


def open_preview(services: Services, request: Preview) -> Steps[Screen]:
    updates, replaced = PackUpdates(services.folder, services.received), None
    if isinstance(pack := request.reading.content, Pack):
        yield from services.refresh_packs()
        if (earlier := services.received.earlier_copy(pack)) and updates.can_undo(earlier):
            replaced = yield from updates.other_copy(earlier)
    return PreviewScreen(services, request, updates, is_replaced_copy=replaced == pack)


class PreviewScreen(Screen):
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
        super().__init__(services)
        self._preview, self._source = (
            ImportPreview(request.reading, self._take_stock),
            request.source,
        )
        self._updates, self._is_replaced_copy = updates, is_replaced_copy
        self._take_stock()

    def _take_stock(self) -> None:
        """Of what is shown, which changes as grids are chosen or swapped."""
        reading = self._preview.reading
        self._content = content = reading.content
        self._kept: FileVersion | None = None
        self._is_withheld = isinstance(content, Pack) and withheld_levels(
            self.services, content, content.levels
        )
        if isinstance(content, Pack):
            self._standing, self._choices = self._about_pack(content)
        else:
            self._standing, self._choices = content.rules.describe(), self._for_level(content)
        # A file may be the player's own, and a bare grid is no one's puzzle yet.
        is_sent = (
            not (isinstance(content, Pack) or reading.json_file or reading.is_bare)
            and content.title.strip()
        )
        self.in_play = reading.levels[0] if is_sent and not reading.levels[0].stage else None

    def receive(self, reading: Reading, source: str) -> Request:
        return Instead(Preview(reading, source))

    def _for_level(self, level: Level) -> list[Command]:
        return [
            Command("Play", partial(self._play, level), ("p",), icon="play"),
            Command("Edit", lambda: Instead(Edit(level, self._file)), ("e",), icon="pencil"),
            self._teach(),
        ]

    def _play(self, level: Level) -> Play:
        self.in_play = level
        return Play(LevelContext.alone(level))

    def _about_pack(self, pack: Pack) -> tuple[str, list[Command]]:
        """How the pack stands to the map, and what can be done about that."""
        earlier = self.services.received.earlier_copy(pack)
        label = "Add to the map"
        action: Action = partial(self._add, pack)
        chapters = (
            it for it in self.services.campaign if (it.id, it.levels) == (pack.id, pack.levels)
        )
        if (chapter := next(chapters, None)) or pack == earlier:
            standing = "This pack is already on your map."
            label, action = "Open on the map", partial(Instead, OpenMap(chapter or pack))
        elif self._is_replaced_copy:
            standing = "This is the older copy that your last update replaced."
            label = "Go back to this copy"
        elif earlier:
            standing, label = _effect_of_update(earlier, pack), "Update on the map"
        else:
            standing = (
                "It becomes a chapter on your map. The classroom and Edit show its answers: if it "
                "is homework, your teacher will see that you looked."
            )
        choices = [Command(label, action, ("m",), icon="flag"), self._teach()]
        if pack.is_lesson:
            choices.reverse()
            standing = standing if earlier else "This is a lesson, made for the classroom."
        edit = Command("Edit", lambda: Instead(EditPack(pack, self._file)), ("e",), icon="pencil")
        return standing, [*choices, edit]

    @property
    def _file(self) -> FileVersion | None:
        return self._kept or self._preview.reading.json_file

    def _teach(self) -> Command:
        def teach() -> Request:
            return Instead(Teach(self._content, self._file))

        return Command("Open in the classroom", teach, ("c",), icon="screen")

    def _add(self, pack: Pack) -> Work:
        return Work("Saving…", self._adding(pack))

    def _adding(self, pack: Pack) -> Steps[Request | None]:
        is_update = self.services.received.earlier_copy(pack) is not None
        try:
            yield from self._updates.add(pack)
        except BadInput as error:
            self.open(Page("Nothing was changed", f"The earlier copy could not be kept. {error}"))
            return None
        if is_update and not self._is_replaced_copy:
            self.services.tell("Updated. The map's menu can undo that.")
        return Instead(OpenMap(pack))

    def _toggle_kept(self) -> Work:
        return Work("Saving…", self._toggling_kept())

    def _toggling_kept(self) -> Steps[None]:
        library = Library(self.services.folder)
        try:
            if self._kept:
                library.delete(self._kept.path)
            self._kept = None if self._kept else (yield from library.add(self._content))
        except BadInput as error:
            self.open(Page("That did not work", str(error)))
        else:
            self.services.tell("Kept in My levels." if self._kept else "Taken out of My levels.")

    def draw(self, frame: Frame) -> None:
        content = self._content
        more = (
            Command("Copy the share code", lambda: self.services.share(content), ("ctrl+c",)),
            Command("Export…", lambda: Export(content), ("ctrl+e",)),
        )
        kind = "pack" if isinstance(content, Pack) else "level"
        body, _ = self.header(frame, f"Open this {kind}?", self._source, more=more)
        side = body.take_right(SIDE, GAP + 4)
        self._preview.draw(frame, body, in_dialog=False)
        first, *others = self._choices
        if self._kept:
            others.append(Command("Undo keeping it", self._toggle_kept, ("ctrl+z",), icon="undo"))
        elif not self._is_withheld:  # keeping it would make it the player's own
            others.append(Command("Keep in My levels", self._toggle_kept, ("k",), icon="folder"))
        rows = side.take_bottom((ROW + 8) * (len(others) + 1), GAP)
        first = replace(first, shortcuts=("enter", *first.shortcuts))
        button(frame, rows.take_top(ROW + 8, 8), first, "primary")
        for command in others:
            button(frame, rows.take_top(ROW, 8), command)
        self._draw_words(frame, side)

    def _draw_words(self, frame: Frame, box: Box) -> None:
        content, muted = self._content, frame.theme.muted
        frame.panel(box)
        inside = box.inset(PAD + 2)
        standing = inside.take_bottom(frame.height_of(self._standing, inside.w), GAP)
        frame.paragraph(self._standing, standing, BODY)
        title_h = min(64, frame.height_of(content.name, inside.w, TITLE))
        frame.paragraph(content.name, inside.take_top(title_h, 4), TITLE)
        if content.author.strip():
            frame.text(f"by {content.author}", inside.take_top(20, 6), SMALL, muted)
        frame.paragraph(content.intro, inside, BODY, muted)


def _effect_of_update(earlier: Pack, pack: Pack) -> str:
    known = {level.fingerprint for level in earlier.levels}
    same = sum(level.fingerprint in known for level in pack.levels)
    name = "your earlier copy" if earlier.name == pack.name else f"“{earlier.name[:40]}”"
    kept = "is unchanged and keeps its stars" if same == 1 else "are unchanged and keep their stars"
    levels = counted(len(pack.levels), "level")
    return f"This replaces {name} on the map. {same:,} of its {levels} {kept}."
