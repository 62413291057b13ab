"""The earlier functions that a step may call, folded away above its editor."""

from collections.abc import Callable
from functools import partial

from game.judge.exercises.program import Part, Program
from game.play.write.code_dialog import CodeDialog
from game.screens.screen import Dialog
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.controls import Command, Control
from game.widgets.dialogs import Menu
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style

MOST_ROWS = 2  # any more functions go in a menu, so that the editor keeps its room
ROW_HEIGHT = 21
ROW_GAP = 3
HEADING_STYLE = Style("mono", 13)


def draw_earlier(
    frame: Frame, box: Box, program: Program, open_dialog: Callable[[Dialog], None]
) -> None:
    """Draw the functions in room taken off the top of `box`. A click opens one to be read.

    The rows go to those that the step is likeliest to need: any that our answer calls, and then
    the latest. A step that is given no grid is not shown the functions that need one.
    """
    answer, has_grid = program.exercise.answer, "grid" in program.exercise.parameters
    parts = [
        part
        for part in program.callable_parts
        if has_grid or "grid" not in part.exercise.parameters
    ]
    if not parts:
        return
    likeliest = sorted(parts, key=lambda part: f"{part.exercise.function}(" in answer)[-MOST_ROWS:]
    strip = box.take_top(len(likeliest) * (ROW_HEIGHT + ROW_GAP) - ROW_GAP, 5)
    if others := [part for part in parts if part not in likeliest]:
        reads = [Command(_title(it), partial(open_dialog, _opened(it))) for it in others]
        place = strip.take_right(72, 4)
        more = Command(f"{len(others)} more", partial(open_dialog, Menu(place, reads)))
        button(frame, place, more, style=SMALL, tip="Other functions that your code can call")
    for part in parts:
        if part in likeliest:
            read = partial(open_dialog, _opened(part))
            _draw_folded(frame, strip.take_top(ROW_HEIGHT, ROW_GAP), part, read)


def _draw_folded(frame: Frame, row: Box, part: Part, read: Callable[[], None]) -> None:
    """Draw a function's first line and whose it is, as a control that calls `read`."""
    theme, exercise = frame.theme, part.exercise
    name = f"read {exercise.function}"
    frame.add(Control(name, row, read, tip=exercise.ask, radius=6))
    frame.panel(row, theme.raised if frame.is_hovered(name) else theme.well, 6)
    inside = row.inset(8, 0)
    frame.icon("right", inside.take_left(12, 8).centre, 13, theme.muted)
    frame.text(exercise.heading, inside, HEADING_STYLE, theme.muted)
    frame.text(_whose(part), inside, SMALL, theme.good if part.is_own else theme.muted, "right")


def _whose(part: Part) -> str:
    """Return the few words that say who wrote a function."""
    return f"yours, from step {part.exercise.number}" if part.is_own else "ours"


def _title(part: Part) -> str:
    """Return a function's name, and who wrote it."""
    return f"{part.exercise.function}: {_whose(part)}"


def _opened(part: Part) -> CodeDialog:
    """Return the dialog that shows a function, and says what it does."""
    exercise = part.exercise
    words = f"Your code can call this function. Its job: {exercise.ask}\n{exercise.example}"
    if not part.is_own:
        words += f"\nOnce you pass step {exercise.number}, your own takes its place."
    return CodeDialog(_title(part), words, part.text)
