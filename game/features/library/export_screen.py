"""The export screen, where the player chooses a format and a file, and sees a preview."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

import pygame

from game.core.errors import BadInput
from game.core.jobs import Job, Steps
from game.core.level import Pack
from game.drawing.import_preview import draw_reading
from game.drawing.screen_picture import picture_of_screen
from game.export.order import ExportOrder, NewSet
from game.export.run import run_order
from game.features.library.export_form import ExportForm
from game.features.library.folder_list import FolderDialog, FolderList
from game.files.places import recent_choices_file, starting_folder
from game.files.reading import Reading
from game.puzzles.generating.generator import generate_pack
from game.screens.desktop import show_outside
from game.screens.requests import Back, Export, SeeAnswers, Work
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Request, Topic
from game.widgets.dialogs import Question
from game.widgets.file_dialog import FileDialog
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import BODY, GAP, PAD, ROW, SMALL, THEMES, Theme

FORM_WIDTH = 416
SAMPLE_LEVELS = 4  # how many levels of a new set are shown beforehand

_scaled = lru_cache(maxsize=1)(pygame.transform.smoothscale)


class ExportScreen(Screen):
    """A screen that saves a level or a pack as a picture, an animation, a PDF or a file."""

    name = "Export"
    topics = (
        Topic(
            "Choose what to export",
            "Tracing questions ask for the order in which a search visits cells, and for offsets.",
            "pageup pagedown",
        ),
        Topic(
            "Write the file",
            "It is written only when it is complete, so cancelling leaves nothing behind.",
            "enter",
        ),
    )

    def __init__(self, services: Services, request: Export) -> None:
        """Set up the form for the request, with the folder and the paper that were used last."""
        super().__init__(services)
        self._title = request.content.name
        self._recent_choices = recent_choices_file(services.folder, services.tell)
        recent_choices = self._recent_choices.value
        folder = starting_folder(recent_choices.exported_to, services.folder)
        self._form = ExportForm(request, folder, services.settings.value, recent_choices.paper)
        self._chooser = FileDialog("folder", folder)
        self._samples: dict[NewSet, Job[Pack]] = {}  # the first levels of each new set
        self._screen_pictures: dict[Theme, Job[pygame.Surface]] = {}  # a picture in each theme

    def _export(self) -> Request | None:
        """Return the request that starts the export, or None if a dialog had to open first.

        The dialog says what is wrong with the path, or asks whether to replace a file.
        """
        try:
            order = self._form.order()
            taken = order.files_in_the_way()
        except BadInput as error:
            self.open(Page("Nothing was exported", str(error)))
            return None
        if not taken:
            return self._start(order)
        names = " and ".join(path.name for path in taken)
        title, verb = ("this file", "is") if len(taken) == 1 else ("these files", "are")
        overwrite = Command("Replace", partial(self._start, replace(order, overwrite=True)))
        text = f"{names} {verb} already in {order.path.parent}."
        self.open(Question(f"Replace {title}?", text, [overwrite]))
        return None

    def _start(self, order: ExportOrder) -> SeeAnswers:
        """Return the request to export, which first warns if that gives away any answers."""
        return SeeAnswers(order.levels_given_away, partial(self._write, order))

    def _write(self, order: ExportOrder) -> Work:
        """Return the work of exporting, after making the form's folder if it is missing."""
        self._chooser.close()
        if order.path.parent == self._form.folder:  # the game's own folder may not be there yet
            with suppress(OSError):
                order.path.parent.mkdir(parents=True, exist_ok=True)
        return Work("Exporting…", self._run(order), detail=order.path.name)

    def _run(self, order: ExportOrder) -> Steps[None]:
        """Write the order's files, and then open a dialog that says how it went."""
        try:
            yield from run_order(order)
        except BadInput as error:
            self.open(Page("Nothing was exported", str(error)))
        else:
            self._finish(order)

    def leave(self) -> None:
        """Close the system's folder dialog, if it is open."""
        self._chooser.close()

    def tick(self, seconds: float) -> bool | Request:
        """Work on the preview, and watch the system's folder dialog while it is open.

        Return True once a preview is ready or that dialog has closed. If it failed, return the work
        of opening the game's own.
        """
        content = self._form.content
        if isinstance(content, NewSet):
            if content not in self._samples:
                steps = generate_pack(content.seed, content.difficulty, SAMPLE_LEVELS)
                self._samples[content] = Job(steps)
            if not self._samples[content].is_done:
                return self._samples[content].advance(IDLE_SLICE)
        if draw_screen := self._form.draw_screen:
            theme = THEMES[self._form.theme]
            if theme not in self._screen_pictures:
                self._screen_pictures[theme] = Job(picture_of_screen(draw_screen, theme))
            if not self._screen_pictures[theme].is_done:
                return self._screen_pictures[theme].advance(IDLE_SLICE)
        if not self._chooser.is_open:
            return False
        if folder := self._chooser.poll():
            self._form.move_to(folder)
        if not self._chooser.is_available:  # it failed, and the player is still waiting for it
            return self._choose_folder() or True
        return not self._chooser.is_open

    def _choose_folder(self) -> Work | None:
        """Open the system's folder dialog and return None.

        If it cannot be opened, return the work of opening the game's own.
        """
        if self._chooser.is_available:
            self._chooser.open(self._form.folder)
        return None if self._chooser.is_open else Work("Reading…", self._list_folders())

    def _list_folders(self) -> Steps[None]:
        """Read the form's folder, and open the game's own folder dialog on it."""
        folders = FolderList()
        yield from folders.start_in(self._form.folder)
        self.open(FolderDialog(folders, self._form.move_to))

    def _finish(self, order: ExportOrder) -> None:
        """Remember a finished export's folder and paper, and offer to open what was saved."""
        folder = order.path.parent
        self._recent_choices.update(
            lambda old: replace(old, exported_to=str(folder), paper=order.paper)
        )
        answers = [Command("Done", Back)]
        if order.suffix != ".json":
            answers.append(Command("Open it", partial(show_outside, self.services, order.path)))
        answers.append(Command("Show the folder", partial(show_outside, self.services, folder)))
        names = " and ".join(path.name for path in order.files)
        self.open(Question("Exported", f"Saved {names} in {folder}", answers, "Export more"))

    def draw(self, frame: Frame) -> None:
        """Draw the form, the destination, and a preview of the screen or level to be exported."""
        body, _ = self.header(frame, "Export", self._title)
        foot = body.take_bottom(ROW + 6 + 2 * GAP, GAP)
        side = body.take_right(FORM_WIDTH, GAP + 4)
        frame.panel(side)
        self._form.draw(frame, side.inset(PAD))
        self._draw_destination(frame, foot)
        if self._form.draw_screen:
            self._draw_screen_preview(frame, body)
        else:
            self._draw_level_preview(frame, body)

    def _draw_destination(self, frame: Frame, box: Box) -> None:
        """Draw the bar at the foot, with the file's path and the Folder and Export buttons."""
        frame.panel(box)
        row = box.inset(PAD, GAP)
        frame.text("Save as", row.take_left(68), BODY, frame.theme.muted)
        export_place = row.take_right(170, GAP)
        browse_place = row.take_right(116, 8)
        self._form.path.draw(frame, row)
        can_browse = not self._chooser.is_open
        browse = Command("Folder…", self._choose_folder, enabled=can_browse, icon="folder")
        button(frame, browse_place, browse)
        export = Command("Export", self._export, ("enter",), icon="export")
        button(frame, export_place, export, "primary")

    def _draw_level_preview(self, frame: Frame, box: Box) -> None:
        """Draw the levels that would be exported, or the first few of a new set once they exist."""
        content = self._form.content
        if isinstance(content, NewSet):
            note = f"These are the first of the {content.count}."
            frame.text(note, box.inset(4, 0).take_bottom(24), SMALL, frame.theme.muted, "right")
            sample = self._samples.get(content)
            if not (sample and sample.is_done):
                return
            content = sample.result
        draw_reading(frame, box, Reading(content), in_dialog=False)

    def _draw_screen_preview(self, frame: Frame, box: Box) -> None:
        """Draw the picture of the screen that would be exported, once it is ready."""
        theme = THEMES[self._form.theme]
        place = box.middle(box.w, box.w * 9 / 16)
        size = frame.rect(place).size
        picture = self._screen_pictures.get(theme)
        if picture and picture.is_done:
            frame.picture(_scaled(picture.result, size), place.centre)
        frame.round_off(place, frame.theme.page)
        frame.outline(place, frame.theme.raised)
