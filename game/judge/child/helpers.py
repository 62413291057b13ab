"""Importing a solution's *helpers*, which are the modules in its folder, or in one around that.

As in Python itself, they win over any installed module of the same name.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import FrozenImporter, ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType

PACKAGE = "beside_the_solution"  # the package that the dot means in `from . import helpers`
THIS_GAME = "game"  # a learner's folder of this name is never meant to be ours


class Helpers:
    """An import finder, for `sys.meta_path`, that finds the modules in a solution's folder."""

    def __init__(self, folders: Sequence[str]) -> None:
        """Find the modules in the solution's own folder, which is first, and in those around it.

        Only its own folder's can hide a module of Python's. A paste has no folder.
        """
        self._path = list(folders)
        self.names: set[str] = set()
        for folder in folders:
            names = set(_module_names_in(Path(folder)))
            self.names |= names if folder == folders[0] else names - sys.stdlib_module_names

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Return how to load a helper, or None to leave any other module to Python's finders."""
        if not self._is_helper(name):
            return None
        spec = PathFinder.find_spec(name, path or self._path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _CachingLoader(name, spec.loader.path)
        return spec

    def forget(self) -> None:
        """Unload the helpers, with their globals, and any other module that has a helper's name."""
        for name in list(filter(self._is_helper, sys.modules)):
            del sys.modules[name]
        sys.modules[PACKAGE] = ModuleType(PACKAGE)
        sys.modules[PACKAGE].__path__ = self._path

    def _is_helper(self, module_name: str) -> bool:
        """Return whether a dotted name is that of a module in the solution's folder."""
        outermost = module_name.partition(".")[0]
        return outermost in self.names or outermost == PACKAGE


def _module_names_in(folder: Path) -> Iterator[str]:
    """Yield the names of the modules and packages that Python would import from a folder."""
    paths = []
    with suppress(OSError):
        paths = list(folder.iterdir())
    for path in paths:
        name = path.name.removesuffix(".py")
        is_part_of_python = name in sys.builtin_module_names or FrozenImporter.find_spec(name)
        if name.startswith("__") or is_part_of_python:
            continue
        with suppress(OSError):
            if path.suffix == ".py" or (name.isidentifier() and _is_a_package(path)):
                yield name


def _is_a_package(path: Path) -> bool:
    """Return whether a path is a folder that can be imported.

    A folder with no __init__.py counts only if no installed module has its name.
    """
    if not path.is_dir():
        return False
    if (path / "__init__.py").exists() or path.name == THIS_GAME:
        return True
    installed = find_spec(path.name)
    return not (installed and installed.origin)


class _CachingLoader(SourceFileLoader):
    """A loader that compiles a helper only once, and keeps the result in memory.

    A helper is loaded again for each board, and no .pyc file may be written beside it.
    """

    def get_code(self, fullname: str) -> CodeType:
        """Return the helper's compiled code, which is remembered after the first time."""
        return _compiled_file(self.path)


@cache
def _compiled_file(path: str) -> CodeType:
    """Return the compiled code of the Python file at this path."""
    return compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)
