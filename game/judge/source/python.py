"""The functions of a Python file, and which of its statements only drive them."""

import ast
import re
import symtable
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from threading import Lock

from game.judge.source.entry import Function, Parameter, called_by
from game.judge.source.text import Source, Unrunnable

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
READS_INPUT = {"input", "raw_input", "stdin", ".stdin"}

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
            mentions = frozenset(name.lstrip(".") for name in _names_used(node))
            yield Function(node.name, owners, node.lineno, parameters, mentions, returns)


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
    is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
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


def _names_used(statement: ast.stmt) -> set[str]:
    """Return the globals that a statement reads or sets, and its attributes as ".name".

    A parameter or a local variable is left out, since it means nothing outside its function.
    """
    names = {f".{each.attr}" for each in ast.walk(statement) if isinstance(each, ast.Attribute)}
    with _parsing:
        scopes = [symtable.symtable(ast.unparse(statement), FILE_NAME, "exec")]
    for scope in scopes:
        scopes += scope.get_children()
        symbols = (each for each in scope.get_symbols() if each.is_global())
        names |= {each.get_name() for each in symbols if each.is_referenced()}
    return names | _variables_set(statement)


def _variables_set(statement: ast.stmt) -> set[str]:
    """Return the names that a statement assigns to, outside any function or class."""
    if isinstance(statement, DEFINITIONS):
        return set()
    with _parsing:
        symbols = symtable.symtable(ast.unparse(statement), FILE_NAME, "exec").get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned()}


@dataclass
class Statements:
    """Which of a file's outermost statements are run, each given by its place in the file."""

    kept: list[int] = field(default_factory=list)
    once: list[int] = field(default_factory=list)  # these need not run again for each board
    needed: list[int] = field(default_factory=list)  # these set up a variable that the entry uses
    left_out: dict[str, int] = field(default_factory=dict)  # the line where a driver sets each name


def statements_to_run(module: ast.Module, entry: Function) -> Statements:
    """Return all the statements but those of the driver, which read input or lead to the entry.

    Any later definition of the entry's name is left out too, or it would replace the entry.
    """
    functions = list(functions_in(module.body))
    driving = _driving_names(module, entry)
    variables = {name for each in module.body for name in _variables_set(each)}
    used_by_entry = variables & called_by(entry, functions)
    own = variables | {each.name for each in functions} | _names_from_helpers(module)
    outermost = (*entry.owners, entry.name)[0]
    statements = Statements()
    for place, node in enumerate(module.body):
        if isinstance(node, DEFINITIONS):
            if not (getattr(node, "name", "") == outermost and node.lineno > entry.line):
                statements.kept.append(place)
            continue
        names = _names_used(node)
        if names & driving and any(isinstance(each, ast.Call) for each in ast.walk(node)):
            statements.left_out |= dict.fromkeys(_variables_set(node), node.lineno)
            continue
        if names & driving:  # it gives one of them another name, by which it may be called
            driving |= _variables_set(node)
        statements.kept.append(place)
        if names & used_by_entry:
            statements.needed.append(place)
        if isinstance(node, ast.Expr) and not {name.lstrip(".") for name in names} & own:
            statements.once.append(place)
    return statements


def _driving_names(module: ast.Module, entry: Function) -> set[str]:
    """Return the names that read input or lead to the entry, with a method's as ".name"."""
    definitions = list(_definitions_in(module.body, ""))
    uses = [(name, _names_used(node)) for name, node in definitions]
    driving = {name for name, node in definitions if node.lineno == entry.line}
    # The file's own function named `input` reads nothing, unless it turns out to.
    driving |= READS_INPUT - {name for name, _ in definitions}
    while more := {name for name, used in uses if used & driving} - driving:
        driving |= more
    return driving


def _definitions_in(body: Sequence[ast.stmt], prefix: str) -> Iterator[tuple[str, ast.stmt]]:
    """Yield each function with the name by which it is called: "name", or ".name" in a class."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from _definitions_in(node.body, ".")
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("__"):
            yield prefix + node.name, node


def _names_from_helpers(module: ast.Module) -> set[str]:
    """Return the names that are imported from anywhere but the standard library."""
    return {
        alias.asname or alias.name.partition(".")[0]
        for node in ast.walk(module)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if (getattr(node, "module", None) or alias.name).partition(".")[0]
        not in sys.stdlib_module_names
    }
