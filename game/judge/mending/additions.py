"""Edits that add what was left out. Each function yields every edit of one sort."""

import ast
from collections.abc import Iterator
from itertools import product

from game.judge.imitations import Cause
from game.judge.mending import slips
from game.judge.mending.code import LOOPS, Code, Edit, Gap, gaps_in, is_call_of
from game.judge.mending.expressions import STEPS, origin_of_step, stepped
from game.judge.mending.variables import Pair, Variables, side_by_side, variable_in

# A test that a cell must pass, the same test as a reason to skip the cell, and the slip of
# leaving it out.
Test = tuple[str, str, Cause]


def _tests_of(cell: Pair, place: ast.AST, variables: Variables) -> Iterator[Test]:
    """Yield the tests that a fill could make of a cell, with the variables at this place."""
    r, c = cell
    yield f"{r} >= 0", f"{r} < 0", slips.NO_LOWER_BOUND
    yield f"{c} >= 0", f"{c} < 0", slips.NO_LOWER_BOUND
    yield f"{r} >= 0 and {c} >= 0", f"{r} < 0 or {c} < 0", slips.NO_LOWER_BOUND
    for name in variables.collections_at(place):
        if name in variables.marks:
            yield f"({r}, {c}) not in {name}", f"({r}, {c}) in {name}", slips.NEVER_ASKS
        if name not in variables.tables:
            continue
        value = f"{name}[{r}][{c}]"
        yield f"not {value}", value, slips.NEVER_ASKS
        for land in ("1", '"1"'):
            yield f"{value} == {land}", f"{value} != {land}", slips.NEVER_ASKS_LAND
        rows, columns = f"len({name})", f"len({name}[0])"
        both = f"0 <= {r} < {rows} and 0 <= {c} < {columns}"
        yield f"{r} < {rows}", f"{r} >= {rows}", slips.NO_UPPER_BOUND
        yield f"{c} < {columns}", f"{c} >= {columns}", slips.NO_UPPER_BOUND
        below = f"{r} < {rows} and {c} < {columns}"
        yield below, f"{r} >= {rows} or {c} >= {columns}", slips.NO_UPPER_BOUND
        yield both, f"not ({both})", slips.NO_BOUNDS


def _cells_near(code: Code, node: ast.AST, variables: Variables) -> list[Pair]:
    """Return the cells that a statement seems to be about, or else its function's own."""
    heading = node.test if isinstance(node, ast.If) else node
    names = set(map(variable_in, ast.walk(heading)))
    function = next(code.around(node, ast.FunctionDef), None)
    pairs = [pair for pair in variables.pairs if names.issuperset(pair)]
    cells = (
        list(dict.fromkeys((*variables.cells_in(heading)[:1], *pairs)))
        or variables.cells_in(node)
        or (variables.parameter_pairs(function)[:1] if function else [])
    )
    return cells[:2]


