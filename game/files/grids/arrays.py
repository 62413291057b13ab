"""Finding the grids that are arrays, as programs write and print them.

Languages differ in their declarations, constructors and comments, but they agree on brackets. So
an array is a *run* of inner lists with only commas and constructors between them, or else one list
that holds the whole grid. lists.py reads each inner list.
"""

import re
from dataclasses import dataclass

from game.core.errors import BadInput, quoted, within
from game.files.grids import changes, lists
from game.files.grids.cells import (
    ELLIPSIS,
    SHORTENED,
    Context,
    FoundGrid,
    Row,
    cannot_tell,
    is_mask,
)
from game.files.grids.expressions import COPYING_FUNCTION
from game.files.grids.lines import BREAK, Line, cited
from game.files.grids.lists import InnerList, first_items, has_row, holds_row_strings, opener_of
from game.files.grids.statements import JOINED, LITERAL, blanked
from game.files.limits import MAX_BRACKETS

ROW_OUTSIDE = str(cannot_tell("whether a row lies outside the grid's brackets"))
LOOK_BEHIND = 60  # how many characters before an array are searched for what introduces it
LOOK_AHEAD = 200  # and how many after it, for a fault

# Code that would be mistaken for a list, or would break up a run of them.
NOISE = re.compile(
    r"\[(?<=\w\[)(?<!vec\[)(?<!%w\[)"  # a bracket straight after a name, unless that makes a list,
    r"[\w ]*+,?[\w ]*+\](?:\[[\w ]*+\])*+"  # with its sizes or subscripts: int[5][7], grid[r, c]
    r"|(?:\[[0-9.]{0,4}\])++(?=[a-z]+\{)"  # Go's [][]int{
    r"""|\.(?:to\w+|chars|collect|split)\(["']{0,2}\)"""  # .toCharArray()
    r"|\\(?=\n)"  # a backslash that continues a line
    r"|np\.(?=True_|False_)|(?<=True)_|(?<=False)_"  # what NumPy adds to True in np.True_
    r"|,\s*dtype=[^(),]++"  # , dtype=int8
)
# A call that only wraps one cell or one row.
WRAPPER = re.compile(
    r"np\.\w{3,9}\((?P<cell>[^][()]{1,9})\)"  # np.int64(1)
    r"|(?<=\w)\((?P<row>\s*+[\[{][^][(){}]*+[]}]\s*+)\)"  # the round brackets of array([1, 0])
)

# What may stand before a row: `new int`, `vec!` or `Arrays.asList`, but no cell.
_CONSTRUCTOR = r"(?:(?!(?:true|false|[xlw])\b)[a-z_%&][\w.:<>! ]*+\s*+)?"
BETWEEN_ROWS = re.compile(rf"\s*+(?:;\s*+|,?\s*+{_CONSTRUCTOR})", re.I)
OUTER_OPENING = re.compile(rf"[\[{{(]\s*+{_CONSTRUCTOR}\Z", re.I)
OUTER_CLOSING = re.compile(r"[\s,]*+[]})]")

_NAME_OF_OTHER_ARRAY = (
    r"dirs?|directions?|moves|deltas?|offsets|steps"  # the steps to a cell's neighbours
    r"|queue|deque|stack|visited|seen|shape"  # a search's own records
    r"|structure|kernel"  # options for a library's labelling function
    r"|expected|want"  # a test's result
)
# The `dirs = ` or `== ` before an array that is no grid.
OTHER_ARRAY_START = re.compile(
    rf"(?:\b(?:{_NAME_OF_OTHER_ARRAY})\s*+[^\w\s]{{1,2}}\s*+|== ?)$", re.I
)
# An item that belongs in a formula, not in a row.
FORMULA_TERM = re.compile(
    r"-1|[-+*]"
    r"|(?!true|false|[xlw]$)[a-z_][\w+-]*"  # a variable that is not a cell's symbol: r, dy, c+1
    r"|[xlw][+-]1"
)
# Round brackets after one of these words make a row, not a tuple.
ROW_MAKER = re.compile(r"of\(|list|array|\bc\(", re.I)

