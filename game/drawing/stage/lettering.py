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
    copy_code: Command
    choose_language: Callable[[str], None]
    flip_cell: Callable[[Cell], None]


@dataclass(frozen=True)
class Lettering:
    zoom: float = 1.0

    def style(self, size: float, face: Face = "regular") -> Style:
        return Style(face, size * self.zoom)

    @property
    def label(self) -> Style:
        return self.style(17)

    @property
    def value(self) -> Style:
        return self.style(21, "mono")

    @property
    def row(self) -> float:
        """The height of a chip that holds a `value`."""
        return 36 * self.zoom

    def panel(self, canvas: Canvas, box: Box, title: str, colour: Colour | None = None) -> Box:
        """Draw a titled panel, and return the room under its title."""
        canvas.panel(box)
        inside = box.inset(12, 9)
        line = inside.take_top(self.label.size * 1.4, 5).inset(2, 0)
        canvas.text(
            title, line, fitted(canvas, title, line.w, self.label), colour or canvas.theme.muted
        )
        return inside


def fitted(canvas: Canvas, text: str, width: float, style: Style) -> Style:
    """The style, made smaller if the text would not fit on one line."""
    while style.size > SMALLEST_TEXT and canvas.width_of(text, style) > width:
        style = Style(style.face, style.size - 1)
    return style


def chip(canvas: Canvas, box: Box, text: str, style: Style, *, lit: bool = False) -> None:
    theme = canvas.theme
    canvas.panel(box, theme.accent if lit else theme.raised, 8)
    style = fitted(canvas, text, box.w - 6, style)
    canvas.text(text, box, style, theme.on_accent if lit else None, "centre")
