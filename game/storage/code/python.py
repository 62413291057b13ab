"""The functions of a Python file, and which of its statements only drive them."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from threading import Lock

from game.storage.code.entry import Function, Parameter
from game.storage.code.source import Source, Unrunnable

FILE_NAME = "<solution>"
GRID_NAME = re.compile(r"grid|matrix|mat$|board|map$|ocean|sea$", re.I)
PYTHON_2_SYNTAX = re.compile(
    r"\bprint\s+[\w'\">\[]|\bexcept [\w.]+, *\w+:|\blambda *\(.*\) *:|\bdef .*[(,] *\(\w+,|<>"
)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
NO_COUNTS = (
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp),
    *(ast.JoinedStr, ast.Compare),
)
NO_COUNT_CALLS = {"list", "tuple", "set", "frozenset", "sorted", "str", "join", "deepcopy"}
READS_INPUT = {"input", "raw_input", "stdin"}

_parsing = Lock()  # in Python 3.11, two threads that parse at once can raise SystemError


def parse(source: Source) -> ast.Module:
    """Compiling runs nothing, and finds errors that parsing does not. Raises Unrunnable."""
    warnings.filterwarnings("ignore", module=FILE_NAME)
    try:
        with _parsing:
            compile(source.text, FILE_NAME, "exec", dont_inherit=True)
            return ast.parse(source.text, FILE_NAME)
    except SyntaxError as error:
        line = min(error.lineno or 1, len(source.lines))
        if PYTHON_2_SYNTAX.search(source.lines[line - 1][:200]):
            message = f"It is Python 2, as line {line} shows, and only Python 3 can be tested."
        else:
            message = f"{type(error).__name__} on line {line}: {error.msg}"
        raise source.refusal(message, line) from None
    except (ValueError, RecursionError, MemoryError):
        raise Unrunnable("Python cannot read it: it is nested too deeply.") from None


def functions_in(body: Sequence[ast.stmt], owners: tuple[str, ...] = ()) -> Iterator[Function]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node.body, (*owners, node.name))
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("__"):
            returns = _may_return_a_count(node)
            parameters = tuple(_parameter(each, node) for each in _required(node, bool(owners)))
            yield Function(node.name, owners, node.lineno, parameters, _mentions(node), returns)


def _may_return_a_count(function: ast.FunctionDef) -> bool:
    """Unless all that it returns is plainly something else, such as a list or a comparison."""
    nodes = list(_own_nodes(function))
    others = {
        ast.unparse(target)
        for node in nodes
        if isinstance(node, ast.Assign) and _is_no_count(node.value)
        for target in node.targets
    }
    values = (node.value for node in nodes if isinstance(node, ast.Return) and node.value)
    return any(not _is_no_count(each) and ast.unparse(each) not in others for each in values)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Its statements, without those of the functions inside it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.expr):
            yield from (child, *_own_nodes(child))


def _is_no_count(value: ast.expr) -> bool:
    if isinstance(value, ast.Call):
        return ast.unparse(value.func).rpartition(".")[2] in NO_COUNT_CALLS
    if isinstance(value, ast.Constant):
        return type(value.value) is not int
    return isinstance(value, NO_COUNTS)


def _required(function: ast.FunctionDef, is_in_a_class: bool) -> list[ast.arg]:
    given = [*function.args.posonlyargs, *function.args.args]
    is_static = any("staticmethod" in _mentions(each) for each in function.decorator_list)
    if given and (given[0].arg == "self" or (is_in_a_class and not is_static and given[1:])):
        del given[0]
    return given[: max(1, len(given) - len(function.args.defaults))]


def _parameter(argument: ast.arg, function: ast.FunctionDef) -> Parameter:
    written = ast.unparse(argument.annotation) if argument.annotation else ""
    name = re.escape(argument.arg)
    uses = rf"len\({name}\[0\]\)|\b{name}\[\w+\]\[[a-z]|\brow in (enumerate\()?{name}\b"
    is_indexed = bool(re.search(uses, ast.unparse(function)))
    is_like_a_grid = GRID_NAME.search(argument.arg) or written.lower().count("list") == 2
    return Parameter(argument.arg, written, bool(is_like_a_grid) or is_indexed)


def _mentions(node: ast.AST) -> frozenset[str]:
    return frozenset(
        each.id if isinstance(each, ast.Name) else each.attr
        for each in ast.walk(node)
        if isinstance(each, ast.Name | ast.Attribute)
    )


def statements_to_run(module: ast.Module, entry: Function) -> tuple[list[int], list[int]]:
    """The places of all but the driver's, and of those among them that need run only once.

    Any later definition of the entry's name is left out too, or it would replace the entry.
    """
    driving = {entry.name, *READS_INPUT}
    functions = list(functions_in(module.body))
    while more := {each.name for each in functions if each.mentions & driving} - driving:
        driving |= more
    outermost = (*entry.owners, entry.name)[0]
    own = {each.name for each in functions} | {
        each.id
        for each in ast.walk(module)
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
    }
    kept, once = [], []
    for place, node in enumerate(module.body):
        if not isinstance(node, DEFINITIONS) and _mentions(node) & driving:
            continue
        if getattr(node, "name", "") == outermost and node.lineno > entry.line:
            continue
        kept.append(place)
        if isinstance(node, ast.Expr) and not _mentions(node) & own:
            once.append(place)
    return kept, once
