"""Text on paper: never read as markup, and with a box for a character that the fonts lack."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.files.resources import bundled

MISSING = "□"  # printed in place of a character that the font lacks
PRESENTATION_MARKS = "\ufe0e\ufe0f"  # they follow an emoji, and have nothing of their own to draw


@dataclass(frozen=True)
class Style:
    """How text is printed. Lengths are in points."""

    face: str  # the name of a bundled font
    size: float
    grey: float = 0.0  # 0 is black, and 1 is white
    most_lines: int = 20  # a longer paragraph is cut short
    padding: float = 0  # a paragraph that has any stands on a pale panel

    @property
    def leading(self) -> float:
        """The distance from one line of text to the next."""
        return self.size * 1.36

    def width(self, text: str) -> float:
        """Return the width of a text on one line, in points."""
        return _font(self.face).stringWidth(text, self.size)

    def write(self, canvas: Canvas, x: float, y: float, text: str, anchor: float = 0) -> None:
        """Draw one line of text on the baseline `y`.

        An `anchor` of 0 starts it at `x`, 0.5 centres it there, and 1 ends it there.
        """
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
    """Some text and its style. The `room` that its methods take is a width, in points."""

    text: str
    style: Style = BODY

    def lines(self, room: float) -> list[str]:
        """Return the text wrapped to a width, and cut short with "…" if it has too many lines."""
        style = self.style
        room -= 2 * style.padding
        lines: list[str] = []
        for typed_line in self.text.strip().splitlines():
            rest = printable(typed_line, style).rstrip()
            while rest and len(lines) <= style.most_lines:
                end = _characters_that_fit(rest, style, room)
                last_space = rest.rfind(" ", 0, end + 1)
                if end < len(rest) and last_space > 0:
                    end = last_space
                lines.append(rest[:end])
                rest = rest[end:].lstrip()
        if len(lines) > style.most_lines:
            *lines, last = lines[: style.most_lines]
            end = _characters_that_fit(last, style, room - style.width("…"))
            lines.append(last[:end] + "…")
        return lines

    def height(self, room: float) -> float:
        """Return the paragraph's height, with any padding, when it is wrapped to a width."""
        return len(self.lines(room)) * self.style.leading + 2 * self.style.padding

    def draw(self, canvas: Canvas, left: float, top: float, room: float) -> float:
        """Draw the paragraph `room` wide from its top left, and return the y of its bottom edge."""
        style = self.style
        height = self.height(room)
        if style.padding:
            canvas.setFillGray(0.94)
            canvas.roundRect(left, top - height, room, height, style.padding, stroke=0, fill=1)
        for number, line in enumerate(self.lines(room)):
            baseline = top - style.padding - style.size - number * style.leading
            style.write(canvas, left + style.padding, baseline, line)
        return top - height


def printable(text: str, style: Style = BODY) -> str:
    """Return the text with a box in place of each character that the style's font cannot draw.

    Invisible characters are left out, and any kind of space becomes a plain one.
    """
    glyphs = _font(style.face).face.charToGlyph
    characters = []
    for character in unicodedata.normalize("NFC", text):
        if unicodedata.category(character) == "Cf" or character in PRESENTATION_MARKS:
            continue
        if character.isspace():
            characters.append(" ")
        elif character.isprintable() and ord(character) in glyphs:
            characters.append(character)
        else:
            characters.append(MISSING)
    return "".join(characters)


def loses_characters(text: str) -> bool:
    """Return whether any character of a text would be printed as a box, for want of a glyph."""
    return printable(text).count(MISSING) > text.count(MISSING)


def _characters_that_fit(text: str, style: Style, room: float) -> int:
    """Return how many of a text's first characters fit in a width.

    It is at least 1, so that wrapping always moves on.
    """

    def is_too_wide(length: int) -> bool:
        """Return whether the text's first `length` characters are wider than `room`."""
        return style.width(text[:length]) > room

    return max(1, bisect_left(range(1, len(text) + 1), True, key=is_too_wide))


@cache
def _font(face: str) -> TTFont:
    """Return one of the bundled fonts, loading it and registering it with reportlab only once."""
    font = TTFont(face, str(bundled("assets", "fonts", f"{face}.ttf")))
    pdfmetrics.registerFont(font)
    return font
