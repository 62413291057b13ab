"""Packs that the player was given. Each is a chapter on the map."""

import hashlib
from pathlib import Path

from game.core.jobs import Steps
from game.core.level import Pack
from game.storage.atomic import write_atomically
from game.storage.documents import Stamp, stamp_of
from game.storage.errors import BadInput
from game.storage.reader import level_files, read_file
from game.storage.saves import Tell
from game.storage.writer import file_bytes


def identity(pack: Pack) -> str:
    """The same for every copy of a pack that has an id or a title, whatever its levels."""
    named = pack.title.strip() and f"{pack.title}\n{pack.author}"
    text = pack.id or named or " ".join(level.fingerprint for level in pack.levels)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class ReceivedPacks:
    def __init__(self, folder: Path, tell: Tell) -> None:
        self._folder = folder / "received"
        self._tell = tell
        self._by_file: dict[Path, Pack] = {}
        self._stamps: dict[Path, Stamp] = {}

    def refresh(self) -> Steps[None]:
        """Read the files that are new, or that another window has changed."""
        problems: list[str] = []
        for path in level_files(self._folder, problems) if self._folder.is_dir() else ():
            if self._stamps.get(path) != (stamp := stamp_of(path)):
                try:
                    content = (yield from read_file(path)).content
                except BadInput as error:
                    problems.append(str(error))
                else:
                    self._by_file[path] = content if isinstance(content, Pack) else Pack((content,))
                self._stamps[path] = stamp
        for problem in problems:
            self._tell(problem)

    @property
    def packs(self) -> list[Pack]:
        """As at the last `refresh`."""
        return sorted(self._by_file.values(), key=lambda pack: pack.name.casefold())

    def earlier_copy(self, pack: Pack) -> Pack | None:
        return self._by_file.get(self._file_of(pack))

    def _file_of(self, pack: Pack) -> Path:
        name = identity(pack)
        known = (path for path, each in self._by_file.items() if identity(each) == name)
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
            self._by_file.pop(path, None)
            self._stamps.pop(path, None)
