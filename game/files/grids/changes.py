"""Refusing code that may change its array, since the grid as written would then be the wrong one.

Code is never run. Instead the array is followed from name to name, and each statement that uses it
must be known to be harmless. After `grid = [[1, 0], [0, 1]]`:

    print(len(grid))          accepted: it only looks at the array
    result = mine(grid)       accepted: what it keeps is an answer
    top = grid[0]             accepted, and from here on `top` is followed too
    top[1] = 1                refused: it writes to a part of the array
    grid = mirror(grid)       refused: nothing says what `mirror` does

The one write that is accepted is a flood fill's marking of a cell, such as `grid[r][c] = 0`.

The patterns here read code in which LITERAL (◆) stands for the array itself. Some of them read the
outline of a statement, whose marks (⊜ ⊞ ⊏ ⊗ ⊘) are explained in expressions.py.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.files.grids.cells import cannot_tell
from game.files.grids.expressions import (
    CALLBACK_METHODS,
    GROUP,
    MARK,
    PART,
    SAME,
    UNKNOWN,
    UNSAFE,
    mark_of,
    outline_of,
)
from game.files.grids.lines import Line, cited, is_like_row, numbered_lines
from game.files.grids.spellings import STRING, simplified
from game.files.grids.statements import JOINED, LITERAL, Scope, scopes_in, without_comments

MAY_CHANGE = "whether this changes the array, as code is never run"

# Statements and assignments

# A brace or a semicolon, but not the semicolon in MATLAB's `[a; b]`.
STATEMENT_END = re.compile(r";(?![^][]{0,200}+\])|[{}]")
_EQUALS = r":?=(?![=>])"  # = or :=, but not == or =>
ASSIGNMENT_SIGN = re.compile(rf"(?<![=!<>]){_EQUALS}|<-")
# The first value and its comma in `n = 3, grid = ⊜`, which is two assignments.
VALUE_BEFORE_ASSIGNMENT = re.compile(rf"(?<=[^=!<>]=)([^=]*?),(?= *+\w++{MARK}? *+=)")
EMPTY_VALUE = re.compile(r"= *+[][ ]*+$")  # what is left of `= []` once it is simplified
# A name, unless it is only being given a new value. `*p = 0` does use `p`.
USED_NAME = re.compile(rf"(?<=\*)\w++|\b\w++(?! *+(?:{_EQUALS}|<-))")
# The last word of each item in a list: `i` and `row` in `int i, auto& row`.
DECLARED_NAME = re.compile(rf"\b([^\W\d]\w*+){MARK}?(?=[\s)\]}}+]*+(?:,|$))")

_LONG_STRING = r"""("{3}|'{3}|`)[^"'`]*+\1"""  # between triple quotes or backticks
_SHORT_STRING = r'"[^"\n]*+"'
_JOINED_STRINGS = rf"{_SHORT_STRING}(?:[\s+]*+{_SHORT_STRING})*+"  # "10\n" + "01\n"
ASSIGNED_STRING = re.compile(rf"(?<=\w = )(?:{_LONG_STRING}|{_JOINED_STRINGS})")

# Loops, which give names to an array's rows and cells

# `for row in grid`, `for (const row of grid)`, `for (int[] row : grid)`, `for _, row := range grid`
LOOP = re.compile(
    r"\bfor(?:each)?\b"
    r"(?P<names>[^;=:]{1,80}?)"
    r"(?: in\b| of |:=?)"
    r"(?! *+(?:x?range\(|\d))"  # a loop that only counts gives no row
    r"(?P<source>(?:(?!\bfor\b)[^:;\]]){1,80})"  # up to the loop's body, or the next loop
)
# With these sources, a loop's first name is an index: `for i, row in enumerate(grid)`.
SOURCE_WITH_INDEX = re.compile(r"enumerate|entries|pairs|^ *range ")
# The `row` of `.map(row => ...)`, `.forEach(function (row)` or `.each do |row|`.
CALLBACK_PARAMETER = re.compile(
    rf"\.(?:{'|'.join(CALLBACK_METHODS)})\b"
    r"(?:\(\w++,| do)?"  # the first argument of `Array.from(grid, ...)`, or Ruby's `do`
    r"[ ({|]*+(?:function ?\()?"
    r"(?P<parameter>\w++)"
)

# Outlines that may change the array

WRITING = re.compile(
    # `⊏ = 0`, or `⊏, ⊏ = a, b`
    rf"[{PART}{UNKNOWN}](?:\s*+,[^=]{{0,200}}+)?\s*+(?:{ASSIGNMENT_SIGN.pattern})"
    # `⊜.length = 2`
    rf"|{MARK}\.\w++ *+=(?!=)"
    # `⊜ *= 2` or `⊏++`
    rf"|{MARK}(?:\.\w++)?\s*+(?:[-+*/%^|&]{{1,2}}=|\+\+|--)"
)
_OPERATOR = r"(?:[-+*/^~!%&@]|<<|>>)"
_COMMAND = r"(?!return|global|nonlocal)[a-z]++"
# A statement that assigns nothing may still work on the array.
WORKING_ON_ARRAY = re.compile(
    rf"{UNKNOWN}"  # what is left of `mirror(grid)`
    rf"|{_OPERATOR}\s*+[\w.]*+{MARK}"  # `cin >> ⊏`
    rf"|{MARK}\s*+\.?{_OPERATOR} *\S"  # `⊜ << row`
    rf"|{MARK}'(?!s)"  # MATLAB's transpose, but not "the grid's"
    rf"|{MARK}\.\w++(?!{MARK})"  # `⊏.pop`, as Ruby writes a call
    rf"|^\s*+{_COMMAND} [\w.]++{MARK}\s*+(?:,|$)"  # `del row⊏`
)

# Harmless uses

_CONDITION = r"(?:for|if|elif|while|else|and|or)\b.*?(?::(?!=)|\bdo\b|\bthen\b|$)"  # `if x:`
_BLOCK_PARAMETERS = r"\|[^|]++\|"  # Ruby's `|row|`
_PRINTING = r"(?:assert|print|puts|p|echo|(?:std::)?cout)\b(?! *+=).*"
# The start of a statement that only reads: all of `for row in ⊜: print row`.
READING_START = re.compile(
    rf"^(?:\s*+(?:{_CONDITION}|{_BLOCK_PARAMETERS}))*+(?:\s*+{_PRINTING})?",
)
COMPARISON = re.compile(r"[=!<>]=|[≤≥∈]| [<>] ")
TESTING = re.compile("assert|expect", re.I)
_NAME_FOR_ANSWER = r"res(?:ult)?\d*|ans\w*|got|actual|total|distinct\w*|\w*count|num\w*|[nk]"
# An unknown function's result may be kept if it is plainly no grid.
KEEPING_ANSWER = re.compile(
    rf"\b(?:{_NAME_FOR_ANSWER}) *+(?::?=|<-) *+[\w.:]++\("  # `result = mine(grid)`
    r"|\b(?:line|s) \+=",  # building a line to print
    re.I,
)
_VARIABLE_INDEX = r"[^\W\d][^][,]*+"  # `r` or `r + 1`, but not `0`
MARKING_CELL = re.compile(
    rf"\[{_VARIABLE_INDEX}(?:\]\[|, ?){_VARIABLE_INDEX}\]"  # `[r][c]` or `[r, c]`
    r" ?= ?(?!\W?1|[Tt]rue)"  # is set to anything but land,
    r"""[-\w'"#.]*+\s*+$"""  # such as 0, -1 or '#'
)

# Prose that only mentions the array

# "Why does g give 2 (and not 3)?"
SENTENCE = re.compile(rf"[\W\d]*+[A-Z][a-z]*+,? [a-z][^{LITERAL};]*[.?!:]")
_KEYWORD = r"for|in|of|if|else|not|and|or|is|new|const|let|var|mut|static|final|int|char|do|then"
_ENGLISH_WORD = rf"(?<!\S)(?!(?:{_KEYWORD}) )[A-Za-z']++[,.:?]?(?: |$)"
THREE_WORDS = re.compile(rf"(?:{_ENGLISH_WORD}){{3}}")
# A problem's description of a cell, which looks like an assignment.
CELL_DESCRIPTION = re.compile(
    r"\[[a-z]\]\W? ?= ?"  # "grid[i][j] = ", followed by
    r"(?:\W?[01]\W?(?: (?!if|end)[a-z]|/1)"  # "0 or 1", "1 means land" or "0/1"
    r"|\{0, ?1\}[^;]*$)"  # or "{0, 1}"
)


def check_unchanged(code: str, lines: list[Line], notes: list[str]) -> None:
    """Raise BadInput at the first use of an array that is not known to be harmless.

    `code` is the text of `lines`, with LITERAL for each array and JOINED for its line breaks. A
    flood fill that marks the array's cells is allowed, and adds a line to `notes`.
    """
    outside, functions = scopes_in(code)
    solvers = _harmless_functions(functions)
    outer_names = Tracker(solvers)
    _check_scope(outside, outer_names, lines, notes)
    for function in functions:
        # A function sees the arrays outside it, unless a parameter has the same name.
        visible = outer_names.arrays - set(re.findall(r"\w+", function.parameters))
        marks = {name: outer_names.marks[name] for name in visible}
        _check_scope(function, Tracker(solvers, marks), lines, notes)


def check_strings_unchanged(code: str, notes: list[str]) -> None:
    """Raise BadInput if code assigns a string of rows to a name, and may then change it."""

    def placeholder(string: re.Match[str]) -> str:
        """Return LITERAL for a string that holds rows, and any other string as it is."""
        parts = re.split(r"[\n/]|\\n", string[0], maxsplit=9)
        has_rows = sum(map(is_like_row, parts)) > 1
        return LITERAL + JOINED * string[0].count("\n") if has_rows else string[0]

    with_placeholders = ASSIGNED_STRING.sub(placeholder, code)
    if with_placeholders != code:
        check_unchanged(without_comments(with_placeholders), numbered_lines(code), notes)


def check_object_unchanged(code: str, start: int, end: int, notes: list[str]) -> None:
    """Raise BadInput if code may change the level that is written at `code[start:end]`."""
    placeholder = f"(grid: {LITERAL})" + JOINED * code.count("\n", start, end)
    with_placeholder = code[:start] + placeholder + code[end:]
    check_unchanged(without_comments(with_placeholder), numbered_lines(code), notes)


def _harmless_functions(functions: list[Scope]) -> set[str]:
    """Return the names of the functions that may safely be given an array.

    They are the flood fills, and those that do nothing doubtful with their first parameter.
    """
    harmless = {function.name for function in functions if function.is_flood_fill()}
    for function in functions:
        parameters = [name for name in DECLARED_NAME.findall(function.parameters) if name != "self"]
        tracker = Tracker(harmless, dict.fromkeys(parameters[:1], SAME))
        if not any(tracker.doubtful_statements(function)):
            harmless.add(function.name)
    return harmless


def _check_scope(scope: Scope, tracker: "Tracker", lines: list[Line], notes: list[str]) -> None:
    """Raise BadInput at a scope's first doubtful statement. A flood fill's marks get a note.

    `tracker` learns the scope's names for the array. `lines` are the code as written, for quoting.
    """
    for line, statement in tracker.doubtful_statements(scope):
        as_written = lines[line.number]
        if not (MARKING_CELL.search(statement) and scope.block_round(line).is_flood_fill()):
            raise cannot_tell(MAY_CHANGE, cited(as_written))
        notes.append(f"took the array as it is before line {as_written.number} writes to it")


@dataclass
class Tracker:
    """Reads the statements of one scope in order, and remembers what each name holds."""

    solvers: set[str]  # the code's own functions that may safely be given an array
    marks: dict[str, str] = field(default_factory=dict)  # what each name holds; "" for no array
    arrays: set[str] = field(default_factory=set)  # the names that must keep what they hold

    def doubtful_statements(self, scope: Scope) -> Iterator[tuple[Line, str]]:
        """Yield the line and the text of each statement that is not known to be harmless."""
        for line in scope.lines:
            if not self._mentions_array(line.text) or _is_prose(line.text):
                continue
            code = simplified(line.text)
            self._follow_loops(code)
            for statement in STATEMENT_END.split(code):
                if not self._follow_statement(statement):
                    yield line, statement

    def _mentions_array(self, code: str) -> bool:
        """Return whether code has an array in it, or a name that holds something of one."""
        return LITERAL in code or any(map(self.marks.get, re.findall(r"\w++", code)))

    def _marked(self, code: str) -> str:
        """Return the code with each name followed by its mark, and SAME in place of each array."""
        code = USED_NAME.sub(lambda name: name[0] + self.marks.get(name[0], ""), code)
        return code.replace(LITERAL, SAME)

    def _follow_loops(self, code: str) -> None:
        """Remember the names that a line's loops and callbacks give to an array's rows and cells.

        Each takes the mark of the whole, so that `[list(row) for row in grid]` comes out as a copy.
        """
        loops = list(LOOP.finditer(code))
        # Both orders are needed, since in a nested comprehension the outer loop comes last.
        for loop in (*reversed(loops), *loops):
            mark = re.search(MARK, self._marked(loop["source"]))
            if not mark:
                continue
            names = DECLARED_NAME.findall(loop["names"])
            if SOURCE_WITH_INDEX.search(loop["source"]):
                names = names[1:]
            self.marks |= dict.fromkeys(names, mark[0])
            if "&" in loop["names"]:  # in C++, assigning to such a name changes the array
                self.arrays.update(names)
        self.marks |= dict.fromkeys(CALLBACK_PARAMETER.findall(code), SAME)

    def _follow_statement(self, statement: str) -> bool:
        """Remember what a statement assigns, and return whether it leaves the arrays unchanged."""
        is_strict = LITERAL in statement and not TESTING.search(statement)
        outline = outline_of(self._marked(statement), self.solvers, is_strict=is_strict)
        if UNSAFE in outline or WRITING.search(outline):
            return False
        outline = READING_START.sub("", outline)
        if not ASSIGNMENT_SIGN.search(outline):
            return bool(COMPARISON.search(outline)) or not WORKING_ON_ARRAY.search(outline)
        assignments = VALUE_BEFORE_ASSIGNMENT.sub(r"\1;", outline).split(";")
        return all(self._follow_assignment(assignment, statement) for assignment in assignments)

    def _follow_assignment(self, assignment: str, statement: str) -> bool:
        """Remember what the names in an outlined assignment hold, or return False if it is unsafe.

        `statement` is the code that the outline was made from.
        """
        *targets, value = ASSIGNMENT_SIGN.split(assignment)
        names = DECLARED_NAME.findall(",".join(targets))
        mark = mark_of(value)
        is_new_array = LITERAL in statement  # which may be given to any name
        if mark == UNKNOWN and (is_new_array or not KEEPING_ANSWER.search(statement)):
            return False  # `h = mirror(grid)`
        if not is_new_array:
            if mark and not names:
                return False  # `other[0] = grid` puts it where it cannot be followed
            if mark == SAME and "," in targets[-1]:
                mark = PART  # `top, bottom = grid`
            replaces_array = any(self.marks[name] != mark for name in self.arrays & set(names))
            if replaces_array and not EMPTY_VALUE.search(statement):
                return False  # `grid = other`
        self.marks |= dict.fromkeys(names, mark)
        if mark in (SAME, GROUP):
            self.arrays.update(names)
        return True


def _is_prose(line: str) -> bool:
    """Return whether a line is English, which may speak of an array but cannot change it."""
    has_words = THREE_WORDS.search(re.sub(STRING, "", line))
    if has_words and not ASSIGNMENT_SIGN.search(line):
        return True
    return bool(SENTENCE.fullmatch(line) or CELL_DESCRIPTION.search(line))
