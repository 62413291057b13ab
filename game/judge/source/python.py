"""Reading a Python solution: its functions, and which of its statements should be run.

A file often has a *driver* too: statements that read input, or call the solution to try it out.
The judge leaves those out.
"""

import ast
import re
import symtable
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from threading import Lock

from game.judge.source.entry import Function, Parameter, names_reached_from
from game.judge.source.text import Source, Unrunnable

FILE_NAME = "<solution>"
GRID_NAME = re.compile(r"grid|matrix|mat$|board|map$|ocean|sea$", re.IGNORECASE)
PYTHON_2_SYNTAX = re.compile(
    r"""\b print \s+ [\w'">\[]               # print "hello"
    | \b except [ ] [\w.]+ , [ ]* \w+ :      # except KeyError, error:
    | \b lambda [ ]* \( .* \) [ ]* :         # lambda (r, c):
    | \b def [ ] .* [(,] [ ]* \( \w+ ,       # def fill((r, c)):
    | <>
    """,
    re.VERBOSE,
)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# These expressions, and calls of these functions, never give an integer.
NOT_COUNT_NODES = (
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp),
    *(ast.JoinedStr, ast.Compare),
)
NOT_COUNT_CALLS = {"list", "tuple", "set", "frozenset", "sorted", "str", "join", "deepcopy"}
INPUT_NAMES = {"input", "raw_input", "stdin", ".stdin"}  # a leading dot marks an attribute

_parsing = Lock()  # in Python 3.11, two threads that parse at once can raise SystemError


def parse(source: Source) -> ast.Module:
    """Return the syntax tree of a Python solution. Raises Unrunnable if it has a syntax error."""
    warnings.filterwarnings("ignore", module=FILE_NAME)
    try:
        with _parsing:
            # Compiling runs nothing, and finds errors that parsing does not.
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
    """Yield the functions that these statements define, and the methods of their classes.

    Inner functions are left out, and so are those such as `__init__`. `owners` are the names of the
    classes that the statements lie in.
    """
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node.body, (*owners, node.name))
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("__"):
            required = _required_arguments(node, is_in_a_class=bool(owners))
            yield Function(
                name=node.name,
                owners=owners,
                line=node.lineno,
                parameters=tuple(_parameter(argument, node) for argument in required),
                mentions=frozenset(name.lstrip(".") for name in names_used(node)),
                may_return_a_count=_may_return_a_count(node),
            )


def _may_return_a_count(function: ast.FunctionDef) -> bool:
    """Return whether a function returns anything that could be an integer.

    A list or a comparison could not, and nor could a variable that is ever given one.
    """
    holding_no_count: set[str] = set()
    returned = []
    for node in _statements_within(function):
        if isinstance(node, ast.Assign) and _is_plainly_not_a_count(node.value):
            holding_no_count.update(map(ast.unparse, node.targets))
        elif isinstance(node, ast.Return) and node.value:
            returned.append(node.value)
    return any(
        not _is_plainly_not_a_count(value) and ast.unparse(value) not in holding_no_count
        for value in returned
    )


def _statements_within(node: ast.AST) -> Iterator[ast.AST]:
    """Yield all the nodes inside a node, except expressions and inner functions."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.expr):
            yield child
            yield from _statements_within(child)


def _is_plainly_not_a_count(value: ast.expr) -> bool:
    """Return whether an expression's form shows that it is no integer, as for `[]` or `set()`."""
    if isinstance(value, ast.Call):
        called = ast.unparse(value.func).split(".")[-1]
        return called in NOT_COUNT_CALLS
    if isinstance(value, ast.Constant):
        return type(value.value) is not int
    return isinstance(value, NOT_COUNT_NODES)


def _required_arguments(function: ast.FunctionDef, *, is_in_a_class: bool) -> list[ast.arg]:
    """Return the parameters that a call must give: not `self`, and not those with a default.

    The first is kept even if it has a default, since it may take the grid.
    """
    arguments = [*function.args.posonlyargs, *function.args.args]
    is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
    # A method with only one parameter, not called self, was written without its self.
    is_method = is_in_a_class and not is_static and len(arguments) > 1
    if is_method or (arguments and arguments[0].arg == "self"):
        del arguments[0]
    return arguments[: max(1, len(arguments) - len(function.args.defaults))]


def _parameter(argument: ast.arg, function: ast.FunctionDef) -> Parameter:
    """Return a parameter, noting whether its name, its type or its use suggests a grid."""
    annotation = ast.unparse(argument.annotation) if argument.annotation else ""
    name = re.escape(argument.arg)
    uses_of_a_grid = (
        rf"len\({name}\[0\]\)",  # len(grid[0])
        rf"\b{name}\[\w+\]\[[a-z]",  # grid[r][c]
        rf"\brow in (enumerate\()?{name}\b",  # for row in grid
    )
    is_like_a_grid = (
        GRID_NAME.search(argument.arg)
        or annotation.lower().count("list") == 2
        or re.search("|".join(uses_of_a_grid), ast.unparse(function))
    )
    return Parameter(argument.arg, annotation, bool(is_like_a_grid))


