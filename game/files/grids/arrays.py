"""Array literals, as programs write and print them.

The languages differ in declarations, constructors and comments, and agree on the brackets: a grid
is a run of lists with only commas and constructors between them, or one list that holds it all.
"""

import re
from dataclasses import dataclass

from game.core.errors import BadInput, quoted, within
from game.files.grids import changes, lists
from game.files.grids.cells import SHORTENED, Context, Found, Row, cannot_tell, is_mask
from game.files.grids.expressions import COPYING
from game.files.grids.lines import BREAK, Line, named
from game.files.grids.lists import List, has_row, holds_strings, sample
from game.files.grids.statements import JOINED, LITERAL, blanked
from game.files.limits import MAX_BRACKETS

OUTSIDE = str(cannot_tell("whether a row lies outside the grid's brackets"))
NOISE = re.compile(
    r"\[(?<=\w\[)(?<!vec\[)(?<!%w\[)[\w ]*+,?[\w ]*+\](?:\[[\w ]*+\])*+"  # int[5][7]
    r"|(?:\[[0-9.]{0,4}\])++(?=[a-z]+\{)"  # Go's [][]int
    r"""|\.(?:to\w+|chars|collect|split)\(["']{0,2}\)|\\(?=\n)"""
    r"|np\.(?=True_|False_)|(?<=True)_|(?<=False)_|,\s*dtype=[^(),]++"
)
WRAPPED = re.compile(r"np\.\w{3,9}\(([^][()]{1,9})\)|(?<=\w)\((\s*+[\[{][^][(){}]*+[]}]\s*+)\)")
_MAKER = r"(?:(?!(?:true|false|[xlw])\b)[a-z_%&][\w.:<>! ]*+\s*+)?"  # new int, or Arrays.asList
BETWEEN_ROWS = re.compile(rf"\s*+(?:;\s*+|,?\s*+{_MAKER})", re.I)
OPENING, CLOSING = re.compile(rf"[\[{{(]\s*+{_MAKER}\Z", re.I), re.compile(r"[\s,]*+[]})]")
NOT_GRIDS = re.compile(
    r"(?:\b(?:dirs?|directions?|moves|deltas?|offsets|steps|queue|deque|stack|visited|seen|shape"
    r"|structure|kernel|expected|want)\s*+[^\w\s]{1,2}\s*+|== ?)$",
    re.I,
)
TERM = re.compile(r"-1|[-+*]|(?!true|false|[xlw]$)[a-z_][\w+-]*|[xlw][+-]1")
_CELL = r"""["']?(?:[01#.]++|true|false)["']?"""
_CELLS = rf"(?:{_CELL}[, ]+){{2}}{_CELL}"
_THREE = rf"(?:(?:[\[{{\n]|(?:of|list|\bc|[, ])\(+) ?{_CELLS}(?!\w)|\W{_CELLS}[]}}]"
_THREE += r"""|["'][01#.]*[01#]{3}[01#.]*["']\))"""
_TWO = rf"(?<![\w-]){_CELL}[, ]+{_CELL} ?[]}}]"
ROW_BESIDE = re.compile(
    rf"{BREAK}(?:[^=:`]{{0,30}}{_THREE}|[^\w`]{{0,9}}{_TWO})"
    rf"|(?:{_THREE}[^=:`]{{0,30}}|{_TWO}[^\w`]{{0,9}}){BREAK}",
    re.I,
)
CALLED = re.compile(r"\b([^\W\d]\w*+)\(")
ADDED_ROWS = re.compile(
    r"(?<![\w.])(?P<call>(?P<name>\w++)\.(?:append|push|push_back|emplace_back|add|Add)\()"
    r"[^;\n]*\);?(?:\s*+(?P=call)[^;\n]*\);?)++"
)
LITERAL_ROW = re.compile(
    r"""[\w .<>]{0,30}[\[{("']++ *+(?:[01#.][, "']*+[01#.]|true|false)[^-]*+""", re.I
)


@dataclass(frozen=True)
class Array:
    start: int
    end: int
    lists: list[List]
    fault: str = ""  # in its brackets


