"""The packs in a folder, each read again only if its file has changed."""

from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.files.reader import level_files, read_file
from game.files.saves.documents import Stamp, stamp_of
from game.files.saves.save_file import Tell


class PackFolder:
    def __init__(self, folder: Path, tell: Tell = lambda _: None) -> None:
        self._folder = folder
        self._tell = tell
        self._by_file: dict[Path, Pack] = {}
        self._stamps: dict[Path, Stamp] = {}

    def refresh(self) -> Steps[None]:
        """Catch up with whatever another screen or window has changed."""
        problems: list[str] = []
        paths = level_files(self._folder, problems) if self._folder.is_dir() else []
        for path in self._stamps.keys() - paths:
            if self._stamps[path] != stamp_of(path) and not self._is_ahead_of(path):
                self._forget(path)
        for path in paths:
            if self._stamps.get(path) == (stamp := stamp_of(path)) or self._is_ahead_of(path):
                continue
            try:
                content = yield from self._read(path)
            except BadInput as error:
                problems.append(str(error))
            else:
                if self._is_ahead_of(path):  # a pack was added while this job was paused
                    continue
                self._by_file[path] = _as_pack(content)
            self._stamps[path] = stamp
        for problem in problems:
            self._tell(problem)

    def _read(self, path: Path) -> Steps[Level | Pack]:
        """Return what a file holds. Raises BadInput."""
        return (yield from read_file(path, is_own=True)).content

    def _is_ahead_of(self, path: Path) -> bool:
        """Return whether the pack in memory is newer than this file, which must not replace it."""
        return False

    def _forget(self, path: Path) -> None:
        self._by_file.pop(path, None)
        self._stamps.pop(path, None)

    @property
    def packs(self) -> list[Pack]:
        """As at the last `refresh`."""
        return sorted(self._by_file.values(), key=lambda pack: pack.name.casefold())

    def has_copy_of(self, pack: Pack) -> bool:
        return any(each.identity == pack.identity for each in self._by_file.values())


def _as_pack(content: Level | Pack) -> Pack:
    return content if isinstance(content, Pack) else Pack((content,))