_CELL = r"""["']?(?:[01#.]++|true|false)["']?"""
_THREE_CELLS = rf"(?:{_CELL}[, ]+){{2}}{_CELL}"
_ROW_START = r"(?:[\[{\n]|(?:of|list|\bc|[, ])\(+)"
_LONG_ROW = (
    rf"(?:{_ROW_START} ?{_THREE_CELLS}(?!\w)"  # [1, 0, 1
    rf"|\W{_THREE_CELLS}[]}}]"  # 1, 0, 1]
    r"""|["'][01#.]*[01#]{3}[01#.]*["']\))"""  # "101")
)
_SHORT_ROW = rf"(?<![\w-]){_CELL}[, ]+{_CELL} ?[]}}]"  # 1, 0]
_SAME_STATEMENT = r"[^=:`]{0,30}"
_PUNCTUATION = r"[^\w`]{0,9}"
# Part of a row just after or just before an array, for which BREAK stands. A short row must be
# closer, since it is more likely to be something else.
ROW_BESIDE_ARRAY = re.compile(
    rf"{BREAK}(?:{_SAME_STATEMENT}{_LONG_ROW}|{_PUNCTUATION}{_SHORT_ROW})"
    rf"|(?:{_LONG_ROW}{_SAME_STATEMENT}|{_SHORT_ROW}{_PUNCTUATION}){BREAK}",
    re.I,
)
CALLED_NAME = re.compile(r"\b([^\W\d]\w*+)\(")

_APPEND = r"(?:append|push|push_back|emplace_back|add|Add)"
_REST_OF_CALL = r"[^;\n]*\);?"
# Two or more calls in succession like `grid.append([1, 0])`.
APPEND_CALLS = re.compile(
    rf"(?<![\w.])(?P<call>(?P<name>\w++)\.{_APPEND}\(){_REST_OF_CALL}"
    rf"(?:\s*+(?P=call){_REST_OF_CALL})++"
)
MOST_RUNS_OF_APPENDS = 100
# An argument that is a row written out, such as `[1, 0]`, `"10"` or `List.of(1, 0)`.
WRITTEN_ROW = re.compile(
    r"""[\w .<>]{0,30}[\[{("']++ *+"""  # any constructor, and a bracket or a quote
    r"""(?:[01#.][, "']*+[01#.]|true|false)"""  # the first cells
    r"[^-]*+",  # a minus would make it a step to a neighbour
    re.I,
)


@dataclass(frozen=True)
class Array:
    """An array's place in the code, and the inner lists that it is made of."""

    start: int
    end: int
    lists: list[InnerList]
    fault: str = ""  # what is wrong with its brackets, if anything


def grids_in(
    lines: list[Line], context: Context, *, has_other_rows: bool
) -> tuple[list[FoundGrid], set[int]]:
    """Return the grids that are written as arrays, and the numbers of the lines that they cover.

    `has_other_rows` says that the text has rows outside brackets too. Raises BadInput if an array
    is damaged, or if the code may change it.
    """
    code = "\n".join(map(_code_of, lines))
    text = _without_noise(code)
    candidates = [array for run in _runs_in(text) for array in _arrays_in(run, code, context)]
    arrays = _choose_grids(candidates, context, has_other_rows=has_other_rows)
    if not arrays:
        return [], set()
    grids = []
    covered: set[int] = set()
    at = last = 0  # where the previous array ended, as an index of `text` and of `lines`
    for number, array in enumerate(arrays, 1):
        first = last + text.count("\n", at, array.start)
        last = first + text.count("\n", array.start, array.end)
        at = array.end
        with within(f"grid {number}, from line {lines[first].number}" if number > 1 else ""):
            grids.append(FoundGrid(lines[first].number, _rows_of(array, code, context)))
        covered |= {line.number for line in lines[first : last + 1]}
    _check_no_row_beside(arrays, text)
    changes.check_unchanged(_with_placeholders(code, arrays), lines, context.notes)
    return grids, covered


def _code_of(line: Line) -> str:
    """Return a line's text, putting back a command such as `del` that was taken for a margin."""
    is_command = line.margin.isalpha() and line.text[:1].isalpha()
    return f"{line.margin} {line.text}" if is_command else line.text


def _without_noise(code: str) -> str:
    """Return the code with spaces in place of sizes, subscripts and calls that wrap a row."""

    def unwrapped(call: re.Match[str]) -> str:
        """Return the cell or row that a call wraps, padded with spaces to the call's length."""
        return f" {call['cell'] or call['row']}".ljust(len(call[0]))

    return WRAPPER.sub(unwrapped, NOISE.sub(blanked, code, MAX_BRACKETS))


def _runs_in(text: str) -> list[list[InnerList]]:
    """Return the inner lists of some code, grouped into runs that could be one array's rows."""
    runs: list[list[InnerList]] = []
    for inner in lists.INNER_LIST.finditer(text):
        if runs and _is_next_row(runs[-1][-1], inner):
            runs[-1].append(inner)
        else:
            runs.append([inner])
    return runs


def _is_next_row(previous: InnerList, inner: InnerList) -> bool:
    """Return whether a list follows the previous one as closely as the rows of an array do."""
    text = inner.string
    is_assigned = text.endswith(("=", "= "), 0, previous.start())
    if is_assigned and lists.has_matrix_rows(previous):  # MATLAB's A = [1 0; 0 1] is complete
        return False
    return bool(BETWEEN_ROWS.fullmatch(text, previous.end(), inner.start()))


