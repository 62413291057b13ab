"""Writing a file so that it is always either the old one or the new one, whole."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

IN_USE = (5, 32)  # Windows's numbers for "access denied" and "sharing violation"
PAUSES = (0, 0.01, 0.04, 0.2)  # seconds; a virus scanner or a sync program soon lets go


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file, then swap. Raises OSError, and then has changed nothing."""
    path = Path(os.path.realpath(path))  # through a link, so that the link survives
    # A rename would get past a read-only file, which its owner meant to protect.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(13, "The file is read-only", str(path))
    temporary = path.with_name(f".islands-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, temporary)
        _swap(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink()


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
