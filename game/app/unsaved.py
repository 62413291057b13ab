"""Work that could not be saved: its sign, when to try again, and the question before quitting."""

from collections.abc import Callable, Sequence
from time import perf_counter

from game.files.saves.save_file import Unsaved
from game.screens.requests import Quit
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import MARGIN, SMALL

RETRY_AFTER = 2  # seconds
REST_PER_SECOND_SPENT = 20  # so that a slow disk or a vast pack does not keep the window waiting
MOST_REASONS = 3
SIGN_HEIGHT = MARGIN - 4  # screens leave this much free along the bottom


class RetryTimer:
    """Tries again every few seconds to save what is unsaved."""

    def __init__(self, save_again: Callable[[], None]) -> None:
        self._save_again = save_again
        self._seconds_left: float = RETRY_AFTER

    def tick(self, seconds: float) -> None:
        """Let some seconds pass, and try the saves again if it is time."""
        self._seconds_left -= seconds
        if self._seconds_left > 0:
            return
        began = perf_counter()
        self._save_again()
        self._seconds_left = max(RETRY_AFTER, REST_PER_SECOND_SPENT * (perf_counter() - began))


def _listed(unsaved: Sequence[Unsaved]) -> str:
    """Return the names of the unsaved things as one phrase, such as "progress, settings"."""
    return ", ".join(dict.fromkeys(each.what for each in unsaved))


def draw_sign(frame: Frame, unsaved: Sequence[Unsaved]) -> None:
    """Draw a strip along the bottom of the window that says what is unsaved, and why."""
    if not unsaved or frame.is_blank:
        return
    strip = frame.area.take_bottom(SIGN_HEIGHT)
    frame.panel(strip, frame.theme.bad, 0)
    cause = unsaved[0].why.rpartition(": ")[2].removesuffix(".")
    words = f"Not saved: {_listed(unsaved)}  ·  {cause}  ·  The game keeps trying"
    frame.text(words, strip.inset(MARGIN, 0), SMALL, frame.theme.panel, "centre")


def draw_quit_question(
    frame: Frame,
    unsaved: Sequence[Unsaved],
    quit_anyway: Callable[[], None],
    stay: Callable[[], None],
) -> None:
    """Draw the dialog that asks whether to quit with work unsaved.

    Saving is still being tried meanwhile, so the dialog may come to say that all is saved.
    """
    from game.widgets.dialogs import Question  # the title screen opens without it

    if unsaved:
        reasons = "\n".join(each.why for each in unsaved[:MOST_REASONS])
        text = f"If you quit now, you lose the latest changes to: {_listed(unsaved)}.\n{reasons}"
        answers = [Command("Try again", Quit), Command("Quit anyway", quit_anyway, ("q",))]
        question = Question("Quit without saving?", text, answers, "Stay")
    else:
        answers = [Command("Quit", Quit)]
        question = Question("Everything is saved now", "Nothing will be lost.", answers, "Stay")
    question.draw(frame, stay)
