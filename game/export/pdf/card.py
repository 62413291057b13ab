"""One question or answer on a page: a title, some text, a board and room to write."""

from dataclasses import dataclass, replace

from reportlab.pdfgen.canvas import Canvas

from game.export.pdf.board import Figure
from game.export.pdf.text import BODY, TITLE, Paragraph

# Lengths are in points.
BADGE_HEIGHT = 17  # of the rounded badge that holds a card's number
TITLE_GAP = 7  # between the badge and the title, and under the title
PARAGRAPH_GAP = 2.5
BOX_WIDTH = 42  # of an answer box
BOX_HEIGHT = 26
RULED_LINE_SPACING = 19


@dataclass(frozen=True)
class Card:
    """One question or answer: a head of words, then any figure, then a foot to write in."""

    number: int  # of its puzzle
    title: str
    text: tuple[Paragraph, ...] = ()
    figure: Figure | None = None
    boxes: tuple[tuple[str, str], ...] = ()  # each answer box's label, and what is written in it
    ruled_lines: int = 0  # how many lines there are to write on
    follows: bool = False  # whether it continues the puzzle of the card before it
    is_a_part: bool = False  # whether it holds one part of a vast board
    drawn_on: bool = False  # whether students draw on the board, so cells need room for a pencil

    def with_prose_cut_to(self, most_lines: int) -> "Card":
        """Return the card with no paragraph of ordinary words longer than `most_lines`."""
        short = replace(BODY, most_lines=most_lines)
        text = (Paragraph(each.text, short) if each.style == BODY else each for each in self.text)
        return replace(self, text=tuple(text))

    def head_height(self, width: float) -> float:
        """Return the height of the title and the text, when the card is `width` points wide."""
        title = Paragraph(self.title, TITLE).height(width - self._title_indent())
        text = sum(paragraph.height(width) + PARAGRAPH_GAP for paragraph in self._paragraphs())
        return title + TITLE_GAP + text

    def foot_height(self) -> float:
        """Return the height of the ruled lines and the answer boxes, in points."""
        return self.ruled_lines * RULED_LINE_SPACING + self._boxes_height()

    def draw_head(self, canvas: Canvas, left: float, top: float, width: float) -> None:
        """Draw the card's number, title and text. A card that `follows` has a hollow badge."""
        indent = self._title_indent()
        badge_width = indent - TITLE_GAP
        badge_bottom = top - BADGE_HEIGHT + 1
        canvas.setStrokeGray(0)
        canvas.setFillGray(0)
        canvas.setLineWidth(0.8)
        canvas.roundRect(
            left, badge_bottom, badge_width, BADGE_HEIGHT, BADGE_HEIGHT / 2, fill=not self.follows
        )
        digits = replace(TITLE, size=9.5, grey=0 if self.follows else 1)
        digits.write(canvas, left + badge_width / 2, top - 11, str(self.number), anchor=0.5)
        title = Paragraph(self.title, TITLE)
        top = title.draw(canvas, left + indent, top, width - indent) - TITLE_GAP
        for paragraph in self._paragraphs():
            top = paragraph.draw(canvas, left, top, width) - PARAGRAPH_GAP

    def draw_foot(self, canvas: Canvas, left: float, bottom: float, width: float) -> None:
        """Draw the ruled lines, and under them the row of labelled answer boxes."""
        canvas.setStrokeGray(0.5)
        canvas.setLineWidth(0.5)
        lowest_line = bottom + self._boxes_height()
        for line in range(self.ruled_lines):
            y = lowest_line + line * RULED_LINE_SPACING
            canvas.line(left, y, left + width, y)
        canvas.setStrokeGray(0)
        canvas.setLineWidth(1)
        for label, value in self.boxes:
            BODY.write(canvas, left, bottom + 10, label)
            left += BODY.width(label) + 7
            canvas.roundRect(left, bottom, BOX_WIDTH, BOX_HEIGHT, 5)
            size = min(14, (BOX_WIDTH - 6) * TITLE.size / max(1, TITLE.width(value)))
            style = replace(TITLE, size=size)
            style.write(canvas, left + BOX_WIDTH / 2, bottom + 8, value, anchor=0.5)
            left += BOX_WIDTH + 14

    def _boxes_height(self) -> float:
        """Return the height of the row of answer boxes and the gap above it, or 0 for none."""
        return BOX_HEIGHT + 9 if self.boxes else 0

    def _title_indent(self) -> float:
        """Return how far from the card's left the title starts, to clear the number's badge."""
        badge_width = max(BADGE_HEIGHT, 6 * len(str(self.number)) + 8)
        return badge_width + TITLE_GAP

    def _paragraphs(self) -> list[Paragraph]:
        """Return the paragraphs of the card's text that are not blank."""
        return [paragraph for paragraph in self.text if paragraph.text.strip()]
