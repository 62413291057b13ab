"""Turning bytes into text, and undoing what pages and word processors do to text."""

import codecs
import re
from typing import NamedTuple

from game.core.errors import BadInput

WINDOWS_1252 = "windows-1252"
# Latin-1 accepts any bytes, so the library never goes on to guess. Here it stands for "unknown".
UNKNOWN_ENCODING = "latin-1"
BYTE_ORDER_MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16le": codecs.BOM_UTF16_LE,
    "utf-16be": codecs.BOM_UTF16_BE,
    "utf-32le": codecs.BOM_UTF32_LE,
    "utf-32be": codecs.BOM_UTF32_BE,
}
# How other kinds of file begin, and what the refusal calls them.
NOT_TEXT_SIGNATURES = {
    b"PK\3\4": "a zipped file, not text",
    b"\xd0\xcf\x11\xe0": "an older workbook or a document: save it as .xlsx, CSV or text",
    b"{\\rtf": "rich text: save it as plain text, or copy and paste it",
    b"%PDF": "a PDF, not text",
    b"\x89PNG": "a picture, not text",
    b"\xff\xd8\xff": "a picture, not text",
    b"GIF8": "a picture, not text",
}
# Each plain text, and the characters that pages and word processors put in its place.
LOOKALIKES = {
    " ": "\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000",
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a\ufe0e\ufe0f\u20e3",
    "\n": "\v\f\x85\u2028\u2029",
    '"': "“”„",
    "'": "‘’",
    "...": "…",
    ",": "，",
    "0": "０",
    "1": "１",
}
MAIL_QUOTE_MARKS = re.compile(r"\n(?:> ?){1,9}")  # at the start of a line, as in "> > 101"


class Decoded(NamedTuple):
    """A text, and the encoding in which its bytes were read."""

    text: str
    encoding: str

    @property
    def is_unicode(self) -> bool:
        """Whether the bytes were read as UTF-8, UTF-16 or UTF-32, and not as an older encoding."""
        return self.encoding not in (WINDOWS_1252, UNKNOWN_ENCODING)


def decode_anything(data: bytes) -> Decoded:
    """Return any bytes as text, refusing nothing. In an unknown encoding, only ASCII is right."""
    if not data or data in BYTE_ORDER_MARKS.values():  # the library logs these as failures
        return Decoded("", "utf-8")
    from bs4 import UnicodeDammit  # slow to import

    result = UnicodeDammit(data, user_encodings=["utf-8", WINDOWS_1252, UNKNOWN_ENCODING])
    return Decoded(result.unicode_markup or "", result.original_encoding or UNKNOWN_ENCODING)


def decode(data: bytes, notes: list[str]) -> str:
    """Return the text of a user's file, and add a note if it was read as Windows-1252.

    It may be UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark. Anything else
    raises BadInput.
    """
    decoded = decode_anything(data)
    marked_as = [name for name, mark in BYTE_ORDER_MARKS.items() if data.startswith(mark)]
    if decoded.text and marked_as and decoded.encoding not in marked_as:
        raise BadInput("it is damaged: it is marked as Unicode, but some of its bytes are not")
    text = checked_text(data, decoded.text)
    if decoded.encoding == UNKNOWN_ENCODING:
        raise BadInput("it is damaged, or is neither UTF-8 nor Windows-1252: save it as UTF-8")
    if decoded.encoding == WINDOWS_1252:
        notes.append("it is not UTF-8, so it was read as Windows-1252")
    return text


def decode_own(data: bytes, notes: list[str]) -> str:
    """Return the text of a file that the game wrote, as `decode` would, but without its import.

    The game writes UTF-8. A file in any other encoding was saved by a user, and goes to `decode`.
    """
    try:
        return checked_text(data, data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return decode(data, notes)


def checked_text(data: bytes, text: str) -> str:
    """Return `text`, which was decoded from `data`, without any NULs that pad its end.

    Raises BadInput if the data is not text at all, but a picture, a zip or another binary file.
    """
    for signature, kind in NOT_TEXT_SIGNATURES.items():
        if data.startswith(signature):
            raise BadInput(f"it is {kind}")
    text = text.rstrip("\0")
    if "\0" in text:
        position = text.index("\0") + 1
        raise BadInput(f"it is not text, or must be saved as UTF-8: character {position} is a NUL")
    return text


def with_plain_line_ends(text: str) -> str:
    """Return the text with every style of line ending changed to a single line feed."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def plain_text(text: str) -> str:
    """Return the text with curly quotes, unusual spaces and the like changed to plain ASCII.

    Invisible characters are removed, and so is the ">" before each line of a quoted email.
    """
    for replacement, characters in LOOKALIKES.items():
        for character in characters:
            text = text.replace(character, replacement)
    if ">" in text:
        text = MAIL_QUOTE_MARKS.sub("\n", "\n" + text).removeprefix("\n")
    return text
