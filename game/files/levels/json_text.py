"""Finding and parsing JSON, with a line, a column and a cause for whatever is wrong with it."""

import json
import re
from bisect import bisect_right
from contextlib import suppress
from itertools import islice, zip_longest
from typing import Any

from game.core.errors import BadInput, quoted
from game.files.levels.schema import LevelFields, RulesFields
from game.files.limits import MAX_BRACKETS, MAX_DEPTH, check_brackets

# A brace and a key. Java's {"110", "011"} has no colon.
OBJECT_FIRST = re.compile(
    r"""\s*+(\[\s*+)?\{\s*+(\}\s*+\Z|"[^"\n]*+("\s*+:|\s*+\Z)|['\w$]++\s*+:)"""
)
# In Go, a field's value begins with its type, [][]int.
LEVEL_KEY = re.compile(r"""["'](?:grid|levels)["']\s*+:|\b(?:grid|levels) *+:\s*+\[(?!\]\[)""")
_COMMENT = r"//.*+|/\*[\s\S]*?(?:\*/|\Z)|\#(?![\#.,\]]|\ [\#.]).*+"
OBJECT_START = re.compile(rf"""\{{(?:\s++|(?>{_COMMENT}))*+["']?[\w$]++["']?\s*+:""")
BRACE = re.compile(r'"[^"\n]*+"|[{}]')
MORE_FOLLOWS = "the JSON ends here, but more follows"
LONGEST_HEAD = 20_000  # of an object, before its grid
# What is already JSON, then one thing as JavaScript, Python or a person would write it.
LOOSE = re.compile(
    rf"""(?:"(?:[^"\\\n]++|\\.)*+"|[][{{}}:\s.+-]++|(?:[0-9][\w.]*+|true|false|null)(?!\s*+:)\b
    |,(?!(?:\s++|(?>{_COMMENT}))*+[]}}]))*+
    (?P<loose>(?P<gap>,|{_COMMENT})
    |'(?P<text>(?:[^'\\\n]++|\\.)*+)'|(?P<key>[\w$]++)(?=\s*+:)|True|False|None)""",
    re.X,
)
NO_INPUT = re.compile("output|expected|answer|metadata", re.I)
NEXT_LINE = re.compile(r"\},? *+\n\s*+\{")
BETWEEN_VALUES = "\n```\n"
PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}
_KEYS = "|".join(("levels", *LevelFields.__struct_fields__, *RulesFields.__struct_fields__))
KNOWN_KEY = re.compile(
    rf"""(?P<key>{_KEYS}|rules|task|stage)(?:(?P<quote>["'])\s*+:|["']? *+[:=](?!=)"""
    r"(?P<section> *+(?:[{\n]|dict\())?)"
)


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
    if data := whole(f"[{NEXT_LINE.sub('},{', as_given)}]") if NEXT_LINE.search(as_given) else None:
        return data  # an object a line
    if as_given != plain:
        with suppress(BadInput):
            if (data := _level_object(as_given, notes)) is not None:
                return data
    return _level_object(plain, notes)


def as_page(data: object, name: str = "data") -> str:
    """Another program's JSON as text to look for grids in: its arrays, and what its strings say."""
    if isinstance(data, dict):
        inputs = (key for key in data if not NO_INPUT.search(key))
        return BETWEEN_VALUES.join(as_page(data[key], re.sub(r"\W", "_", key)) for key in inputs)
    if not isinstance(data, list):
        return data if isinstance(data, str) and re.search(r"[\n/= ]", data) else ""
    if any(isinstance(each, dict) for each in data):
        return BETWEEN_VALUES.join(map(as_page, data))
    if name == "source" and all(isinstance(each, str) for each in data):  # a notebook's lines
        return "".join(data)
    return f"{name} = {json.dumps(data, ensure_ascii=False)}"


def check_no_keys_are_lost(text: str, notes: list[str]) -> None:
    """For a text of which only the grid will be read, though it may have been meant as a level."""
    keys = [
        key
        for key in islice(KNOWN_KEY.finditer(text), 1000)
        if not text[key.start() - 1 : key.start()].isalnum()
    ]
    others = [key for key in keys if key["key"] != "grid"]
    has_grid = len(others) < len(keys)
    was_json = any(key["quote"] for key in keys if key["key"] in ("grid", "levels"))
    for key in others:
        sets_answer = key["key"] in ("rules", "task")
        if key["quote"] and (was_json or sets_answer):
            cause = "the opening { is missing, or the JSON before here is damaged"
        elif sets_answer and has_grid and key["section"]:
            cause = "write the level as JSON"
        else:
            continue
        raise _at(text, key.start(), f'"{key["key"]}" stands outside a JSON object: {cause}')
    if others and has_grid:
        names = ", ".join(dict.fromkeys(quoted(key["key"]) for key in others))
        notes.append(f"it is not JSON, so only the grid was read, without {names}")


