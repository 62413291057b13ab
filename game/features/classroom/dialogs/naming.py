"""Asking what a new lesson is called, before it is first saved."""

from collections.abc import Callable

from game.core.level import MAX_NAME
from game.features.classroom.state.lesson_file import LessonFile
from game.screens.screen import Dialog
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.dialogs import closing, sheet
from game.widgets.frame import Frame
from game.widgets.text_field import TextField
from game.widgets.theme import BODY, ROW


class LessonName:
    """There is no way to cancel, for a lesson is always saved."""

    def __init__(
        self, file: LessonFile, interrupted: Dialog | None, show: Callable[[Dialog], None]
    ) -> None:
        self._file, self._interrupted, self._show = file, interrupted, show
        self._suggested = file.new_name
        self._field = TextField("lesson name", file.new_name, self._follow, limit=MAX_NAME)
        self._field.buffer.select_all()

    def _follow(self, text: str) -> None:
        self._file.new_name = text.strip() or self._suggested

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        box = sheet(frame, "Name your new lesson", 520, 2 * ROW + 60)
        note = "It goes into My levels, and saves itself from now on."
        frame.text(note, box.take_top(22, 12), BODY, frame.theme.muted)
        self._field.draw(frame, box.take_top(ROW + 4, 20))
        frame.first_focus = self._field.name
        save = Command("Save the lesson", self._carry_on, ("enter", "escape"))
        button(frame, box.take_right(210), closing(save, close), "primary")

    def _carry_on(self) -> None:
        if self._interrupted:
            self._show(self._interrupted)
