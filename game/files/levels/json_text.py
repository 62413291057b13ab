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

LONGEST_HEAD = 20_000  # characters between an object's opening brace and its "grid" or "levels"
MOST_KEYS_CHECKED = 1000
MORE_FOLLOWS = "the JSON ends here, but more follows"
BETWEEN_VALUES = "\n```\n"  # a fence, so that two values are never read as one grid
PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}
# For a telltale part of an error message from `json`, what was expected there.
EXPECTED_WORDS = {"','": "a comma or a closing bracket", "':'": "a colon", "property": "a key"}

_COMMENT = r"""
    // .*+
    | /\* [\s\S]*? (?: \*/ | \Z )
    | \# (?! [\#.,\]] | [ ][\#.] ) .*+  # but not a row of cells, such as "##." or "# . #"
"""
_SPACES_AND_COMMENTS = rf"(?: \s++ | (?>{_COMMENT}) )*+"

# The start of a text that opens with an object, such as {"title": ... or [{grid: ...
# It takes a key, since a Java array such as {"110", "011"} also opens with a brace.
OPENS_WITH_OBJECT = re.compile(
    r"""
    \s*+ (\[ \s*+)? \{ \s*+
    (
        \} \s*+ \Z                          # an empty object, and nothing more
        | "[^"\n]*+ (" \s*+ : | \s*+ \Z)    # a key in double quotes, perhaps cut short
        | ['\w$]++ \s*+ :                   # a key that is bare or in single quotes
    )
    """,
    re.VERBOSE,
)
# A brace and then a key, anywhere in a text.
OBJECT_START = re.compile(rf"""\{{ {_SPACES_AND_COMMENTS} ["']? [\w$]++ ["']? \s*+ :""", re.VERBOSE)
# The key that makes an object a level or a pack.
LEVEL_KEY = re.compile(
    r"""
    ["'] (?:grid|levels) ["'] \s*+ :              # "grid":
    | \b (?:grid|levels) [ ]*+ : \s*+ \[ (?!\]\[)  # grid: [   but not Go's grid: [][]int
    """,
    re.VERBOSE,
)
BRACE_OR_STRING = re.compile(r'"[^"\n]*+"|[{}]')  # a brace inside a string does not count
# A key straight after an object's end, such as , "rules": or , rules:
STRAY_KEY = re.compile(r"""[\s,]*+ ["']\w+["'] \s* : | \s*+ , \s*+ \w+ \s* :""", re.VERBOSE)
# Where one object ends a line and another begins the next.
BETWEEN_OBJECT_LINES = re.compile(r"\},? *+\n\s*+\{")
# In another program's JSON, the keys whose values are not the input of a test.
NOT_AN_INPUT_KEY = re.compile("output|expected|answer|metadata", re.I)

# A stretch of strict JSON, and then one thing as JavaScript, Python or a person would write it.
NEXT_LOOSE_PART = re.compile(
    rf"""
    (?:
        " (?: [^"\\\n]++ | \\. )*+ "                              # a string
        | [][{{}}:\s.+-]++                                        # punctuation and spaces
        | (?: [0-9][\w.]*+ | true | false | null ) (?!\s*+:) \b   # a value that is not a key
        | , (?! {_SPACES_AND_COMMENTS} []}}] )                    # a comma with an item after it
    )*+
    (?P<loose>
        (?P<gap> , | {_COMMENT} )                                 # a trailing comma, or a comment
        | ' (?P<text> (?: [^'\\\n]++ | \\. )*+ ) '                # a string in single quotes
        | (?P<key> [\w$]++ ) (?= \s*+ : )                         # a key without quotes
        | True | False | None
    )
    """,
    re.VERBOSE,
)

_KEYS = "|".join(("levels", *LevelFields.__struct_fields__, *RulesFields.__struct_fields__))
# A key of the level format, in JSON or in some other notation.
KNOWN_KEY = re.compile(
    rf"""
    (?P<key> {_KEYS} | rules | task | stage )
    (?:
        (?P<quote> ["'] ) \s*+ :                       # as in JSON:  "title":
        | ["']? [ ]*+ [:=] (?!=)                       # as in YAML or code:  title =
          (?P<section> [ ]*+ (?: [{{\n] | dict\( ) )?  # if its value has keys of its own
    )
    """,
    re.VERBOSE,
)


def parse_whole(text: str) -> Any:
    """Return the value of a text that is one JSON object or array and nothing else, or else None.

    Raises BadInput if it is past a limit, or repeats a key.
    """
    text = text.strip()
    if not text.startswith(("{", "[")) or not text.endswith(("}", "]")):
        return None
    try:
        data, end = _parse(text, 0)
    except json.JSONDecodeError:
        return None
    return data if end == len(text) else None


