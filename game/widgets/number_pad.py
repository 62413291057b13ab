"""A box for entering a number, which is typed, or stepped with minus and plus."""

from functools import partial

from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE_KEYS
from game.widgets.theme import Style

LARGEST_VALUE = 99_999


class NumberPad:
    """A whole number that is being entered. Digits work whatever has the focus."""

    def __init__(self) -> None:
        """Start with no number entered, so that `value` is None."""
        self.value: int | None = None  # None until something is entered
        self._is_typing = False  # whether the next digit adds to the number, or starts anew

    def clear(self) -> None:
        """Forget the number, so that `value` is None and the next digit starts a new one."""
        self.value = None
        self._is_typing = False

    def type(self, digit: int) -> None:
        """Add a digit to the number being typed, or start a new one. Too large a one is refused."""
        typed = 10 * (self.value or 0) + digit if self._is_typing else digit
        if typed <= LARGEST_VALUE:
            self.value = typed
        self._is_typing = True

    def erase(self) -> None:
        """Remove the last digit. Removing the only one leaves no value."""
        remaining = (self.value or 0) // 10
        self.value = remaining or None
        self._is_typing = True

    def step(self, by: int) -> None:
        """Add `by` to the number, keeping it from 0 to `LARGEST_VALUE`."""
        self.value = max(0, min(LARGEST_VALUE, (self.value or 0) + by))
        self._is_typing = False

    def draw(self, frame: Frame, box: Box) -> None:
        """Draw the number between its minus and plus buttons, and offer the keys that type it."""
        theme = frame.theme
        row = box.inset()
        less = Command(
            "One fewer", partial(self.step, -1), ("-",), self.value != 0, "minus", repeats=True
        )
        more = Command("One more", partial(self.step, 1), ("+", "="), icon="plus", repeats=True)
        button(frame, row.take_left(box.h, 8), less)
        button(frame, row.take_right(box.h, 8), more)
        frame.panel(row, theme.well, 9)
        frame.outline(row, theme.accent, 9)
        text, colour = ("?", theme.muted) if self.value is None else (str(self.value), theme.text)
        frame.text(text, row, Style("bold", box.h * 0.6), colour, "centre")
        frame.offer(*self.typing_commands())

    def typing_commands(self) -> list[Command]:
        """Return the commands by which the digit keys and Backspace edit the number."""
        return [
            Command("Erase", self.erase, REMOVE_KEYS, repeats=True, listed=False),
            *(Command("Type", partial(self.type, n), (str(n),), listed=False) for n in range(10)),
        ]
