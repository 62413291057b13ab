"""Telling, from its text alone, that a program touches no file, process or network.

An edited copy does things that its author never tried. With no sandbox, one that deleted a scratch
file might delete another. So there, edits are tried only in a program that passes this test.
"""

import ast

# Modules that only work out values.
HARMLESS_MODULES = {
    *("__future__", "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools"),
    *("hashlib", "heapq", "itertools", "json", "math", "operator", "pprint", "queue", "random"),
    *("re", "string", "typing"),
}
HARMLESS_IN_SYS = {"setrecursionlimit", "getrecursionlimit", "maxsize"}
# These open a file, or reach code or modules that the text does not show.
WAYS_OUT = {
    *("open", "exec", "eval", "compile", "getattr", "attrgetter", "methodcaller", "globals"),
    *("locals", "vars", "breakpoint", "help", "sys", "os", "codecs", "builtins", "inspect"),
}


def is_harmless(module: ast.Module) -> bool:
    """Return whether code uses only modules and names that cannot reach outside its process."""
    allowed_uses_of_sys = set()
    for node in ast.walk(module):  # a node comes before those inside it
        match node:
            case ast.Attribute(ast.Name("sys") as owner, name) if name in HARMLESS_IN_SYS:
                allowed_uses_of_sys.add(owner)
            case ast.Name(name) | ast.Attribute(_, name) if node not in allowed_uses_of_sys:
                if name in WAYS_OUT or _is_internal(node, name):
                    return False
            case ast.Import() | ast.ImportFrom() if not _is_harmless_import(node):
                return False
    return True


def _is_internal(node: ast.AST, name: str) -> bool:
    """Return whether a name, such as `__import__` or `random._os`, is of Python's own workings."""
    match node:
        case ast.Attribute(ast.Name("self")):
            return name.startswith("__")
        case ast.Attribute():
            return name.startswith("_") and name != "__init__"
    return name.startswith("__") and name.endswith("__")


def _is_harmless_import(node: ast.Import | ast.ImportFrom) -> bool:
    """Return whether an import brings in nothing that could reach outside the process."""
    if isinstance(node, ast.Import):
        return all(it.name in HARMLESS_MODULES or ast.unparse(it) == "sys" for it in node.names)
    names = {alias.name for alias in node.names}
    if node.module == "sys":
        return names <= HARMLESS_IN_SYS
    is_plain = names.isdisjoint(WAYS_OUT) and not any(name.startswith("_") for name in names)
    return not node.level and node.module in HARMLESS_MODULES and is_plain
