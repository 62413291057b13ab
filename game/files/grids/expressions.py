"""Working out what an expression makes of an array, without running it.

Each name that holds an array is followed by a *mark*, one character that says what it holds. Then
the innermost brackets are replaced by the mark of their result, over and over, as one would work
out a sum. What is left is the statement's *outline*. If `sea` holds the array:

    np.array(sea⊜)[0]   ->   ⊜[0]       ->   ⊏    a row of it
    solve(sea⊜[:])      ->   solve(⊜)   ->   0    nothing of it
    mirror(sea⊜)        ->   ⊗                    something unknown that is made from it
    sea⊜.reverse()      ->   ⊘                    it may have been changed

Only the functions and methods that are listed here are trusted. changes.py accepts the first two
of these outlines and refuses the other two.
"""

import re
from collections.abc import Collection

from game.files.limits import MAX_DEPTH

SAME = "⊜"  # the array, or a copy of it
GROUP = "⊞"  # a collection that holds it, such as a test case
PART = "⊏"  # one of its rows or cells
UNKNOWN = "⊗"  # anything else that is made from it
UNSAFE = "⊘"  # the result of something that may have changed it
MARKS = (SAME, GROUP, PART, UNKNOWN, UNSAFE)  # from the most trusted to the least
NO_ARRAY = "0"  # a value that holds nothing of the array, such as its length
NO_VALUE = " "  # what is left of a call that only looks at the array, such as print

MARK = f"[{''.join(MARKS)}]"  # a pattern for any one mark
_IN_NAME = rf"[\w.{''.join(MARKS)}]"  # a character of a marked name, such as `self.sea⊜.copy`
_NAME = rf"{_IN_NAME}*+"  # which may be empty

# What is trusted

# Functions that return what they are given, perhaps as another type.
COPYING_FUNCTION = re.compile(
    # list, np.asarray, intArrayOf, List.of
    r"(?:as|nd|mutable|\w*Int|int|char|boolean)?(?:array|list|tuple|vec|vector)(?:Of)?"
    r"|asList|of|from|enumerate"
    r"|(?:deep)?_?copy|(?:structured)?clone"  # copies
    r"|(?:as)?matrix|tensor|DataFrame|Grid|c|rbind"  # matrices
    r"|logical|bool|u?int\d*|float\d*|double|str|Number"  # types of cell
    r"|loads|loadtxt|StringIO|stringify|join|dedent|split|chars|collect"  # to and from text
    r"|(?:to|parse)_?(?:CharArray|list|vec|string|grid|int)?",  # to_vec, parse_grid
    re.I,
)
# Functions that look at what they are given, and return nothing of it.
LOOKING_FUNCTION = re.compile(
    r"\w*print(?:ln|f|_?grid|_?matrix|_?board|_?map)?"  # pprint, println, print_grid
    r"|(?:show|draw|display)_?(?:grid|board|map)?|imshow|matshow"  # drawing
    r"|disp|log|puts|cat|write(?:Line)?|Errorf"  # printing in other languages
    r"|format|repr|dumps?|(?:deep)?ToString"  # making text to print
    r"|assert\w*|expect\w*"  # testing
    r"|len|length|size|sizeof|sum|nrow|ncol|dim|range|zeros_like"  # measuring
    r"|if|while|for|foreach|switch",  # keywords that are written like calls
    re.I,
)
_AFTER_DOT_OR_START = r"(?<![^.])"
# Names that suggest a solver or a test of one. These are trusted to leave the array as it is.
SOLVER_NAME = re.compile(
    r"(?:num|count|distinct|unique|max|find|get)\w*(?:island|shape|distinct)"  # numIslands
    r"|label$|components"  # ndimage.label, connected_components
    rf"|{_AFTER_DOT_OR_START}(?:solve|solution|count|[db]fs)"  # a name that begins with these
    rf"|{_AFTER_DOT_OR_START}(?:check|verify|islands|graph|f|fn|func)$"  # or is one of these
    r"|(?:test|case|example)s?(?:\.|$)",  # TestCase, tests.add
    re.I,
)
CALLBACK_METHODS = ("map", "each", "forEach", "from")  # these call a function on every item

