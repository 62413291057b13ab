"""What Steer's two screens both draw: the start, and the flags in the order found."""

from collections.abc import Sequence

from game.core.grid import Cell
from game.drawing.board import CROSS, TICK, BoardView
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import SMALL, WHITE, Style

FOUND_HEIGHT = 54


def draw_start(frame: Frame, board: BoardView, start: Cell | None) -> None:
    if start:
        box = board.camera.box_of(start)
        radius = max(9, box.w * 0.33)
        frame.disc(box.centre, radius, frame.theme.active)
        text, size = ("start", radius * 0.66) if radius >= 17 else ("S", radius * 1.3)
        frame.text(
            text, Box.around(box.centre, 3 * radius, 1), Style("bold", size), WHITE, "centre"
        )


def draw_found(
    frame: Frame,
    box: Box,
    title: str,
    flags: Sequence[Cell],
    found: Sequence[Cell],
    *,
    is_over: bool = True,
) -> None:
    """Green while they are in order. One that is yet to come, or never came, leaves a gap."""
    theme = frame.theme
    if is_over and len(found) < len(flags):
        title = f"{title} only" if found else f"{title} no flag"
    frame.text(title, box.take_top(18, 4), SMALL, theme.muted)
    pitch = min(54, box.w / max(1, len(flags)))
    for turn in range(len(flags)):
        place = box.take_left(pitch)
        disc = place.take_left(min(place.h, pitch - 2))
        disc = disc.middle(disc.w, disc.w)
        if turn < len(found):
            frame.panel(disc, TICK if found[: turn + 1] == flags[: turn + 1] else CROSS, disc.w)
            number = str(flags.index(found[turn]) + 1)
            frame.text(number, disc, Style("bold", disc.w * 0.55), WHITE, "centre")
        else:
            frame.outline(disc, theme.raised, disc.w)
        if turn + 1 < len(flags) and place.w > 16:
            frame.text("→", place, SMALL, theme.muted, "centre")
