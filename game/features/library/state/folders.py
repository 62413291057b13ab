"""Lists what is in a folder, and finds the places where people keep their files."""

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

HIDDEN_ON_WINDOWS = 0x2  # a bit of a file's attributes


class FolderEntry(NamedTuple):
    """A file or a folder, as one line of a folder's list."""

    path: Path
    is_folder: bool


def entries_of(folder: Path) -> list[FolderEntry]:
    """Return what is in a folder, with folders first and hidden files left out.

    Raises BadInput if the folder cannot be opened.
    """
    entries = []
    try:
        with os.scandir(folder) as found:
            for child in found:
                with suppress(OSError):  # a broken link, or a file that has just gone
                    attributes = getattr(child.stat(), "st_file_attributes", 0)
                    if not child.name.startswith(".") and not attributes & HIDDEN_ON_WINDOWS:
                        entries.append(FolderEntry(folder / child.name, child.is_dir()))
    except OSError as error:
        raise BadInput(f"{folder} cannot be opened: {error.strerror}") from None
    return sorted(entries, key=lambda entry: (not entry.is_folder, natural_order(entry.path)))


def nearest_folder(path: Path) -> Path:
    """Return a path's absolute form if it is a folder, or else the nearest folder above it."""
    path = path.absolute()
    return next(filter(os.path.isdir, (path, *path.parents)), path)


def usual_places() -> dict[str, Path]:
    """Return those of Home, Desktop, Documents and Downloads that exist, by name.

    On Windows, the drives follow.
    """
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
    }
    found = {name: path for name, path in places.items() if os.path.isdir(path)}  # noqa: PTH112
    if sys.platform == "win32":  # no folder there is above the drives
        # This has a bit for each drive. Asking the drives themselves could wait for a network.
        in_use = ctypes.windll.kernel32.GetLogicalDrives()
        drives = (letter for bit, letter in enumerate(ascii_uppercase) if in_use >> bit & 1)
        found |= {f"Drive {letter}:": Path(f"{letter}:/") for letter in drives}
    return found
