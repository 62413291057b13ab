"""What an expression makes of an array. Whatever is not listed here makes something unknown.

A name that holds an array is followed by a mark, and a pair of brackets is replaced by the mark of
its result. So `np.array(sea)[0]` becomes `np.array(sea⊜)[0]`, then `⊜[0]`, then `⊏`.
"""

import re
from collections.abc import Collection

from game.files.limits import MAX_DEPTH

SAME = "⊜"  # the array, or a copy of it
GROUP = "⊞"  # a collection that holds it, such as a test case
PART = "⊏"  # one of its rows or cells
UNKNOWN = "⊗"  # anything else that is made from it
UNSAFE = "⊘"  # the result of something that may have changed it
MARKS = (SAME, GROUP, PART, UNKNOWN, UNSAFE)
NO_ARRAY = "0"  # the result of brackets that give nothing of the array
MARK = f"[{''.join(MARKS)}]"
_NAME = rf"[\w.{''.join(MARKS)}]"

INNERMOST = re.compile(
    rf"(?<!{_NAME})(?<![)\]])(?P<head>{_NAME}*+)(?P<opener>[(\[])(?P<inside>[^][()]*+)(?:[)\]]|$)"
)
_MEASURES = r"(?i:length|size|shape|ndim|dtype|len|count|sum|(?:is_?)?empty|GetLength|toString)"
_COPIES = (
    r"(?:(?i:copy|clone|dup|to_?(?:list|numpy|vec|array|CharArray)|astype|values|items|entries"
    r"|iter|chars|collect|stream|r?strip\w*|trim\w*|split|splitlines|lines|join)\b"
    r"|slice(?=\(\))|each(?![(\w]))"
)
ATTRIBUTES = {
    rf"(?<!{_NAME}){_NAME}*?{MARK}\.{_MEASURES}\b(?! *+(?:-?=(?!=)|--))": NO_ARRAY,
    rf"(?<={MARK})\.{_COPIES}(?:\([^()'\"]*+\))?": "",
    rf"(?<={MARK})\.(?:get|at|charAt)\(": "[",
    rf"{GROUP}\.\w++(?![(\w]|{MARK})": PART,  # a field of a test case
}
COPYING = re.compile(
    r"(?:as|nd|mutable|\w*Int|int|char|boolean)?(?:array|list|tuple|vec|vector)(?:Of)?|asList|of"
    r"|from|(?:deep)?_?copy|(?:structured)?clone|(?:as)?matrix|tensor|DataFrame|Grid|loads"
    r"|stringify|join|dedent|c|rbind|logical|bool|u?int\d*|float\d*|double|str|Number|enumerate"
    r"|split|chars|collect|(?:to|parse)_?(?:CharArray|list|vec|string|grid|int)?|StringIO|loadtxt",
    re.I,
)
ONLY_LOOKING = re.compile(
    r"\w*print(?:ln|f|_?grid|_?matrix|_?board|_?map)?|(?:show|draw|display)_?(?:grid|board|map)?"
    r"|disp|log|puts|cat|write(?:Line)?|format|repr|dumps?|(?:deep)?ToString|imshow|matshow|Errorf"
    r"|assert\w*|expect\w*|len|length|size|sizeof|sum|nrow|ncol|dim|range|zeros_like"
    r"|if|while|for|foreach|switch",
    re.I,
)
SOLVING = re.compile(
    r"(?:num|count|distinct|unique|max|find|get)\w*(?:island|shape|distinct)|label$|components"
    r"|(?<![^.])(?:solve|solution|count|[db]fs|(?:check|verify|islands|graph|f|fn|func)$)"
    r"|(?:test|case|example)s?(?:\.|$)",
    re.I,
)
_POSITION = rf"{_NAME}++(?: ?[-+] ?\w++)?"
INDEX = re.compile(rf"{_POSITION}(?:, ?{_POSITION})?")
_PLAIN = rf"{_NAME}*?(?P<mark>{MARK})\s*+"
ITEM = re.compile(rf"\s*+(?P<key>{_NAME}*+\s*+[:=]\s*+)?(?:&|mut )*+{_PLAIN}")
SPREAD = re.compile(rf"\s*+(?:\.\.\.|\*){_PLAIN}")
LAMBDA = re.compile(r"^.*?(?:[=-]>|\bfunction\b.*|\|[^|]*+\|)")
EVERY_ITEM = re.compile(rf"[^=]*? in {_NAME}*?[{SAME}{GROUP}]\s*+")


def outline(statement: str, solvers: Collection[str], *, is_strict: bool) -> str:
    """Return a marked statement with each pair of brackets replaced by its result.

    With `is_strict`, nothing unknown may be made of the array, even to be printed.
    """
    for _ in range(2 * MAX_DEPTH):
        before = statement
        for attribute, result in ATTRIBUTES.items():
            statement = re.sub(attribute, result, statement)
        if statement == before:
            statement = INNERMOST.sub(lambda brackets: _result(brackets, solvers), statement)
        if is_strict and UNKNOWN in statement:
            break
        if statement == before:
            return statement
    return UNSAFE


def value_of(text: str) -> str:
    """Return the mark for an expression that has no brackets, or "" if it holds no array."""
    items, *loops = text.split(" for ")
    if UNSAFE in text:
        return UNSAFE
    if spread := SPREAD.fullmatch(text):
        return spread["mark"]
    matches = [ITEM.fullmatch(item) for item in items.split(",") if re.search(MARK, item)]
    if not matches:
        return ""
    if loops and (loops[1:] or not EVERY_ITEM.fullmatch(loops[0])):
        return UNKNOWN
    marks = [item["mark"] if item else UNKNOWN for item in matches]
    is_one_of_several = "," in items.rstrip(", ") or any(item and item["key"] for item in matches)
    return max([*marks, GROUP if is_one_of_several else SAME], key=MARKS.index)


def _result(brackets: re.Match[str], solvers: Collection[str]) -> str:
    """Return the mark for a call, a subscript or a list, with the name that leads it."""
    head, inside, is_call = brackets["head"], brackets["inside"], brackets["opener"] == "("
    name, value = head.rpartition(".")[2], value_of(inside)
    if UNSAFE in head + value:
        return UNSAFE
    if head.endswith(GROUP) and inside.isspace():  # a field, whose name was a string
        return head[:-1] + PART
    if head.endswith(MARKS):
        if inside.strip() == ("" if is_call else ":"):
            return head
        return head[:-1] + (PART if INDEX.fullmatch(inside) and head[-1] != UNKNOWN else UNKNOWN)
    if name in ("map", "forEach", "each", "from") and LAMBDA.match(inside):
        source = UNKNOWN if UNKNOWN in head else ""
        return source or value_of(LAMBDA.sub("", inside, 1)) or NO_ARRAY
    if re.search(MARK, head):  # a method may change its array in place
        return NO_ARRAY if GROUP in head and SOLVING.search(head) else UNSAFE
    if not value:
        return NO_ARRAY
    if not is_call:
        return UNKNOWN if head or value == PART else value
    if not head or COPYING.fullmatch(name):
        has_options = re.fullmatch(rf"{_NAME}++(?:,\s*+(?:dtype ?= ?)?[\w.]*+\s*+)", inside)
        return value_of(inside.partition(",")[0]) if head and has_options else value
    if ONLY_LOOKING.fullmatch(name):
        return " "
    if value == UNKNOWN:
        return UNSAFE
    return NO_ARRAY if name in solvers or SOLVING.search(head) else UNKNOWN
