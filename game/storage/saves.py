"""Small JSON files in the player's data folder. No trouble with one ever stops play."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from game.storage.atomic import write_atomically

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FORMAT = 1
LOCK_PATIENCE = 1.0  # seconds; a lock held for longer was left by a crash

Value = TypeVar("Value", bound="DataclassInstance")
Tell = Callable[[str], None]


def data_folder() -> Path:
    if chosen := os.environ.get("ISLANDS_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("distinct-islands", appauthor=False)


class SaveFile(Generic[Value]):
    """A dataclass kept in a file. Where the file cannot be used, it is kept in memory."""

    def __init__(self, path: Path, default: Value, tell: Tell) -> None:
        self.path = path
        self._tell = tell
        self._untouchable = False
        self._unsaved: list[Callable[[Value], Value]] = []
        self._stored = default
        self.value = default
        try:
            self.value = self._read()
        except OSError as error:
            tell(f"Cannot read {path}: {error.strerror}. It is left as it is.")

    def update(self, change: Callable[[Value], Value]) -> None:
        """Apply a change to the file as it is now, since another copy of the game may share it."""
        self.value = change(self.value)
        self._unsaved.append(change)
        self.flush()

    def flush(self) -> None:
        """Write whatever could not be written before."""
        if self._untouchable or not self._unsaved:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with _locked(self.path):
                self._write_unsaved()
        except OSError as error:
            if len(self._unsaved) == 1:
                self._tell(f"Cannot save {self.path}: {error.strerror}. Play goes on, unsaved.")

    def _write_unsaved(self) -> None:
        value = self._read()
        if self._untouchable:
            return
        for change in self._unsaved:
            value = change(value)
        data = {"format": FORMAT, **asdict(value)}
        write_atomically(self.path, json.dumps(data).encode() + b"\n")
        self.value = self._stored = value
        self._unsaved.clear()

    def _read(self) -> Value:
        """What the file holds or, failing that, what it last held. Raises OSError."""
        try:
            data = json.loads(self.path.read_bytes())
            if data["format"] > FORMAT:
                self._leave_alone("is from a newer version of the game")
            else:
                import msgspec  # only once there is a file, for a quick start

                self._stored = msgspec.convert(data, type(self._stored))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (ValueError, TypeError, KeyError, RecursionError):
            self._set_aside()
        return self._stored

    def _leave_alone(self, reason: str) -> None:
        self._untouchable = True
        self._tell(f"{self.path} {reason}. It is left as it is, and changes will not be saved.")

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{n}") for n in count(1))
        try:
            spare = self.path.rename(next(name for name in names if not name.exists()))
        except OSError:
            self._leave_alone("is damaged")
        else:
            self._tell(f"{self.path.name} was damaged, so it has been set aside as {spare}.")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = path.with_name(f".{path.name}.lock")
    while True:
        try:
            lock.touch(exist_ok=False)
            break
        except FileExistsError:
            with suppress(FileNotFoundError):
                if abs(time.time() - lock.stat().st_mtime) > LOCK_PATIENCE:
                    lock.unlink()
            time.sleep(0.002)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)
