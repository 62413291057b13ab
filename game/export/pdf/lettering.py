"""One stretch of text on a PDF page, in the font that the screen would use for it.

A bundled font is embedded. An installed font's glyphs are drawn as shapes, since reportlab can
embed only some kinds of font. Lengths are in ems, of which 1 is the type size.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from game.widgets.letters import Stretch, bundled_file, number_in_two_rows
from game.widgets.outlines import outline, shaped

PATH_OPERATORS = {"move": "m", "line": "l", "curve": "c"}
INVISIBLE_TEXT: Final = 3  # PDF's number for that way of drawing text
# These are for the box that shows a character's number.
DIGIT_SIZE = 0.56
DIGIT_BASELINES = (0.41, -0.1)
BOX_BOTTOM = -0.2
BOX_HEIGHT = 1.12
BOX_GAP = 0.07  # on each side of its outline


def width_of_stretch(stretch: Stretch) -> float:
    """Return how far along the line a stretch reaches."""
    if not stretch.font_file:
        digits, _ = number_in_two_rows(stretch.text)
        return _embedded(bundled_file("mono")).stringWidth(digits, DIGIT_SIZE) + 4 * BOX_GAP
    if stretch.is_bundled:
        return _embedded(stretch.font_file).stringWidth(stretch.text, 1)
    return shaped(stretch).width


def draw_stretch(canvas: Canvas, stretch: Stretch, x: float, y: float, size: float) -> None:
    """Draw a stretch in the canvas's fill colour. Its start (x, y) and its `size` are in points."""
    if stretch.font_file and stretch.is_bundled:
        canvas.setFont(_embedded(stretch.font_file).fontName, size)
        canvas.drawString(x, y, stretch.text)
        return
    canvas.saveState()
    canvas.transform(size, 0, 0, size, x, y)
    # This tells a PDF reader what the drawing says, so that it can be searched for and copied.
    canvas.addLiteral(f"/Span <</ActualText <feff{stretch.text.encode('utf-16-be').hex()}>>> BDC")
    if stretch.font_file:
        _draw_glyphs(canvas, stretch, stretch.font_file)
    else:
        _draw_number_box(canvas, stretch)
    canvas.addLiteral("EMC")
    canvas.restoreState()


def _draw_glyphs(canvas: Canvas, stretch: Stretch, font_file: str) -> None:
    """Draw the glyphs of a stretch, under an invisible sign as wide, which a reader can select."""
    glyphs, width = shaped(stretch)
    for glyph, x, y in glyphs:
        if path := _path_of_glyph(font_file, glyph):
            canvas.addLiteral(f"q 1 0 0 1 {x:.3f} {y:.3f} cm {path} f Q")
    font = _embedded(bundled_file("regular"))
    sign = canvas.beginText()
    sign.setFont(font.fontName, 1)
    sign.setTextRenderMode(INVISIBLE_TEXT)
    sign.setHorizScale(100 * width / font.stringWidth("?", 1))
    sign.textOut("?")
    canvas.drawText(sign)


def _draw_number_box(canvas: Canvas, stretch: Stretch) -> None:
    """Draw the Unicode number of a stretch's one character, in a box."""
    width = width_of_stretch(stretch)
    canvas.setStrokeGray(0.5)
    canvas.setLineWidth(0.03)
    canvas.rect(BOX_GAP, BOX_BOTTOM, width - 2 * BOX_GAP, BOX_HEIGHT)
    canvas.setFont(_embedded(bundled_file("mono")).fontName, DIGIT_SIZE)
    for digits, baseline in zip(number_in_two_rows(stretch.text), DIGIT_BASELINES, strict=True):
        canvas.drawCentredString(width / 2, baseline, digits)


@lru_cache(maxsize=1024)
def _path_of_glyph(font_file: str, glyph: int) -> str:
    """Return the outline of a glyph in PDF's own operators."""
    return "\n".join(
        " ".join([*(f"{each:.3f}" for each in coordinates), PATH_OPERATORS[kind]])
        for kind, coordinates in outline(font_file, glyph)
    )


@cache
def _embedded(font_file: str) -> TTFont:
    """Return one of the bundled fonts, loading it and registering it with reportlab only once."""
    font = TTFont(Path(font_file).stem, font_file)
    pdfmetrics.registerFont(font)
    return font
