"""Writing a file so that it is always either the old one or the new one, whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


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
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()
