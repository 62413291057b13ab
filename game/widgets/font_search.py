"""Finding a font for each letter: a bundled one if it can, or else the best that is installed.

The installed fonts are read once, when a letter is first met that the bundled ones lack.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import uharfbuzz as harfbuzz

from game.widgets.letters import JOINERS, Stretch, bundled_file, letters_of
from game.widgets.outlines import has_outline, open_font
from game.widgets.theme import Face

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
INVISIBLE_CATEGORIES = ("Cc", "Cf", "Cs")  # Unicode's, with nothing to draw
# It chooses between two looks of the character before it, such as a coloured and a plain one.
VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
NO_SCRIPT = "Zyyy"  # Unicode's name for the script of signs that belong to none
# A font with more is a "last resort", which draws one box for a whole range of characters.
MOST_CHARACTERS_A_GLYPH = 4
LEAST_UNITS_AN_EM = 256  # a font that is drawn on a coarser grid cannot have smooth curves
REGULAR_WEIGHT, BOLD_WEIGHT = 400, 700


@dataclass(frozen=True)
class InstalledFont:
    """What the search needs to know of a font file, so that it need not keep the file open."""

    file: str
    characters: harfbuzz.Set  # their Unicode numbers
    shaped_scripts: frozenset[str]  # those whose characters it has rules for joining and placing
    is_coarse: bool  # whether its letters are made of square dots
    is_sans_serif: bool
    is_slanted: bool
    weight: float

    def suitability(self, script: str, face: Face) -> tuple[float, ...]:
        """Return a key that is greater for a font that is better for a script beside a typeface.

        Legible and well-joined letters come first, then a likeness to the game's fonts. Having
        many characters counts too, since a whole name is then likelier to be in one font.
        """
        wanted_weight = BOLD_WEIGHT if face == "bold" else REGULAR_WEIGHT
        return (
            not self.is_coarse,
            script in self.shaped_scripts or script == "Hani",  # Chinese needs no such rules
            not self.is_slanted,
            self.is_sans_serif,
            len(self.characters).bit_length(),  # roughly, so that a family's weights are equal
            -abs(self.weight - wanted_weight),
        )


@lru_cache(maxsize=4096)
def split_by_font(text: str, face: Face) -> tuple[Stretch, ...]:
    """Return any line of text as stretches, from left to right."""
    spaced = "".join(" " if character.isspace() else character for character in text)
    visible = unicodedata.normalize("NFC", "".join(filter(_affects_drawing, spaced)))
    pieces = [piece for letter in letters_of(visible) for piece in _pieces_of(letter, face)]
    joined: list[Stretch] = []
    for (font_file, script, right_to_left), alike in groupby(pieces, lambda piece: piece[1:]):
        if font_file:
            letters = "".join(piece.text for piece in alike)
            joined.append(Stretch(letters, font_file, script, right_to_left))
        else:
            joined += alike
    return tuple(_from_left_to_right(joined))


def font_folders() -> set[Path]:
    """Return the folders that hold this computer's fonts.

    pygame knows only one font of each family, which may be its thinnest. The rest lie beside it.
    """
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # a command's output is its own
    import pygame.font

    files = filter(None, map(pygame.font.match_font, pygame.font.get_fonts()))
    own_folder = Path(pygame.__file__).parent  # pygame lists a font that comes with it
    return {Path(file).parent for file in files} - {own_folder}


def _affects_drawing(character: str) -> bool:
    """Return whether a character is drawn, or changes how its neighbours are joined."""
    is_invisible = unicodedata.category(character) in INVISIBLE_CATEGORIES
    return character in JOINERS or not (is_invisible or VARIATION_SELECTOR.match(character))


@lru_cache(maxsize=16384)
def _pieces_of(letter: str, face: Face) -> tuple[Stretch, ...]:
    """Return a letter in the first font that has all of it, or else each of its characters."""
    drawn = "".join(character for character in letter if character not in JOINERS)
    for file in (bundled_file(face), bundled_file("regular")):
        if drawn == " " or _has_outlines(file, drawn):
            return (Stretch(drawn, file),) if drawn else ()
    buffer = harfbuzz.Buffer()
    buffer.add_str(drawn)
    buffer.guess_segment_properties()
    script = buffer.script or NO_SCRIPT
    for font in _best_fonts_first(script, face):
        if ord(drawn[0]) in font.characters and _has_outlines(font.file, drawn):
            return (Stretch(letter, font.file, script, buffer.direction == "rtl"),)
    if len(drawn) == 1:
        return (Stretch(drawn, None),)
    return tuple(piece for character in drawn for piece in _pieces_of(character, face))


def _has_outlines(file: str, characters: str) -> bool:
    """Return whether a font has an outline for each of some characters."""
    return all(has_outline(file, character) for character in characters)


def _from_left_to_right(in_reading_order: list[Stretch]) -> list[Stretch]:
    """Return stretches as they stand on a line, where Arabic or Hebrew words run leftwards."""
    line: list[Stretch] = []
    phrase_start = None  # where the present right-to-left words begin on the line
    spaces: list[Stretch] = []  # after those words, and part of them only if another follows
    for stretch in in_reading_order:
        if stretch.right_to_left:
            phrase_start = len(line) if phrase_start is None else phrase_start
            line[phrase_start:phrase_start] = [stretch, *spaces]
            spaces = []
        elif stretch.text.isspace() and phrase_start is not None:
            spaces.append(stretch)
        else:
            line += [*spaces, stretch]
            phrase_start, spaces = None, []
    return line + spaces


@cache
def _best_fonts_first(script: str, face: Face) -> list[InstalledFont]:
    """Return the installed fonts, in the order in which to try them for a letter of a script."""
    return sorted(_installed_fonts(), key=lambda font: font.suitability(script, face), reverse=True)


@cache
def _installed_fonts() -> list[InstalledFont]:
    """Return every installed font that can draw letters, in the order of their paths."""
    return list(filter(None, map(_read_font, sorted(_font_files()))))


def _font_files() -> Iterator[str]:
    """Yield the path of each font file in the folders of fonts."""
    for folder in font_folders():
        with suppress(OSError):
            for path in folder.iterdir():
                if path.suffix.lower() in FONT_SUFFIXES and path.is_file():
                    yield str(path)


def _read_font(file: str) -> InstalledFont | None:
    """Return the font in a file, or None if it is damaged, in colour bitmaps or a last resort."""
    font = open_font(file)
    characters = font.face.unicodes
    most_characters = MOST_CHARACTERS_A_GLYPH * font.face.glyph_count
    if font.face.has_color_png or not 0 < len(characters) <= most_characters:
        return None
    try:
        scripts = frozenset(map(harfbuzz.ot_tag_to_script, font.face.get_table_script_tags("GSUB")))
    except UnicodeError:  # the name of a script is damaged
        return None
    return InstalledFont(
        file,
        characters,
        scripts,
        is_coarse=font.face.upem < LEAST_UNITS_AN_EM,
        is_sans_serif="sans" in Path(file).name.lower(),
        is_slanted=bool(font.get_style_value(harfbuzz.StyleTag.SLANT_ANGLE)),
        weight=font.get_style_value(harfbuzz.StyleTag.WEIGHT),
    )
