"""What is in a folder, and where people keep their files."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import platformdirs

from game.core.errors import BadInput
from game.files.reader import natural_order

HIDDEN = 0x2  # among a Windows file's attributes


class Entry(NamedTuple):
    path: Path
    is_folder: bool


def entries_of(folder: Path) -> list[Entry]:
    """Folders first, and nothing that the system hides. Raises BadInput."""
    entries = []
    try:
        with os.scandir(folder) as found:
            for each in found:
                with suppress(OSError):  # a broken link, or a file that has just gone
                    attributes = getattr(each.stat(), "st_file_attributes", 0)
                    if not each.name.startswith(".") and not attributes & HIDDEN:
                        entries.append(Entry(folder / each.name, each.is_dir()))
    except OSError as error:
        raise BadInput(f"{folder} cannot be opened: {error.strerror}") from None
    return sorted(entries, key=lambda each: (not each.is_folder, natural_order(each.path)))


def nearest_folder(path: Path) -> Path:
    """Itself or, if it is not there yet, the nearest one above it."""
    path = path.absolute()
    return next(filter(os.path.isdir, (path, *path.parents)), path)


def usual_places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
    }
    found = {name: path for name, path in places.items() if os.path.isdir(path)}  # noqa: PTH112
    if sys.platform == "win32":  # no folder there is above the drives
        in_use = ctypes.windll.kernel32.GetLogicalDrives()  # asking each could wait for a network
        drives = (letter for bit, letter in enumerate(ascii_uppercase) if in_use >> bit & 1)
        found |= {f"Drive {letter}:": Path(f"{letter}:/") for letter in drives}
    return found
