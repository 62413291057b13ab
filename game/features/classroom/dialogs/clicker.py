"""The dialogs that make a presentation clicker's blank, start and Esc buttons harmless."""

from collections.abc import Callable
from dataclasses import dataclass

from game.widgets.controls import Action, Command, Control
from game.widgets.dialogs import Question, closing
from game.widgets.frame import Frame

START_KEYS = ("f5", "shift+f5")
CLICKER_KEYS = ("pagedown", "pageup", *START_KEYS)
BLANK_KEYS = ("b", ".")
BLACK = (0, 0, 0)


class BlankDialog:
    """A dialog that turns the whole window black. The key or click that ends it does no more."""

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Black out the window, until a click, a clicker's button or a common key closes this."""
        frame.cover()
        frame.fill(frame.area, BLACK)
        frame.is_blank = True
        frame.add(Control("blank", frame.area, close, tab_stop=False))
        keys = (
            *BLANK_KEYS,
            *CLICKER_KEYS,
            "escape",
            "enter",
            "space",
            "left",
            "right",
            "up",
            "down",
        )
        frame.offer(Command("Show the stage", close, keys))


@dataclass(frozen=True)
class LeaveQuestion(Question):
    """A question about leaving the classroom, to which no button of a clicker can answer yes."""

    start: Action | None = None  # what the clicker's start button does, besides closing this

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the question, and let a clicker's buttons close it without leaving."""
        super().draw(frame, close)
        frame.offer(Command("Stay", close, (*CLICKER_KEYS, *BLANK_KEYS)))
        if self.start:
            frame.offer(closing(Command("Start", self.start, START_KEYS), close))
