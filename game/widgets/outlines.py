"""Reading a font file with HarfBuzz, which joins and places its glyphs as each script requires.

A *glyph* is one of a font's drawings. Lengths are in *ems*, of which 1 is the type size, and y runs
up from the baseline. HarfBuzz checks all that it reads, and takes a damaged part to be missing.
"""

from functools import lru_cache, partial
from typing import Literal, NamedTuple

import uharfbuzz as harfbuzz

from game.widgets.letters import Stretch

UNITS = 2048  # HarfBuzz measures in whole numbers, and is asked for this many to an em
WIDEST_GLYPH = 8  # a damaged font may claim any width


class PlacedGlyph(NamedTuple):
    """A glyph's number in its font, and where it stands."""

    glyph: int
    x: float
    y: float


class Shaped(NamedTuple):
    """The glyphs that spell some text, and the width that they take."""

    glyphs: tuple[PlacedGlyph, ...]
    width: float


class Segment(NamedTuple):
    """One move of a pen. A curve is cubic, and has its two control points before its end."""

    kind: Literal["move", "line", "curve"]
    coordinates: tuple[float, ...]  # x and y of each point in turn


@lru_cache(maxsize=32)
def open_font(file: str) -> harfbuzz.Font:
    """Return the first font in a file. One that cannot be read has no characters."""
    try:
        contents = harfbuzz.Blob.from_file_path(file)
    except harfbuzz.HarfBuzzError:
        contents = harfbuzz.Blob(b"")
    font = harfbuzz.Font(harfbuzz.Face(contents))
    font.scale = (UNITS, UNITS)
    return font


@lru_cache(maxsize=4096)
def shaped(stretch: Stretch) -> Shaped:
    """Return the glyphs of a stretch that has a font, from left to right."""
    assert stretch.font_file
    buffer = harfbuzz.Buffer()
    buffer.add_str(stretch.text)
    buffer.guess_segment_properties()
    buffer.language = "und"  # undetermined; the computer's own language says nothing of a name's
    harfbuzz.shape(open_font(stretch.font_file), buffer)
    glyphs = []
    x = 0.0
    for found, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        offset = place.x_offset / UNITS
        glyphs.append(PlacedGlyph(found.codepoint, x + offset, place.y_offset / UNITS))
        x += min(max(0, place.x_advance / UNITS), WIDEST_GLYPH)
    return Shaped(tuple(glyphs), x)


def outline(file: str, glyph: int) -> list[Segment]:
    """Return the outline of a glyph. It is empty for a blank, or for one that is only a bitmap."""
    segments: list[Segment] = []

    def add(kind: Literal["move", "line", "curve"], *arguments: float) -> None:
        """Keep a segment. HarfBuzz passes its coordinates, and then a value that is not used."""
        segments.append(Segment(kind, tuple(each / UNITS for each in arguments[:-1])))

    pen = harfbuzz.DrawFuncs()
    pen.set_move_to_func(partial(add, "move"))
    pen.set_line_to_func(partial(add, "line"))
    pen.set_cubic_to_func(partial(add, "curve"))  # HarfBuzz turns other curves into these
    open_font(file).draw_glyph(glyph, pen)
    return segments


def has_outline(file: str, character: str) -> bool:
    """Return whether a font has a glyph for a character, and that glyph has an outline."""
    glyph = open_font(file).get_nominal_glyph(ord(character))
    return bool(glyph and outline(file, glyph))


def opacities(
    stretch: Stretch, pixels: int, size: tuple[int, int], start: tuple[int, int]
) -> bytes:
    """Return a picture of a stretch as a byte of opacity for each pixel, top row first.

    `pixels` is the type size and `size` is the picture's. The baseline begins at the pixel `start`.
    """
    assert stretch.font_file
    scale = pixels / UNITS
    painter = harfbuzz.RasterDraw()
    painter.extents = harfbuzz.RasterExtents(-start[0], -start[1], *size, stride=size[0])
    for glyph, x, y in shaped(stretch).glyphs:
        painter.transform = (scale, 0, 0, -scale, x * pixels, -y * pixels)
        painter.draw_glyph(open_font(stretch.font_file), glyph)
    return bytes(painter.render().buffer)
