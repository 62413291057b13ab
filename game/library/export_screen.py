"""Exporting: choose a format and a file, watch the progress, and open the result."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from time import perf_counter

import pygame

from game.core.generator import generate_pack
from game.core.level import Pack
from game.export.order import ExportOrder, Job, NewSet
from game.library.desktop import show_outside
from game.library.export_form import ExportForm
from game.scenes.requests import Back, Export, Quit
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.storage.errors import BadInput
from game.storage.places import habits_file, usual_folder
from game.storage.reading import Reading
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.dialogs import Question, sheet
from game.ui.file_dialog import FileDialog
from game.ui.frame import Frame
from game.ui.note_strip import Page
from game.ui.theme import BODY, GAP, PAD, ROW, SMALL, THEMES, Theme
from game.ui.widgets import button, meter
from game.views.import_preview import draw_import_preview
from game.views.screen_picture import picture_of_screen

SIDE = 440
WORKING_TIME = 0.03  # seconds of each frame that go to the export
SAMPLE = 4  # levels of a new set that are shown beforehand


class ExportScene(Scene):
    name = "Export"
    tips = (
        "A file is written only when it is complete, so cancelling leaves nothing behind.",
        "Tracing questions ask for the order in which a search visits cells, and for offsets.",
    )

    def __init__(
        self, services: Services, request: Export, run_order: Callable[[ExportOrder], Job]
    ) -> None:
        super().__init__(services)
        self._run_order = run_order
        self._title = request.content.name
        self._habits = habits_file(services.folder, services.tell)
        habits, theme = self._habits.value, services.settings.value.theme
        folder = usual_folder(habits.exported_to, services.folder)
        self._form = ExportForm(request, folder, theme, habits.paper)
        self._chooser = FileDialog("folder", folder)
        self._running: tuple[ExportOrder, Job] | None = None
        self._share = 0.0
        self._screens: dict[Theme, pygame.Surface] = {}

    def _export(self) -> None:
        try:
            order = self._form.order()
        except BadInput as error:
            self.open(Page("Nothing was exported", str(error)))
            return
        if not (taken := order.files_in_the_way()):
            self._start(order)
            return
        names = " and ".join(path.name for path in taken)
        title, verb = ("this file", "is") if len(taken) == 1 else ("these files", "are")
        overwrite = Command("Replace", partial(self._start, replace(order, overwrite=True)))
        text = f"{names} {verb} already in {order.path.parent}."
        self.open(Question(f"Replace {title}?", text, [overwrite]))

    def _start(self, order: ExportOrder) -> None:
        self._chooser.close()
        if order.path.parent == self._form.folder:  # the game's own folder may not be there yet
            with suppress(OSError):
                order.path.parent.mkdir(parents=True, exist_ok=True)
        self._running, self._share = (order, self._run_order(order)), 0.0

    def _cancel(self) -> None:
        if self._running:
            self._running[1].close()
            self._running = None

    def leave(self) -> None:
        self._cancel()
        self._chooser.close()

    def receive(self, reading: Reading, source: str) -> Request | None:
        if self._running:
            self.services.tell("Wait for the export, or cancel it, before opening something.")
            return None
        return super().receive(reading, source)

    def tick(self, seconds: float) -> bool:
        if self._running:
            self._work(*self._running)
            return True
        if not self._chooser.is_open:
            return False
        if folder := self._chooser.poll():
            self._form.move_to(folder)
        return not self._chooser.is_open

    def _work(self, order: ExportOrder, job: Job) -> None:
        until = perf_counter() + WORKING_TIME
        try:
            for share in job:
                self._share = max(self._share, share)
                if perf_counter() > until:
                    return
        except BadInput as error:
            self.open(Page("Nothing was exported", str(error)))
        else:
            self._finish(order)
        self._running = None

    def _finish(self, order: ExportOrder) -> None:
        folder = order.path.parent
        self._habits.update(lambda old: replace(old, exported_to=str(folder), paper=order.paper))
        answers = [Command("Done", Back)]
        if order.suffix != ".json":
            answers.append(Command("Open it", partial(show_outside, self.services, order.path)))
        answers.append(Command("Show the folder", partial(show_outside, self.services, folder)))
        names = " and ".join(path.name for path in order.files)
        self.open(Question("Exported", f"Saved {names} in {folder}", answers, "Export more"))

    def draw(self, frame: Frame) -> None:
        body, _ = self.header(frame, "Export", self._title)
        foot = body.take_bottom(ROW + 6 + 2 * GAP, GAP)
        side = body.take_right(SIDE, GAP + 4)
        frame.panel(side)
        self._form.draw(frame, side.inset(PAD))
        self._draw_destination(frame, foot)
        self._draw_preview(frame, body)
        if self._running:
            self._draw_progress(frame, self._running[0])

    def _draw_destination(self, frame: Frame, box: Box) -> None:
        frame.panel(box)
        row, form, chooser = box.inset(PAD, GAP), self._form, self._chooser
        frame.text("Save as", row.take_left(68), BODY, frame.theme.muted)
        exporter = row.take_right(170, GAP)
        browser = row.take_right(116, 8) if chooser.is_available else None
        form.path.draw(frame, row)
        if browser:
            browse = partial(chooser.open, form.folder)
            button(frame, browser, Command("Folder…", browse, (), not chooser.is_open, "folder"))
        button(
            frame, exporter, Command("Export", self._export, ("enter",), icon="export"), "primary"
        )

    def _draw_preview(self, frame: Frame, box: Box) -> None:
        if not (screen := self._form.screen):
            content = self._form.content
            if isinstance(content, NewSet):
                note = f"These are the first of the {content.count}."
                frame.text(note, box.inset(4, 0).take_bottom(24), SMALL, frame.theme.muted, "right")
                content = _first_levels(content.seed, content.difficulty)
            draw_import_preview(frame, box, Reading(content), in_dialog=False)
            return
        theme = THEMES[self._form.theme]
        place = box.middle(box.w, box.w * 9 / 16)
        size = frame.rect(place).size
        if theme not in self._screens or self._screens[theme].size != size:
            self._screens[theme] = pygame.transform.smoothscale(
                picture_of_screen(screen, theme), size
            )
        frame.picture(self._screens[theme], place.centre)
        frame.round_off(place, frame.theme.page)
        frame.outline(place, frame.theme.raised)

    def _draw_progress(self, frame: Frame, order: ExportOrder) -> None:
        box = sheet(frame, "Exporting…", 460, 2 * ROW + 36)
        words = box.take_top(24, 8)
        frame.text(f"{self._share:.0%}", words.take_right(50), BODY, align="right")
        frame.text(order.path.name, words, BODY, frame.theme.muted)
        meter(frame, box.take_top(12), self._share)
        cancel = Command("Cancel", self._cancel, ("escape",))
        button(frame, box.take_bottom(ROW + 2).take_right(140), cancel)
        frame.offer(Command("Quit", Quit, ("ctrl+q",)))


@lru_cache(maxsize=8)
def _first_levels(seed: int, difficulty: int) -> Pack:
    return generate_pack(seed, difficulty, SAMPLE)
