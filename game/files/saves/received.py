"""Storing the packs that the player was given. Each is a chapter on the map."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.core.errors import BadInput, quoted
from game.core.jobs import Steps, run_in_thread
from game.core.level import Level, Pack
from game.core.words import counted
from game.files.atomic import make_folder, write_atomically
from game.files.levels.schema import FORMAT
from game.files.levels.writer import file_bytes
from game.files.limits import check_size
from game.files.reader import read_limited_bytes
from game.files.saves.broken_json import parse_leniently
from game.files.saves.damage import damage_report, replace_damaged
from game.files.saves.documents import stamp_of
from game.files.saves.level_salvage import salvage_pack
from game.files.saves.pack_folder import PackFolder
from game.files.saves.save_file import Tell, Unsaved, is_newer


class _Waiting(NamedTuple):
    """A pack that is on the map, but not in its file yet."""

    data: bytes  # empty if no file could hold it
    why: str  # a sentence that says why it is not saved


class ReceivedPacks(PackFolder):
    """The packs that the player has received.

    One that cannot be saved stays in memory, and a damaged one is repaired.
    """

    def __init__(self, folder: Path, tell: Tell) -> None:
        """Keep the packs in "received" inside the data `folder`. None is read until `refresh`."""
        super().__init__(folder / "received", tell)
        self._waiting: dict[Path, _Waiting] = {}

    @property
    def newest_first(self) -> list[Pack]:
        """The packs, starting with the one whose file was written last."""
        paths = sorted(self._pack_in_file, key=lambda path: self._stamps.get(path) or (0, 0))
        return [self._pack_in_file[path] for path in reversed(paths)]

    def copy_on_map(self, pack: Pack) -> Pack | None:
        """Return the version of this pack that is on the map, or None if there is none."""
        return self._pack_in_file.get(self._file_of(pack))

    def _file_of(self, pack: Pack) -> Path:
        """Return the file that holds a version of this pack, or else the file that it would get."""
        identity = pack.identity
        for path, other in self._pack_in_file.items():
            if other.identity == identity:
                return path
        return self._folder / f"{identity}.json"

    def add(self, pack: Pack, first: Steps[object] | None = None) -> Steps[None]:
        """Put a pack on the map, in place of any earlier copy, and save it.

        If saving fails, the pack stays in memory and `unsaved` says why. `first` is another save
        that is done just before this one, and nothing can stop the job between the two.
        """
        path = self._file_of(pack)
        data = b""
        cause = ""
        try:
            data = yield from file_bytes(pack)
        except BadInput as error:
            cause = str(error)
        if first:
            yield from first
        self._pack_in_file[path] = pack
        self._stamps[path] = stamp_of(path)
        self._waiting[path] = _Waiting(data, cause)
        self.flush()
        if path in self._waiting:
            self._tell(f"{self._waiting[path].why} The pack is on the map, unsaved.")

    @property
    def unsaved(self) -> Unsaved | None:
        """How many packs could not be saved and why, or None if all are saved."""
        reasons = [waiting.why for waiting in self._waiting.values()]
        return Unsaved(counted(len(reasons), "received pack"), reasons[0]) if reasons else None

    def flush(self) -> None:
        """Write each pack that is waiting to be stored."""
        for path, (data, _) in list(self._waiting.items()):
            if not data:
                continue
            try:
                make_folder(self._folder)
                write_atomically(path, data)
            except OSError as error:
                why = f"Cannot save in {self._folder}: {error.strerror}."
                self._waiting[path] = _Waiting(data, why)
            else:
                del self._waiting[path]
                self._stamps[path] = stamp_of(path)

    def remove(self, pack: Pack) -> None:
        """Take a pack off the map. Its stars stay in the player's progress."""
        path = self._file_of(pack)
        try:
            with suppress(FileNotFoundError, NotADirectoryError):
                path.unlink()
        except OSError as error:
            self._tell(f"Cannot remove {path}: {error.strerror}.")
        else:
            self._forget(path)
            self._waiting.pop(path, None)

    def _is_newer_in_memory(self, path: Path) -> bool:
        """Return whether this file's pack is still waiting to be saved."""
        return path in self._waiting

    def _read(self, path: Path) -> Steps[Level | Pack]:
        """Return what a file holds, repairing it if it is damaged. Raises BadInput."""
        try:
            return (yield from super()._read(path))
        except BadInput:
            if path.suffix != ".json":
                raise
            repaired = yield from self._repaired(path)
            if not repaired:
                raise
            return repaired

    def _repaired(self, path: Path) -> Steps[Pack | None]:
        """Return the good part of a damaged pack, and save that in place of the file.

        Return None for a file that cannot be opened or is of a newer format, and leave it alone.
        Raises BadInput if no level can be kept.
        """
        try:
            original = read_limited_bytes(path)
            check_size(len(original))
        except BadInput:
            return None
        data = yield from run_in_thread(partial(parse_leniently, original))
        if is_newer(data, FORMAT):
            return None
        pack, lost = yield from run_in_thread(partial(salvage_pack, data))
        if not lost:  # nothing is damaged, so the reader's trouble was only temporary
            return pack
        repaired = (yield from file_bytes(pack)) if pack else None
        outcome: Path | OSError
        try:
            if path.read_bytes() != original:  # it has been received again, or repaired, meanwhile
                return pack
            outcome = replace_damaged(path, original, repaired)
        except OSError as error:
            outcome = error
        if not pack:
            raise BadInput(damage_report("A received pack", lost, outcome))
        self._tell(damage_report(f"The pack {quoted(pack.name)}", lost, outcome))
        return pack
