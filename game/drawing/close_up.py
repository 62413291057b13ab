"""The island being filled, enlarged where its cells are too small to hold their offsets."""

from game.core.grid import Cells
from game.core.replay.schedule import Moment
from game.core.search import Act
from game.core.words import bare_pair
from game.drawing.camera import Camera
from game.drawing.search_view import SMALLEST_LABELLED_CELL
from game.drawing.sprites import extent, island_picture
from game.widgets.box import Box
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.theme import INK, WHITE, Style

CELL, BORDER = 46, 10


def draw_close_up(
    frame: Frame, camera: Camera, moment: Moment, island: Cells, *, diagonals: bool
) -> None:
    """Over the island itself. One too large to enlarge is left as it is."""
    theme, trace, view = frame.theme, moment.trace, camera.view.inset(6)
    top, left, height, width = extent(island)
    fits = min(CELL, (view.w - 2 * BORDER) / width, (view.h - 2 * BORDER) / height)
    if not camera.cell < SMALLEST_LABELLED_CELL <= fits or trace.acts[moment.step] == Act.FILE:
        return
    pixels = int(fits * frame.unit)
    side = pixels / frame.unit
    middle = camera.box_of((top, left), height, width).centre
    glass = Box.around(middle, width * side + 2 * BORDER, height * side + 2 * BORDER)
    glass.x = clamp(glass.x, view.x, view.right - glass.w)
    glass.y = clamp(glass.y, view.y, view.bottom - glass.h)
    frame.panel(glass, theme.panel)
    frame.outline(glass, theme.muted)
    frame.picture(island_picture(island, pixels, theme.turf, theme, diagonals), glass.centre)
    for cell in island:
        if (visit := trace.visit_of[cell]).marked > moment.step:
            continue
        x, y = glass.x + BORDER + (cell[1] - left) * side, glass.y + BORDER + (cell[0] - top) * side
        box, is_waiting = Box(x, y, side, side), moment.step < visit.left
        label = bare_pair(trace.offset_of(cell))
        frame.panel(box.inset(side * 0.07), theme.active if is_waiting else theme.visited, 8)
        style = Style("mono", side * min(0.32, 1.3 / len(label)))
        frame.text(label, box, style, WHITE if is_waiting else INK, "centre")
        if cell == trace.working_cell(moment.step):
            frame.outline(box, theme.cursor, 10, 3)