def _level_object(text: str, notes: list[str]) -> Any:
    if (start := _start_of_object(text)) is None:
        return None
    try:
        data, end = _parse(text, start)
        is_strict = True
    except json.JSONDecodeError:
        data, end = _parse_loosely(text, start)
        is_strict = False
    if not LEVEL_KEY.search(text) and text[end:].strip():
        return None  # some other program's, in a page that may have a grid
    if LEVEL_KEY.search(text, end):
        raise _at(
            text, end, f'{MORE_FOLLOWS}; several levels belong in a pack, {{"levels": [...]}}'
        )
    if re.match(r"""[\s,]*+["']\w+["']\s*:|\s*+,\s*+\w+\s*:""", text[end:]):
        raise _at(text, end, f"{MORE_FOLLOWS}: a closing bracket comes too soon")
    check_no_keys_are_lost(text[:start], [])
    if text[:start].rstrip().endswith("="):  # code has named the level, and may go on to change it
        from game.files.grids.changes import check_object_unchanged

        check_object_unchanged(text, start, end, notes)
    if not is_strict:
        notes.append("it is not strict JSON, but was read as JavaScript or Python would read it")
    if (text[:start] + text[end:]).replace("```json", "").strip("` \t\n"):
        notes.append("ignored the text around the JSON")
    return data


def _start_of_object(text: str) -> int | None:
    """The text's start, or the outermost object that is still open at the level's key."""
    if OBJECT_FIRST.match(text):
        return len(text) - len(text.lstrip())
    if not (key := LEVEL_KEY.search(text)):
        return None
    braces = []
    for mark in BRACE.finditer(text, max(0, key.start() - LONGEST_HEAD), key.start()):
        if mark[0] == "{":
            braces.append(mark.start())
        elif mark[0] == "}" and braces:
            braces.pop()
    objects = [brace for brace in braces[:MAX_DEPTH] if OBJECT_START.match(text, brace)]
    if not objects and not (braces and key[0].endswith(":")):  # code has braces and colons too
        return None
    start = objects[0] if objects else braces[-1]
    return text.rindex("[", 0, start) if text[:start].rstrip().endswith("[") else start


def _parse_loosely(text: str, start: int) -> tuple[Any, int]:
    """Allows comments, trailing commas, single quotes, bare keys and Python's three words."""
    pieces: list[str] = []
    strict_places, places = [0], [start]  # where each piece begins, after and before the change
    while len(pieces) < MAX_BRACKETS and (found := LOOSE.match(text, places[-1])):
        pieces.append(text[found.start() : found.start("loose")] + _strictly(found))
        strict_places.append(strict_places[-1] + len(pieces[-1]))
        places.append(found.end())

    def place_in_text(strict_place: int) -> int:
        piece = bisect_right(strict_places, strict_place) - 1
        return places[piece] + strict_place - strict_places[piece]

    try:
        data, end = _parse("".join(pieces) + text[places[-1] :], 0)
    except json.JSONDecodeError as error:
        raise _complaint(error.msg, text, place_in_text(error.pos)) from None
    return data, place_in_text(end)


def _strictly(found: re.Match[str]) -> str:
    if found["gap"]:
        return " "
    if (text := found["key"] or found["text"]) is None:
        return PYTHON_WORDS[found["loose"]]
    escaped = re.sub(r'\\.|"', lambda m: {'"': '\\"', "\\'": "'"}.get(m[0], m[0]), text)
    return f'"{escaped}"'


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


def _complaint(message: str, text: str, place: int) -> BadInput:
    after = text[place:].rstrip()
    if not after or message.startswith("Unterminated"):
        return _at(text, len(text.rstrip()), "the JSON ends early")
    if "control character" in message or (
        after[0] == "'" and "'" not in after[1:].partition("\n")[0]
    ):
        cause = "a closing quote is missing, or a line break or tab stands inside quotes"
    elif "escape" in message:
        cause = "a backslash inside quotes must be doubled"
    else:
        wanted = {"','": "a comma or a closing bracket", "':'": "a colon", "property": "a key"}
        expected = next((words for sign, words in wanted.items() if sign in message), "a value")
        cause = f"expected {expected} before {quoted(after.partition(chr(10))[0])}"
    return _at(text, place, cause)


def _at(text: str, place: int, cause: str) -> BadInput:
    where = json.JSONDecodeError("", text, place)
    return BadInput(f"line {where.lineno}, column {where.colno}: {cause}")
