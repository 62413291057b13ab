"""Finding and parsing JSON, with a line, a column and a cause for whatever is wrong with it."""

import json
import re
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from game.storage.errors import BadInput, quoted
from game.storage.limits import check_brackets

# A brace and a key. Java's {"110", "011"} has no colon.
OBJECT_FIRST = re.compile(
    r"""\s*+(\[\s*+)?\{\s*+(\}\s*+\Z|"[^"\n]*+("\s*+:|\s*+\Z)|['\w$]++\s*+:)"""
)
LEVEL_KEY = re.compile(r"""["'](grid|levels)["']\s*:""")


def whole(text: str) -> Any:
    """The value of a text that is one JSON object or array and nothing else, or None."""
    text = text.strip()
    if not text.startswith(("{", "[")) or not text.endswith(("}", "]")):
        return None
    try:
        data, end = _parse(text, 0)
    except json.JSONDecodeError:
        return None
    return data if end == len(text) else None


def embedded(as_given: str, plain: str, notes: list[str]) -> Any:
    """The level object in a text with more to it, or None if it was not meant to hold one.

    Curly quotes may be an author's own, inside a string, so the plain text is the second try.
    """
    if as_given != plain:
        with suppress(BadInput):
            if (data := _level_object(as_given, notes)) is not None:
                return data
    return _level_object(plain, notes)


def _level_object(text: str, notes: list[str]) -> Any:
    start = 0
    if not OBJECT_FIRST.match(text):
        key = LEVEL_KEY.search(text)
        if not key or (start := text.find("{", 0, key.start())) < 0:
            return None
        if text[:start].rstrip().endswith("["):
            start = text.rindex("[", 0, start)
    start = len(text) - len(text[start:].lstrip())
    try:
        data, end = _parse(text, start)
    except json.JSONDecodeError as error:
        raise _complaint(error) from None
    if LEVEL_KEY.search(text, end) or re.match(r'[\s,]*"\w+"\s*:', text[end:]):
        where = json.JSONDecodeError("", text, end)
        raise BadInput(
            f"line {where.lineno}, column {where.colno}: the JSON ends here, but more follows; "
            'several levels belong in a pack, {"levels": [...]}'
        )
    if (text[:start] + text[end:]).replace("```json", "").strip("` \t\n"):
        notes.append("ignored the text around the JSON")
    return data


def _parse(text: str, start: int) -> tuple[Any, int]:
    """A value, and where it ends."""
    unescaped = text[start:].replace("\\\\", "").replace('\\"', "")
    check_brackets(re.sub(r'"[^"]*"', "", unescaped))
    try:
        return json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode(text, start)
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise BadInput("it holds a number with thousands of digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last value of a repeated key and say nothing."""
    data = dict(pairs)
    if len(data) < len(pairs):
        # The two run side by side until a key comes round again.
        key = next(key for (key, _), kept in zip_longest(pairs, data) if key != kept)
        raise BadInput(f"the key {quoted(key)} appears twice in one object")
    return data


def _complaint(error: json.JSONDecodeError) -> BadInput:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].rstrip()
    if not after or error.msg.startswith("Unterminated"):
        error = json.JSONDecodeError("", error.doc, len(error.doc.rstrip()))
        cause = "the JSON ends early"
    elif "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        cause = "JSON allows no comma before a closing bracket"
    elif after.startswith(("//", "/*", "#")):
        cause = "JSON allows no comments"
    elif "control character" in error.msg:
        cause = "a closing quote is missing, or a line break or tab stands inside quotes"
    elif "escape" in error.msg:
        cause = "a backslash inside quotes must be doubled"
    elif "property name" in error.msg or after[0] == "'":
        cause = "JSON needs double quotes around keys and text"
    else:
        wanted = {"','": "a comma or a closing bracket", "':'": "a colon"}
        expected = next((words for sign, words in wanted.items() if sign in error.msg), "a value")
        cause = f"expected {expected} before {quoted(after.partition(chr(10))[0])}"
    return BadInput(f"line {error.lineno}, column {error.colno}: {cause}")
