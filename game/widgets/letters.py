"""The pieces that a line of text is drawn in, on screen and on paper.

A *letter* is what a reader takes for one: "é" with its accent, or the Hindi syllable "क्षि". It may
be several characters, and is never cut in two. A *stretch* is a row of letters in one font.
"""

import unicodedata
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from game.files.resources import bundled
from game.widgets.theme import Face

FONT_FILES = {
    "regular": "Inter-Regular.ttf",
    "bold": "Inter-SemiBold.ttf",
    "mono": "JetBrainsMono-Regular.ttf",
}
JOINERS = "\u200c\u200d"  # they are not drawn, but say whether the characters beside them join
VIRAMA = 9  # Unicode's combining class for a sign that joins two consonants, as in Hindi


class Stretch(NamedTuple):
    """Some text that is drawn in one font, or one character that no font has."""

    text: str
    font_file: str | None  # with None, the character's number is drawn in a box
    script: str = ""  # of an installed font's letters, such as "Deva"; "" for a bundled font's
    right_to_left: bool = False

    @property
    def is_bundled(self) -> bool:
        """Whether its font is one that comes with the game."""
        return bool(self.font_file) and not self.script


@cache
def bundled_file(face: Face) -> str:
    """Return the path of the font file that comes with the game for a typeface."""
    return str(bundled("assets", "fonts", FONT_FILES[face]))


def is_inside_letter(text: str, place: int) -> bool:
    """Return whether the characters before and after an index are parts of the same letter."""
    if not 0 < place < len(text) or text[place].isascii() or text[place - 1].isspace():
        return False
    before, after = text[place - 1], text[place]
    return (
        unicodedata.category(after).startswith("M")  # an accent or a vowel sign
        or after in JOINERS
        or (after.isalpha() and (unicodedata.combining(before) == VIRAMA or before in JOINERS))
        or "\u1160" <= after <= "\u11ff"  # the rest of a Korean syllable, as macOS may store it
    )


def letter_edges(text: str) -> list[int]:
    """Return each index at which a text may be cut, from 0 to its length."""
    if text.isascii():
        return list(range(len(text) + 1))
    return [place for place in range(len(text) + 1) if not is_inside_letter(text, place)]


def letters_of(text: str) -> list[str]:
    """Return the letters of a text, which join to make it again."""
    return [text[start:end] for start, end in pairwise(letter_edges(text))]


def number_in_two_rows(character: str) -> tuple[str, str]:
    """Return a character's Unicode number in hexadecimal, as two rows: "73" and "8B" for 王."""
    digits = f"{ord(character):04X}" if ord(character) <= 0xFFFF else f"{ord(character):06X}"
    middle = len(digits) // 2
    return digits[:middle], digits[middle:]
