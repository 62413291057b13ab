"""Keeping small JSON files in the player's data folder. No trouble with one ever stops play."""

import errno
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Generic, NamedTuple, Self, TypeVar

from game.files.atomic import make_folder, write_atomically
from game.files.lock import try_lock

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from game.puzzles.salvage import Place

FORMAT = 1
LOCK_WAIT = 0.08  # seconds; a save holds its lock for far less, and the window must not freeze
NEWER_FORMAT = "It is from a newer version of the game"
# What decoding a damaged file raises.
DECODING_ERRORS = (ValueError, TypeError, KeyError, RecursionError)

Value = TypeVar("Value", bound="DataclassInstance")
Tell = Callable[[str], None]  # shows the player a notice


def data_folder() -> Path:
    """Return the folder for the player's saves: ISLANDS_HOME, or else the system's usual place."""
    if chosen := os.environ.get("ISLANDS_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("distinct-islands", appauthor=False)


def drafts_folder(data_folder: Path) -> Path:
    """Return the folder that holds the editor's drafts, whether or not it exists."""
    return data_folder / "drafts"


class Unsaved(NamedTuple):
    """Work that is held only in memory, because saving it failed."""

    what: str  # in the player's words, such as "hand-ins"
    why: str  # a sentence that names the file and the cause


class _Damage(NamedTuple):
    """The bytes of a damaged file, and the places in it that could not be read."""

    original: bytes
    lost: Sequence["Place"]


class SaveFile(Generic[Value]):
    """A dataclass that is kept in a file. All of its fields have defaults.

    A change that cannot be written stays in memory, and in `unsaved`, until a `flush` succeeds.
    The dataclass may have a class variable `holds`, which names its contents for the player.
    A damaged file loses only its bad entries, and the original is kept beside it.
    """

    def __init__(self, path: Path, default: Value, tell: Tell) -> None:
        """Start with the value `default`, without reading the file. `load` reads it too.

        `tell` shows the player a notice.
        """
        self.path = path
        self.value = default
        self.unsaved: Unsaved | None = None
        self._tell = tell
        self._changes: list[Callable[[Value], Value]] = []  # made since the last write
        self._has_work = False  # whether any of those changes is the player's own work
        self._stored = default  # the value without those changes
        self._stored_bytes: bytes | None = None  # while the file holds these, it need not be parsed
        self._damage: _Damage | None = None  # set until the damaged file has been replaced

    @classmethod
    def load(cls, path: Path, default: Value, tell: Tell) -> Self:
        """Return the save file at `path`, whose value is `default` if there is no file yet.

        The player is told of any trouble with it.
        """
        file = cls(path, default, tell)
        try:
            file._read_and_repair()
        except OSError as error:
            tell(f"Cannot read {path}: {error.strerror}. It is left as it is.")
        return file

    def refresh(self) -> Self:
        """Reread the file, which another copy of the game may have changed, and return self.

        Changes that are not yet saved are kept.
        """
        with suppress(OSError):
            self._read_and_repair()
        return self

    def update(
        self, change: Callable[[Value], Value], *, is_work: bool = True, durable: bool = True
    ) -> None:
        """Apply `change` to the value, and save the result.

        If the file turns out to have changed, `change` is applied again to what it holds. Pass
        `is_work=False` for a note that the game makes for itself, which is never reported as
        unsaved. A save that is not `durable` does not wait for the disk, so it survives a kill but
        perhaps not a power cut.
        """
        self._has_work |= is_work
        self.value = change(self.value)
        self._changes.append(change)
        self.flush(durable=durable)

    def leave_out(self, places: Sequence["Place"], without: Callable[[Value], Value]) -> None:
        """Repair the file as if the entries at `places` were damaged, though their type is right.

        `without` returns a value with those entries removed.
        """
        if self._stored_bytes and not self._damage:
            self.value = without(self.value)
            self._stored = without(self._stored)
            self._damage = _Damage(self._stored_bytes, places)
            self._stored_bytes = self._encoded(self._stored)
            self._repair(self._damage)

    def flush(self, *, durable: bool = True) -> None:
        """Write any changes that are waiting. The player is told when saving begins to fail."""
        if not self._changes:
            return
        try:
            self._write(durable=durable)
        except OSError as error:
            why = f"Cannot save {self.path}: {error.strerror}."
            if not self._has_work or self.value == self._stored:
                self.unsaved = None
                return
            if not self.unsaved:
                self._tell(f"{why} Play goes on, unsaved.")
            self.unsaved = Unsaved(getattr(self.value, "holds", self.path.name), why)

    def _read_and_repair(self) -> None:
        """Read the file, and replace it if it is newly found to be damaged. Raises OSError."""
        known_damage = self._damage
        self._read()
        if self._damage and self._damage is not known_damage:
            self._repair(self._damage)

    def _repair(self, damage: _Damage) -> None:
        """Replace the damaged file with what could be kept, and tell the player how that went."""
        from game.files.saves.damage import damage_report

        try:
            self._write()
        except OSError as error:
            self._tell(damage_report(self.path.name, damage.lost, error))

    def _write(self, *, durable: bool = True) -> None:
        """Write the value, on top of what any other copy has saved. Raises OSError."""
        make_folder(self.path.parent)
        lock = try_lock(self.path.with_name(f".{self.path.name}.lock"), wait=LOCK_WAIT)
        if not lock:
            raise OSError(errno.EBUSY, "Another copy of the game is using it")
        with lock:
            self._read()
            data = self._encoded(self.value) + b"\n"
            if damage := self._damage:
                from game.files.saves.damage import damage_report, replace_damaged

                spare = replace_damaged(self.path, damage.original, data)
                self._tell(damage_report(self.path.name, damage.lost, spare))
            else:
                write_atomically(self.path, data, durable=durable)
        self._stored = self.value
        self._stored_bytes = data
        self._changes = []
        self._has_work = False
        self._damage = None
        self.unsaved = None

    def _read(self) -> None:
        """Set the value to what the file holds, with any unsaved changes applied on top.

        Raises OSError if the file cannot be read, or is of a newer format.
        """
        try:
            contents = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            self._damage = None
            return
        if self._damage and contents == self._damage.original:
            return
        self._damage = None
        if contents == self._stored_bytes:
            return
        try:
            stored = self._decoded(contents)
        except DECODING_ERRORS:
            stored = self._salvaged(contents)
        else:
            if stored:
                self._stored_bytes = contents
        if not stored:
            raise OSError(errno.EPERM, NEWER_FORMAT)
        self.value = self._stored = stored
        for change in self._changes:
            self.value = change(self.value)

    def _salvaged(self, contents: bytes) -> Value | None:
        """Return what can be read of a damaged file, or None if it is of a newer format.

        What was lost is remembered, for the notice that is shown when the file is replaced.
        """
        import json

        from game.files.saves.broken_json import parse_leniently
        from game.puzzles.salvage import salvage

        data = parse_leniently(contents)
        if is_newer(data, FORMAT):
            return None
        earlier = parse_leniently(self._stored_bytes) if self._stored_bytes else None
        kept, lost = salvage(data, self._layout, earlier)
        try:
            stored = self._decoded(json.dumps((kept or {}) | {"format": FORMAT}).encode())
        except DECODING_ERRORS:
            stored = self._stored
            lost = [()]  # the empty place is the whole file
        if lost and not kept:
            lost = [()]
        self._damage = _Damage(contents, lost)
        self._stored_bytes = self._encoded(stored or self._stored)
        return stored

    @property
    def _layout(self) -> type:
        """The type that each entry of a damaged file is checked against."""
        return type(self._stored)

    def _decoded(self, contents: bytes) -> Value | None:
        """Return the value in a file's bytes, or None if its format is newer.

        Raises one of DECODING_ERRORS if it is damaged.
        """
        import json  # only once there is a file, for a quick start

        import msgspec

        data = json.loads(contents)
        return None if data["format"] > FORMAT else msgspec.convert(data, type(self._stored))

    def _encoded(self, value: Value) -> bytes:
        """Return a value as the JSON that its file holds, with the format number."""
        import json

        import msgspec

        return json.dumps({"format": FORMAT, **msgspec.to_builtins(value)}).encode()


def is_newer(data: object, newest_known: int) -> bool:
    """Return whether parsed JSON says that it is of a later format than `newest_known`."""
    number = data.get("format") if isinstance(data, dict) else None
    return isinstance(number, int | float) and number > newest_known
