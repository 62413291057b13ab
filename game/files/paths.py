"""Handling the ways in which Windows treats paths differently from other systems."""

import os
import re
from glob import glob
from pathlib import Path

from game.core.errors import BadInput

# Windows keeps these names for devices, whatever ending follows them.
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.I)
NOT_IN_A_WINDOWS_NAME = re.compile(r'[<>:"|?*]')


def is_windows() -> bool:
    return os.name == "nt"


def exists(text: str) -> bool:
    """Return whether a text, exactly as typed, names a file, a folder or a link.

    Windows tidies a path before it looks, and so would find a folder for a grid such as "##/.." or
    "...". Those do not count.
    """
    if not os.path.lexists(text):
        return False
    if not is_windows():
        return True
    parts = Path(text).parts
    for index, part in enumerate(parts):
        if part == "..":
            if not os.path.lexists(Path(*parts[:index])):
                return False
        elif not part.strip(". "):
            return False
    return True


def expand_wildcards(arguments: list[str]) -> list[str]:
    """Return a command's arguments with each * or ? pattern replaced by the files that it matches.

    Only Windows needs this, since other systems' shells have done it. A pattern that matches
    nothing stays as it is.
    """
    if not is_windows():
        return arguments
    filled = []
    for argument in arguments:
        matches = []
        if "*" in argument or "?" in argument:
            pattern = argument.replace("[", "[[]")  # on Windows, a bracket is only part of a name
            matches = glob(pattern)  # noqa: PTH207 - Path.glob refuses a pattern with a drive
        filled += sorted(matches) or [argument]
    return filled


def check_name(path: Path) -> None:
    """Raise BadInput if this is Windows, and it allows no file to have this name."""
    if not is_windows():
        return
    stem = path.name.partition(".")[0].rstrip()
    if device := WINDOWS_DEVICE.fullmatch(stem):
        raise BadInput(f"{path}: Windows keeps the name {device[0]} for itself; choose another")
    if sign := NOT_IN_A_WINDOWS_NAME.search(path.name):
        raise BadInput(f"{path}: Windows allows no {sign[0]} in a file's name")
