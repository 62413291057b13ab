"""Turning any text into pixels, including characters that the bundled fonts lack."""

import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from itertools import groupby

import pygame
import pygame.freetype

from game.files.resources import bundled
from game.widgets.theme import Colour, Face

FILES = {
    "regular": "Inter-Regular.ttf",
    "bold": "Inter-SemiBold.ttf",
    "mono": "JetBrainsMono-Regular.ttf",
}
SYSTEM_FONTS = (
    *("notosanscjksc", "notosanscjkjp", "microsoftyahei", "pingfangsc", "hiraginosansgb"),
    *("malgungothic", "applesdgothicneo", "wenquanyimicrohei", "dejavusans", "notosans"),
    *("segoeui", "segoeuisymbol", "nirmalaui", "arialunicodems", "notosanssymbols2", "symbola"),
    *("segoeuiemoji", "notoemoji"),
)
PUNCTUATION = str.maketrans("", "", "’“”…·−×")  # each bundled font has these
UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")  # kinds of character with nothing to draw


@cache
def _bundled_file(face: Face) -> str:
    return str(bundled("assets", "fonts", FILES[face]))


@lru_cache(maxsize=96)
def _font(file: str, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(file, pixels)


@cache
def _glyphs(file: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(file, 12)


def _has_glyph(file: str, character: str) -> bool:
    try:
        return bool(_glyphs(file).get_metrics(character)[0])
    except (OSError, pygame.error):  # a system font may be damaged, or hold only bitmaps
        return False


@lru_cache(maxsize=4096)
def _file_for(character: str, face: Face) -> str:
    """The first font with this character. Ours draws an empty box if none has it."""
    for file in (_bundled_file(face), _bundled_file("regular")):
        if _has_glyph(file, character):
            return file
    installed = filter(None, map(pygame.font.match_font, SYSTEM_FONTS))
    return next((file for file in installed if _has_glyph(file, character)), _bundled_file(face))


def _runs(text: str, face: Face, pixels: int) -> list[tuple[pygame.font.Font, str]]:
    if text.isprintable() and (text.isascii() or text.translate(PUNCTUATION).isascii()):
        return [(_font(_bundled_file(face), pixels), text)]
    spaced = (" " if each.isspace() else each for each in text)
    visible = (each for each in spaced if unicodedata.category(each) not in UNSEEN)
    runs = groupby(visible, lambda each: _file_for(each, face))
    return [(_font(file, pixels), "".join(run)) for file, run in runs]


@lru_cache(maxsize=4096)
def width(text: str, face: Face, pixels: int) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, face, pixels))


@lru_cache(maxsize=512)
def render(text: str, face: Face, pixels: int, colour: Colour) -> pygame.Surface:
    """One line, as tall as the bundled font whatever other fonts it borrows from."""
    ours = _font(_bundled_file(face), pixels)
    line = pygame.Surface((width(text, face, pixels), ours.get_height()), pygame.SRCALPHA)
    x = 0
    for font, run in _runs(text, face, pixels):
        if font.size(run)[0]:  # rendering raises on text of no width
            part = font.render(run, True, colour)
            x = line.blit(part, (x, ours.get_ascent() - font.get_ascent())).right
    return line


def fitting(text: str, face: Face, pixels: int, room: float) -> int:
    """How many of the first characters fit."""
    lengths = range(1, len(text) + 1)
    return bisect_left(lengths, True, key=lambda n: width(text[:n], face, pixels) > room)


@lru_cache(maxsize=512)
def shortened(text: str, face: Face, pixels: int, room: int) -> str:
    if width(text, face, pixels) <= room:
        return text
    kept = fitting(text, face, pixels, room - width("…", face, pixels))
    return text[:kept].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, face: Face, pixels: int, room: int) -> tuple[str, ...]:
    """Lines that join to make the text again, each keeping the space or newline that ends it."""
    lines = []
    while text:
        paragraph = text[:room].partition("\n")[0]  # no line has more characters than pixels
        end = fitting(paragraph, face, pixels, room)
        if end == len(paragraph):
            end += text[end : end + 1] == "\n"
        else:
            end = paragraph.rfind(" ", 0, end + 1) + 1 or end
        lines.append(text[: max(end, 1)])
        text = text[max(end, 1) :]
    return tuple(lines)