def names_used(statement: ast.stmt) -> set[str]:
    """Return the globals that a statement reads or sets, and its attributes as ".name".

    A parameter or a local variable is left out, since it means nothing outside its function.
    """
    names = {f".{node.attr}" for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
    scopes = [_symbol_table(statement)]
    for scope in scopes:  # the list grows as we walk it
        scopes += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_global() and symbol.is_referenced():
                names.add(symbol.get_name())
    return names | _variables_set(statement)


def _variables_set(statement: ast.stmt) -> set[str]:
    """Return the names that a statement assigns to, outside any function or class."""
    if isinstance(statement, DEFINITIONS):
        return set()
    symbols = _symbol_table(statement).get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


def names_set_by(statement: ast.AST) -> set[str]:
    """Return the names that an outermost statement defines, imports or assigns to."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def _symbol_table(statement: ast.stmt) -> symtable.SymbolTable:
    """Return Python's own table of the names in a statement, taken as a whole file."""
    with _parsing:
        return symtable.symtable(ast.unparse(statement), FILE_NAME, "exec")


@dataclass
class Statements:
    """Which of a file's outermost statements are run, each given by its place in the file."""

    kept: list[int] = field(default_factory=list)
    once: list[int] = field(default_factory=list)  # these need not run again for each board
    needed: list[int] = field(default_factory=list)  # these set up a variable that the entry uses
    left_out: dict[str, int] = field(default_factory=dict)  # the line where a driver sets each name


def statements_to_run(module: ast.Module, entry: Function) -> Statements:
    """Return the positions of the outermost statements to run, sorted as `Statements` describes.

    A statement is left out if it reads input, or makes a call and mentions the entry or its
    drivers. So is any later definition of the entry's name, which would replace the entry.
    """
    functions = list(functions_in(module.body))
    driving = _driving_names(module, entry)
    variables = {name for node in module.body for name in _variables_set(node)}
    used_by_entry = variables & names_reached_from(entry, functions)
    # A statement that mentions none of these cannot change anything that is loaded afresh.
    learners_names = variables | {function.name for function in functions}
    learners_names |= names_from_helpers(module)
    statements = Statements()
    for place, node in enumerate(module.body):
        if isinstance(node, DEFINITIONS):
            if not _would_replace(node, entry):
                statements.kept.append(place)
            continue
        names = names_used(node)
        if names & driving:
            if any(isinstance(part, ast.Call) for part in ast.walk(node)):
                statements.left_out |= dict.fromkeys(_variables_set(node), node.lineno)
                continue
            driving |= _variables_set(node)  # as `solve = count` does, it makes another such name
        statements.kept.append(place)
        if names & used_by_entry:
            statements.needed.append(place)
        bare_names = {name.lstrip(".") for name in names}
        if isinstance(node, ast.Expr) and bare_names.isdisjoint(learners_names):
            statements.once.append(place)
    return statements


def _would_replace(definition: ast.stmt, entry: Function) -> bool:
    """Return whether a definition comes after the entry, and has its name or that of its class."""
    outermost_name = entry.owners[0] if entry.owners else entry.name
    return getattr(definition, "name", "") == outermost_name and definition.lineno > entry.line


def _driving_names(module: ast.Module, entry: Function) -> set[str]:
    """Return the names that read input or lead to the entry, with a method's as ".name"."""
    definitions = list(_definitions_in(module.body, ""))
    uses = [(name, names_used(node)) for name, node in definitions]
    driving = {name for name, node in definitions if node.lineno == entry.line}
    # The file's own function named `input` reads nothing, unless it turns out to.
    driving |= INPUT_NAMES - {name for name, _ in definitions}
    while True:
        callers = {name for name, used in uses if used & driving}
        if callers <= driving:
            return driving
        driving |= callers


def _definitions_in(body: Sequence[ast.stmt], prefix: str) -> Iterator[tuple[str, ast.stmt]]:
    """Yield each function with the name by which it is called: "name", or ".name" in a class.

    `prefix` goes before the names that `body` itself defines: "" for a module, "." for a class.
    """
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from _definitions_in(node.body, ".")
        elif isinstance(node, ast.FunctionDef) and not node.name.startswith("__"):
            yield prefix + node.name, node


def names_from_helpers(module: ast.Module) -> set[str]:
    """Return the names that are imported from anywhere but the standard library."""
    names = set()
    for node in ast.walk(module):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                imported_from = getattr(node, "module", None) or alias.name
                if imported_from.split(".")[0] not in sys.stdlib_module_names:
                    names.add(alias.asname or alias.name.split(".")[0])
    return names
