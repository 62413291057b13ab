"""The places in a solution where a value is put into a collection, or looked for in one.

One of them handles its shape keys. Wrapping the value there in a call shows each key as it comes.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

HOOK = "__offered__"


class Site(NamedTuple):
    value: ast.expr
    collection: str  # as it is written; a comprehension's has no name
    appends: bool  # and so keeps equal values apart


def sites_in(module: ast.Module) -> Iterator[Site]:
    for node in ast.walk(module):
        match node:
            case ast.Call(
                ast.Attribute(owner, "add" | "append" | "setdefault" as verb), [value, *_]
            ):
                if not isinstance(value, ast.Starred):
                    yield Site(value, ast.unparse(owner), verb == "append")
            case ast.Compare(value, [ast.In() | ast.NotIn()], [owner]):
                yield Site(value, ast.unparse(owner), False)
            case ast.Subscript(owner, ast.Name() | ast.Call() | ast.Tuple() as value, ast.Store()):
                yield Site(value, ast.unparse(owner), False)
            case ast.SetComp(value) | ast.ListComp(value) | ast.GeneratorExp(value):
                yield Site(value, "", isinstance(node, ast.ListComp))


def with_hooks(module: ast.Module, numbers: dict[ast.AST, int]) -> ast.Module:
    """Each of these values becomes `HOOK(its number, the value)`, on the same line."""

    class Wrapper(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            self.generic_visit(node)
            if node not in numbers or not isinstance(node, ast.expr):
                return node
            call = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(numbers[node]), node], [])
            return ast.fix_missing_locations(ast.copy_location(call, node))

    Wrapper().visit(module)
    return module
