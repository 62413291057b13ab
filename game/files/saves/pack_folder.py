"""Keeping the packs of a folder in memory, and rereading only the files that change."""

from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.files.reader import level_files, read_path_in_thread
from game.files.saves.documents import Stamp, stamp_of
from game.files.saves.save_file import Tell


class PackFolder:
    """The packs in one folder. A file that holds a single level counts as a pack of one."""

    def __init__(self, folder: Path, tell: Tell = lambda _: None) -> None:
        """Start with no packs, until `refresh` reads them. `tell` shows the player a notice."""
        self._folder = folder
        self._tell = tell
        self._pack_in_file: dict[Path, Pack] = {}
        self._stamps: dict[Path, Stamp] = {}

    def refresh(self) -> Steps[None]:
        """Read the files that are new or changed, and forget those that have gone.

        The player is told of any that cannot be read.
        """
        problems: list[str] = []
        paths = level_files(self._folder, problems) if self._folder.is_dir() else []
        for path in self._stamps.keys() - paths:
            if self._stamps[path] != stamp_of(path) and not self._is_newer_in_memory(path):
                self._forget(path)
        for path in paths:
            stamp = stamp_of(path)
            if self._stamps.get(path) == stamp or self._is_newer_in_memory(path):
                continue
            try:
                content = yield from self._read(path)
            except BadInput as error:
                problems.append(str(error))
            else:
                if self._is_newer_in_memory(path):  # a pack was added while this job was paused
                    continue
                self._pack_in_file[path] = _as_pack(content)
            self._stamps[path] = stamp
        for problem in problems:
            self._tell(problem)

    def _read(self, path: Path) -> Steps[Level | Pack]:
        """Return what a file holds. Raises BadInput."""
        return (yield from read_path_in_thread(path, is_own=True)).content

    def _is_newer_in_memory(self, path: Path) -> bool:
        """Return whether the pack in memory is newer than this file, which must not replace it.

        Here it never is. A subclass that holds unsaved packs overrides this.
        """
        return False

    def _forget(self, path: Path) -> None:
        """Drop a file's pack from memory."""
        self._pack_in_file.pop(path, None)
        self._stamps.pop(path, None)

    @property
    def packs(self) -> list[Pack]:
        """The packs that the last `refresh` found, in order of name."""
        return sorted(self._pack_in_file.values(), key=lambda pack: pack.name.casefold())

    def has_copy_of(self, pack: Pack) -> bool:
        """Return whether the folder holds this pack, or another version of it."""
        return any(other.identity == pack.identity for other in self._pack_in_file.values())


def _as_pack(content: Level | Pack) -> Pack:
    """Return a pack as it is, or a single level as an untitled pack of one."""
    return content if isinstance(content, Pack) else Pack((content,))
