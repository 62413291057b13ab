"""Edits that use other variables. Each function yields every edit of one sort."""

import ast
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise
from operator import itemgetter

from game.judge.mending import slips
from game.judge.mending.code import Code, Edit, Part
from game.judge.mending.variables import (
    Variables,
    side_by_side,
    variable_in,
    without_step,
)


def _uses_of_variables(code: Code, part: Part | None = None) -> list[ast.Name | ast.Attribute]:
    """Return every node that is a variable or a function's name, in the code or in one part."""
    nodes = ast.walk(part) if part else code.all(ast.expr)
    return [it for it in nodes if isinstance(it, ast.Name | ast.Attribute) and variable_in(it)]


def other_half_of_pair(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `columns` for `rows`, or `c` for `r`."""
    for node in _uses_of_variables(code):
        for pair in variables.pairs_at(node):
            if (name := variable_in(node)) in pair and isinstance(node.ctx, ast.Load):
                [other] = set(pair) - {name}
                yield code.rewrite(node, other, slips.ROWS_FOR_COLUMNS)


def _stretches(code: Code) -> Iterator[Sequence[Part]]:
    """Yield the stretches of code that may use one pair: a cell, a test, or a few lines."""
    for node in code.all(ast.expr):
        yield from side_by_side(node)
    yield from ([node.test] for node in code.all(ast.If))
    for block in code.blocks():
        simple = [it for it in block if isinstance(it, ast.Assign | ast.Expr | ast.Return)]
        yield from ([it] for it in simple)
        yield from pairwise(simple)
        # A fill may call itself four times, with the same slip in each call.
        calls = [it for line in block for it in ast.walk(line) if isinstance(it, ast.Call)]
        for name in dict.fromkeys(code.text_of(call.func) for call in calls):
            alike = [side_by_side(call) for call in calls if code.text_of(call.func) == name]
            for cells in zip(*alike, strict=False):
                yield [part for cell in cells for part in cell]


def other_pair(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that use one pair of variables for another, or for itself the other way round."""
    read = {it for it in _uses_of_variables(code) if isinstance(it.ctx, ast.Load)}
    by_distance: list[tuple[int, Edit]] = []
    for stretch in _stretches(code):
        uses = [it for part in stretch for it in _uses_of_variables(code, part) if it in read]
        pairs, nearest_first = variables.pairs_at(stretch[0]), variables.at(stretch[0])
        for old in filter(set(map(variable_in, uses)).issuperset, pairs):
            old_uses = [it for it in uses if variable_in(it) in old]
            for new in ((old[1], old[0]), *pairs):
                changes = tuple(code.change(it, new[old.index(variable_in(it))]) for it in old_uses)
                slip = slips.ROWS_FOR_COLUMNS if set(new) == set(old) else slips.CELL
                edit = Edit(min(it.lineno for it in old_uses), slip, changes)
                by_distance.append((nearest_first.index(new[0]), edit))
    # A function's own variables are likelier to be meant than those around it.
    return (edit for _, edit in sorted(by_distance, key=itemgetter(0)))


def offsets_for_positions(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `(r - top, c - left)` for `(r, c)`, or for `(r - top, c)`."""
    for node in code.all(ast.Tuple, ast.List):
        for cell in side_by_side(node):
            if variables.is_a_cell(*cell):
                own = tuple(variable_in(without_step(part)) for part in cell)
                for origin in (it for it in variables.pairs_at(node) if set(it).isdisjoint(own)):
                    offsets = [
                        f"{code.text_of(without_step(part))} - {name}"
                        for part, name in zip(cell, origin, strict=True)
                    ]
                    yield Edit(node.lineno, slips.POSITIONS, tuple(map(code.change, cell, offsets)))


def other_name(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that use one collection for another, or a name for one that is like it."""
    functions = [node.name for node in code.all(ast.FunctionDef)]
    functions += [f"self.{name}" for name in functions]
    for node in _uses_of_variables(code):
        name = variable_in(node)
        others = get_close_matches(name, [*variables.at(node), *functions], cutoff=0.6)
        if name in variables.collections and isinstance(node.ctx, ast.Load):
            others += variables.collections_at(node)
        for other in others:
            yield code.rewrite(node, other, slips.VARIABLE)


def other_number(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that use any variable which is no collection in the place of any other."""
    for node in _uses_of_variables(code):
        numbers = [name for name in variables.at(node) if name not in variables.collections]
        if variable_in(node) not in variables.collections and isinstance(node.ctx, ast.Load):
            is_called = getattr(code.parent_of[node], "func", None) is node
            for other in () if is_called else numbers:
                yield code.rewrite(node, other, slips.VARIABLE)
