"""A dialog that asks for one line of text."""

from collections.abc import Callable

from game.widgets.buttons import button_row
from game.widgets.controls import Command, Request
from game.widgets.dialogs import closing, sheet
from game.widgets.frame import Frame
from game.widgets.text_field import TextField
from game.widgets.theme import ROW


class NameDialog:
    def __init__(
        self, verb: str, text: str, limit: int, accept: Callable[[str], Request | None]
    ) -> None:
        self._verb, self._accept = verb, accept
        self._field = TextField("new name", text, limit=limit)
        self._field.buffer.select_all()

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        box = sheet(frame, self._verb, 480, 2 * ROW + 26)
        self._field.draw(frame, box.take_top(ROW + 4, 20))
        text = self._field.text.strip()
        done = Command(self._verb, lambda: self._accept(text), ("enter",), bool(text))
        done = closing(done, close)
        button_row(frame, box, [done, Command("Cancel", close, ("escape",))], done)
        frame.first_focus = self._field.name
