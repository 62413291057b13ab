"""Writing a file so that it is always either the old one or the new one, whole."""

import errno
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from game.files.temporary import temporary_file

FILE_IN_USE_ERRORS = (5, 32)  # Windows's numbers for "access denied" and "sharing violation"
# The seconds to wait before each try. A virus scanner or a sync program soon lets go of a file.
RETRY_PAUSES = (0, 0.01, 0.04, 0.2)


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Write `data` to a temporary file, and then rename that to `path`.

    Raises OSError, and then has changed nothing. Unless `durable` is true it does not wait for the
    disk, so the file survives a kill but perhaps not a power cut.
    """
    path = Path(os.path.realpath(path))  # through a link, so that the link survives
    # A rename would get past a read-only file, which its owner meant to protect.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    with temporary_file(path.parent, data, durable=durable) as temporary:
        with suppress(OSError):
            shutil.copymode(path, temporary)
        _replace_with_retries(temporary, path)


def make_folder(folder: Path) -> None:
    """Make a folder to save in, unless it is there. Raises OSError."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        # The system's own "File exists" would seem to be about the file that is being saved.
        raise NotADirectoryError(errno.ENOTDIR, "A file is where its folder should be") from None


def _replace_with_retries(temporary: Path, path: Path) -> None:
    """Rename `temporary` to `path`, trying again briefly if the file is in use. Raises OSError.

    Windows will not replace a file that another program has open.
    """
    for pause in RETRY_PAUSES:
        time.sleep(pause)
        try:
            temporary.replace(path)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in FILE_IN_USE_ERRORS or path.is_dir():
                raise
        else:
            return
    cause = "It is open in another program; close it there first"
    raise PermissionError(errno.EACCES, cause, str(path))
