"""Finished islands beside their keys, and the two that a mistaken key gets wrong."""

from game.core.shapes import letter
from game.play.classroom.working import Working
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.theme import Style, label_colour
from game.ui.widgets import chip
from game.views.classroom.lettering import Lettering, fitted
from game.views.code_text import draw_code_line
from game.views.sprites import extent, island_picture

SPACE = 5
SMALLEST_KEY = Style("mono", 15)


def draw_keys(
    frame: Frame,
    box: Box,
    working: Working,
    landed: int,
    confused: tuple[int, int] | None,
    lettering: Lettering,
) -> None:
    """`confused` islands are shown in place of the latest. With the right key, they are mended."""
    theme, flaw = frame.theme, working.mistake.flaw
    title = f"Keys: {working.mistake.title.lower()}" if flaw else "Keys"
    title += ", in a standard pose" * (len(working.rules.poses()) > 1)
    if confused:
        colour = theme.bad if flaw else theme.good
        inside = lettering.panel(frame, box, _finding(working, *confused), colour)
        frame.outline(box, colour)
    else:
        inside = lettering.panel(frame, box, title)
    if flaw and not landed:
        _draw_source(frame, inside, flaw.code, lettering)
        return
    if not landed:
        note = "A finished island's key will appear here."
        frame.paragraph(note, inside, lettering.label, theme.muted, "centre", middle=True)
    # Rows are sized by what is on show, so that they do not tell how many are to come.
    most = max(1, int((inside.h + SPACE) / (lettering.row + SPACE)))
    islands = confused or range(max(0, landed - most), landed)
    height = min(2.4 * lettering.row, (inside.h + SPACE) / max(1, len(islands)) - SPACE)
    for island in islands:
        _draw_row(frame, inside.take_top(height, SPACE), working, island, lettering)


def _finding(working: Working, first: int, second: int) -> str:
    are_twins = working.truth.family_of[first] == working.truth.family_of[second]
    if working.mistake.flaw:
        return "Twins, but different keys" if are_twins else "Different shapes, but one key"
    return "With offsets, twins share a key" if are_twins else "With offsets, the keys differ"


def _draw_source(frame: Frame, box: Box, code: str, lettering: Lettering) -> None:
    lines = code.splitlines()
    style = fitted(frame, max(lines, key=len), box.w - 12, lettering.style(23, "mono"))
    style = style._replace(size=min(style.size, box.h / len(lines) / 1.2))
    for line in lines if style.size >= 12 else ():
        draw_code_line(frame, box.take_top(style.size * 1.2).inset(4, 0), line, "python", style)


def _draw_row(frame: Frame, row: Box, working: Working, island: int, lettering: Lettering) -> None:
    theme, family, cells = (
        frame.theme,
        working.filed.family_of[island],
        working.filed.islands[island],
    )
    frame.panel(row, theme.well, 8)
    inside = row.inset(6, 3)
    place = inside.take_left(min(64, inside.h), 6)
    _, _, height, width = extent(cells)
    cell = min(place.w / width, place.h / height, 26) * frame.unit
    cell = int(cell) if cell >= 1 else round(cell, 2)
    picture = island_picture(cells, cell, label_colour(family), theme, working.rules.diagonals)
    frame.picture(picture, place.centre)
    chip(frame, inside.take_left(28, 10).centre, min(14, row.h / 2), letter(family), family)
    key = _abridged(frame, working.key_text(island), inside)
    style = lettering.style(32 if len(key) < 12 else 22, "mono")
    frame.paragraph(key, inside, style, middle=True)


def _abridged(frame: Frame, key: str, box: Box) -> str:
    """A long key loses its last parts, rather than become too small to read."""
    parts = key.split(" ")
    while len(parts) > 1 and frame.height_of(key, box.w, SMALLEST_KEY) > box.h:
        parts.pop()
        key = f"{' '.join(parts)} …}}"
    return key