def test_extended(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that add to a test: is the cell on the board, is it land, is it new?

    Bounds go best with a test that has other bounds, and the rest with one that looks a cell up.
    """
    out_of_place = []
    for node in code.all(ast.If, ast.Return):
        match node:
            case ast.If(test) | ast.Return(ast.BoolOp() | ast.Compare() as test):
                pass
            case _:
                continue
        text = code.text_of(test)
        is_either = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or)
        grouped = f"({text})" if is_either else text
        for cell in _cells_near(code, node, variables):
            for needed, reason_to_skip, slip in _tests_of(cell, node, variables):
                texts = f"{grouped} and {needed}", f"{text} or {reason_to_skip}"
                if is_a_bound := slip.name in ("wrap", "bounds"):
                    texts = f"{needed} and {grouped}", f"{reason_to_skip} or {text}"
                edits = [code.rewrite(test, new, slip) for new in texts]
                if any(sign in text for sign in (("<", ">") if is_a_bound else ("][", " in "))):
                    yield from edits
                else:
                    out_of_place += edits
    yield from out_of_place


def test_added(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that add a whole test, which skips a cell, at the start of a loop or a fill."""
    for block in code.blocks():
        owner = code.parent_of[block[0]]
        if isinstance(owner, (ast.FunctionDef, *LOOPS)):
            skip = "return" if isinstance(owner, ast.FunctionDef) else "continue"
            for gap in gaps_in(block)[:3]:
                for cell in _cells_near(code, gap.statement, variables)[:1]:
                    for _, reason, slip in _tests_of(cell, gap.statement, variables):
                        yield code.insert(gap, f"if {reason}:\n    {skip}", slip)


def mark_added(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that mark a cell in a set, a list or a table of marks."""
    yield from _marks(code, variables, variables.marks, "{}.add(({}, {}))", "{}.append(({}, {}))")
    yield from _marks(code, variables, variables.tables, "{}[{}][{}] = True")


def sinking_added(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that mark a cell by turning it into water."""
    return _marks(code, variables, variables.tables, "{}[{}][{}] = 0", '{}[{}][{}] = "0"')


def _marks(code: Code, variables: Variables, holders: set[str], *forms: str) -> Iterator[Edit]:
    """Yield edits that add a line of one of these forms, filled in with a holder and a cell."""
    for form, gap in product(forms, list(code.gaps())):
        for cell in _cells_near(code, gap.statement, variables):
            for name in filter(holders.__contains__, variables.at(gap.statement)):
                yield code.insert(gap, form.format(name, *cell), slips.NEVER_MARKS)


def step_added(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that add a fourth neighbour: to a list of steps, or as a copy of a line."""
    for node in code.all(ast.Tuple, ast.List, ast.Call):
        for row, column in side_by_side(node):
            if (origin := origin_of_step(row, column)) is None:
                continue
            is_listed = isinstance(code.parent_of[node], ast.List | ast.Tuple)
            whole = node if is_listed else next(code.around(node, ast.stmt))
            for step in STEPS:
                changes = tuple(map(code.change, (row, column), stepped(origin, step)))
                text = Edit(row.lineno, slips.MISSING_STEP, changes).applied_to(code.text)
                copy = text[code.start(whole) : code.end(whole) + len(text) - len(code.text)]
                between = f"\n{code.indent_of(whole)}" if isinstance(whole, ast.stmt) else ", "
                yield code.rewrite(whole, code.text_of(whole) + between + copy, slips.MISSING_STEP)


def ending_added(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that end a function with a return, or with a mark for turning back."""
    for function in code.all(ast.FunctionDef):
        last = function.body[-1]
        if isinstance(last, ast.Return):
            if last.value:
                yield code.rewrite(last, f'{code.text_of(last)} + "."', slips.NO_BACKTRACK)
            continue
        gap = Gap(last, is_after=True)
        for name in variables.at(last):
            yield code.insert(gap, f"return {name}", slips.NO_RETURN)
        for name in variables.collections_at(last):
            yield code.insert(gap, f"return len({name})", slips.NO_RETURN)
        for node in ast.walk(function):
            match node:
                case ast.Call(ast.Attribute(path), [ast.Name() | ast.Constant()]):
                    if is_call_of(node, "append"):
                        mark = f'{code.text_of(path)}.append("back")'
                        yield code.insert(gap, mark, slips.NO_BACKTRACK)
                case ast.AugAssign(path, ast.Add(), ast.Name() | ast.Constant(str())):
                    yield code.insert(gap, f'{code.text_of(path)} += "."', slips.NO_BACKTRACK)


def sliding_added(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that turn an island's cells into offsets, just where a key is made of them."""
    for node in code.all(ast.Call):
        if is_call_of(node, "tuple", "frozenset", "sorted", "str") and len(node.args) == 1:
            [cells] = node.args
            if name := variable_in(cells):
                offsets = f"[(r - min({name})[0], c - min({name})[1]) for r, c in {name}]"
                yield code.rewrite(cells, offsets, slips.POSITIONS)


def variable_shared(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that declare a variable which a function sets to be `nonlocal` or `global`."""
    for node in code.all(ast.Name):
        function = next(code.around(node, ast.FunctionDef), None)
        if function and isinstance(node.ctx, ast.Store) and node.id in variables.at(function):
            for keyword in ("nonlocal", "global"):
                gap = Gap(function.body[0], is_after=False)
                yield code.insert(gap, f"{keyword} {node.id}", slips.NOT_SHARED)


def argument_added(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that give one more argument to a call which has one too few, or `self`."""
    for function in code.all(ast.FunctionDef):
        if isinstance(code.parent_of[function], ast.ClassDef):
            text = code.text_of(function).replace("(", "(self, ", 1)
            yield code.rewrite(function, text, slips.NO_SELF)
        wanted = [it.arg for it in function.args.args if it.arg != "self"]
        for call in code.all(ast.Call):
            if is_call_of(call, function.name) and len(call.args) == len(wanted) - 1:
                given = list(map(code.text_of, call.args))
                for place in range(len(wanted)):
                    for name in variables.at(call):
                        arguments = ", ".join([*given[:place], name, *given[place:]])
                        text = f"{code.text_of(call.func)}({arguments})"
                        yield code.rewrite(call, text, slips.MISSING_ARGUMENT)
