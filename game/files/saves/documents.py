"""Saving an author's levels and packs without ever replacing someone else's work.

Each save is a job that writes only in its last step, so stopping one changes nothing.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.files.atomic import make_folder, write_atomically
from game.files.levels.writer import dumps, file_bytes
from game.files.paths import WINDOWS_DEVICE
from game.files.reader import read_file
from game.files.reading import NO_FILE, FileVersion, digest_of
from game.files.temporary import temporary_file

LONGEST_STEM = 48  # characters; at four bytes each, still a legal name everywhere

Stamp = tuple[int, int]  # when a file last changed, and its size


class ChangedOnDisk(BadInput):
    """Saving would replace what someone else has written since the file was opened."""


def my_levels_folder(data_folder: Path) -> Path:
    return data_folder / "levels"


def file_stem(title: str) -> str:
    """A name that is safe on every system, and as near to the title as that allows."""
    encoding = sys.getfilesystemencoding()
    spellable = title.casefold().encode(encoding, errors="ignore").decode(encoding)
    words = re.findall(r"\w+", re.sub("['’]", "", spellable))
    stem = "-".join(words)[:LONGEST_STEM].strip("-_") or "untitled"
    return f"{stem}-level" if WINDOWS_DEVICE.fullmatch(stem) else stem


def save_new(folder: Path, content: Level | Pack) -> Steps[FileVersion]:
    """Save under a name that nothing has yet. Raises BadInput."""
    data = yield from file_bytes(content)
    stem = file_stem(content.name)
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
    with _explained(f"Cannot save in {folder}"):
        make_folder(folder)
        with temporary_file(folder, data) as finished:
            path = next(path for path in names if _publish(finished, path))
            return FileVersion(path, digest_of(data))


def _publish(finished: Path, path: Path) -> bool:
    """Give a finished file its name, unless the name is taken. Only one of two racers can."""
    try:
        try:
            os.link(finished, path)
        except OSError:  # a memory stick has no links; a name that is taken fails here too
            path.touch(exist_ok=False)
            finished.replace(path)
    except FileExistsError:
        return False
    return True


def save_over(
    file: FileVersion, content: Level | Pack, *, force: bool = False
) -> Steps[FileVersion]:
    """The file need not exist. Raises ChangedOnDisk or another BadInput, having changed nothing."""
    data = yield from file_bytes(content)
    saved = FileVersion(file.path, digest_of(data))
    with _explained(f"Cannot save {file.path}"):
        if not force and _digest_on_disk(file.path) not in (file.digest, NO_FILE, saved.digest):
            raise ChangedOnDisk(f"{file.path} has changed on disk since it was opened.")
        make_folder(file.path.parent)
        write_atomically(file.path, data)
    return saved


def save_or_move(
    file: FileVersion | None, pack: Pack, folder: Path
) -> Steps[tuple[FileVersion, str]]:
    """Save without asking: in the pack's own file or, if that will not do, a new one in `folder`.

    Also returns why its own would not do. Raises BadInput if it can be saved nowhere.
    """
    try:
        return (yield from save_over(file, pack) if file else save_new(folder, pack)), ""
    except BadInput as error:
        if not file:
            raise
        return (yield from save_new(folder, pack)), str(error)


def is_unchanged(file: FileVersion) -> bool:
    try:
        return _digest_on_disk(file.path) == file.digest
    except OSError:
        return False


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:  # reading it will say why
        return 0, 0
    return status.st_mtime_ns, status.st_size


def _digest_on_disk(path: Path) -> str:
    try:
        return digest_of(path.read_bytes())
    except FileNotFoundError:
        return NO_FILE


@dataclass(frozen=True)
class Origin:
    """Where an edited level is saved back to, and what was there when it was last seen."""

    file: Path
    index: int | None  # its place, where the file is a pack
    version: str  # of the file or, in a pack, of that one level

    @classmethod
    def of(cls, level: Level, file: FileVersion, index: int | None = None) -> "Origin":
        path = file.path.absolute()  # a draft may be taken up from another working folder
        return cls(path, index, file.digest if index is None else _level_version(level))

    def save(self, level: Level, *, force: bool = False) -> Steps["Origin"]:
        """Returns the origin for the next save. Raises as `save_over` does."""
        if self.index is not None:
            return (yield from self._save_in_pack(level))
        saved = yield from save_over(FileVersion(self.file, self.version), level, force=force)
        return Origin.of(level, saved)

    def read(self) -> Steps[Level | None]:
        """Return the level that a save would replace, or None if the file does not hold it."""
        try:
            content = (yield from read_file(self.file)).content
        except BadInput:
            return None
        if isinstance(content, Level):
            return content
        place = yield from self._place_in(content)
        return None if place is None else content.levels[place]

    def _save_in_pack(self, level: Level) -> Steps["Origin"]:
        now = yield from read_file(self.file)
        if isinstance(pack := now.content, Pack) and now.json_file:
            place = yield from self._place_in(pack)
            if place is not None:
                levels = (*pack.levels[:place], level, *pack.levels[place + 1 :])
                saved = yield from save_over(now.json_file, replace(pack, levels=levels))
                return Origin.of(level, saved, place)
        raise ChangedOnDisk(f"{self.file} no longer holds this level as it was when opened.")

    def _place_in(self, pack: Pack) -> Steps[int | None]:
        """Return where the level is now, since the rest of the pack may have changed or moved."""
        index = self.index or 0
        for place in sorted(range(len(pack.levels)), key=lambda place: abs(place - index)):
            yield 0
            if _level_version(pack.levels[place]) == self.version:
                return place
        return None


def _level_version(level: Level) -> str:
    return digest_of(dumps(level).encode())


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{failure}: {error.strerror or error}.") from None
