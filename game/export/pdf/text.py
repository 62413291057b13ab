"""Text on paper, which is never read as markup."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from reportlab.pdfgen.canvas import Canvas

from game.export.pdf.lettering import draw_stretch, width_of_stretch
from game.widgets.font_choice import stretches
from game.widgets.letters import letter_edges
from game.widgets.theme import Face

MISSING_NOTE = "A box holds the Unicode number of a character that no font has"
WHITE_SPACE = re.compile(r"\s")
MOST_CHARACTERS_AN_EM = 4  # no more are put on a line, which saves measuring all of a long text


@dataclass(frozen=True)
class Style:
    """How text is printed. Lengths are in points."""

    face: Face
    size: float
    grey: float = 0.0  # 0 is black, and 1 is white
    most_lines: int = 20  # a longer paragraph is cut short
    padding: float = 0  # a paragraph that has any stands on a pale panel
    spacing: float = 1.36  # from one line to the next, as a multiple of the size

    @property
    def leading(self) -> float:
        """The distance from one line of text to the next."""
        return self.size * self.spacing

    def width(self, text: str) -> float:
        """Return the width of a text on one line, in points."""
        return self.size * sum(map(width_of_stretch, stretches(text, self.face)))

    def write(self, canvas: Canvas, x: float, y: float, text: str, anchor: float = 0) -> None:
        """Draw one line of text on the baseline `y`.

        An `anchor` of 0 starts it at `x`, 0.5 centres it there, and 1 ends it there.
        """
        left = x - anchor * self.width(text)
        canvas.setFillGray(self.grey)
        for stretch in stretches(text, self.face):
            draw_stretch(canvas, stretch, left, y, self.size)
            left += self.size * width_of_stretch(stretch)


HEADING = Style("bold", 20, most_lines=4)
TITLE = Style("bold", 11.5, most_lines=5)
TASK = Style("bold", 9)
BODY = Style("regular", 9)
NOTE = Style("regular", 8, grey=0.22, most_lines=5)
CODE = Style("mono", 8.5, most_lines=30, padding=5)
CODE_TO_WRITE_IN = Style("mono", 8.5, most_lines=30, padding=5, spacing=2.3)


@dataclass(frozen=True)
class Paragraph:
    """Some text and its style. The `room` that its methods take is a width, in points."""

    text: str
    style: Style = BODY

    def lines(self, room: float) -> tuple[str, ...]:
        """Return the text wrapped to a width, and cut short with "…" if it has too many lines."""
        return _wrapped(self.text, self.style, room - 2 * self.style.padding)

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


def byline(author: str) -> Paragraph:
    """Return the paragraph that names an author, which is blank if there is none."""
    return Paragraph(f"By {author}" if author.strip() else "", NOTE)


def loses_characters(text: str) -> bool:
    """Return whether any character of a text is printed as its number, for want of a font."""
    return not all(stretch.font_file for stretch in stretches(text, "regular"))


@lru_cache(maxsize=256)
def _wrapped(text: str, style: Style, room: float) -> tuple[str, ...]:
    """Return the lines of a text in a width, of which the last ends in "…" if some are left out."""
    lines: list[str] = []
    for typed_line in text.strip().splitlines():
        rest = WHITE_SPACE.sub(" ", typed_line).rstrip()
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
    return tuple(lines)


def _characters_that_fit(text: str, style: Style, room: float) -> int:
    """Return how many of a text's first characters fit in a width, in whole letters.

    It is at least one letter, so that wrapping always moves on.
    """

    def is_too_wide(length: int) -> bool:
        """Return whether the text's first `length` characters are wider than `room`."""
        return style.width(text[:length]) > room

    longest = max(1, int(MOST_CHARACTERS_AN_EM * room / style.size))
    ends = letter_edges(text[:longest])[1:]
    if not is_too_wide(ends[-1]):
        return ends[-1]
    return ends[max(0, bisect_left(ends, True, key=is_too_wide) - 1)]
