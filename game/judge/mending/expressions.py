"""Edits within a line. Each function yields every edit of one sort that the code allows."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from game.core.rules import SIDES
from game.judge.imitations import Cause
from game.judge.mending import slips
from game.judge.mending.code import Change, Code, Edit, is_call_of
from game.judge.mending.variables import (
    Pair,
    Variables,
    is_a_collection,
    side_by_side,
    variable_in,
    without_step,
)

STEPS = tuple(SIDES.values())
QUOTES = {"'", '"'}

# Each comparison as it is written, and those that a slip could have turned into it.
COMPARISONS: dict[type[ast.cmpop], tuple[str, dict[str, Cause]]] = {
    ast.Lt: ("<", {"<=": slips.LIMIT, ">": slips.OPPOSITE_TEST, ">=": slips.OPPOSITE_TEST}),
    ast.LtE: ("<=", {"<": slips.LIMIT, ">=": slips.OPPOSITE_TEST, ">": slips.OPPOSITE_TEST}),
    ast.Gt: (">", {">=": slips.LIMIT, "<": slips.OPPOSITE_TEST, "<=": slips.OPPOSITE_TEST}),
    ast.GtE: (">=", {">": slips.LIMIT, "<=": slips.OPPOSITE_TEST, "<": slips.OPPOSITE_TEST}),
    ast.Eq: ("==", {"!=": slips.OPPOSITE_TEST}),
    ast.NotEq: ("!=", {"==": slips.OPPOSITE_TEST}),
    ast.In: ("in", {"not in": slips.OPPOSITE_TEST}),
    ast.NotIn: ("not in", {"in": slips.OPPOSITE_TEST}),
}
# Functions and methods that are easily taken for each other.
CONFUSED_CALLS = {
    "add": (("append", "update"), slips.WRONG_COLLECTION),
    "append": (("add", "extend"), slips.WRONG_COLLECTION),
    "extend": (("append",), slips.WRONG_COLLECTION),
    "update": (("add",), slips.WRONG_COLLECTION),
    "push": (("append",), slips.WRONG_COLLECTION),
    "popleft": (("pop",), slips.WRONG_COLLECTION),
    "list": (("tuple", "set"), slips.WRONG_COLLECTION),
    "set": (("frozenset", "list"), slips.WRONG_COLLECTION),
    "len": (("frozenset",), slips.SIZE_FOR_SHAPE),
    "min": (("max",), slips.FUNCTION),
    "max": (("min",), slips.FUNCTION),
    "sum": (("max",), slips.FUNCTION),
}


def other_comparison(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `>=` for `>`: of one comparison, and of all like it in one test."""
    alike: dict[tuple[ast.AST, str, str], list[Edit]] = {}
    for node in code.all(ast.Compare):
        sides = pairwise([node.left, *node.comparators])
        for operator, (left, right) in zip(node.ops, sides, strict=True):
            old, others = COMPARISONS.get(type(operator), ("", {}))
            for new, slip in others.items():
                edit = Edit(node.lineno, slip, (code.change_between(left, right, old, new),))
                alike.setdefault((next(code.around(node, ast.stmt)), old, new), []).append(edit)
                yield edit
    for node in code.all(ast.Compare):
        match node:
            case ast.Compare(
                cell, [ast.Eq() | ast.NotEq() as operator], [ast.Constant(0 | 1 as value)]
            ):
                other = f"{'!=' if isinstance(operator, ast.Eq) else '=='} {1 - value}"
                yield code.rewrite(node, f"{code.text_of(cell)} {other}", slips.MARK_FOR_LAND)
    for first, *rest in alike.values():
        if rest:
            changes = tuple(change for edit in (first, *rest) for change in edit.changes)
            yield Edit(first.line, first.slip, changes)


