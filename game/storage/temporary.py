"""The temporary files that a save goes through, and removing those that a killed save left.

A writer locks its file, and the system lifts the lock when the process ends. Where that cannot
show whether a file is in use, the file is left until it is far older than any save takes.
"""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LONGEST_SAVE = 3600  # seconds
LOCKED_NAME = re.compile(r"\.islands-saving-[0-9a-f]{12}\.tmp")
UNLOCKED_NAME = re.compile(r"\.islands-[0-9a-f]{12}\.(tmp|new)")  # as earlier releases left them


@contextmanager
def temporary_file(folder: Path, data: bytes, *, durable: bool = True) -> Iterator[Path]:
    """Give a file in `folder` that holds `data`, to rename or link to. Raises OSError.

    It is removed afterwards. A `durable` one has reached the disk, and so outlasts a power cut.
    """
    remove_abandoned(folder)
    path = folder / f".islands-saving-{os.urandom(6).hex()}.tmp"
    try:
        with path.open("xb") as file:
            if sys.platform != "win32":
                import fcntl

                with suppress(OSError):  # some network drives have no locks
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()  # Windows will not rename an open file
            yield path
    finally:
        with suppress(OSError):
            path.unlink()


def remove_abandoned(folder: Path) -> None:
    """Remove the game's temporary files from one folder, except those that may be in use."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 - a Path for each name would slow every save
    except (OSError, ValueError):
        return
    for name in names:
        if LOCKED_NAME.fullmatch(name) or UNLOCKED_NAME.fullmatch(name):
            with suppress(OSError):
                if _is_abandoned(folder / name):
                    (folder / name).unlink()


def is_old_file(path: Path) -> bool:
    """Return whether this is a plain file that no save can still be writing. Raises OSError."""
    status = path.lstat()
    return stat.S_ISREG(status.st_mode) and time.time() - status.st_mtime > LONGEST_SAVE


def _is_abandoned(path: Path) -> bool:
    status = path.lstat()
    # An empty file's writer may be just about to lock it, and testing the lock would prevent that.
    can_be_tested = status.st_size or is_old_file(path)
    if sys.platform != "win32" and stat.S_ISREG(status.st_mode) and can_be_tested:
        import fcntl

        try:
            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:
            return is_old_file(path)
        if LOCKED_NAME.fullmatch(path.name):
            return True
    return is_old_file(path)
