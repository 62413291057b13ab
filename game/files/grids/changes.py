"""Refusing code that may change its array. Code is never run, so only harmless uses pass."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.files.grids.cells import cannot_tell
from game.files.grids.expressions import (
    GROUP,
    MARK,
    PART,
    SAME,
    UNKNOWN,
    UNSAFE,
    outline,
    value_of,
)
from game.files.grids.lines import Line, is_like_row, named, numbered
from game.files.grids.statements import (
    JOINED,
    LITERAL,
    STATEMENT_END,
    STRING,
    Scope,
    scopes_in,
    simplified,
    without_comments,
)

MAY_CHANGE = "whether this changes the array, as code is never run"
_ONE_LINE = r'"[^"\n]*+"'
ASSIGNED_STRING = re.compile(
    rf"(?<=\w = )(?:(\"{{3}}|'{{3}}|`)[^\"'`]*+\1|{_ONE_LINE}(?:[\s+]*+{_ONE_LINE})*+)"
)

_CODE_WORD = r"for|in|of|if|else|not|and|or|is|new|const|let|var|mut|static|final|int|char|do|then"
SENTENCE = re.compile(rf"[\W\d]*+[A-Z][a-z]*+,? [a-z][^{LITERAL};]*[.?!:]")
THREE_WORDS = re.compile(rf"(?:(?<!\S)(?!(?:{_CODE_WORD}) )[A-Za-z']++[,.:?]?(?: |$)){{3}}")
# As a problem's limits have it: "grid[i][j] = 0 or 1", or "grid[i][j] = 1 means land".
CELL_IN_WORDS = re.compile(
    r"\[[a-z]\]\W? ?= ?(?:\W?[01]\W?(?: (?!if|end)[a-z]|/1)|\{0, ?1\}[^;]*$)"
)

LOOP = re.compile(
    r"\bfor(?:each)?\b(?P<names>[^;=:]{1,80}?)(?: in\b| of |:=?)(?! *+(?:x?range\(|\d))"
    r"(?P<source>(?:(?!\bfor\b)[^:;\]]){1,80})"
)
NUMBERS_ITS_ITEMS = re.compile(r"enumerate|entries|pairs|^ *range ")
_TAKES_CALLBACK = r"\.(?:map|each|forEach|from)\b(?:\(\w++,| do)?"
CALLBACK = re.compile(rf"{_TAKES_CALLBACK}[ ({{|]*+(?:function ?\()?(?P<parameter>\w++)")
NAMES = re.compile(rf"\b([^\W\d]\w*+){MARK}?(?=[\s)\]}}+]*+(?:,|$))")

ASSIGNMENT = re.compile(r"(?<![=!<>]):?=(?![=>])|<-")
USED_NAME = re.compile(r"(?<=\*)\w++|\b\w++(?! *+(?::?=(?![=>])|<-))")  # and not merely assigned
NEXT_ASSIGNMENT = re.compile(rf"(?<=[^=!<>]=)([^=]*?),(?= *+\w++{MARK}? *+=)")
WRITING = re.compile(
    rf"[{PART}{UNKNOWN}](?:\s*+,[^=]{{0,200}}+)?\s*+(?:{ASSIGNMENT.pattern})"
    rf"|{MARK}(?:\.\w++ *+=(?!=)|(?:\.\w++)?\s*+(?:[-+*/%^|&]{{1,2}}=|\+\+|--))"
)
_VARIABLE = r"[^\W\d][^][,]*+"
MARKING = re.compile(
    rf"\[{_VARIABLE}(?:\]\[|, ?){_VARIABLE}\] ?= ?(?!\W?1|[Tt]rue)[-\w'\"#.]*+\s*+$"
)

_CONDITION = r"(?:for|if|elif|while|else|and|or)\b.*?(?::(?!=)|\bdo\b|\bthen\b|$)"
_SHOWING = r"(?:assert|print|puts|p|echo|(?:std::)?cout)\b(?! *+=).*"
ONLY_READING = re.compile(rf"^(?:\s*+(?:{_CONDITION}|\|[^|]++\|))*+(?:\s*+{_SHOWING})?")
COMPARISON = re.compile(r"[=!<>]=|[≤≥∈]| [<>] ")
# A statement that assigns nothing is harmless if the array only stands in it, among words.
_OPERATOR = r"(?:[-+*/^~!%&@]|<<|>>)"
_BEFORE = rf"{_OPERATOR}\s*+[\w.]*+{MARK}"
_AFTER = rf"{MARK}(?:'(?!s)|\.\w++(?!{MARK})|\s*+\.?{_OPERATOR} *\S)"
_COMMAND = rf"^\s*+(?!return|global|nonlocal)[a-z]++ [\w.]++{MARK}\s*+(?:,|$)"  # such as del
WORKING_ON = re.compile(f"{UNKNOWN}|{_BEFORE}|{_AFTER}|{_COMMAND}")
# Something unknown that is made from the array may be kept as a count, or as a line to print.
_ANSWER_NAME = r"res(?:ult)?\d*|ans\w*|got|actual|total|distinct\w*|\w*count|num\w*|[nk]"
KEEPS_ANSWER = re.compile(
    rf"\b(?:(?:{_ANSWER_NAME}) *+(?::?=|<-) *+[\w.:]++\(|(?:line|s) \+=)", re.I
)


@dataclass
class Holders:
    """The names that hold an array or something made from one, as a scope is read in order."""

    solvers: set[str]  # the functions that an array may be given to
    marks: dict[str, str] = field(default_factory=dict)
    arrays: set[str] = field(default_factory=set)  # the names that may be given nothing else

    def marked(self, code: str) -> str:
        """Return the code with a mark after each use of these names, and in place of each array."""
        code = USED_NAME.sub(lambda name: name[0] + self.marks.get(name[0], ""), code)
        return code.replace(LITERAL, SAME)


def check_unchanged(code: str, lines: list[Line], notes: list[str]) -> None:
    """Raise BadInput at the first use of an array that is not known to be harmless.

    `code` is the text of `lines`, with LITERAL for each array and JOINED for its line breaks.
    """
    outside, *functions = scopes_in(code)
    solvers = {function.name for function in functions if function.is_flood_fill()}
    for function in functions:
        first = [name for name in NAMES.findall(function.parameters) if name != "self"][:1]
        if not any(_doubts_in(function, Holders(solvers, dict.fromkeys(first, SAME)))):
            solvers.add(function.name)
    shared = Holders(solvers)
    for scope in (outside, *functions):
        visible = shared.arrays - set(re.findall(r"\w+", scope.parameters))
        own = Holders(solvers, {name: shared.marks[name] for name in visible})
        for line, statement in _doubts_in(scope, shared if scope is outside else own):
            if not (MARKING.search(statement) and scope.block_of(line).is_flood_fill()):
                raise cannot_tell(MAY_CHANGE, named(lines[line.number]))
            number = lines[line.number].number
            notes.append(f"took the array as it is before line {number} writes to it")


def check_strings_unchanged(code: str, notes: list[str]) -> None:
    """Do as `check_unchanged` does, for each string of rows that code assigns to a name."""

    def placeholder(string: re.Match[str]) -> str:
        has_rows = sum(map(is_like_row, re.split(r"[\n/]|\\n", string[0], maxsplit=9))) > 1
        return LITERAL + JOINED * string[0].count("\n") if has_rows else string[0]

    if (outlined := ASSIGNED_STRING.sub(placeholder, code)) != code:
        check_unchanged(without_comments(outlined), numbered(code), notes)


def check_object_unchanged(code: str, start: int, end: int, notes: list[str]) -> None:
    """Do as `check_unchanged` does, for a level's object that lies between these places."""
    placeholder = f"(grid: {LITERAL})" + JOINED * code.count("\n", start, end)
    outlined = code[:start] + placeholder + code[end:]
    check_unchanged(without_comments(outlined), numbered(code), notes)