def _arrays_in(run: list[InnerList], code: str, context: Context) -> list[Array]:
    """Return an array for each list of a run that is a whole grid, or else one for all the run.

    The result is empty if the run is no array.
    """
    whole_grids = [
        inner
        for inner in run
        if holds_row_strings(inner, context)
        or (lists.shape_of(inner, code) and has_row([inner], context))
    ]
    # In [["101"], ["010"]], each list is only a row.
    if whole_grids and (len(run) == 1 or len(first_items(whole_grids[0])) > 1):
        return [Array(inner.start(), inner.end(), [inner]) for inner in whole_grids]
    array = _array_of_rows(run, context)
    return [array] if array else []


def _array_of_rows(run: list[InnerList], context: Context) -> Array | None:
    """Return the array whose rows are in a run of lists, or None if they are something else."""
    text = run[0].string
    start, end = run[0].start(), run[-1].end()
    opening = OUTER_OPENING.search(text, max(0, start - LOOK_BEHIND), start)
    closing = OUTER_CLOSING.match(text, end)
    outer_bracket = opening[0][0] if opening else ""
    inner_bracket = opener_of(run[0])
    has_several = len(run) > 1
    are_rows = has_row(run, context)

    is_argument = outer_bracket == "(" and inner_bracket != "(" and not has_several  # f([1, 0])
    if opening and closing and not is_argument:  # [[1, 0], [0, 1]]
        is_array = are_rows or (has_several and inner_bracket != "(")
        return Array(opening.start(), closing.end(), run) if is_array else None
    if not are_rows:
        return None
    if inner_bracket == "[" and not has_several and lists.has_matrix_rows(run[0]):  # [1 0; 0 1]
        return Array(start, end, run)

    after = text[end : end + LOOK_AHEAD]
    if opening and outer_bracket != "(" and (has_several or outer_bracket == inner_bracket):
        return Array(opening.start(), end, run, _why_not_closed(after, len(run)))
    before = text[max(0, start - LOOK_BEHIND) : start]
    begins_line = not opening and not before.rpartition("\n")[2].strip()
    if begins_line and has_several:  # a loop printed the rows, with no brackets round them all
        if re.match(r"[\s,]*+\[", after):
            return Array(start, end, run, _why_not_closed(after, len(run)))
        return Array(start, end, run, ROW_OUTSIDE if closing else "")

    is_only_list = inner_bracket != "(" and text.count(inner_bracket) == 1
    fills_line = begins_line and not after.partition("\n")[0].strip()
    if is_only_list and (fills_line or lists.is_quoted(run[0])):
        return Array(start, end, run)
    return None


def _why_not_closed(after: str, row_count: int) -> str:
    """Return the message for an array whose rows are followed by neither a row nor its bracket.

    `after` is the text that follows the `row_count` rows which were read.
    """
    after = after.lstrip(", \t\n")
    next_row = row_count + 1
    if after.startswith(ELLIPSIS):
        return f"row {next_row}: {SHORTENED}"
    if not re.search(r"[]})]", after):
        last_row = next_row if after else row_count
        return f"row {last_row}: the array ends early, with a bracket still open"
    if after[0] in "[{(":
        return f"row {next_row} has brackets inside it, or lacks its closing one"
    stray = re.split(r"[][{}]", after)[0].strip(", ")
    return str(cannot_tell(f"what {quoted(stray)} does among the rows", f"row {next_row}"))


def _choose_grids(arrays: list[Array], context: Context, *, has_other_rows: bool) -> list[Array]:
    """Return the arrays that are grids, and add a note if any that look like grids are left out.

    If none is, the likeliest is returned anyway, unless the text `has_other_rows` outside brackets.
    """
    chosen = [array for array in arrays if not _is_other_data(array, context)]
    if not chosen and not has_other_rows:
        # The likeliest is read anyway, so that the user hears what is wrong with it.
        with_rows = [array for array in arrays if has_row(array.lists, context)]
        chosen = (with_rows or arrays)[:1]
    starts = {array.start for array in chosen}
    others = [array for array in arrays if array.start not in starts and len(array.lists) > 1]
    if count := sum(has_row(array.lists[:2], context) for array in others):
        context.notes.append(f"left out {count} of its arrays, as steps, places or results")
    return chosen


