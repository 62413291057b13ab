"""One question or answer on a page: a title, some text, a board and room to write."""

from dataclasses import dataclass, replace

from reportlab.pdfgen.canvas import Canvas

from game.export.pdf.board import Figure
from game.export.pdf.text import BODY, TITLE, Paragraph

BADGE = 17  # lengths are in points
PARAGRAPH_GAP = 2.5
BOX_WIDTH, BOX_HEIGHT = 42, 26
RULE_SPACING = 19


@dataclass(frozen=True)
class Card:
    number: int
    title: str
    text: tuple[Paragraph, ...] = ()
    figure: Figure | None = None
    boxes: tuple[tuple[str, str], ...] = ()  # each one's label, and what is written in it
    rules: int = 0  # lines to write on
    follows: bool = False  # it belongs to the puzzle before it
    drawn_on: bool = False  # so its cells need room for a pencil

    def head_height(self, width: float) -> float:
        title = Paragraph(self.title, TITLE).height(width - self._indent())
        return title + 7 + sum(each.height(width) + PARAGRAPH_GAP for each in self._text())

    def foot_height(self) -> float:
        return self.rules * RULE_SPACING + (BOX_HEIGHT + 9 if self.boxes else 0)

    def draw_head(self, canvas: Canvas, left: float, top: float, width: float) -> None:
        badge = self._indent() - 7
        canvas.setStrokeGray(0)
        canvas.setFillGray(0)
        canvas.setLineWidth(0.8)
        canvas.roundRect(left, top - BADGE + 1, badge, BADGE, BADGE / 2, fill=not self.follows)
        digits = replace(TITLE, size=9.5, grey=0 if self.follows else 1)
        digits.write(canvas, left + badge / 2, top - 11, str(self.number), anchor=0.5)
        title = Paragraph(self.title, TITLE)
        top = title.draw(canvas, left + self._indent(), top, width - self._indent()) - 7
        for paragraph in self._text():
            top = paragraph.draw(canvas, left, top, width) - PARAGRAPH_GAP

    def draw_foot(self, canvas: Canvas, left: float, bottom: float, width: float) -> None:
        canvas.setStrokeGray(0.5)
        canvas.setLineWidth(0.5)
        lowest = bottom + (BOX_HEIGHT + 9 if self.boxes else 0)
        for y in (lowest + rule * RULE_SPACING for rule in range(self.rules)):
            canvas.line(left, y, left + width, y)
        canvas.setStrokeGray(0)
        canvas.setLineWidth(1)
        for label, value in self.boxes:
            BODY.write(canvas, left, bottom + 10, label)
            left += BODY.width(label) + 7
            canvas.roundRect(left, bottom, BOX_WIDTH, BOX_HEIGHT, 5)
            size = min(14, (BOX_WIDTH - 6) * TITLE.size / max(1, TITLE.width(value)))
            replace(TITLE, size=size).write(canvas, left + BOX_WIDTH / 2, bottom + 8, value, 0.5)
            left += BOX_WIDTH + 14

    def _indent(self) -> float:
        return max(BADGE, 6 * len(str(self.number)) + 8) + 7

    def _text(self) -> list[Paragraph]:
        return [paragraph for paragraph in self.text if paragraph.text.strip()]
