"""A number that is typed, or stepped with minus and plus."""

from functools import partial

from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE
from game.widgets.theme import Style

LARGEST = 99_999


class NumberPad:
    """Digits work whatever has the focus, so it needs none."""

    def __init__(self) -> None:
        self.value: int | None = None
        self._typing = False  # otherwise the next digit starts a new number

    def clear(self) -> None:
        self.value, self._typing = None, False

    def type(self, digit: int) -> None:
        typed = 10 * (self.value or 0) + digit if self._typing else digit
        self.value, self._typing = typed if typed <= LARGEST else self.value, True

    def erase(self) -> None:
        self.value, self._typing = (self.value or 0) // 10 or None, True

    def step(self, by: int) -> None:
        self.value, self._typing = max(0, min(LARGEST, (self.value or 0) + by)), False

    def draw(self, frame: Frame, box: Box) -> None:
        theme, row = frame.theme, box.inset()
        less = Command("One fewer", partial(self.step, -1), ("-",), self.value != 0, "minus", True)
        more = Command("One more", partial(self.step, 1), ("+", "="), True, "plus", True)
        button(frame, row.take_left(box.h, 8), less)
        button(frame, row.take_right(box.h, 8), more)
        frame.panel(row, theme.well, 9)
        frame.outline(row, theme.accent, 9)
        text, colour = ("?", theme.muted) if self.value is None else (str(self.value), theme.text)
        frame.text(text, row, Style("bold", box.h * 0.6), colour, "centre")
        frame.offer(*self.typing_commands())

    def typing_commands(self) -> list[Command]:
        return [
            Command("Erase", self.erase, REMOVE, repeats=True, listed=False),
            *(Command("Type", partial(self.type, n), (str(n),), listed=False) for n in range(10)),
        ]