def _is_other_data(array: Array, context: Context) -> bool:
    """Return whether an array is no grid, but a solution's directions, coordinates or workings."""
    first = array.lists[0]
    code = first.string
    text = code[array.start : array.end]
    samples = [first_items(inner) for inner in array.lists[:9]]
    items = [item for sample in samples for item in sample]
    holds_strings = holds_row_strings(first, context)
    are_tuples = opener_of(first) == "(" and not ROW_MAKER.search(text[:60])

    # [(0, 1), (1, 0)] or [[0, -1], [1, 0]]
    are_coordinates = all(len(sample) < 3 for sample in samples) and (are_tuples or "-1" in text)
    # print(dfs(0, 0, 0))
    is_call = are_tuples and len(array.lists) == 1 and not holds_strings
    # [[x + 1, y], [x, y - 1]]. Outside tuples, a single term may be a typing mistake.
    terms = [] if lists.is_quoted(first) else list(filter(FORMULA_TERM.fullmatch, items))
    is_formula = len(terms) >= (1 if are_tuples else 2) and not is_mask(set(items))
    # [[0] * width for row in grid]
    is_computed = array.fault and re.match(r" *+(?:\*|for\b)", code[array.end : array.end + 9])
    # dirs = [[0, 1], [1, 0]]
    before = code[max(0, array.start - LOOK_BEHIND) : array.start]
    if are_coordinates or is_call or is_formula or is_computed or OTHER_ARRAY_START.search(before):
        return True
    return not (holds_strings or has_row(array.lists, context))


def _rows_of(array: Array, code: str, context: Context) -> list[Row]:
    """Return an array's rows, or raise BadInput if its brackets have a fault."""
    if array.fault:
        raise BadInput(array.fault)
    if array.lists[0].span() == (array.start, array.end):
        return lists.rows_in(array.lists[0], code, context)
    return [lists.row_in(inner, context) for inner in array.lists[: context.max_side + 1]]


def _check_no_row_beside(arrays: list[Array], text: str) -> None:
    """Raise BadInput if a row lies just outside an array, as it does when a bracket is mistyped."""
    starts = [0, *(array.end for array in arrays)]
    ends = [*(array.start for array in arrays), len(text)]
    outside = BREAK.join(text[start:end] for start, end in zip(starts, ends, strict=True))
    single_spaced = re.sub(r"(?<=\s)\s++", "", outside)
    if ROW_BESIDE_ARRAY.search(single_spaced):
        raise BadInput(ROW_OUTSIDE)


def _with_placeholders(code: str, arrays: list[Array]) -> str:
    """Return the code with LITERAL in place of each array, and JOINED for its line breaks."""
    pieces = []
    at = 0
    for array in arrays:
        line_breaks = JOINED * code.count("\n", array.start, array.end)
        pieces += [code[at : array.start], _placeholder_for(array, code), line_breaks]
        at = array.end
        # A reshape that gave a flat list its rows has been obeyed, so it is no change.
        if len(array.lists) == 1 and (shape := lists.shape_of(array.lists[0], code)):
            pieces.append(code[at : shape.end()].replace("reshape", "copy"))
            at = max(at, shape.end())
    return "".join(pieces) + code[at:]


def _placeholder_for(array: Array, code: str) -> str:
    """Return LITERAL, inside any call that is made on the array or on one of its rows."""
    called = CALLED_NAME.findall(code, array.start, array.end)
    unknown = [name for name in called if not COPYING_FUNCTION.fullmatch(name)]
    placeholder = f"{unknown[0]}({LITERAL})" if unknown else LITERAL
    return f"({placeholder})" if code[array.start] == "(" else placeholder


def with_appended_rows_gathered(code: str) -> str:
    """Return the code with one array in place of calls that append rows to an empty list.

    Raises BadInput if those calls may not give all the rows: in a loop, for instance.
    """

    def as_array(calls: re.Match[str]) -> str:
        """Return an assignment of the appended rows, or the calls as they are if none is a row."""
        arguments = calls[0].split(calls["call"])[1:]
        rows = [re.sub(r"\);?(\s*)$", r",\1", argument) for argument in arguments]
        if not any(map(WRITTEN_ROW.fullmatch, rows)):
            return calls[0]
        before = code[: calls.start()]
        is_in_loop = re.search(r"\b(?:for|while)\b.*\s*$", before[-200:])
        had_rows = re.search(rf"\b{calls['name']} *+=\s*+[\[{{][^;\w]*+\w", before)  # g = [[1
        appends_elsewhere = code.count(calls["call"]) > len(rows)
        if is_in_loop or had_rows or appends_elsewhere:
            line = Line(before.count("\n") + 1, calls[0].partition("\n")[0])
            raise cannot_tell("which rows this code adds, as it is never run", cited(line))
        # ROW_BESIDE_ARRAY does not look past an equals sign, so R's arrow is used instead.
        return f"{calls['name']} <- [{''.join(rows)}]"

    return APPEND_CALLS.sub(as_array, code, MOST_RUNS_OF_APPENDS)
