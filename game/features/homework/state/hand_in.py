"""A hand-in as one word: `ISLE1HANDIN`, then base32 of the deflated JSON and its CRC-32.

It has only letters and digits, so a double click selects all of it and Markdown leaves it alone.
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
PREFIX = re.compile(r"ISLE([0-9]{1,4})HANDIN", re.I | re.A)
RAW_DEFLATE = -15
MOST_UNPACKED = 8 * 1024 * 1024  # bytes; more than the longest pack can need
LAST_TIME = 32_000_000_000  # seconds since 1970; Windows has no dates past the year 3000
# Deflate points into this text instead of spelling it out. Changing it needs a new version.
COMMON_TEXT = (
    b'"key-joins","row-offset + column-offset + move + leave-mark + list","flag-order","order"'
    b'"wrong-count","not-fooled"," cells"," at click ","flip (1,2) (","strangers","twins"'
    b'"bounding-box","area","corners","islands","turned","Week ",null,0,0,"",[]],["'
    b'",70,0,0,"sorting ABAC",[["4","mirrored",[[0,0],[1,3]]]]],["",100,0,0,"3",[]],["'
)

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Time = Annotated[int, Meta(ge=0, le=LAST_TIME)]
_Answer = Annotated[str, Meta(max_length=LONGEST_ANSWER)]
_Miss = tuple[_Answer, _Answer, Annotated[tuple[Cell, ...], Meta(max_length=2)]]
_Misses = Annotated[list[_Miss], Meta(max_length=MOST_MISSES)]
_Level = tuple[_Answer, int | None, int, int, _Answer, _Misses]
_Levels = Annotated[list[_Level], Meta(min_length=1, max_length=MAX_PACK)]
_Whole = tuple[Name, Name, Time, Name, Name, _Levels]


class Copy(NamedTuple):
    """One version of one pack. Rewording a level does not make a new one."""

    pack: str
    levels: tuple[str, ...]


def mark_of(level: Level) -> str:
    """Enough to know a level again within its pack."""
    return level.fingerprint[:4]


def copy_of(pack: Pack) -> Copy:
    return Copy(pack.identity[:8], tuple(map(mark_of, pack.levels)))


@dataclass(frozen=True)
class HandIn:
    name: str
    student: str  # the random id of their data folder
    time: int
    title: str  # of the pack
    copy: Copy
    attempts: tuple[Attempt, ...]

    @property
    def points(self) -> int:
        return sum(each.points or 0 for each in self.attempts)


class Damaged(BadInput):
    """`start` is as much as could be unpacked, which may still say whose it is."""

    def __init__(self, start: bytes = b"") -> None:
        name = ""
        with suppress(ValueError):
            name, _ = json.JSONDecoder().raw_decode(start[1:1000].decode(errors="replace"))
        self.is_named = isinstance(name, str) and name.isprintable() and bool(name)
        whose = f"the hand-in of {quoted(name)}" if self.is_named else "a hand-in"
        super().__init__(f"{whose} is damaged or cut short")


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())[:MAX_NAME]


def encode(hand_in: HandIn) -> str:
    levels = [
        (mark, it.points, it.hints, int(it.was_seen), it.answer, list(map(_fields_of, it.misses)))
        for mark, it in zip(hand_in.copy.levels, hand_in.attempts, strict=True)
    ]
    whole = hand_in.name, hand_in.student, hand_in.time, hand_in.title, hand_in.copy.pack, levels
    text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
    deflater = zlib.compressobj(9, wbits=RAW_DEFLATE, zdict=COMMON_TEXT)
    packed = deflater.compress(text.encode(errors="replace")) + deflater.flush()
    return f"ISLE{VERSION}HANDIN{_spelled(packed)}"


def _fields_of(miss: Miss) -> _Miss:
    return miss.said, miss.cause, miss.islands


def decode(letters: str) -> tuple[HandIn, str]:
    """The hand-in that these letters and digits begin with, and its own code. Raises BadInput."""
    if not (prefix := PREFIX.match(letters)):
        raise Damaged
    if int(prefix[1]) > VERSION:
        raise BadInput("a hand-in was made by a newer version of the game")
    # Other words may have run into its end, but the deflated data knows where that is.
    body = re.split("[^A-Z2-7]", letters[prefix.end() :].upper(), maxsplit=1)[0]
    data = base64.b32decode(body + "A" * (-len(body) % 8))
    inflater = zlib.decompressobj(RAW_DEFLATE, zdict=COMMON_TEXT)
    try:
        unpacked = inflater.decompress(data, MOST_UNPACKED)
    except zlib.error:
        raise Damaged from None
    expected = _spelled(data[: len(data) - len(inflater.unused_data)])
    if int(prefix[1]) != VERSION or not inflater.eof or not body.startswith(expected):
        raise Damaged(unpacked)
    try:
        return _hand_in_of(msgspec.json.decode(unpacked, type=_Whole)), prefix[0].upper() + expected
    except ValueError:
        raise Damaged(unpacked) from None


def _hand_in_of(whole: _Whole) -> HandIn:
    name, student, time, title, pack, levels = whole
    attempts = tuple(
        Attempt(tuple(Miss(*each) for each in misses), hints, points, answer, bool(was_seen))
        for _, points, hints, was_seen, answer, misses in levels
    )
    copy = Copy(pack, tuple(level[0] for level in levels))
    return HandIn(tidy_name(name), student, time, title, copy, attempts)


def _spelled(packed: bytes) -> str:
    return base64.b32encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=")