def _doubts_in(scope: Scope, holders: Holders) -> Iterator[tuple[Line, str]]:
    """Yield each statement that is not known to be harmless, with its line."""
    for line in scope.lines:
        is_mentioned = any(map(holders.marks.get, re.findall(r"\w++", line.text)))
        if (is_mentioned or LITERAL in line.text) and not _is_prose(line.text):
            code = simplified(line.text)
            _note_loop_variables(code, holders)
            statements = STATEMENT_END.split(code)
            yield from ((line, each) for each in statements if not _is_harmless(each, holders))


def _is_prose(line: str) -> bool:
    """Return whether a line only speaks of an array."""
    is_wordy = THREE_WORDS.search(re.sub(STRING, "", line)) and not ASSIGNMENT.search(line)
    return bool(is_wordy or SENTENCE.fullmatch(line) or CELL_IN_WORDS.search(line))


def _note_loop_variables(code: str, holders: Holders) -> None:
    """Follow the names that a loop or a callback gives to an array's rows and cells."""
    loops = list(LOOP.finditer(code))
    for loop in (*reversed(loops), *loops):  # a comprehension's outer loop comes last
        names = NAMES.findall(loop["names"])
        if source := re.search(MARK, holders.marked(loop["source"])):
            items = names[1:] if NUMBERS_ITS_ITEMS.search(loop["source"]) else names
            holders.marks |= dict.fromkeys(items, source[0])
            holders.arrays.update(items if "&" in loop["names"] else ())  # C++'s references
    holders.marks |= dict.fromkeys(CALLBACK.findall(code), SAME)


def _is_harmless(statement: str, holders: Holders) -> bool:
    """Return whether a statement leaves the arrays as they are, and follow any that it names."""
    has_array = LITERAL in statement
    is_test = re.search("(?i)assert|expect", statement)
    steps = outline(holders.marked(statement), holders.solvers, is_strict=has_array and not is_test)
    if UNSAFE in steps or WRITING.search(steps):
        return False
    steps = ONLY_READING.sub("", steps)
    if not ASSIGNMENT.search(steps):
        return bool(COMPARISON.search(steps)) or not WORKING_ON.search(steps)
    is_empty = re.search(r"= *+[][ ]*+$", statement)
    for assignment in NEXT_ASSIGNMENT.sub(r"\1;", steps).split(";"):
        *targets, value = ASSIGNMENT.split(assignment)
        names, mark = NAMES.findall(",".join(targets)), value_of(value)
        if mark == SAME and "," in targets[-1] and not has_array:
            mark = PART  # the array is unpacked
        replaces_array = any(holders.marks[name] != mark for name in holders.arrays & set(names))
        if replaces_array and not (has_array or is_empty):
            return False
        is_answer = KEEPS_ANSWER.search(statement) and not has_array
        if (mark == UNKNOWN and not is_answer) or (mark and not names and not has_array):
            return False
        holders.marks |= dict.fromkeys(names, mark)
        holders.arrays.update(names if mark in (SAME, GROUP) else ())
    return True
