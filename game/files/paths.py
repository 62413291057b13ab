"""Where Windows treats a path differently, and would surprise someone."""

import os
import re
from glob import glob
from pathlib import Path

from game.core.errors import BadInput

WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.I)
NOT_IN_A_WINDOWS_NAME = re.compile(r'[<>:"|?*]')


def is_windows() -> bool:
    return os.name == "nt"


def exists(text: str) -> bool:
    """Windows finds a folder for a grid such as "##/.." or "...", by tidying it first."""
    if not os.path.lexists(text):
        return False
    parts = Path(text).parts
    return not is_windows() or all(
        os.path.lexists(Path(*parts[:at])) if part == ".." else part.strip(". ")
        for at, part in enumerate(parts)
    )


def with_wildcards_filled(arguments: list[str]) -> list[str]:
    """Windows leaves * and ? to each program. A pattern that matches nothing stays as it is."""
    if not is_windows():
        return arguments
    filled = []
    for each in arguments:
        # Brackets are ordinary in a name there. Path.glob would refuse a pattern with a drive.
        found = glob(each.replace("[", "[[]")) if {"*", "?"} & {*each} else []  # noqa: PTH207
        filled += sorted(found) or [each]
    return filled


def check_name(path: Path) -> None:
    """Raises BadInput if this system can give no file that name."""
    if not is_windows():
        return
    if device := WINDOWS_DEVICE.fullmatch(path.name.partition(".")[0].rstrip()):
        raise BadInput(f"{path}: Windows keeps the name {device[0]} for itself; choose another")
    if sign := NOT_IN_A_WINDOWS_NAME.search(path.name):
        raise BadInput(f"{path}: Windows allows no {sign[0]} in a file's name")
