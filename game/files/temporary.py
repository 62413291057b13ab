"""The temporary files that a save goes through, and removing those that a killed save left.

A writer holds a lock for as long as its temporary file exists, and the system lifts the lock when
the process ends. A file that has no lock to test is left until it is far older than any save takes.
"""

import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from game.files.lock import try_lock

LONGEST_SAVE = 3600  # seconds
# The name of a temporary file or of its lock, such as .islands-saving-0123456789ab.tmp.
LOCKED_NAME = re.compile(r"\.islands-saving-[0-9a-f]{12}\.(tmp|lock)")
UNLOCKED_NAME = re.compile(r"\.islands-[0-9a-f]{12}\.(tmp|new)")  # as earlier releases left them


@contextmanager
def temporary_file(folder: Path, data: bytes, *, durable: bool = True) -> Iterator[Path]:
    """Yield a new file in `folder` that holds `data`, to rename or link to. Raises OSError.

    It is removed afterwards. A `durable` one has reached the disk, and so outlasts a power cut.
    """
    remove_abandoned(folder)
    path = folder / f".islands-saving-{os.urandom(6).hex()}.tmp"
    try:
        # The lock is on a second file, since Windows and some drives will not rename an open one.
        with try_lock(path.with_suffix(".lock")) or nullcontext():
            with path.open("xb") as file:
                file.write(data)
                file.flush()
                if durable:
                    os.fsync(file.fileno())
            yield path
    finally:
        _remove(path, path.with_suffix(".lock"))


def remove_abandoned(folder: Path) -> None:
    """Remove the game's temporary files from one folder, except those that may be in use."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 - a Path for each name would slow every save
    except (OSError, ValueError):
        return
    for name in names:
        with suppress(OSError):
            if LOCKED_NAME.fullmatch(name):
                path = folder / name
                if _has_lost_its_writer(path):
                    _remove(path.with_suffix(".tmp"), path.with_suffix(".lock"))
            elif UNLOCKED_NAME.fullmatch(name) and is_old_file(folder / name):
                _remove(folder / name)


def is_old_file(path: Path) -> bool:
    """Return whether this is a plain file that no save can still be writing. Raises OSError."""
    status = path.lstat()
    return stat.S_ISREG(status.st_mode) and time.time() - status.st_mtime > LONGEST_SAVE


def _has_lost_its_writer(path: Path) -> bool:
    """Return whether a temporary file, or its lock file, is abandoned. Raises OSError."""
    # A new lock file may be one that its writer is just about to lock.
    if path.suffix == ".lock" and not is_old_file(path):
        return False
    if not stat.S_ISREG(path.lstat().st_mode):
        return False
    try:
        lock = try_lock(path.with_suffix(".lock"), or_go_without=False)
    except OSError:
        return is_old_file(path)
    if lock:
        lock.close()
    return bool(lock)


def _remove(*paths: Path) -> None:
    """Delete these files, ignoring any that are missing or cannot be deleted."""
    for path in paths:
        with suppress(OSError):
            path.unlink()