def grids_in(
    lines: list[Line], context: Context, *, has_rows: bool
) -> tuple[list[Found], set[int]]:
    """The grids, and the lines that they cover. `has_rows` says that there are other rows."""
    code = "\n".join(map(_code_of, lines))
    text = NOISE.sub(blanked, code, MAX_BRACKETS)
    text = WRAPPED.sub(lambda call: f" {call[1] or call[2]}".ljust(len(call[0])), text)
    every = [array for run in _runs_in(text) for array in _arrays_in(run, code, context)]
    arrays = [array for array in every if not _is_aside(array, context)]
    if not arrays and not has_rows:  # even an array of other things is told what is wrong
        arrays = sorted(every, key=lambda array: not has_row(array.lists, context))[:1]
    starts = {array.start for array in arrays}
    if others := sum(
        has_row(it.lists[:2], context) for it in every if it.start not in starts and it.lists[1:]
    ):
        context.notes.append(f"left out {others} of its arrays, as steps, places or results")
    found, covered, rest, at, row = [], set[int](), "", 0, 0
    for number, array in enumerate(arrays, 1):
        row += text.count("\n", at, array.start)
        first, height = lines[row].number, text.count("\n", array.start, array.end)
        with within(f"grid {number}, from line {first}" if number > 1 else ""):
            if array.fault:
                raise BadInput(array.fault)
            found.append(Found(first, _rows_of(array, code, context)))
        rest += text[at : array.start] + BREAK
        covered |= {line.number for line in lines[row : row + height + 1]}
        at, row = array.end, row + height
    rest += text[at:]
    if found and ROW_BESIDE.search(re.sub(r"(?<=\s)\s++", "", rest)):
        raise BadInput(OUTSIDE)
    if found:
        changes.check_unchanged(_with_placeholders(code, arrays), lines, context.notes)
    return found, covered


def _code_of(line: Line) -> str:
    """Return a line's text, with any command, such as del, that was taken for its margin."""
    is_command = line.margin.isalpha() and line.text[:1].isalpha()
    return f"{line.margin} {line.text}" if is_command else line.text


def _with_placeholders(code: str, arrays: list[Array]) -> str:
    """Return the code with LITERAL for each array, inside any call that is made on its rows."""
    pieces, at = [], 0
    for array in arrays:
        called = CALLED.findall(code, array.start, array.end)
        unknown = [name for name in called if not COPYING.fullmatch(name)]
        literal = f"{unknown[0]}({LITERAL})" if unknown else LITERAL
        literal = f"({literal})" if code[array.start] == "(" else literal
        pieces += [
            code[at : array.start],
            literal,
            JOINED * code.count("\n", array.start, array.end),
        ]
        at = array.end
        if not array.lists[1:] and (shape := lists.shape_of(array.lists[0], code)):
            pieces.append(code[at : shape.end()].replace("reshape", "copy"))
            at = max(at, shape.end())
    return "".join(pieces) + code[at:]


def _rows_of(array: Array, code: str, context: Context) -> list[Row]:
    if array.lists[0].span() == (array.start, array.end):
        return lists.grid_in(array.lists[0], code, context)
    return [lists.row_in(each, context) for each in array.lists[: context.max_side + 1]]


def _runs_in(text: str) -> list[list[List]]:
    runs: list[list[List]] = []
    for each in lists.LIST.finditer(text):
        last = runs[-1][-1] if runs else None
        if (
            not last
            or _is_matrix(last)
            or not BETWEEN_ROWS.fullmatch(text, last.end(), each.start())
        ):
            runs.append([])
        runs[-1].append(each)
    return runs


def _is_matrix(found: List) -> bool:
    """Return whether a list is a whole statement's value, as in MATLAB's A = [1 0; 0 1]."""
    is_assigned = found.string.endswith(("=", "= "), 0, found.start())
    return is_assigned and bool(lists.MATRIX_ROW_END.search(found[1].strip()))


