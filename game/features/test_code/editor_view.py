"""The panel in which the player types their own solution."""

from collections.abc import Callable
from functools import partial

from game.core.errors import BadInput, visible, within
from game.features.test_code.own_code import OwnCode
from game.judge.source.starter import is_unchanged_starter
from game.judge.source.text import Source, read_solution
from game.screens.code_size import code_size_commands
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.buttons import button_row
from game.widgets.code_editor import CodeEditor
from game.widgets.controls import Command, Request
from game.widgets.frame import Frame
from game.widgets.theme import ROW, SMALL


def line_now(line: int | None, old: str, new: str) -> int | None:
    """Return the number that a line of the `old` text has in the `new`, or None if that is unsure.

    It is sure if every change lies above the line, or every change below it, or within it.
    """
    old_lines, new_lines = old.split("\n"), new.split("\n")
    if not line or line > len(old_lines):
        return None
    if old_lines[:line] == new_lines[:line]:
        return line
    from_there = old_lines[line - 1 :]
    if from_there == new_lines[-len(from_there) :]:
        return line + len(new_lines) - len(old_lines)
    is_same_above = old_lines[: line - 1] == new_lines[: line - 1]
    return line if is_same_above and old_lines[line:] == new_lines[line:] else None


class EditorView:
    """The code editor under its file's name, with a choice to make if the file cannot be saved."""

    def __init__(
        self,
        services: Services,
        code: OwnCode,
        changed: Callable[[str], None],
        open_source: Callable[[Source], Request],
    ) -> None:
        """Edit some code, and call `changed` with the text after each edit.

        `open_source` returns the request to show another solution. A starter that nothing has been
        added to is ready to be typed in at once.
        """
        self._services = services
        self._code = code
        self._open_source = open_source
        self.editor = CodeEditor("code", code.text, changed, language=code.source.language)
        if code.source.path and is_unchanged_starter(code.source):
            self.editor.select_next("return 0")
            self.editor.take_focus()

    def draw(self, frame: Frame, box: Box, lit: int | None, faulty: int | None, title: str) -> None:
        """Draw the code under a `title`, with one line `lit` and a `faulty` one marked in red."""
        frame.panel(box)
        inside = box.inset(8)
        frame.text(title, inside.take_top(22, 6).inset(8, 0), SMALL, frame.theme.muted)
        if self._code.trouble:
            self._draw_trouble(frame, inside)
        size = self._services.settings.value.code_size
        self.editor.draw(frame, inside, size, lit=lit, faulty=faulty)
        frame.offer(
            Command("Type in the code", self.editor.take_focus, ("c",)),
            *code_size_commands(self._services),
            *self.editor.scroller.commands(),
        )

    def _draw_trouble(self, frame: Frame, box: Box) -> None:
        """Say why the typing is not in its file, in room taken off the top of `box`.

        It is no dialog, since that would swallow the keys of someone who is still typing.
        """
        words = visible(self._code.trouble)
        if self._code.source.path:
            words += " Either choice leaves that file as it is, and saves your typing as a new one."
        top = box.take_top(frame.height_of(words, box.w - 16, SMALL), 6).inset(8, 0)
        frame.paragraph(words, top, SMALL, frame.theme.accent)
        if self._code.source.path:
            choices = [
                Command("Go on with my typing", partial(self._choose, wants_typing=True)),
                Command("Go back to the file", partial(self._choose, wants_typing=False)),
            ]
            button_row(frame, box.take_top(ROW, 8), choices)

    def _choose(self, *, wants_typing: bool) -> Request | None:
        """Save the typing as a new file, and return the request to open that or the first file.

        If either fails, say why and return None.
        """
        try:
            copy = self._code.save_as_new_file()
            self._services.tell(f"What you typed is saved as {copy}.")
            path = copy if wants_typing else self._code.source.path or copy
            with within(str(path)):
                return self._open_source(read_solution(path))
        except BadInput as error:
            self._services.tell(str(error))
            return None
