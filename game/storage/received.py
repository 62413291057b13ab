"""Packs that the player was given. Each is a chapter on the map."""

import hashlib
from functools import cached_property
from pathlib import Path

from game.core.level import Pack
from game.storage.errors import BadInput
from game.storage.reader import level_files, read_path
from game.storage.saves import Tell


def identity(pack: Pack) -> str:
    """The same for every copy of a pack that has an id or a title, whatever its levels."""
    named = pack.title.strip() and f"{pack.title}\n{pack.author}"
    text = pack.id or named or " ".join(level.fingerprint for level in pack.levels)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class ReceivedPacks:
    def __init__(self, folder: Path, tell: Tell) -> None:
        self._folder = folder / "received"
        self._tell = tell

    @cached_property
    def _by_file(self) -> dict[Path, Pack]:
        packs: dict[Path, Pack] = {}
        problems: list[str] = []
        for path in level_files(self._folder, problems) if self._folder.is_dir() else ():
            try:
                content = read_path(path).content
            except BadInput as error:
                problems.append(str(error))
            else:
                packs[path] = content if isinstance(content, Pack) else Pack((content,))
        for problem in problems:
            self._tell(problem)
        return packs

    @property
    def packs(self) -> list[Pack]:
        return sorted(self._by_file.values(), key=lambda pack: pack.name.casefold())

    def earlier_copy(self, pack: Pack) -> Pack | None:
        return self._by_file.get(self._file_of(pack))

    def stored_copy(self, pack: Pack) -> Pack | None:
        """The earlier copy as its file has it now: another window may have updated it."""
        try:
            content = read_path(self._file_of(pack)).content
        except BadInput:
            return self.earlier_copy(pack)
        return content if isinstance(content, Pack) else Pack((content,))

    def _file_of(self, pack: Pack) -> Path:
        name = identity(pack)
        known = (path for path, each in self._by_file.items() if identity(each) == name)
        return next(known, self._folder / f"{name}.json")

    def add(self, pack: Pack) -> None:
        """Replaces an earlier copy. If it cannot be stored, it stays until the game closes."""
        from game.storage.writer import save

        path = self._file_of(pack)
        self._by_file[path] = pack
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            save(path, pack)
        except (OSError, BadInput) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self._tell(f"The pack cannot be stored ({cause}). It is on the map until you quit.")

    def remove(self, pack: Pack) -> None:
        """Its stars stay in the player's progress."""
        path = self._file_of(pack)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            self._tell(f"Cannot remove {path}: {error.strerror}.")
        else:
            self._by_file.pop(path, None)
