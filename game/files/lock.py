"""A lock on a file. The system lifts it when its process ends, however that happens."""

import errno
import sys
import time
from pathlib import Path
from typing import IO

PATIENCE = 0.08  # seconds; a save holds its lock for far less


def try_lock(path: Path, *, or_go_without: bool = True) -> IO[bytes] | None:
    """Return an open file that holds the lock until it is closed, or None if someone else holds it.

    Some network drives have no locks, and saving matters more than its lock. There the file is
    returned all the same, unless `or_go_without` is false: then this raises OSError.
    """
    file = path.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        return None
    except OSError:
        if not or_go_without:
            file.close()
            raise
    return file


def wait_for_lock(path: Path) -> IO[bytes]:
    """Raises OSError rather than hold the window up."""
    deadline = time.monotonic() + PATIENCE
    while not (lock := try_lock(path)):
        if time.monotonic() > deadline:
            raise OSError(errno.EBUSY, "Another copy of the game is using it")
        time.sleep(0.002)
    return lock
