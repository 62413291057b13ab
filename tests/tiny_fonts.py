"""Fonts that tests build, so that none depends on what the computer has installed."""

from contextlib import contextmanager
from unittest.mock import patch

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from game.export.pdf import text
from game.widgets import font_search, fonts, outlines


def glyph_name(character):
    """Return the name of a character's glyph in a font that `write_font` makes."""
    return f"u{ord(character):04X}"


def write_font(path, characters, *, ink=(0, 700), rules="", weight=400, one_glyph=False):
    """Write a font in which each character is a bar, one em wide, and return its path as text.

    `ink` is the bottom and top of the bars in thousandths of an em, or None for blanks. `rules` are
    OpenType features. With `one_glyph`, all the characters share a glyph.
    """
    names = {ord(each): "box" if one_glyph else glyph_name(each) for each in characters}
    glyphs = [".notdef", *dict.fromkeys(names.values())]
    pen = TTGlyphPen(None)
    if ink:
        bottom, top = ink
        pen.moveTo((0, bottom))
        pen.lineTo((0, top))
        pen.qCurveTo((500, top), (1000, top))
        pen.lineTo((1000, bottom))
        pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(names)
    builder.setupGlyf(dict.fromkeys(glyphs, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(usWeightClass=weight)
    builder.setupPost()
    if rules:
        builder.addOpenTypeFeatures(rules)
    builder.save(path)
    return str(path)


@contextmanager
def only_fonts_in(folder):
    """Within the block, take the fonts in a folder to be all that are installed."""
    _forget_fonts()
    try:
        with patch.object(font_search, "font_folders", return_value={folder}):
            yield folder
    finally:
        _forget_fonts()


def _forget_fonts():
    """Empty every cache that depends on which fonts are installed."""
    for module in (font_search, fonts, outlines, text):
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()
