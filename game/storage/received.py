"""Packs that the player was given. Each is a chapter on the map."""

from pathlib import Path

from game.core.jobs import Steps
from game.core.level import Pack
from game.storage.atomic import write_atomically
from game.storage.documents import stamp_of
from game.storage.errors import BadInput
from game.storage.pack_folder import PackFolder
from game.storage.saves import Tell
from game.storage.writer import file_bytes


class ReceivedPacks(PackFolder):
    def __init__(self, folder: Path, tell: Tell) -> None:
        super().__init__(folder / "received", tell)

    @property
    def newest_first(self) -> list[Pack]:
        paths = sorted(self._by_file, key=lambda path: self._stamps.get(path) or (0, 0))
        return [self._by_file[path] for path in reversed(paths)]

    def earlier_copy(self, pack: Pack) -> Pack | None:
        return self._by_file.get(self._file_of(pack))

    def _file_of(self, pack: Pack) -> Path:
        name = pack.identity
        known = (path for path, each in self._by_file.items() if each.identity == name)
        return next(known, self._folder / f"{name}.json")

    def add(self, pack: Pack, first: Steps[object] | None = None) -> Steps[None]:
        """Replaces an earlier copy. If it cannot be stored, it stays until the game closes.

        `first` is a save that belongs with this one: nothing can stop the job between the two.
        """
        path, data, cause = self._file_of(pack), b"", ""
        try:
            data = yield from file_bytes(pack)
        except BadInput as error:
            cause = str(error)
        yield from first or ()
        try:
            if data:
                self._folder.mkdir(parents=True, exist_ok=True)
                write_atomically(path, data)
        except OSError as error:
            cause = str(error.strerror)
        if cause:
            self._tell(f"The pack cannot be stored ({cause}). It is on the map until you quit.")
        self._by_file[path], self._stamps[path] = pack, stamp_of(path)

    def remove(self, pack: Pack) -> None:
        """Its stars stay in the player's progress."""
        path = self._file_of(pack)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self._tell(f"Cannot remove {path}: {error.strerror}.")
        else:
            self._forget(path)