def and_for_or(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that swap `and` with `or`: throughout a test, or in one place."""
    for node in code.all(ast.BoolOp):
        old, new = ("and", "or") if isinstance(node.op, ast.And) else ("or", "and")
        changes = tuple(code.change_between(*sides, old, new) for sides in pairwise(node.values))
        for chosen in (changes, *((change,) for change in changes)):
            yield Edit(node.lineno, slips.AND_OR, chosen)


def opposite_test(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that take a `not` out, or put one in."""
    for node in code.all(ast.UnaryOp):
        if isinstance(node.op, ast.Not):
            yield code.rewrite(node, code.text_of(node)[3:].lstrip(), slips.OPPOSITE_TEST)
    parts = [part for node in code.all(ast.BoolOp) for part in node.values]
    for test in (*parts, *(node.test for node in code.all(ast.If))):
        if not isinstance(test, ast.UnaryOp):
            template = "not ({})" if isinstance(test, ast.BoolOp | ast.Compare) else "not {}"
            yield code.rewrite(test, template.format(code.text_of(test)), slips.OPPOSITE_TEST)


def other_sign(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that swap + with -: in one sum, or in both halves of a pair."""
    for node in code.all(ast.BinOp, ast.Tuple):
        sums = node.elts if isinstance(node, ast.Tuple) else [node]
        changes = []
        for part in sums:
            if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add | ast.Sub):
                old, new = "+-" if isinstance(part.op, ast.Add) else "-+"
                changes.append(code.change_between(part.left, part.right, old, new))
        if changes:
            yield Edit(node.lineno, slips.SIGN, tuple(changes))


def text_for_number(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as 1 for "1", and "0" for 0."""
    for node in code.all(ast.Constant):
        if other := {"'0'": "0", "'1'": "1", "0": '"0"', "1": '"1"'}.get(repr(node.value)):
            yield code.rewrite(node, other, slips.TEXT_FOR_NUMBER)


def other_constant(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as 1 for 0, True for False, and a new letter for one used twice."""
    letters = set()
    for node in code.all(ast.Constant):
        match node.value:
            case bool(value):
                yield code.rewrite(node, str(not value), slips.WRONG_MARK)
            case int(value):
                is_a_term = isinstance(code.parent_of[node], ast.BinOp)  # nobody means to add 0
                for other in sorted({value - 1, value + 1} - ({0} if is_a_term else set())):
                    yield code.rewrite(node, str(other), slips.NUMBER)
            case "0" | "1" as digit:
                yield code.rewrite(node, f'"{1 - int(digit)}"', slips.NUMBER)
            case str(letter) if letter.isalpha():
                if letter in letters:
                    yield code.rewrite(node, '"X"', slips.LETTER_TWICE)
                letters.add(letter)


def stepped(cell: Pair, step: tuple[int, int]) -> Pair:
    """Return the code for a cell's neighbour. An empty pair gives the step by itself."""
    endings = {-1: " - 1", 0: "", 1: " + 1"}
    row, column = (
        name + endings[by] if name else str(by) for name, by in zip(cell, step, strict=True)
    )
    return row, column


def origin_of_step(row: ast.expr, column: ast.expr) -> Pair | None:
    """Return ("r", "c") for `r + 1, c` and the like, ("", "") for `0, -1`, and otherwise None."""
    texts = [ast.unparse(row), ast.unparse(column)]
    if all(text in ("-1", "0", "1") for text in texts):
        return "", ""
    names = variable_in(without_step(row)), variable_in(without_step(column))
    steps = [text.removeprefix(name) for text, name in zip(texts, names, strict=True)]
    is_a_step = all(names) and any(steps) and all(it in ("", " + 1", " - 1") for it in steps)
    return names if is_a_step else None


def other_step(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that turn a step such as `r + 1, c` or `(1, 0)` into each of the four."""
    # Of two steps that are the same, it is the second that was copied and not changed.
    for node in reversed(code.all(ast.Tuple, ast.List, ast.Call, ast.Subscript)):
        if isinstance(node, ast.List | ast.Tuple) and len(node.elts) > len(STEPS):
            yield code.rewrite(node, str(list(STEPS)), slips.WRONG_STEP)
        for row, column in side_by_side(node):
            if (origin := origin_of_step(row, column)) is not None:
                for step in STEPS:
                    changes = tuple(map(code.change, (row, column), stepped(origin, step)))
                    yield Edit(row.lineno, slips.WRONG_STEP, changes)


def other_collection(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `set()` for `{}`, and rows that are made one by one."""
    for node in code.all(ast.Dict, ast.List, ast.Tuple, ast.BinOp):
        match node:
            case ast.Dict([]) | ast.List([]) | ast.Tuple([]):
                for empty in ("set()", "[]"):
                    yield code.rewrite(node, empty, slips.WRONG_COLLECTION)
            case ast.BinOp(ast.List([row]), ast.Mult(), times) | ast.BinOp(
                times, ast.Mult(), ast.List([row])
            ) if not isinstance(row, ast.Constant):
                rows = f"[{code.text_of(row)} for _ in range({code.text_of(times)})]"
                yield code.rewrite(node, rows, slips.SHARED_ROWS)


def other_call(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `add` for `append`, and `max` for `min`."""
    for node in code.all(ast.Call):
        called = code.text_of(node.func)
        name = called.rpartition(".")[2]
        others, slip = CONFUSED_CALLS.get(name, ((), slips.FUNCTION))
        for other in others:
            yield code.rewrite(node.func, called.removesuffix(name) + other, slip)


def call_removed(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `x` for `abs(x)`: on one line, every call of that function goes."""
    changes: defaultdict[tuple[int, str], list[Change]] = defaultdict(list)
    for node in code.all(ast.Call):
        match node:
            case ast.Call(ast.Name("abs" | "sum" | "set" | "str" as name), [value]):
                changes[node.lineno, name].append(code.change(node, code.text_of(value)))
    return (Edit(line, slips.LOSES_DETAIL, tuple(alike)) for (line, _), alike in changes.items())


def other_method(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `pop()` for `pop`, `popleft()` for `pop()`, and sorting done rightly."""
    for node in code.all(ast.Attribute, ast.Call, ast.Subscript):
        match node:
            case ast.Attribute() if not isinstance(code.parent_of[node], ast.Call):
                if not variable_in(node):
                    yield code.rewrite(node, f"{code.text_of(node)}()", slips.NOT_CALLED)
            case ast.Call(ast.Attribute(owner, "sort")):
                yield code.rewrite(node, f"sorted({code.text_of(owner)})", slips.SORTS_IN_PLACE)
            case ast.Call(ast.Attribute(owner, "pop"), []):
                for oldest in ("popleft()", "pop(0)"):
                    yield code.rewrite(node, f"{code.text_of(owner)}.{oldest}", slips.TAKES_NEWEST)
            case ast.Call(ast.Name("tuple" | "str"), [parts]):
                yield code.rewrite(parts, f"sorted({code.text_of(parts)})", slips.UNSORTED)
            case ast.Subscript(owner, ast.Constant() | ast.UnaryOp(), ast.Load()):
                yield code.rewrite(node, f"{code.text_of(owner)}.pop()", slips.NEVER_TAKES)


def other_brackets(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that put a pair into brackets of its own, take it out, or change their kind."""
    for node in code.all(ast.Call, ast.List, ast.Set, ast.Subscript):
        match node:
            case ast.Call(_, [first, last]) | ast.List([first, last]) | ast.Set([first, last]):
                before = code.change(first, f"({code.text_of(first)}")
                after = code.change(last, f"{code.text_of(last)})")
                yield Edit(node.lineno, slips.BRACKETS, (before, after))
                if isinstance(node, ast.List):
                    yield code.rewrite(node, f"({code.text_of(node)[1:-1]})", slips.LIST_FOR_PAIR)
            case ast.Call(_, [ast.Tuple() | ast.List() as pair]):
                inside = ", ".join(map(code.text_of, pair.elts))
                for text in (inside, f"[({inside})]"):
                    yield code.rewrite(pair, text, slips.BRACKETS)
            case ast.Subscript(table, ast.Tuple([row, column])):
                text = "{}[{}][{}]".format(*map(code.text_of, (table, row, column)))
                yield code.rewrite(node, text, slips.BRACKETS)


def converted(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `tuple(shape)` for `shape`, wherever a value is kept or returned."""
    for node in code.all(ast.Call, ast.Compare, ast.Subscript, ast.Return, ast.Assign):
        match node:
            case ast.Call(_, [value]) if is_call_of(node, "len"):
                yield code.rewrite(value, f"set({code.text_of(value)})", slips.REPEATS_COUNTED)
            case (
                ast.Call(ast.Attribute(), [value])
                | ast.Compare(value, [ast.In() | ast.NotIn()])
                | ast.Subscript(_, value, ast.Store())
                | ast.Return(ast.expr() as value)
                | ast.Assign(_, ast.Call() as value)
            ):
                text = code.text_of(value)
                for function in ("tuple", "frozenset"):
                    yield code.rewrite(value, f"{function}({text})", slips.CHANGEABLE_KEY)
                if variable_in(value) in variables.collections or is_a_collection(value):
                    yield code.rewrite(value, f"len({text})", slips.WRONG_VALUE)


def as_text(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that put `str()` round the terms of a sum that has some text in it."""
    for node in code.all(ast.BinOp):
        if QUOTES & set(code.text_of(node)) and not isinstance(code.parent_of[node], ast.BinOp):
            terms = (it for it in _terms_of(node) if not _may_be_text(code, it))
            changes = tuple(code.change(term, f"str({code.text_of(term)})") for term in terms)
            yield Edit(node.lineno, slips.NOT_TEXT, changes)


def _may_be_text(code: Code, term: ast.expr) -> bool:
    """Return whether a term of a sum is written out, is a call, or is what the line builds up."""
    builds_up = code.text_of(next(code.around(term, ast.stmt))).split()[0]
    return isinstance(term, ast.Constant | ast.Call) or code.text_of(term) == builds_up


def _terms_of(node: ast.expr) -> list[ast.expr]:
    """Return `a`, `b` and `c` for `a + b + c`, and any other expression alone."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return [*_terms_of(left), right]
    return [node]


def swapped(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that swap two values which stand side by side, or the grid's two sizes."""
    for node in code.all(ast.Tuple, ast.Call, ast.Subscript):
        for first, second in side_by_side(node):
            texts = code.text_of(second), code.text_of(first)
            is_a_cell = variables.is_a_cell(second, first)
            slip = slips.ROWS_FOR_COLUMNS if is_a_cell else slips.ORDER
            yield Edit(first.lineno, slip, tuple(map(code.change, (first, second), texts)))
    for node in code.all(ast.Call):
        match node:
            case ast.Call(ast.Name("len"), [ast.Subscript(table) as row]):
                yield code.rewrite(row, code.text_of(table), slips.ROWS_FOR_COLUMNS)
            case ast.Call(ast.Name("len"), [table]):
                yield code.rewrite(table, f"{code.text_of(table)}[0]", slips.ROWS_FOR_COLUMNS)


def off_by_one(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that drop what is added to a value, or add 1 to a value or take 1 from it."""
    for node in code.all(ast.BinOp):
        if without_step(node) is not node:
            slip = slips.OFF_BY_ONE if code.text_of(node.right) == "1" else slips.EXTRA_TERM
            yield code.rewrite(node, code.text_of(node.left), slip)
    for parent in code.all(ast.Compare, ast.Call, ast.Return):
        for value in ast.iter_child_nodes(parent):
            is_a_number = variable_in(value) in {*variables.at(parent)} - variables.collections
            if isinstance(value, ast.expr) and (is_a_number or is_call_of(value, "len")):
                for sign in "+-":
                    yield code.rewrite(value, f"{code.text_of(value)} {sign} 1", slips.OFF_BY_ONE)


def fewer_tests(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that drop one of the tests which `and` or `or` joins."""
    for node in code.all(ast.BoolOp):
        for dropped in node.values:
            rest = ast.BoolOp(node.op, [it for it in node.values if it is not dropped])
            yield code.rewrite(node, ast.unparse(rest), slips.EXTRA_TEST)
