"""A scrolling grid of levels, each with its thumbnail."""

from collections.abc import Iterator
from math import ceil

from game.core.grid import LAND
from game.core.level import Level
from game.drawing.bots import CAST, portrait
from game.drawing.sprites import thumbnail
from game.puzzles.table import playing_of
from game.widgets import fonts
from game.widgets.box import Box
from game.widgets.controls import Action, Control
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import GAP, Style, mix

CARD_TITLE = Style("bold", 14)
CAPTION = 52
DIGIT = 12


def level_thumbnail(frame: Frame, box: Box, level: Level) -> None:
    if not (icon := playing_of(level).icon):
        thumbnail(frame, box, level.grid, diagonals=level.rules.diagonals)
        return
    frame.panel(box, frame.theme.sea, 8)
    if icon in CAST:
        size = min(96, box.h - 8, box.w - 8)
        frame.picture(portrait(icon, "proud", frame.pixels(size)), box.centre)
    elif icon == "digits":
        _draw_digits(frame, box, level)
    else:
        frame.icon(icon, box.centre, min(56, box.h * 0.6), frame.theme.muted)


def _draw_digits(frame: Frame, box: Box, level: Level) -> None:
    """As much of the board's top left as can be read."""
    rows = level.grid.rows[: int(box.h // DIGIT) - 1]
    columns = max(0, min(level.grid.width, int(box.w // DIGIT) - 1))
    corner = box.middle(columns * DIGIT, len(rows) * DIGIT)
    for r, row in enumerate(rows):
        for c, digit in enumerate(row[:columns]):
            colour = (
                frame.theme.accent
                if digit == LAND
                else mix(frame.theme.sea, frame.theme.muted, 0.6)
            )
            centre = corner.x + (c + 0.5) * DIGIT, corner.y + (r + 0.5) * DIGIT
            frame.picture(fonts.render(digit, "mono", frame.pixels(DIGIT), colour), centre)


def card_places(
    frame: Frame, box: Box, scroller: Scroller, count: int, columns: int, height: float
) -> Iterator[tuple[int, Box]]:
    """The cards in sight, and a row beyond each end for the focus to move to."""
    pitch, edge = height + GAP, 5  # the edge leaves room for the focus ring
    rows = ceil(count / columns)
    with scroller.area(frame, box.inset(-edge), rows * pitch - GAP + 2 * edge) as content:
        first = max(0, int(scroller.offset // pitch) - 1)
        for row in range(first, min(rows, first + ceil(box.h / pitch) + 3)):
            line = Box(
                content.x + edge, content.y + edge + row * pitch, content.w - 2 * edge, height
            )
            yield from zip(range(row * columns, count), line.columns(columns, GAP), strict=False)


def level_card(
    frame: Frame, box: Box, level: Level, name: str, action: Action, *, marked: bool
) -> Box:
    """Returns the strip under the title, for the caller to fill."""
    theme = frame.theme
    control = frame.add(Control(name, box, action, radius=13))
    frame.panel(box, mix(theme.panel, theme.text, 0.08) if frame.is_hot(name) else theme.panel)
    if marked:
        frame.outline(box, theme.accent)
    inside = box.inset(8)
    words = inside.take_bottom(CAPTION - 8, 4).inset(3, 0)
    level_thumbnail(frame, inside, level)
    upper, lower = words.rows(2)
    frame.text(level.name, upper, CARD_TITLE)
    if frame.width_of(level.name, CARD_TITLE) > upper.w:
        control.tip = level.name
    return lower
