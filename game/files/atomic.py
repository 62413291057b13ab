"""Writing a file so that it is always either the old one or the new one, whole."""

import errno
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from game.files.temporary import temporary_file

IN_USE = (5, 32)  # Windows's numbers for "access denied" and "sharing violation"
PAUSES = (0, 0.01, 0.04, 0.2)  # seconds; a virus scanner or a sync program soon lets go


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Write beside the file, then swap. Raises OSError, and then has changed nothing.

    Unless it is `durable` it does not wait for the disk, so it outlasts a kill but not a power cut.
    """
    path = Path(os.path.realpath(path))  # through a link, so that the link survives
    # A rename would get past a read-only file, which its owner meant to protect.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(13, "The file is read-only", str(path))
    with temporary_file(path.parent, data, durable=durable) as temporary:
        with suppress(OSError):
            shutil.copymode(path, temporary)
        _swap(temporary, path)


def make_folder(folder: Path) -> None:
    """Make a folder to save in, unless it is there. Raises OSError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):  # "File exists" would be read as the saved file
        raise NotADirectoryError(errno.ENOTDIR, "A file is where its folder should be") from None


def _swap(temporary: Path, path: Path) -> None:
    """Windows will not replace a file that another program has open."""
    for pause in PAUSES:
        time.sleep(pause)
        try:
            temporary.replace(path)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in IN_USE or path.is_dir():
                raise
        else:
            return
    raise PermissionError(13, "It is open in another program; close it there first", str(path))