_MEASURE = r"(?i:length|size|shape|ndim|dtype|len|count|sum|(?:is_?)?empty|GetLength|toString)\b"
_NOT_ASSIGNED = r"(?! *+(?:-?=(?!=)|--))"  # in JavaScript, `sea.length = 2` drops rows
_COPYING_METHOD = (
    r"(?i:copy|clone|dup|astype|to_?(?:list|numpy|vec|array|CharArray))\b"  # copies
    r"|(?i:values|items|entries|iter|chars|collect|stream)\b"  # views of the same items
    r"|(?i:r?strip\w*|trim\w*|split|splitlines|lines|join)\b"  # to and from text
    r"|slice(?=\(\))"  # only if it has no arguments
    r"|each(?![(\w])"  # Ruby's loop
)
_UNQUOTED_ARGUMENTS = r"""\([^()'"]*+\)"""
# Each pattern for an attribute or a method of the array, with its replacement.
TRUSTED_ATTRIBUTES = (
    # `sea⊜.length` becomes `0`.
    (rf"(?<!{_IN_NAME}){_IN_NAME}*?{MARK}\.{_MEASURE}{_NOT_ASSIGNED}", NO_ARRAY),
    # `sea⊜.copy()` becomes `sea⊜`.
    (rf"(?<={MARK})\.(?:{_COPYING_METHOD})(?:{_UNQUOTED_ARGUMENTS})?", ""),
    # `sea⊜.get(0)` becomes the subscript `sea⊜[0)`. Brackets need not match in kind.
    (rf"(?<={MARK})\.(?:get|at|charAt)\(", "["),
    # `case⊞.grid`, a field of a test case, becomes `case⊏`.
    (rf"{GROUP}\.\w++(?![(\w]|{MARK})", PART),
)

# The forms of an expression

# A call, a subscript or a list that has no other brackets inside it, such as `len(sea⊜)`.
INNERMOST_BRACKETS = re.compile(
    rf"(?<!{_IN_NAME})(?<![)\]])"  # the second pair in `a[0][1]` waits for the first
    rf"(?P<head>{_NAME})"
    r"(?P<opener>[(\[])"
    r"(?P<inside>[^][()]*+)"
    r"(?:[)\]]|$)"
)
_POSITION = rf"{_IN_NAME}++(?: ?[-+] ?\w++)?"
INDEX = re.compile(rf"{_POSITION}(?:, ?{_POSITION})?")  # `0`, `r + 1` or `r, c`, but no slice
_MARKED_NAME = rf"{_IN_NAME}*?(?P<mark>{MARK})\s*+"
# An item that is only a marked name: `sea⊜`, `grid=sea⊜`, `grid: sea⊜` or `&mut sea⊜`.
PLAIN_ITEM = re.compile(rf"\s*+(?P<key>{_NAME}\s*+[:=]\s*+)?(?:&|mut )*+{_MARKED_NAME}")
SPREAD = re.compile(rf"\s*+(?:\.\.\.|\*){_MARKED_NAME}")  # `*sea⊜` or `...sea⊜`
# The start of a callback: `row =>`, `row ->`, `|row|`, or all of one that says `function`.
CALLBACK_START = re.compile(r"^.*?(?:[=-]>|\bfunction\b.*|\|[^|]*+\|)")
# The `row in sea⊜` of a comprehension, with no condition after it.
LOOP_OVER_ALL = re.compile(rf"[^=]*? in {_IN_NAME}*?[{SAME}{GROUP}]\s*+")
# The arguments `sea⊜, int` or `sea⊜, dtype=np.int8`.
ARRAY_AND_TYPE = re.compile(rf"{_IN_NAME}++,\s*+(?:dtype ?= ?)?[\w.]*+\s*+")


def outline_of(statement: str, solvers: Collection[str], *, is_strict: bool) -> str:
    """Return a marked statement with each pair of brackets replaced by the mark of its result.

    `solvers` names more functions to trust. The outline is just UNSAFE if the brackets nest too
    deeply or, with `is_strict`, if anything unknown is made of the array, even to be printed.
    """
    for _ in range(2 * MAX_DEPTH):
        reduced = _reduced_once(statement, solvers)
        if is_strict and UNKNOWN in reduced:
            return UNSAFE
        if reduced == statement:
            return statement
        statement = reduced
    return UNSAFE


def _reduced_once(statement: str, solvers: Collection[str]) -> str:
    """Return the statement with its trusted attributes worked out, or else its inner brackets.

    `solvers` names the functions that may safely be given the array.
    """
    reduced = statement
    for pattern, replacement in TRUSTED_ATTRIBUTES:
        reduced = re.sub(pattern, replacement, reduced)
    if reduced != statement:
        return reduced
    return INNERMOST_BRACKETS.sub(lambda brackets: _result_of(brackets, solvers), statement)