def parse_embedded(as_given: str, plain: str, notes: list[str]) -> Any:
    """Return the JSON of a level or pack that is loosely written or has other text around it.

    Return None if the text was not meant to hold one, and raise BadInput if it was but is damaged.
    `plain` is `as_given` with its curly quotes straightened. It is tried second, since they may be
    an author's own, inside a string.
    """
    if BETWEEN_OBJECT_LINES.search(as_given):  # each line may be a level of a pack
        items = BETWEEN_OBJECT_LINES.sub("},{", as_given)
        if data := parse_whole(f"[{items}]"):
            return data
    if as_given != plain:
        with suppress(BadInput):
            if (data := _level_object(as_given, notes)) is not None:
                return data
    return _level_object(plain, notes)


def as_page(data: object, name: str = "data") -> str:
    """Return another program's JSON as a text in which to look for grids.

    Each array becomes an assignment to its key or to `name`, and each string stands as it is.
    """
    if isinstance(data, dict):
        inputs = (key for key in data if not NOT_AN_INPUT_KEY.search(key))
        return BETWEEN_VALUES.join(as_page(data[key], re.sub(r"\W", "_", key)) for key in inputs)
    if isinstance(data, str):
        return data if re.search(r"[\n/= ]", data) else ""  # a single word is not a grid
    if not isinstance(data, list):
        return ""
    if any(isinstance(item, dict) for item in data):
        return BETWEEN_VALUES.join(map(as_page, data))
    if name == "source" and all(isinstance(item, str) for item in data):  # a notebook's lines
        return "".join(data)
    return f"{name} = {json.dumps(data, ensure_ascii=False)}"


def check_no_keys_are_lost(text: str, notes: list[str]) -> None:
    """Check a text of which only the grid will be read, in case it was meant as a level.

    Raises BadInput if it looks like damaged JSON, or has rules or a task that would be lost. Other
    keys of the level format, such as a title, only add a note.
    """
    keys = [
        key
        for key in islice(KNOWN_KEY.finditer(text), MOST_KEYS_CHECKED)
        if not text[key.start() - 1 : key.start()].isalnum()  # not the end of a longer word
    ]
    others = [key for key in keys if key["key"] != "grid"]
    has_grid = len(others) < len(keys)
    was_json = any(key["quote"] for key in keys if key["key"] in ("grid", "levels"))
    for key in others:
        changes_answer = key["key"] in ("rules", "task")
        if key["quote"] and (was_json or changes_answer):
            cause = "the opening { is missing, or the JSON before here is damaged"
        elif changes_answer and has_grid and key["section"]:
            cause = "write the level as JSON"
        else:
            continue
        raise _error_at(text, key.start(), f'"{key["key"]}" stands outside a JSON object: {cause}')
    if others and has_grid:
        names = ", ".join(dict.fromkeys(quoted(key["key"]) for key in others))
        notes.append(f"it is not JSON, so only the grid was read, without {names}")


def _level_object(text: str, notes: list[str]) -> Any:
    """Return the parsed level or pack object in a text, or None if it has none.

    Raises BadInput if the object is damaged, or if part of the level lies outside it.
    """
    if (start := _start_of_object(text)) is None:
        return None
    try:
        data, end = _parse(text, start)
        is_strict = True
    except json.JSONDecodeError:
        data, end = _parse_loosely(text, start)
        is_strict = False
    if not LEVEL_KEY.search(text) and text[end:].strip():
        return None  # it is some other program's object, in a page that may have a grid
    if LEVEL_KEY.search(text, end):
        advice = 'several levels belong in a pack, {"levels": [...]}'
        raise _error_at(text, end, f"{MORE_FOLLOWS}; {advice}")
    if STRAY_KEY.match(text, end):
        raise _error_at(text, end, f"{MORE_FOLLOWS}: a closing bracket comes too soon")
    check_no_keys_are_lost(text[:start], [])
    if text[:start].rstrip().endswith("="):  # code has named the level, and may go on to change it
        from game.files.grids.changes import check_object_unchanged

        check_object_unchanged(text, start, end, notes)
    if not is_strict:
        notes.append("it is not strict JSON, but was read as JavaScript or Python would read it")
    around = text[:start] + text[end:]
    if around.replace("```json", "").strip("` \t\n"):
        notes.append("ignored the text around the JSON")
    return data