def _arrays_in(run: list[List], code: str, context: Context) -> list[Array]:
    text, start, end = run[0].string, run[0].start(), run[-1].end()
    whole = [
        it
        for it in run
        if holds_strings(it, context) or (lists.shape_of(it, code) and has_row([it], context))
    ]
    if whole and (not run[1:] or sample(whole[0])[1:]):
        return [Array(*each.span(), [each]) for each in whole]
    opening, closing = OPENING.search(text, max(0, start - 60), start), CLOSING.match(text, end)
    outer, inner, rest = opening[0][0] if opening else "", text[start], text[end : end + 200]
    is_rows = has_row(run, context)
    if opening and closing and (run[1:] or outer != "(" or inner == "("):
        return (
            [Array(opening.start(), closing.end(), run)]
            if is_rows or (run[1:] and inner != "(")
            else []
        )
    if not is_rows:
        return []
    if inner == "[" and not run[1:] and lists.MATRIX_ROW_END.search(run[0][1].strip()):
        return [Array(start, end, run)]
    if opening and outer != "(" and (run[1:] or outer == inner):
        return [Array(opening.start(), end, run, _fault(rest, len(run)))]
    begins_line = not opening and not text[max(0, start - 60) : start].rpartition("\n")[2].strip()
    if begins_line and run[1:]:  # printed by a loop, with no brackets around them all
        fault = _fault(rest, len(run)) if re.match(r"[\s,]*+\[", rest) else OUTSIDE * bool(closing)
        return [Array(start, end, run, fault)]
    is_only_list = inner != "(" and text.count(inner) == 1
    is_alone = lists.is_quoted(run[0]) or (begins_line and not rest.partition("\n")[0].strip())
    return [Array(start, end, run)] if is_only_list and is_alone else []


def _is_aside(array: Array, context: Context) -> bool:
    """A solution's steps, its list of places, or an array that it works out for its own use."""
    first, code = array.lists[0], array.lists[0].string
    text, lead = code[array.start : array.end], code[max(0, array.start - 60) : array.start]
    samples = [sample(each) for each in array.lists[:9]]
    are_tuples = first[0][0] == "(" and not re.search(r"(?i)of\(|list|array|\bc\(", text[:60])
    are_places = all(len(each) < 3 for each in samples) and (are_tuples or "-1" in text)
    items = [item for each in samples for item in each]
    terms = sum(bool(TERM.fullmatch(item)) for item in items) * (not lists.is_quoted(first))
    is_formula = terms + are_tuples > 1 and not is_mask(set(items))  # one may be a slip
    is_worked_out = array.fault and re.match(r" *+(?:\*|for\b)", code[array.end : array.end + 9])
    is_call = are_tuples and not array.lists[1:] and not holds_strings(first, context)
    if are_places or is_call or is_formula or is_worked_out or NOT_GRIDS.search(lead):
        return True
    return not has_row(array.lists, context) and not holds_strings(first, context)


def _fault(rest: str, rows: int) -> str:
    """Why the code that follows some rows neither adds one nor closes their array."""
    rest = rest.lstrip(", \t\n")
    if rest.startswith("..."):
        return f"row {rows + 1}: {SHORTENED}"
    if not re.search(r"[]})]", rest):
        return f"row {rows + bool(rest)}: the array ends early, with a bracket still open"
    if rest[0] in "[{(":
        return f"row {rows + 1} has brackets inside it, or lacks its closing one"
    stray = re.split(r"[][{}]", rest)[0].strip(", ")
    return str(cannot_tell(f"what {quoted(stray)} does among the rows", f"row {rows + 1}"))


def with_added_rows_gathered(code: str) -> str:
    """Return the code with an array for rows that are appended to an empty list, one by one."""

    def gathered(run: re.Match[str]) -> str:
        rows = [re.sub(r"\);?(\s*)$", r",\1", row) for row in run[0].split(run["call"])[1:]]
        if not any(map(LITERAL_ROW.fullmatch, rows)):
            return run[0]
        before = code[: run.start()]
        is_in_loop = re.search(r"\b(?:for|while)\b.*\s*$", before[-200:])
        has_rows = re.search(rf"\b{run['name']} *+=\s*+[\[{{][^;\w]*+\w", before)
        if is_in_loop or has_rows or code.count(run["call"]) > len(rows):
            line = Line(before.count("\n") + 1, run[0].partition("\n")[0])
            raise cannot_tell("which rows this code adds, as it is never run", named(line))
        return f"{run['name']} <- [{''.join(rows)}]"  # an = would hide a row beside it

    return ADDED_ROWS.sub(gathered, code, 100)
