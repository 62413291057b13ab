"""The earlier functions that a step may call, folded away above its editor."""

from collections.abc import Callable, Sequence
from functools import partial

from game.judge.exercises.program import Part
from game.play.write.code_dialog import CodeDialog
from game.widgets.box import Box
from game.widgets.controls import Control
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, Style, mix

MOST_ROWS = 3  # any more functions than this share one row, by name alone
ROW_HEIGHT = 21
HEADING_STYLE = Style("mono", 13)
NAME_STYLE = Style("mono", 11.5)


def draw_earlier(
    frame: Frame, box: Box, parts: Sequence[Part], open_dialog: Callable[[CodeDialog], None]
) -> None:
    """Draw the functions in room taken off the top of `box`. A click opens one to be read."""
    has_rows = len(parts) <= MOST_ROWS
    places = _rows(box, parts) if has_rows else _places_in_one_row(frame, box, parts)
    for part, place in zip(parts, places, strict=True):
        theme, exercise = frame.theme, part.exercise
        name, colour = f"read {exercise.function}", theme.good if part.is_own else theme.muted
        tip = exercise.ask if has_rows else f"{exercise.heading[4:-1]}  ·  {_whose(part)}"
        frame.add(Control(name, place, partial(open_dialog, _opened(part)), tip=tip, radius=6))
        frame.panel(
            place, theme.raised if frame.is_hovered(name) else mix(theme.panel, theme.well, 0.6), 6
        )
        if has_rows:
            inside = place.inset(8, 0)
            frame.icon("right", inside.take_left(12, 8).centre, 13, theme.muted)
            frame.text(exercise.heading, inside, HEADING_STYLE, theme.muted)
            frame.text(_whose(part), inside, SMALL, colour, "right")
        else:
            frame.text(exercise.function, place, NAME_STYLE, colour, "centre")


def _rows(box: Box, parts: Sequence[Part]) -> list[Box]:
    """Return a row for each part, taken off the top of a box."""
    return [box.take_top(ROW_HEIGHT, 3) for _ in parts]


def _places_in_one_row(frame: Frame, box: Box, parts: Sequence[Part]) -> list[Box]:
    """Return a place for each part's name, in one row that is taken off the top of a box."""
    row, gap = box.take_top(ROW_HEIGHT + 2, 4), 3
    widths = [frame.width_of(part.exercise.function, NAME_STYLE) for part in parts]
    padding = min(24, (row.w + gap - sum(widths)) / len(parts) - gap)
    return [row.take_left(width + padding, gap) for width in widths]


def _whose(part: Part) -> str:
    """Return the few words that say who wrote a function."""
    return f"yours, from step {part.exercise.number}" if part.is_own else "ours"


def _opened(part: Part) -> CodeDialog:
    """Return the dialog that shows a function, and says what it does."""
    exercise = part.exercise
    words = f"{exercise.ask} {exercise.example} Your code can call it."
    if not part.is_own:
        words += f" Once you pass step {exercise.number}, your own takes its place."
    return CodeDialog(f"{exercise.function}: {_whose(part)}", words, part.text)
