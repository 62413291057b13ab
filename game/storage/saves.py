"""Small JSON files in the player's data folder. No trouble with one ever stops play."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from game.storage.atomic import write_atomically
from game.storage.lock import wait_for_lock

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FORMAT = 1

Value = TypeVar("Value", bound="DataclassInstance")
Tell = Callable[[str], None]


def data_folder() -> Path:
    if chosen := os.environ.get("ISLANDS_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("distinct-islands", appauthor=False)


def drafts_folder(data_folder: Path) -> Path:
    return data_folder / "drafts"


class SaveFile(Generic[Value]):
    """A dataclass kept in a file. Where the file cannot be used, it is kept in memory."""

    def __init__(self, path: Path, default: Value, tell: Tell) -> None:
        self.path = path
        self.value = default
        self._tell = tell
        self._untouchable = False
        self._unsaved: list[Callable[[Value], Value]] = []
        self._stored = default
        self._stored_bytes: bytes | None = None  # while the file holds these, it need not be parsed

    @classmethod
    def load(cls, path: Path, default: Value, tell: Tell) -> Self:
        """A damaged file is set aside."""
        file = cls(path, default, tell)
        try:
            file.value = file._read()
        except OSError as error:
            tell(f"Cannot read {path}: {error.strerror}. It is left as it is.")
        return file

    def refresh(self) -> Self:
        """Catch up with another copy of the game. What could not be saved is kept."""
        if not (self._untouchable or self._unsaved):
            with suppress(OSError):
                self.value = self._read()
        return self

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
            with wait_for_lock(self.path.with_name(f".{self.path.name}.lock")):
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
        data = self._encoded(value) + b"\n"
        write_atomically(self.path, data)
        self.value = self._stored = value
        self._stored_bytes = data
        self._unsaved.clear()

    def _read(self) -> Value:
        """What the file holds or, failing that, what it last held. Raises OSError."""
        try:
            if (found := self.path.read_bytes()) == self._stored_bytes:
                pass
            elif value := self._decoded(found):
                self._stored, self._stored_bytes = value, found
            else:
                self._leave_alone("is from a newer version of the game")
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (ValueError, TypeError, KeyError, RecursionError):
            self._set_aside()
        return self._stored

    def _decoded(self, found: bytes) -> Value | None:
        """None if it is of a newer format. Raises ValueError and the like if it is damaged."""
        import json  # only once there is a file, for a quick start

        import msgspec

        data = json.loads(found)
        return None if data["format"] > FORMAT else msgspec.convert(data, type(self._stored))

    def _encoded(self, value: Value) -> bytes:
        import json

        import msgspec

        return json.dumps({"format": FORMAT, **msgspec.to_builtins(value)}).encode()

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
