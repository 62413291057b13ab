"""What a solution's variables seem to be, going only by how its code uses them.

These are guesses, which choose the edits that are worth a try. A wrong one costs only time.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from game.judge.mending.code import Code, is_call_of
from game.judge.source.python import GRID_NAME

Pair = tuple[str, str]  # the code for a row and for a column, such as ("r + 1", "c")

COLLECTION_NODES = (ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)
COLLECTION_CALLS = ("set", "list", "dict", "deque", "tuple", "frozenset", "sorted")


def variable_in(node: ast.AST) -> str:
    """Return the variable that a node is, such as "seen" or "self.seen", or else ""."""
    match node:
        case ast.Name(name) if name != "self":
            return name
        case ast.Attribute(ast.Name("self"), name):
            return f"self.{name}"
    return ""


def without_step(node: ast.expr) -> ast.expr:
    """Return `r` for `r + 1` or `r - top`, and any other node as it is."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub()):
            return left
    return node


def side_by_side(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """Return each two parts of a node that follow each other, as a row and a column might."""
    match node:
        case ast.Subscript(ast.Subscript(_, row), column):
            return [(row, column)]
        case ast.Tuple(parts) | ast.List(parts) | ast.Call(_, parts):
            return list(pairwise(parts))
    return []


class Variables:
    """The variables of some code: where each can be used, and what it seems to hold."""

    def __init__(self, code: Code) -> None:
        """Read the code for its variables, its collections and its pairs."""
        self._code = code
        self._set_in: defaultdict[ast.AST, dict[str, None]] = defaultdict(dict)  # in order
        for node in code.all(ast.Name, ast.Attribute, ast.arg):
            name = node.arg if isinstance(node, ast.arg) else variable_in(node)
            is_set = isinstance(node, ast.arg) or isinstance(getattr(node, "ctx", 0), ast.Store)
            if is_set and name not in ("", "self", "_"):
                scope = code.tree if "." in name else self._scopes_of(node)[0]
                self._set_in[scope][name] = None
        grids = {node.arg for node in code.all(ast.arg) if GRID_NAME.search(node.arg)}
        self.collections = grids | set(map(variable_in, self._used_as_collections()))
        # The collections that are indexed by a row and then a column, such as the grid.
        self.tables = grids | {
            variable_in(node.value.value)
            for node in code.all(ast.Subscript)
            if isinstance(node.value, ast.Subscript)
        }
        # Those that might hold marks: they are searched or given pairs, and are no tables.
        self.marks = set(map(variable_in, self._used_as_marks())) - self.tables
        self.pairs = list(dict.fromkeys(filter(self._is_of_numbers, self._possible_pairs())))

    def _scopes_of(self, node: ast.AST) -> list[ast.AST]:
        """Return the functions that hold a node, innermost first, and then the module."""
        return [*self._code.around(node, ast.FunctionDef), self._code.tree]

    def at(self, node: ast.AST) -> list[str]:
        """Return the variables that could be used where a node is, the nearest first."""
        names = (name for scope in self._scopes_of(node) for name in self._set_in[scope])
        return list(dict.fromkeys(names))

    def collections_at(self, node: ast.AST) -> list[str]:
        """Return the collections that could be used where a node is."""
        return [name for name in self.at(node) if name in self.collections]

    def pairs_at(self, node: ast.AST) -> list[Pair]:
        """Return the pairs of variables that could be used where a node is."""
        names = set(self.at(node))
        return [pair for pair in self.pairs if names.issuperset(pair)]

    def is_a_cell(self, row: ast.expr, column: ast.expr) -> bool:
        """Return whether two expressions are a known pair, perhaps with steps added to it."""
        return (variable_in(without_step(row)), variable_in(without_step(column))) in self.pairs

    def cells_in(self, node: ast.AST) -> list[Pair]:
        """Return the code for each cell that a node mentions, once each."""
        cells = (
            (self._code.text_of(row), self._code.text_of(column))
            for part in ast.walk(node)
            for row, column in side_by_side(part)
            if self.is_a_cell(row, column)
        )
        return list(dict.fromkeys(cells))

    def parameter_pairs(self, function: ast.FunctionDef) -> list[Pair]:
        """Return a function's parameters that are no collections, two by two."""
        names = [it.arg for it in function.args.args if it.arg not in {*self.collections, "self"}]
        return list(zip(names[::2], names[1::2], strict=False))

    def _used_as_collections(self) -> Iterator[ast.AST]:
        """Yield each expression that the code treats as a collection."""
        for node in self._code.all(ast.AST):
            match node:
                case ast.Subscript(owner) | ast.Attribute(owner) | ast.For(_, owner):
                    yield owner
                case ast.Compare(_, [ast.In() | ast.NotIn()], [owner]):
                    yield owner
                case ast.Call(ast.Name(name), [owner]) if name in ("len", *COLLECTION_CALLS):
                    yield owner
                case ast.Assign(targets, value) if is_a_collection(value):
                    yield from targets

    def _used_as_marks(self) -> Iterator[ast.AST]:
        """Yield each collection that the code searches, or adds a pair to."""
        for node in self._code.all(ast.Compare, ast.Call):
            match node:
                case ast.Compare(_, [ast.In() | ast.NotIn()], [owner]):
                    yield owner
                case ast.Call(ast.Attribute(owner, "add" | "append"), [ast.Tuple()]):
                    yield owner
                case ast.Call(ast.Name("fill"), [_, _, _, owner]):  # as Write it has it
                    yield owner

    def _possible_pairs(self) -> Iterator[Pair]:
        """Yield each two names that the code uses together, as it would a row and a column."""
        for node in self._code.all(ast.AST):
            match node:
                case ast.FunctionDef():
                    yield from self.parameter_pairs(node)
                case ast.For(row, _, [ast.For(column), *_]):
                    yield variable_in(row), variable_in(column)
                case ast.Assign([row]) if isinstance(below := self._code.below(node), ast.Assign):
                    yield variable_in(row), variable_in(below.targets[0])
                case ast.Subscript() | ast.Tuple():
                    for row, column in side_by_side(node)[:1]:
                        yield variable_in(without_step(row)), variable_in(without_step(column))

    def _is_of_numbers(self, pair: Pair) -> bool:
        """Return whether a pair is of two different variables, and neither is a collection."""
        return all(pair) and pair[0] != pair[1] and self.collections.isdisjoint(pair)


def is_a_collection(value: ast.expr) -> bool:
    """Return whether an expression's form shows that it makes a collection."""
    return isinstance(value, COLLECTION_NODES) or is_call_of(value, *COLLECTION_CALLS)
