"""Clearing away, once the window is up, the temporary files that killed saves have left."""

import os
import re
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from game.core.jobs import Steps, run_in_thread
from game.files.lock import try_lock
from game.files.places import recent_choices_file
from game.files.saves.save_file import Tell, drafts_folder
from game.files.temporary import is_old_file, remove_abandoned

# A draft's lock file, or the half-written copy of a draft that an earlier release could leave.
DRAFT_LEFTOVER = re.compile(r"[0-9a-f]{16}\.(tmp|lock)")


def remove_leftovers(data_folder: Path, tell: Tell) -> Steps[None]:
    """Remove abandoned temporary files from the data folder and from the folders last used.

    Those are the folders that files were last opened from and exported to. Any other folder is
    cleared when the game next saves there.
    """
    # Clearing may need locks, and so will the first save. Neither should hold up a frame.
    yield from run_in_thread(partial(import_module, "filelock"))
    for folder, _, _ in os.walk(data_folder):
        remove_abandoned(Path(folder))
        yield 0
    for path in drafts_folder(data_folder).glob("*"):
        if DRAFT_LEFTOVER.fullmatch(path.name):
            with suppress(OSError):
                _remove_unless_in_use(path)
    recent_choices = recent_choices_file(data_folder, tell).value
    for folder in filter(None, (recent_choices.opened_from, recent_choices.exported_to)):
        # A network drive that has gone away may take a long time to say so.
        yield from run_in_thread(partial(remove_abandoned, Path(folder)))


def _remove_unless_in_use(path: Path) -> None:
    """Remove a draft's half-written copy, or the lock of a draft that is gone. Raises OSError."""
    lock_file = path.with_suffix(".lock")
    has_draft = path.with_suffix(".json").exists()
    # An editor may have made a new lock file, and be just about to lock it.
    if path == lock_file and (has_draft or not is_old_file(path)):
        return
    if lock := try_lock(lock_file):
        with lock:
            path.with_suffix(".tmp").unlink(missing_ok=True)
        if not has_draft:
            lock_file.unlink()
