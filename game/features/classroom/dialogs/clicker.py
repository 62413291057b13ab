"""What keeps a presentation clicker's other buttons harmless: blanking, and asking before Esc."""

from collections.abc import Callable
from dataclasses import dataclass

from game.widgets.controls import Action, Command, Control
from game.widgets.dialogs import Question, closing
from game.widgets.frame import Frame

START_KEYS = ("f5", "shift+f5")
CLICKER = ("pagedown", "pageup", *START_KEYS)
BLANK_KEYS = ("b", ".")
BLACK = (0, 0, 0)


class Blank:
    """A black screen. Whatever ends it does nothing else."""

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        frame.cover()
        frame.fill(frame.area, BLACK)
        frame.is_blank = True
        frame.add(Control("blank", frame.area, close, tab_stop=False))
        keys = (*BLANK_KEYS, *CLICKER, "escape", "enter", "space", "left", "right", "up", "down")
        frame.offer(Command("Show the stage", close, keys))


@dataclass(frozen=True)
class Leaving(Question):
    """No button of a clicker can answer yes. The start button closes it and does its own job."""

    start: Action | None = None

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        super().draw(frame, close)
        frame.offer(Command("Stay", close, (*CLICKER, *BLANK_KEYS)))
        if self.start:
            frame.offer(closing(Command("Start", self.start, START_KEYS), close))
