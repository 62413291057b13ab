"""How an attempt looks: a tile with its points."""

from game.puzzles.attempt import Attempt, Miss
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import GOLD, SMALL, Colour, Theme, mix

TINT = 0.3
KEY = {
    "First time": Attempt(points=100),
    "After a miss": Attempt(points=70, misses=(Miss(""),)),
    "Not solved": Attempt(points=0),
}


def _face_of(attempt: Attempt, theme: Theme) -> Colour:
    if not attempt.is_over:
        return mix(theme.panel, theme.raised, 1 if attempt.is_begun else 0.4)
    if attempt.is_right_first_time:
        return mix(theme.panel, theme.good, TINT)
    return mix(theme.panel, GOLD if attempt.is_solved else theme.bad, TINT)


def draw_tile(frame: Frame, box: Box, attempt: Attempt) -> None:
    frame.panel(box, _face_of(attempt, frame.theme), 6)
    inside = box.inset(2, 0)
    if attempt.was_seen:
        frame.icon("eye", inside.take_right(15).centre, 14)
    if attempt.is_begun:
        frame.text(str(attempt.points) if attempt.is_over else "…", inside, SMALL, align="centre")


def draw_key(frame: Frame, row: Box) -> None:
    theme, row = frame.theme, row.inset()
    for label, attempt in KEY.items():
        frame.panel(swatch := row.take_left(18, 5).middle(18, 14), _face_of(attempt, theme), 4)
        frame.outline(swatch, mix(theme.page, theme.muted, 0.5), 4, 1)
        row.take_left(frame.text(label, row, SMALL, theme.muted).w, 16)
    row.take_left(frame.text("…", row, SMALL).w, 5)
    row.take_left(frame.text("Begun", row, SMALL, theme.muted).w, 16)
    frame.icon("eye", row.take_left(16, 5).centre, 14)
    row.take_left(frame.text("Seen before", row, SMALL, theme.muted).w, 16)
    frame.icon("warning", row.take_left(16, 5).centre, 14, theme.gold)
    frame.text("Remark", row, SMALL, theme.muted)
