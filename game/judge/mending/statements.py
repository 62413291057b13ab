"""Edits of whole lines. Each function yields every edit of one sort that the code allows."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from game.judge.imitations import Cause
from game.judge.mending import slips
from game.judge.mending.code import LOOPS, Code, Edit, Gap, gaps_in, is_call_of
from game.judge.mending.variables import Variables, is_a_collection, variable_in

SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)  # the statements that only do one thing and go on


def other_assignment(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `=` for `==`, `+=` for `=`, and `return` for `print`."""
    for node in code.all(*SIMPLE):
        match node:
            case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
                old, others, slip = "==", ["="], slips.COMPARES_FOR_SETS
            case ast.Expr(ast.BinOp(left, ast.Add(), right)):
                old, others, slip = "+", ["+="], slips.RESULT_DROPPED
            case ast.Assign(_, ast.Constant(False | 0)):
                continue  # adding this would only be a way to take the line out
            case ast.Assign([left], right):
                old, others, slip = "=", ["+="], slips.OVERWRITES
                largest = f"max({code.text_of(left)}, {code.text_of(right)})"
                yield code.rewrite(right, largest, slips.OVERWRITES)
            case ast.AugAssign(left, ast.Add(), right):
                old, others, slip = "+=", ["="], slips.ADDS_ON
            case ast.AugAssign(left, ast.Sub(), right):
                old, others, slip = "-=", ["+="], slips.SIGN
            case ast.Expr(ast.Call(ast.Name("print"), [*_, value])):
                yield code.rewrite(node, f"return {code.text_of(value)}", slips.PRINTS)
                continue
            case _:
                continue
        for new in others:
            yield Edit(node.lineno, slip, (code.change_between(left, right, old, new),))


def other_keyword(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits such as `continue` for `return`, `if` for `elif`, and `while` for `if`."""
    for node in code.all(ast.Return, ast.Break, ast.If):
        text = code.text_of(node)
        if text.startswith("elif"):
            yield code.rewrite(node, text.removeprefix("el"), slips.ELIF)
            yield code.rewrite(node, text.replace("elif ", "if "), slips.ELIF)
        elif isinstance(node, ast.If):
            if variable_in(node.test) or "len(" in code.text_of(node.test):
                yield code.rewrite(node, "while" + text.removeprefix("if"), slips.IF_FOR_WHILE)
        elif any(code.around(node, *LOOPS)):
            yield code.rewrite(node, "continue", slips.LEAVES_WRONGLY)
            if isinstance(node, ast.Return) and isinstance(node.value, ast.Call):
                yield code.rewrite(node, code.text_of(node.value), slips.RETURNS_A_CALL)
        if text == "return":
            for value in ("0", "[]", '""', *variables.collections_at(node)):
                yield code.rewrite(node, f"return {value}", slips.NO_RETURN)


def result_kept(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that return a value which was dropped, or keep it in a variable."""
    for node in code.all(ast.Expr):
        if is_call_of(node.value, "print", "add", "append") or isinstance(node.value, ast.Constant):
            continue
        text = code.text_of(node)
        for name in variables.at(node):
            for operator in ("=", "+="):
                yield code.rewrite(node, f"{name} {operator} {text}", slips.RESULT_DROPPED)
        yield code.rewrite(node, f"return {text}", slips.NO_RETURN)


def _moved(code: Code, statement: ast.stmt, gap: Gap, slip: Cause) -> Edit:
    """Return the edit that moves a statement to a gap."""
    changes = (code.removal(statement), code.insertion(gap, code.unindented(statement)))
    return Edit(statement.lineno, slip, changes)


def other_indent(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that move a statement out of the block that it ends, or into the one above."""
    for block in code.blocks():
        last = block[-1]
        slip = slips.RETURN_IN_LOOP if isinstance(last, ast.Return) else slips.INDENT
        for outer in code.around(last, ast.If, *LOOPS):
            if outer.end_lineno == last.end_lineno:
                yield _moved(code, last, Gap(outer, is_after=True), slip)
        for above, statement in pairwise(block):
            while isinstance(above, (ast.If, *LOOPS)):
                above = (above.orelse or above.body)[-1]
                yield _moved(code, statement, Gap(above, is_after=True), slips.INDENT)


def made_elsewhere(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that move a line such as `shape = []` into a loop or out of one, or copy it."""
    for node in code.all(ast.Assign):
        if not (is_a_collection(node.value) or isinstance(node.value, ast.Constant)):
            continue
        if not (name := variable_in(node.targets[0])):
            continue
        not_afresh = replace(slips.NOT_AFRESH, words=slips.NOT_AFRESH.words.format(variable=name))
        # It stays in the outermost function, or it would last from one board to the next.
        for outer in list(code.around(node, ast.FunctionDef, *LOOPS))[:-1]:
            yield _moved(code, node, Gap(outer, is_after=False), slips.TOO_OFTEN_AFRESH)
        for block in reversed(list(code.blocks())):
            if node not in block and any(code.around(block[0], *LOOPS)):
                gap = Gap(block[0], is_after=False)
                yield _moved(code, node, gap, not_afresh)
                yield code.insert(gap, code.unindented(node), not_afresh)


def other_order(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that move a statement up or down within its block."""
    for block in code.blocks():
        for statement in block:
            if isinstance(statement, SIMPLE):
                for gap in gaps_in(block):
                    if gap.statement is not statement:
                        yield _moved(code, statement, gap, slips.OUT_OF_ORDER)


def line_removed(code: Code, variables: Variables) -> Iterator[Edit]:
    """Yield edits that take out one statement."""
    for block in code.blocks():
        for statement in block:
            if len(block) > 1 and not isinstance(statement, (ast.FunctionDef, *LOOPS)):
                is_early = isinstance(statement, ast.Return | ast.Break)
                slip = slips.LEAVES_WRONGLY if is_early else slips.EXTRA_LINE
                yield Edit(statement.lineno, slip, (code.removal(statement),))
