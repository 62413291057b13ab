"""From bytes to text, and from text as pages and word processors leave it to plain text."""

import codecs
import re

from game.core.errors import BadInput

# UTF-32 comes first because its mark begins with UTF-16's.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
NOT_TEXT = {
    b"PK\3\4": "a zipped file, not text",
    b"\xd0\xcf\x11\xe0": "an older workbook or a document: save it as .xlsx, CSV or text",
    b"{\\rtf": "rich text: save it as plain text, or copy the grid",
    b"%PDF": "a PDF, not text",
    b"\x89PNG": "a picture, not text",
    b"\xff\xd8\xff": "a picture, not text",
    b"GIF8": "a picture, not text",
}
PLAIN_FOR = {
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


def decode(data: bytes, notes: list[str]) -> str:
    for signature, kind in NOT_TEXT.items():
        if data.startswith(signature):
            raise BadInput(f"it is {kind}")
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError as error:
            raise BadInput(f"it is not text, or is damaged at byte {error.start + 1}") from None
    if (nul := data.rstrip(b"\0").find(0)) >= 0:
        raise BadInput(f"it is not text: byte {nul + 1} is a NUL")
    data = data.rstrip(b"\0").removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        notes.append("it is not UTF-8, so it was read as Windows-1252")
        return data.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 still shows itself: half of each plain character is a NUL.
    for encoding, zeros in (("utf-16-le", data[1:200:2]), ("utf-16-be", data[:200:2])):
        if zeros.count(0) * 2 > len(zeros) and data[:200].count(0) < zeros.count(0) * 1.5:
            return encoding
    return None


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def plain(text: str) -> str:
    """Without no-break spaces, curly quotes, invisible characters or an email's quote marks."""
    for replacement, characters in PLAIN_FOR.items():
        for character in characters:
            text = text.replace(character, replacement)
    return re.sub(r"\n(?:> ?){1,9}", "\n", f"\n{text}")[1:] if ">" in text else text