def mark_of(expression: str) -> str:
    """Return the mark for an expression that has no brackets, or "" if it holds no array.

    `sea⊜` is SAME, `sea⊜, 3` is a GROUP, and `sea⊜ + 1` is UNKNOWN.
    """
    if UNSAFE in expression:
        return UNSAFE
    if spread := SPREAD.fullmatch(expression):
        return spread["mark"]
    items, *loops = expression.split(" for ")
    marked_items = [item for item in items.split(",") if re.search(MARK, item)]
    if not marked_items:
        return ""
    # A comprehension is a copy only if it takes every item exactly once.
    if len(loops) > 1 or (loops and not LOOP_OVER_ALL.fullmatch(loops[0])):
        return UNKNOWN
    has_several_items = "," in items.rstrip(", ")
    marks = [GROUP if has_several_items else SAME]
    for item in marked_items:
        plain_item = PLAIN_ITEM.fullmatch(item)
        if not plain_item:
            return UNKNOWN
        marks.append(plain_item["mark"])
        if plain_item["key"]:
            marks.append(GROUP)
    return max(marks, key=MARKS.index)  # the least trusted


def _result_of(brackets: re.Match[str], solvers: Collection[str]) -> str:
    """Return the text that replaces a call, a subscript or a list in an outline.

    It is a mark that says what the result holds of the array, perhaps after a name. `solvers` names
    the functions that may safely be given the array.
    """
    head, inside = brackets["head"], brackets["inside"]
    is_call = brackets["opener"] == "("
    contents = mark_of(inside)
    if UNSAFE in head or contents == UNSAFE:
        return UNSAFE
    if head.endswith(MARKS):  # sea⊜[0], or MATLAB's sea⊜(1, 2)
        return head[:-1] + _mark_of_subscript(head[-1], inside, is_call=is_call)
    if _last_word(head) in CALLBACK_METHODS and CALLBACK_START.match(inside):  # sea⊜.map(x => x)
        returned = CALLBACK_START.sub("", inside, 1)
        return UNKNOWN if UNKNOWN in head else (mark_of(returned) or NO_ARRAY)
    if re.search(MARK, head):  # sea⊜.reverse(): a method may change its array in place
        return NO_ARRAY if GROUP in head and SOLVER_NAME.search(head) else UNSAFE
    if not contents:  # the array plays no part
        return NO_ARRAY
    if is_call:
        return _result_of_call(head, inside, solvers)
    # The array is an index, as in other[sea⊜], or its rows are put in a new list, as in [row⊏].
    return UNKNOWN if head or contents == PART else contents


def _mark_of_subscript(mark: str, subscript: str, *, is_call: bool) -> str:
    """Return the mark for a subscript of something that has `mark`.

    `[:]` takes all of it, `[0]` takes a PART, and a slice such as `[1:]` is UNKNOWN. If `is_call`,
    the brackets are round ones, and it is `()` that takes all.
    """
    if mark == GROUP and subscript.isspace():  # case["grid"], whose string has become a space
        return PART
    if subscript.strip() == ("" if is_call else ":"):
        return mark
    return PART if INDEX.fullmatch(subscript) and mark != UNKNOWN else UNKNOWN


def _result_of_call(function: str, arguments: str, solvers: Collection[str]) -> str:
    """Return the text that replaces a call whose arguments hold something of the array.

    A copy keeps its argument's mark. A function that only looks, or a solver such as those named in
    `solvers`, gives no array. Any other is UNKNOWN, or UNSAFE if its argument was UNKNOWN.
    """
    contents = mark_of(arguments)
    name = _last_word(function)
    if not function:  # the brackets only group
        return contents
    if COPYING_FUNCTION.fullmatch(name):
        has_type = ARRAY_AND_TYPE.fullmatch(arguments)
        return mark_of(arguments.partition(",")[0]) if has_type else contents
    if LOOKING_FUNCTION.fullmatch(name):
        return NO_VALUE
    if contents == UNKNOWN:  # in solve(mirror(sea)), the grid that is meant is not the one written
        return UNSAFE
    return NO_ARRAY if name in solvers or SOLVER_NAME.search(function) else UNKNOWN


def _last_word(name: str) -> str:
    """Return what follows the last dot of a name: "array" for "np.array"."""
    return name.rpartition(".")[2]
