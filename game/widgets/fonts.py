"""Measures, wraps and renders any text, including characters that the bundled fonts lack.

Everything here is in pixels: `pixels` is the type size, and `room` is the width that is available.
"""

import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from itertools import groupby

import pygame
import pygame.freetype

from game.files.resources import bundled
from game.widgets.theme import Colour, Face

FONT_FILES = {
    "regular": "Inter-Regular.ttf",
    "bold": "Inter-SemiBold.ttf",
    "mono": "JetBrainsMono-Regular.ttf",
}
# These are tried in order, for a character that the bundled fonts lack.
SYSTEM_FONTS = (
    *("notosanscjksc", "notosanscjkjp", "microsoftyahei", "pingfangsc", "hiraginosansgb"),
    *("malgungothic", "applesdgothicneo", "wenquanyimicrohei", "dejavusans", "notosans"),
    *("segoeui", "segoeuisymbol", "nirmalaui", "arialunicodems", "notosanssymbols2", "symbola"),
    *("segoeuiemoji", "notoemoji"),
)
# A table for `str.translate` that removes the signs beyond ASCII that every bundled font has.
WITHOUT_COMMON_SIGNS = str.maketrans("", "", "’“”…·−×")
INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")  # Unicode's, with nothing to draw


@cache
def _bundled_file(face: Face) -> str:
    """Return the path of the font file that comes with the game for a typeface."""
    return str(bundled("assets", "fonts", FONT_FILES[face]))


@lru_cache(maxsize=96)
def _font(file: str, pixels: int) -> pygame.font.Font:
    """Return the font in a file, loaded at a size of so many `pixels`."""
    pygame.font.init()
    return pygame.font.Font(file, pixels)


@cache
def _freetype_font(file: str) -> pygame.freetype.Font:
    """Return a font file opened with FreeType, which can tell which characters it has."""
    pygame.freetype.init()
    return pygame.freetype.Font(file, 12)


def _has_glyph(file: str, character: str) -> bool:
    """Return whether the font in a file can draw a character. An unreadable font cannot."""
    try:
        return bool(_freetype_font(file).get_metrics(character)[0])
    except (OSError, pygame.error):  # a system font may be damaged, or hold only bitmaps
        return False


@lru_cache(maxsize=4096)
def _file_for(character: str, face: Face) -> str:
    """Return the path of the first font, bundled or installed, that has this character.

    If none has it, the result is the face's bundled font, which draws an empty box.
    """
    for file in (_bundled_file(face), _bundled_file("regular")):
        if _has_glyph(file, character):
            return file
    installed = filter(None, map(pygame.font.match_font, SYSTEM_FONTS))
    return next((file for file in installed if _has_glyph(file, character)), _bundled_file(face))


def _split_by_font(text: str, face: Face, pixels: int) -> list[tuple[pygame.font.Font, str]]:
    """Return a text cut into stretches, each with a font that can draw it.

    White space becomes plain spaces, and invisible characters are left out.
    """
    if text.isprintable() and (text.isascii() or text.translate(WITHOUT_COMMON_SIGNS).isascii()):
        return [(_font(_bundled_file(face), pixels), text)]
    spaced = (" " if character.isspace() else character for character in text)
    visible = (
        character
        for character in spaced
        if unicodedata.category(character) not in INVISIBLE_CATEGORIES
    )
    runs = groupby(visible, lambda character: _file_for(character, face))
    return [(_font(file, pixels), "".join(run)) for file, run in runs]


@lru_cache(maxsize=4096)
def width(text: str, face: Face, pixels: int) -> int:
    """Return the width in pixels of a text on one line."""
    return sum(font.size(run)[0] for font, run in _split_by_font(text, face, pixels))


@lru_cache(maxsize=512)
def render(text: str, face: Face, pixels: int, colour: Colour) -> pygame.Surface:
    """Return a picture of one line of text, as tall as the bundled font whatever others it uses."""
    main_font = _font(_bundled_file(face), pixels)
    line = pygame.Surface((width(text, face, pixels), main_font.get_height()), pygame.SRCALPHA)
    x = 0
    for font, run in _split_by_font(text, face, pixels):
        if font.size(run)[0]:  # rendering raises on text of no width
            part = font.render(run, True, colour)
            x = line.blit(part, (x, main_font.get_ascent() - font.get_ascent())).right
    return line


def count_fitting(text: str, face: Face, pixels: int, room: float) -> int:
    """Return how many characters from the start of a text fit in `room` pixels."""
    lengths = range(1, len(text) + 1)
    return bisect_left(lengths, True, key=lambda n: width(text[:n], face, pixels) > room)


@lru_cache(maxsize=512)
def shortened(text: str, face: Face, pixels: int, room: int) -> str:
    """Return the text if it fits in `room` pixels, or else as much as fits with an ellipsis."""
    if width(text, face, pixels) <= room:
        return text
    kept = count_fitting(text, face, pixels, room - width("…", face, pixels))
    return text[:kept].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, face: Face, pixels: int, room: int) -> tuple[str, ...]:
    """Return a text broken into lines that fit in `room` pixels, at spaces where possible.

    Each line keeps the space or newline that ends it, so the lines join to make the text again.
    """
    lines = []
    while text:
        paragraph = text[:room].partition("\n")[0]  # no line has more characters than pixels
        end = count_fitting(paragraph, face, pixels, room)
        if end == len(paragraph):
            if text.startswith("\n", end):
                end += 1
        elif (last_space := paragraph.rfind(" ", 0, end + 1)) >= 0:
            end = last_space + 1
        end = max(end, 1)  # even a character that is too wide must go somewhere
        lines.append(text[:end])
        text = text[end:]
    return tuple(lines)
