"""What the stage's panels share: their frame, their large type, and the actions that they offer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.core.grid import Cell
from game.files.saves.settings import TextSize
from game.widgets.box import Box
from game.widgets.canvas import SMALLEST_TEXT, Canvas
from game.widgets.controls import Command
from game.widgets.theme import Colour, Face, Style

ZOOMS: dict[TextSize, float] = {"normal": 1.0, "large": 1.2, "largest": 1.4}


class StageActions(NamedTuple):
    """What a live stage does when its buttons and cells are clicked."""

    copy_code: Command
    choose_language: Callable[[str], None]
    flip_cell: Callable[[Cell], None]


@dataclass(frozen=True)
class Lettering:
    """The stage's type sizes, enlarged by the `zoom` of the chosen text size."""

    zoom: float = 1.0

    def style(self, size: float, face: Face = "regular") -> Style:
        """Return a style of this size and typeface, enlarged by the zoom."""
        return Style(face, size * self.zoom)

    @property
    def label(self) -> Style:
        """The style of a panel's title, and of small notes."""
        return self.style(21)

    @property
    def value(self) -> Style:
        """The style of a value on a chip, such as a cell's row and column."""
        return self.style(21, "mono")

    @property
    def row(self) -> float:
        """The height of a chip that holds a `value`."""
        return 36 * self.zoom

    def panel(self, canvas: Canvas, box: Box, title: str, colour: Colour | None = None) -> Box:
        """Draw a titled panel, and return the room under its title."""
        canvas.panel(box)
        inside = box.inset(12, 9)
        line = inside.take_top(self.label.size * 1.2, 5).inset(2, 0)
        style = fitted(canvas, title, line.w, self.label)
        canvas.text(title, line, style, colour)
        return inside


def fitted(canvas: Canvas, text: str, width: float, style: Style) -> Style:
    """Return the style, made smaller until the text fits in `width` or the type is the smallest."""
    while style.size > SMALLEST_TEXT and canvas.width_of(text, style) > width:
        style = Style(style.face, style.size - 1)
    return style


def chip(canvas: Canvas, box: Box, text: str, style: Style, *, lit: bool = False) -> None:
    """Draw a text on a small rounded tile, which is in the accent colour if it is `lit`."""
    theme = canvas.theme
    canvas.panel(box, theme.accent if lit else theme.raised, 8)
    style = fitted(canvas, text, box.w - 6, style)
    canvas.text(text, box, style, theme.on_accent if lit else None, "centre")
