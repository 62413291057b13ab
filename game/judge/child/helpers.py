"""Importing the files beside a solution as Python itself would: ahead of any installed module."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import FrozenImporter, ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType

PACKAGE = "beside_the_solution"  # the package of `from . import helpers`
THIS_GAME = "game"  # a learner's folder of this name is never meant to be ours


class Helpers:
    """The modules in a solution's folder. It is a finder, for `sys.meta_path`."""

    def __init__(self, folder: Path | None, not_helpers: Collection[str]) -> None:
        self._path = [str(folder)] if folder else []
        self.names = set(_module_names_in(folder) if folder else ()).difference(not_helpers)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path or self._path) if self._is_one(name) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _CompilingOnce(name, spec.loader.path)
        return spec

    def forget(self) -> None:
        """Unload the helpers, with their globals, and any other module that has one's name."""
        for name in list(filter(self._is_one, sys.modules)):
            del sys.modules[name]
        sys.modules[PACKAGE] = ModuleType(PACKAGE)
        sys.modules[PACKAGE].__path__ = self._path

    def _is_one(self, module_name: str) -> bool:
        outermost = module_name.partition(".")[0]
        return outermost in self.names or outermost == PACKAGE


def _module_names_in(folder: Path) -> Iterator[str]:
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
    """Return whether this is a folder to import. Without __init__.py, an installed one wins."""
    if not path.is_dir():
        return False
    if (path / "__init__.py").exists() or path.name == THIS_GAME:
        return True
    installed = find_spec(path.name)
    return not (installed and installed.origin)


class _CompilingOnce(SourceFileLoader):
    """A helper is loaded again for each board, and nothing may be written beside it."""

    def get_code(self, fullname: str) -> CodeType:
        return _code_in(self.path)


@cache
def _code_in(path: str) -> CodeType:
    return compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)
