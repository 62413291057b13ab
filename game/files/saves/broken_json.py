"""Reading as much as possible of a JSON file that is cut short or has a slip in its syntax."""

import json
import re
from contextlib import suppress

from game.puzzles.salvage import Gap

DEEPEST_NESTING = 12  # no save nests its entries further

_STRING = r'(?<!\\)"(?:[^"\\]|\\.)*+"'
_SEPARATORS = re.compile(r"[\s,]*")
_KEY = re.compile(rf"({_STRING})\s*:\s*")
_VALUE_ENDS = re.compile(r"\s*[]},]")
# A quote may be missing, so text counts as a string only if it ends where a string could.
_STRING_OR_PUNCTUATION = re.compile(rf"{_STRING}(?=\s*[]}},:])|[][{{}},]")


def parse_leniently(contents: bytes) -> object:
    """Return the JSON data in these bytes, with a `Gap` for each part that cannot be parsed."""
    try:
        # A byte that is not text becomes a lone surrogate, so only its own string is spoilt.
        text = contents.decode(json.detect_encoding(contents), "surrogateescape").strip()
    except ValueError:
        return Gap.UNREADABLE
    start = max(text.find("{"), 0)
    data, end = _value_at(text, start, depth=0)
    if isinstance(data, dict) and text[end:].strip("\0 \r\n"):
        data[Gap.CUT] = Gap.CUT
    return data


def _value_at(text: str, start: int, depth: int) -> tuple[object, int]:
    """Return the value that begins at `start`, or a `Gap` in its place, and where it ends.

    `depth` is how many objects and lists lie round it. A damaged one is entered only to a limit.
    """
    with suppress(ValueError, RecursionError):
        value, end = json.JSONDecoder().raw_decode(text, start)
        # Without this check, a 100 that was cut short would pass for a 10.
        if isinstance(value, dict | list) or _VALUE_ENDS.match(text, end):
            return value, end
    if text.startswith(("{", "["), start) and depth < DEEPEST_NESTING:
        entries, end = _entries_at(text, start, depth + 1)
        if text[start] == "{":
            return dict(entries), end
        return [value for _, value in entries], end
    end = _end_of_entry(text, start)
    gap = Gap.UNREADABLE if end < len(text) else Gap.CUT
    return gap, end


def _entries_at(text: str, start: int, depth: int) -> tuple[list[tuple[object, object]], int]:
    """Return the keys and values of the object or list at `start`, and where it ends."""
    entries: list[tuple[object, object]] = []
    at = start + 1
    while separators := _SEPARATORS.match(text, at):
        at = separators.end()
        if at == len(text):
            break
        if text[at] in "]}":
            return entries, at + 1
        key: object = None
        if text[start] == "{":
            key, at = _key_at(text, at)
        if key is Gap.UNREADABLE:
            at = _end_of_entry(text, at)
            gap = Gap.UNREADABLE if at < len(text) else Gap.CUT
            entries.append((gap, gap))
        else:
            value, at = _value_at(text, at, depth)
            entries.append((key, value))
    return [*entries, (Gap.CUT, Gap.CUT)], len(text)


def _key_at(text: str, start: int) -> tuple[object, int]:
    """Return the key at `start` and where its value begins, or else a `Gap` and `start`."""
    if match := _KEY.match(text, start):
        with suppress(ValueError):
            return json.loads(match[1]), match.end()
    return Gap.UNREADABLE, start


def _end_of_entry(text: str, start: int) -> int:
    """Return the position of the comma or bracket that follows the entry at `start`."""
    depth = 0
    for match in _STRING_OR_PUNCTUATION.finditer(text, start):
        if not depth and match[0] in (",", "]", "}"):
            return match.start()
        if match[0] in ("[", "{"):
            depth += 1
        elif match[0] in ("]", "}"):
            depth -= 1
    return len(text)
