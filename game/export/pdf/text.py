"""Text on paper: never read as markup, and with a box for a character that the fonts lack."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.files.resources import bundled

MISSING = "□"
PRESENTATION_MARKS = "\ufe0e\ufe0f"  # they follow an emoji, and have nothing of their own to draw


@dataclass(frozen=True)
class Style:
    face: str
    size: float
    grey: float = 0.0  # 0 is black, and 1 is white
    most_lines: int = 20
    padding: float = 0  # a paragraph that has any stands on a pale panel

    @property
    def leading(self) -> float:
        return self.size * 1.36

    def width(self, text: str) -> float:
        return _font(self.face).stringWidth(text, self.size)

    def write(self, canvas: Canvas, x: float, y: float, text: str, anchor: float = 0) -> None:
        """One line on the baseline `y`. An anchor of 0.5 centres it, and 1 ends it at `x`."""
        left = x - anchor * self.width(text)
        canvas.setFont(_font(self.face).fontName, self.size)
        canvas.setFillGray(self.grey)
        canvas.drawString(left, y, text)


HEADING = Style("Inter-SemiBold", 20, most_lines=4)
TITLE = Style("Inter-SemiBold", 11.5, most_lines=5)
TASK = Style("Inter-SemiBold", 9)
BODY = Style("Inter-Regular", 9)
NOTE = Style("Inter-Regular", 8, grey=0.22, most_lines=5)
CODE = Style("JetBrainsMono-Regular", 8.5, padding=5)


@dataclass(frozen=True)
class Paragraph:
    text: str
    style: Style = BODY

    def lines(self, room: float) -> list[str]:
        """Wrapped to a width, and ended with an ellipsis if it runs on too long."""
        style, room = self.style, room - 2 * self.style.padding
        lines: list[str] = []
        for typed in self.text.strip().splitlines():
            rest = printable(typed, style).rstrip()
            while rest and len(lines) <= style.most_lines:
                end = _fitting(rest, style, room)
                if end < len(rest) and (space := rest.rfind(" ", 0, end + 1)) > 0:
                    end = space
                lines.append(rest[:end])
                rest = rest[end:].lstrip()
        if len(lines) > style.most_lines:
            *lines, last = lines[: style.most_lines]
            lines.append(last[: _fitting(last, style, room - style.width("…"))] + "…")
        return lines

    def height(self, room: float) -> float:
        return len(self.lines(room)) * self.style.leading + 2 * self.style.padding

    def draw(self, canvas: Canvas, left: float, top: float, room: float) -> float:
        """Returns where the text ends."""
        style, height = self.style, self.height(room)
        if style.padding:
            canvas.setFillGray(0.94)
            canvas.roundRect(left, top - height, room, height, style.padding, stroke=0, fill=1)
        for number, line in enumerate(self.lines(room)):
            baseline = top - style.padding - style.size - number * style.leading
            style.write(canvas, left + style.padding, baseline, line)
        return top - height


def printable(text: str, style: Style = BODY) -> str:
    """The text with a box for each character that the font cannot draw."""
    glyphs = _font(style.face).face.charToGlyph
    return "".join(
        " " if each.isspace() else each if each.isprintable() and ord(each) in glyphs else MISSING
        for each in unicodedata.normalize("NFC", text)
        if unicodedata.category(each) != "Cf" and each not in PRESENTATION_MARKS
    )


def loses_characters(text: str) -> bool:
    return printable(text).count(MISSING) > text.count(MISSING)


def _fitting(text: str, style: Style, room: float) -> int:
    """How many of the first characters fit; never none, so that wrapping always moves on."""
    lengths = range(1, len(text) + 1)
    return max(1, bisect_left(lengths, True, key=lambda n: style.width(text[:n]) > room))


@cache
def _font(face: str) -> TTFont:
    font = TTFont(face, str(bundled("assets", "fonts", f"{face}.ttf")))
    pdfmetrics.registerFont(font)
    return font
