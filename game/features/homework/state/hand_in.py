"""Writing a student's hand-in as one word, and reading it back.

The word is `ISLE1HANDIN`, and then base32 of the deflated JSON and its CRC-32. It has only letters
and digits, so a double click selects all of it and Markdown leaves it alone.
"""

import base64
import json
import re
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from game.core.errors import BadInput, quoted
from game.core.grid import Cell
from game.core.level import MAX_NAME, MAX_PACK, Level, Pack
from game.puzzles.attempt import LONGEST_ANSWER, MOST_MISSES, Attempt, Miss

VERSION = 1
PREFIX = re.compile(r"ISLE([0-9]{1,4})HANDIN", re.I | re.A)  # the number is the version
RAW_DEFLATE = -15  # asks zlib for no header and no checksum of its own
MOST_UNPACKED = 8 * 1024 * 1024  # bytes; more than the longest pack can need
LAST_TIME = 32_000_000_000  # seconds since 1970; Windows has no dates past the year 3000
# Deflate refers to this text instead of repeating it, which keeps codes short. Changing it needs a
# new version.
COMMON_TEXT = (
    b'"key-joins","row-offset + column-offset + move + leave-mark + list","flag-order","order"'
    b'"wrong-count","not-fooled"," cells"," at click ","flip (1,2) (","strangers","twins"'
    b'"bounding-box","area","corners","islands","turned","Week ",null,0,0,"",[]],["'
    b'",70,0,0,"sorting ABAC",[["4","mirrored",[[0,0],[1,3]]]]],["",100,0,0,"3",[]],["'
)

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Time = Annotated[int, Meta(ge=0, le=LAST_TIME)]
_Answer = Annotated[str, Meta(max_length=LONGEST_ANSWER)]
# A code's JSON is made of lists, which are shorter than objects.
# A miss is what was said, its cause, and a cell of each island that shows it.
_MissFields = tuple[_Answer, _Answer, Annotated[tuple[Cell, ...], Meta(max_length=2)]]
_Misses = Annotated[list[_MissFields], Meta(max_length=MOST_MISSES)]
# A level is its mark, the points, the hints, whether it was seen, the answer, and the misses.
_LevelFields = tuple[_Answer, int | None, int, int, _Answer, _Misses]
_Levels = Annotated[list[_LevelFields], Meta(min_length=1, max_length=MAX_PACK)]
# A hand-in is the name, the student's id, the time, the pack's title and id, and the levels.
_HandInFields = tuple[Name, Name, Time, Name, Name, _Levels]


class PackCopy(NamedTuple):
    """One version of one pack. Rewording a level does not make a new one."""

    pack: str  # the start of the pack's identity
    levels: tuple[str, ...]  # the mark of each level


def mark_of(level: Level) -> str:
    """Return four characters of a level's fingerprint, enough to recognise it within its pack."""
    return level.fingerprint[:4]


def copy_of(pack: Pack) -> PackCopy:
    """Return the short description by which a hand-in says which version of a pack it is for."""
    return PackCopy(pack.identity[:8], tuple(map(mark_of, pack.levels)))


@dataclass(frozen=True)
class HandIn:
    """What a student sends to their teacher: their first attempt at each level of one pack."""

    name: str
    student: str  # the random id of their data folder
    time: int  # seconds since 1970
    title: str  # of the pack
    copy: PackCopy
    attempts: tuple[Attempt, ...]

    @property
    def points(self) -> int:
        """The total of the points for all the levels."""
        return sum(attempt.points or 0 for attempt in self.attempts)


class DamagedHandIn(BadInput):
    """A hand-in's code is damaged or cut short.

    `start` is as much as could be unpacked. If it still holds the student's name, the message gives
    that name and `is_named` is true.
    """

    def __init__(self, start: bytes = b"") -> None:
        """Word the error, naming the student if `start`, the start of the JSON, has a name."""
        name = ""
        with suppress(ValueError):  # the name comes first, just after the list's opening bracket
            name, _ = json.JSONDecoder().raw_decode(start[1:1000].decode(errors="replace"))
        self.is_named = isinstance(name, str) and name.isprintable() and bool(name)
        whose = f"the hand-in of {quoted(name)}" if self.is_named else "a hand-in"
        super().__init__(f"{whose} is damaged or cut short")


def tidy_name(name: str) -> str:
    """Return a name with single spaces and its accents in one standard form, cut to the limit."""
    return " ".join(unicodedata.normalize("NFC", name).split())[:MAX_NAME]


def encode(hand_in: HandIn) -> str:
    """Return a hand-in's code, which is one word of capitals and digits."""
    levels = [
        _level_fields(mark, attempt)
        for mark, attempt in zip(hand_in.copy.levels, hand_in.attempts, strict=True)
    ]
    whole = hand_in.name, hand_in.student, hand_in.time, hand_in.title, hand_in.copy.pack, levels
    text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
    deflater = zlib.compressobj(9, wbits=RAW_DEFLATE, zdict=COMMON_TEXT)
    packed = deflater.compress(text.encode(errors="replace")) + deflater.flush()
    return f"ISLE{VERSION}HANDIN{_code_body(packed)}"


def _level_fields(mark: str, attempt: Attempt) -> _LevelFields:
    """Return a level's identifying `mark` and the attempt at it, as a code's list of fields."""
    misses = [(miss.said, miss.cause, miss.islands) for miss in attempt.misses]
    return mark, attempt.points, attempt.hints, int(attempt.was_seen), attempt.answer, misses


def decode(letters: str) -> tuple[HandIn, str]:
    """Return the hand-in whose code begins `letters`, and that code alone, in capitals.

    Raises Damaged, or a plain BadInput if the code is from a newer version of the game.
    """
    if not (prefix := PREFIX.match(letters)):
        raise DamagedHandIn
    if int(prefix[1]) > VERSION:
        raise BadInput("a hand-in was made by a newer version of the game")
    # Other words may have run into its end, but the deflated data knows where that is.
    body = re.split("[^A-Z2-7]", letters[prefix.end() :].upper(), maxsplit=1)[0]
    padding = "A" * (-len(body) % 8)  # base32 comes in groups of eight letters
    data = base64.b32decode(body + padding)
    inflater = zlib.decompressobj(RAW_DEFLATE, zdict=COMMON_TEXT)
    try:
        unpacked = inflater.decompress(data, MOST_UNPACKED)
    except zlib.error:
        raise DamagedHandIn from None
    packed = data[: len(data) - len(inflater.unused_data)]
    expected = _code_body(packed)  # it ends with the checksum
    if int(prefix[1]) != VERSION or not inflater.eof or not body.startswith(expected):
        raise DamagedHandIn(unpacked)
    try:
        return _hand_in_of(msgspec.json.decode(unpacked, type=_HandInFields)), prefix[
            0
        ].upper() + expected
    except ValueError:
        raise DamagedHandIn(unpacked) from None


def _hand_in_of(whole: _HandInFields) -> HandIn:
    """Return the hand-in that a code's JSON describes. Raises ValueError if it is impossible."""
    name, student, time, title, pack, levels = whole
    attempts = tuple(
        Attempt(tuple(Miss(*fields) for fields in misses), hints, points, answer, bool(was_seen))
        for _, points, hints, was_seen, answer, misses in levels
    )
    copy = PackCopy(pack, tuple(level[0] for level in levels))
    return HandIn(tidy_name(name), student, time, title, copy, attempts)


def _code_body(packed: bytes) -> str:
    """Return deflated data and its CRC-32 in base32, which is a code without its prefix."""
    return base64.b32encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=")
