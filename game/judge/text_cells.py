"""Telling whether a solution expects the characters "1" and "0", or the integers.

Python's host has to be told. Java and C++ get the type of cell that they declare.
"""

import ast
import re

from game.core.grid import LAND, WATER, Grid
from game.judge.imitations import Cause
from game.judge.problems import Variant
from game.judge.running.runners import Host
from game.judge.source import python
from game.judge.source.entry import Function
from game.judge.source.other_languages import COMMENT
from game.judge.source.text import Source
from game.judge.subject import Subject

# These are so easy that most solutions with a slip get them right, given the right kind of cell.
EASY_BOARDS = (Grid.parse("00000/01010/00000"), Grid.parse("0000/0110/0000"))
EASY_BOARD_SECONDS = 1.0  # less than the usual limit, since an endless loop is waited for again

COMPARED_WITH_ONE = re.compile(r"\] \s* [=!]= \s* 1 \b", re.VERBOSE)  # as in "grid[r][c] == 1"
INTEGERS_FOR_CHARACTERS = Cause(
    "characters",
    "Its grid is declared to hold characters, but it compares them with the integer 1, so it finds "
    "no land. Write '1' and '0', in quotes.",
)


def takes_characters_for_integers(source: Source, entry: Function) -> bool:
    """Return whether Java or C++ declares a grid of characters, but looks in it for 1 alone."""
    code = COMMENT.sub("", source.text)
    is_declared = source.language != "python" and "char" in entry.grid_parameter.type.lower()
    return is_declared and "'1'" not in code and bool(COMPARED_WITH_ONE.search(code))


def expects_text_cells(host: Host, source: Source, entry: Function, asked: Variant) -> bool:
    """Return whether the Python solution in `host` should be given characters.

    Its text decides, unless it is wrong on an easy board that way, and right the other way.
    """
    subject = Subject(host, asked.rules, EASY_BOARD_SECONDS, asked.problem)
    guess = _is_written_for_text(python.parse(source), entry)
    with host.giving_text_cells(guess):
        if subject.is_right(EASY_BOARDS[0]):
            return guess
    with host.giving_text_cells(not guess):
        is_right_the_other_way = all(map(subject.is_right, EASY_BOARDS))
    return not guess if is_right_the_other_way else guess


def _is_written_for_text(module: ast.Module, entry: Function) -> bool:
    """Return whether some code looks as if it expects characters.

    It does if it compares with "1" or "0", or gives one a name. It does not if it compares an item
    with 1 or 0. If it does neither, the grid's annotation decides.
    """
    compares_an_item_with_a_digit = False
    for node in ast.walk(module):
        if isinstance(node, ast.Compare):
            operands = [node.left, *node.comparators]
            constants = _constants_among(operands)
            if any(isinstance(operand, ast.Subscript) for operand in operands):
                compares_an_item_with_a_digit |= bool(constants & {0, 1})
        elif isinstance(node, ast.Assign) and not isinstance(node.targets[0], ast.Subscript):
            constants = _constants_among([node.value, *getattr(node.value, "elts", [])])
        else:
            continue
        if constants & {LAND, WATER}:
            return True
    return not compares_an_item_with_a_digit and "str" in entry.grid_parameter.type


def _constants_among(expressions: list[ast.expr]) -> set[object]:
    """Return the values of those expressions that are written out, such as 1 or "1"."""
    return {node.value for node in expressions if isinstance(node, ast.Constant)}