def _start_of_object(text: str) -> int | None:
    """Return the position at which a level's or pack's JSON begins, or None if there is none.

    That is the start of a text that opens with an object, or else the outermost object that is
    still open at the first "grid" or "levels".
    """
    if OPENS_WITH_OBJECT.match(text):
        return len(text) - len(text.lstrip())
    if not (key := LEVEL_KEY.search(text)):
        return None
    open_braces = []
    for mark in BRACE_OR_STRING.finditer(text, max(0, key.start() - LONGEST_HEAD), key.start()):
        if mark[0] == "{":
            open_braces.append(mark.start())
        elif mark[0] == "}" and open_braces:
            open_braces.pop()
    # Code has braces and colons too, so a brace counts only if a key follows it, or if the level's
    # key is in quotes.
    objects = [brace for brace in open_braces[:MAX_DEPTH] if OBJECT_START.match(text, brace)]
    is_key_quoted = key[0].endswith(":")
    if objects:
        start = objects[0]
    elif open_braces and is_key_quoted:
        start = open_braces[-1]
    else:
        return None
    is_in_a_list = text[:start].rstrip().endswith("[")
    return text.rindex("[", 0, start) if is_in_a_list else start


def _parse_loosely(text: str, start: int) -> tuple[Any, int]:
    """Return the loosely written JSON value at `start`, and where it ends. Raises BadInput.

    It may have comments, trailing commas, single quotes, bare keys, and True, False and None. The
    text is rewritten piece by piece as strict JSON, which is then parsed.
    """
    pieces: list[str] = []
    places = [start]  # where each piece begins in the text
    strict_places = [0]  # and where it begins in the strict JSON
    while len(pieces) < MAX_BRACKETS and (found := NEXT_LOOSE_PART.match(text, places[-1])):
        pieces.append(text[found.start() : found.start("loose")] + _as_strict_json(found))
        strict_places.append(strict_places[-1] + len(pieces[-1]))
        places.append(found.end())

    def place_in_text(strict_place: int) -> int:
        """Return the index in the original text that matches an index in the strict JSON."""
        piece = bisect_right(strict_places, strict_place) - 1
        return places[piece] + strict_place - strict_places[piece]

    try:
        data, end = _parse("".join(pieces) + text[places[-1] :], 0)
    except json.JSONDecodeError as error:
        raise _syntax_error(error.msg, text, place_in_text(error.pos)) from None
    return data, place_in_text(end)


def _as_strict_json(found: re.Match[str]) -> str:
    """Return strict JSON for the loose part of a match of `NEXT_LOOSE_PART`."""
    if found["gap"]:
        return " "
    text = found["key"] or found["text"]
    if text is None:
        return PYTHON_WORDS[found["loose"]]
    # Between double quotes, a double quote needs a backslash and a single quote must not have one.
    changes = {'"': '\\"', "\\'": "'"}
    escaped = re.sub(r'\\.|"', lambda match: changes.get(match[0], match[0]), text)
    return f'"{escaped}"'


def _parse(text: str, start: int) -> tuple[Any, int]:
    """Return the strict JSON value at `start`, and where it ends.

    Raises JSONDecodeError for bad syntax, and BadInput if it is past a limit or repeats a key.
    """
    unescaped = text[start:].replace("\\\\", "").replace('\\"', "")
    without_strings = re.sub(r'"[^"]*"', "", unescaped)
    check_brackets(without_strings)
    try:
        return json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode(text, start)
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise BadInput("it holds a number with thousands of digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return an object's keys and values as a dict. Raises BadInput if a key appears twice.

    Left to itself, `json` would keep the last value and say nothing.
    """
    data = dict(pairs)
    if len(data) < len(pairs):
        # The pairs and the dict have the same keys in the same order, up to the first repeat.
        key = next(key for (key, _), kept in zip_longest(pairs, data) if key != kept)
        raise BadInput(f"the key {quoted(key)} appears twice in one object")
    return data


def _syntax_error(message: str, text: str, place: int) -> BadInput:
    """Return an error that puts a `message` from `json`, about `place`, in plain words."""
    after = text[place:].rstrip()
    if not after or message.startswith("Unterminated"):
        return _error_at(text, len(text.rstrip()), "the JSON ends early")
    rest_of_line = after.partition("\n")[0]
    has_unclosed_quote = rest_of_line.startswith("'") and rest_of_line.count("'") == 1
    if "control character" in message or has_unclosed_quote:
        cause = "a closing quote is missing, or a line break or tab stands inside quotes"
    elif "escape" in message:
        cause = "a backslash inside quotes must be doubled"
    else:
        matches = (words for sign, words in EXPECTED_WORDS.items() if sign in message)
        expected = next(matches, "a value")
        cause = f"expected {expected} before {quoted(rest_of_line)}"
    return _error_at(text, place, cause)


def _error_at(text: str, place: int, cause: str) -> BadInput:
    """Return an error that gives the line and column of `place` in the text, and then `cause`."""
    where = json.JSONDecodeError("", text, place)
    return BadInput(f"line {where.lineno}, column {where.colno}: {cause}")
