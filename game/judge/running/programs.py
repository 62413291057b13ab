"""Finding compilers and other programs where people really have them."""

import os
import sys
from pathlib import Path
from shutil import which

from game.files.paths import is_windows

# An app that is opened from Finder does not get the PATH of its owner's terminal.
HOMEBREW = tuple(
    f"{prefix}/{folder}"
    for prefix in ("/opt/homebrew", "/usr/local")
    for folder in ("bin", "opt/openjdk/bin")
)


def find_program(name: str, folder: str | None = None) -> str | None:
    """Return the absolute path of a program, given its name or its path, or None if there is none.

    A bare name is looked for in `folder`, or else on the PATH.
    """
    # Python 3.11 adds no ".exe" to a name that has a folder in it.
    names = [f"{name}.exe", name] if is_windows() else [name]
    found = next(filter(None, (which(each, path=folder) for each in names)), None)
    return os.path.abspath(found) if found else None  # noqa: PTH100 - a link keeps its own name


def installed(*names: str) -> list[str]:
    """Return each different program that has one of these names, the PATH's own first."""
    folders = [None, *HOMEBREW] if sys.platform == "darwin" else [None]
    programs: dict[Path, str] = {}
    for folder in folders:
        for program in filter(None, (find_program(name, folder) for name in names)):
            programs.setdefault(Path(program).resolve(), program)
    return list(programs.values())
