"""A solution's text beside its syntax tree, and small edits of that text.

The tree says where to edit, but it is the text that is changed. An edit therefore keeps the
learner's own layout and comments, and can be shown to them as it is.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import ndiff
from itertools import accumulate, pairwise
from textwrap import dedent
from typing import NamedTuple, TypeVar

from game.core.errors import visible
from game.judge.imitations import Cause
from game.judge.source import python
from game.judge.source.text import Source

Node = TypeVar("Node", bound=ast.AST)
Part = ast.expr | ast.stmt  # a node that has a place in the text
Block = list[ast.stmt]  # statements that follow each other at one indent

LOOPS = (ast.For, ast.While)


class Change(NamedTuple):
    """A stretch of the text, and what to put in its place."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Edit:
    """One small edit, which would mend a certain sort of slip on a certain line."""

    line: int
    slip: Cause
    changes: tuple[Change, ...]  # they do not overlap

    def applied_to(self, text: str) -> str:
        """Return the text with this edit made."""
        for start, end, new in sorted(self.changes, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def shown_in(self, text: str) -> tuple[str, ...]:
        """Return the lines that this edit removes from a text, and adds, as `Lead.edit` has them.

        If it only adds lines, the one above them is there too, to show where they go.
        """
        lines = list(ndiff(text.split("\n"), self.applied_to(text).split("\n")))
        shown = [line for line in lines if line.startswith(("- ", "+ "))]
        if all(line.startswith("+ ") for line in shown):
            above = lines[: lines.index(shown[0])]
            shown[:0] = [line for line in above if line.strip()][-1:]
        unindented = dedent("\n".join(line[2:].expandtabs(4) for line in shown)).split("\n")
        return tuple(line[:2] + code for line, code in zip(shown, unindented, strict=True))

    def cause_in(self, text: str) -> Cause:
        """Return the slip that this edit mends in a text, with the code at fault in its words."""
        replaced = dict.fromkeys(" ".join(text[it.start : it.end].split()) for it in self.changes)
        return Cause(self.slip.name, self.slip.words.format(visible(" and ".join(replaced))[:80]))


class Gap(NamedTuple):
    """A place between two lines where a statement could be added: before or after another."""

    statement: ast.stmt
    is_after: bool

    @property
    def line(self) -> int:
        """The number of the line beside the gap, on its statement's side."""
        return (self.is_after and self.statement.end_lineno) or self.statement.lineno


class Code:
    """Python code that compiles, with ways to find its parts and to change them."""

    def __init__(self, text: str) -> None:
        """Parse the text, whose last line must end with a newline. Raises Unrunnable."""
        self.text = text
        self._lines = text.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.tree = python.parse(Source(text, "python", ""))
        self._nodes = list(_nodes_that_run(self.tree))
        self.parent_of = {
            child: node for node in self._nodes for child in ast.iter_child_nodes(node)
        }

    def all(self, *types: type[Node]) -> list[Node]:
        """Return every node of these types, in the order of the text."""
        return [node for node in self._nodes if isinstance(node, types)]

    def around(self, node: ast.AST, *types: type[Node]) -> Iterator[Node]:
        """Yield the nodes of these types that hold this one, innermost first."""
        while node in self.parent_of:
            node = self.parent_of[node]
            if isinstance(node, types):
                yield node

    def below(self, statement: ast.stmt) -> ast.stmt | None:
        """Return the next statement in the same body, or None."""
        body = getattr(self.parent_of[statement], "body", [])
        return dict(pairwise(body)).get(statement)

    def start(self, node: Part) -> int:
        """Return the index in the text at which a node begins."""
        return self._index_of(node.lineno, node.col_offset)

    def end(self, node: Part) -> int:
        """Return the index in the text just after a node."""
        return self._index_of(node.end_lineno or 0, node.end_col_offset or 0)

    def _index_of(self, line: int, offset: int) -> int:
        """Return the index in the text of a place whose `offset` in its line is in bytes."""
        return self._line_starts[line - 1] + len(self._lines[line - 1].encode()[:offset].decode())

    def text_of(self, node: Part) -> str:
        """Return a node as the learner wrote it."""
        return self.text[self.start(node) : self.end(node)]

    def change(self, node: Part, text: str) -> Change:
        """Return the change that puts some text in a node's place."""
        return Change(self.start(node), self.end(node), text)

    def rewrite(self, node: Part, text: str, slip: Cause) -> Edit:
        """Return the edit that puts some text in a node's place."""
        return Edit(node.lineno, slip, (self.change(node, text),))

    def change_between(self, left: Part, right: Part, old: str, new: str) -> Change:
        """Return the change that replaces the operator `old` between two nodes."""
        start, end = self.end(left), self.start(right)
        return Change(start, end, self.text[start:end].replace(old, new, 1))

    def blocks(self) -> Iterator[Block]:
        """Yield each block within a function whose statements have lines of their own."""
        for node in self.all(ast.FunctionDef, ast.If, ast.Try, ast.With, *LOOPS):
            if isinstance(node, ast.FunctionDef) or any(self.around(node, ast.FunctionDef)):
                for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
                    if block and all(map(self._starts_its_line, block)):
                        yield block

    def _starts_its_line(self, statement: ast.stmt) -> bool:
        """Return whether only an indent comes before a statement. An `elif` is not counted."""
        is_elif = self.text.startswith("elif ", self.start(statement))
        return not (self.indent_of(statement).strip() or is_elif)

    def indent_of(self, statement: ast.stmt) -> str:
        """Return what comes before a statement on its line."""
        return self.text[self._line_starts[statement.lineno - 1] : self.start(statement)]

    def gaps(self) -> Iterator[Gap]:
        """Yield each place in a function where a statement could be added."""
        for block in self.blocks():
            yield from gaps_in(block)

    def insertion(self, gap: Gap, statement: str) -> Change:
        """Return the change that puts a statement in a gap, with the gap's indent."""
        index = self._line_starts[gap.line if gap.is_after else gap.line - 1]
        indent = self.indent_of(gap.statement)
        return Change(index, index, "".join(f"{indent}{it}\n" for it in statement.split("\n")))

    def insert(self, gap: Gap, statement: str, slip: Cause) -> Edit:
        """Return the edit that puts a statement in a gap."""
        return Edit(gap.line, slip, (self.insertion(gap, statement),))

    def removal(self, statement: ast.stmt) -> Change:
        """Return the change that takes out a statement's lines."""
        start = self._line_starts[statement.lineno - 1]
        return Change(start, self._line_starts[statement.end_lineno or 0], "")

    def unindented(self, statement: ast.stmt) -> str:
        """Return a statement's lines without its own indent."""
        lines = self._lines[statement.lineno - 1 : statement.end_lineno]
        return "\n".join(line.removeprefix(self.indent_of(statement)) for line in lines)


def gaps_in(block: Block) -> list[Gap]:
    """Return the gap before each statement of a block, and the one after its last."""
    return [*(Gap(statement, is_after=False) for statement in block), Gap(block[-1], is_after=True)]


def _nodes_that_run(node: ast.AST) -> Iterator[ast.AST]:
    """Yield a node and all within it, except type annotations and calls' printed arguments."""
    yield node
    if is_call_of(node, "print"):
        return
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _nodes_that_run(child)


def is_call_of(node: ast.AST, *names: str) -> bool:
    """Return whether a node calls a function or a method with one of these names."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in names
    return False
