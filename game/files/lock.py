"""How the game uses file locks: it never waits long for one, and saves even where there are none.

These are the operating system's locks, so they are lifted when a process ends, however it ends.
"""

from contextlib import ExitStack
from pathlib import Path

RETRY_PAUSE = 0.002  # seconds between tries, while waiting for a lock


def try_lock(path: Path, *, wait: float = 0, or_go_without: bool = True) -> ExitStack | None:
    """Lock a file, and return an object that holds the lock until it is closed.

    Return None if someone else still holds the lock after `wait` seconds. Raises OSError if the
    file cannot be made.

    Some network drives have no locks, and saving matters more than its lock. There the object is
    returned all the same, unless `or_go_without` is false: then this raises OSError.
    """
    from filelock import FileLock, Timeout  # slow to import

    # Without this, a file that cannot be made would pass for a drive that has no locks, and
    # FileLock would make a folder that is missing.
    path.open("ab").close()
    # A soft lock is only a file, which would go on blocking after its process was killed.
    lock = FileLock(path, fallback_to_soft=False, preserve_lock_file=True, thread_local=False)
    holder = ExitStack()
    try:
        holder.enter_context(lock.acquire(timeout=wait, poll_interval=RETRY_PAUSE))
    except Timeout:
        return None
    except OSError:
        if not or_go_without:
            raise
    return holder
