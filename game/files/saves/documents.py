"""Saving an author's levels and packs without ever replacing someone else's work.

Each save is a job that writes only in its last step, so stopping one changes nothing.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.files.atomic import make_folder, write_atomically
from game.files.levels.writer import dumps, file_bytes
from game.files.paths import WINDOWS_DEVICE
from game.files.reader import read_path_in_thread
from game.files.reading import NO_FILE, FileVersion, digest_of
from game.files.temporary import temporary_file

LONGEST_STEM = 48  # characters; at four bytes each, still a legal name everywhere

Stamp = tuple[int, int]  # when a file last changed, and its size


class ChangedOnDisk(BadInput):
    """Saving would replace what someone else has written since the file was opened."""


def my_levels_folder(data_folder: Path) -> Path:
    """Return the folder that holds the levels and packs which the player has made."""
    return data_folder / "levels"


def file_stem(title: str) -> str:
    """Return a file name, with no ending, that is close to the title and safe on every system."""
    encoding = sys.getfilesystemencoding()
    spellable = title.casefold().encode(encoding, errors="ignore").decode(encoding)
    words = re.findall(r"\w+", re.sub("['’]", "", spellable))
    stem = "-".join(words)[:LONGEST_STEM].strip("-_") or "untitled"
    return f"{stem}-level" if WINDOWS_DEVICE.fullmatch(stem) else stem


def save_new(folder: Path, content: Level | Pack) -> Steps[FileVersion]:
    """Save a level or pack in `folder` under a new name, and return the file. Raises BadInput."""
    data = yield from file_bytes(content)
    stem = file_stem(content.name)
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    paths = (folder / f"{name}.json" for name in stems)
    with _explaining_errors(f"Cannot save in {folder}"):
        make_folder(folder)
        with temporary_file(folder, data) as finished:
            path = next(path for path in paths if _take_name(finished, path))
            return FileVersion(path, digest_of(data))


def _take_name(finished: Path, path: Path) -> bool:
    """Give a finished temporary file the name `path`, or return False if that name is taken.

    If two saves race for one name, only one of them gets it.
    """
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
    """Save a level or pack in `file`, which need not exist, and return the file's new version.

    Unless `force` is true, raises ChangedOnDisk if someone else has changed the file. Any other
    failure raises BadInput. Either way, nothing has changed.
    """
    data = yield from file_bytes(content)
    saved = FileVersion(file.path, digest_of(data))
    with _explaining_errors(f"Cannot save {file.path}"):
        if not force and _digest_on_disk(file.path) not in (file.digest, NO_FILE, saved.digest):
            raise ChangedOnDisk(f"{file.path} has changed on disk since it was opened.")
        make_folder(file.path.parent)
        write_atomically(file.path, data)
    return saved


def save_or_move(
    file: FileVersion | None, pack: Pack, folder: Path
) -> Steps[tuple[FileVersion, str]]:
    """Save a pack in its own `file` or, if that fails or is None, in a new file in `folder`.

    Return the saved file, and why its own could not be used, or "". Raises BadInput if it can be
    saved nowhere.
    """
    why_moved = ""
    if file:
        try:
            saved = yield from save_over(file, pack)
        except BadInput as error:
            why_moved = str(error)
        else:
            return saved, ""
    saved = yield from save_new(folder, pack)
    return saved, why_moved


def is_unchanged(file: FileVersion) -> bool:
    """Return whether a file still holds what it did. An unreadable file counts as changed."""
    try:
        return _digest_on_disk(file.path) == file.digest
    except OSError:
        return False


def stamp_of(path: Path) -> Stamp:
    """Return a file's time of change and its size, or (0, 0) if it cannot be found."""
    try:
        status = path.stat()
    except OSError:  # reading it will say why
        return 0, 0
    return status.st_mtime_ns, status.st_size


def _digest_on_disk(path: Path) -> str:
    """Return the digest of what a file holds now, or NO_FILE if it is missing. Raises OSError."""
    try:
        return digest_of(path.read_bytes())
    except FileNotFoundError:
        return NO_FILE


@dataclass(frozen=True)
class Origin:
    """Where an edited level is saved back to, and what was there when it was last seen."""

    file: Path
    index: int | None  # the level's position, if the file is a pack
    version: str  # a digest of the file or, in a pack, of that one level

    @classmethod
    def of(cls, level: Level, file: FileVersion, index: int | None = None) -> "Origin":
        """Return the origin of a level that is in `file`, at `index` if that is a pack."""
        path = file.path.absolute()  # a draft may be taken up from another working folder
        return cls(path, index, file.digest if index is None else _level_version(level))

    def save(self, level: Level, *, force: bool = False) -> Steps["Origin"]:
        """Save the level where it came from, and return the origin for the next save.

        Raises ChangedOnDisk if someone else has changed it there, or else BadInput if saving fails.
        `force` overrides such a change, but never in a pack.
        """
        if self.index is not None:
            return (yield from self._save_in_pack(level))
        saved = yield from save_over(FileVersion(self.file, self.version), level, force=force)
        return Origin.of(level, saved)

    def read(self) -> Steps[Level | None]:
        """Return the level that a save would replace, or None if the file does not hold it."""
        try:
            content = (yield from read_path_in_thread(self.file)).content
        except BadInput:
            return None
        if isinstance(content, Level):
            return content
        place = yield from self._place_in(content)
        return None if place is None else content.levels[place]

    def _save_in_pack(self, level: Level) -> Steps["Origin"]:
        """Replace this one level in the pack as it is now, and return the level's new origin.

        Raises ChangedOnDisk if the pack does not hold the level as it was.
        """
        reading = yield from read_path_in_thread(self.file)
        pack = reading.content
        if isinstance(pack, Pack) and reading.json_file:
            place = yield from self._place_in(pack)
            if place is not None:
                levels = (*pack.levels[:place], level, *pack.levels[place + 1 :])
                saved = yield from save_over(reading.json_file, replace(pack, levels=levels))
                return Origin.of(level, saved, place)
        raise ChangedOnDisk(f"{self.file} no longer holds this level as it was when opened.")

    def _place_in(self, pack: Pack) -> Steps[int | None]:
        """Return the level's index in the pack, or None if it has been changed or removed.

        The pack may have been reordered, so the search spreads outwards from the old index.
        """
        index = self.index or 0
        for place in sorted(range(len(pack.levels)), key=lambda place: abs(place - index)):
            yield 0
            if _level_version(pack.levels[place]) == self.version:
                return place
        return None


def _level_version(level: Level) -> str:
    """Return a digest that changes whenever anything in the level does."""
    return digest_of(dumps(level).encode())


@contextmanager
def _explaining_errors(failure: str) -> Iterator[None]:
    """Turn any OSError in the block into BadInput, whose message begins with `failure`."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{failure}: {error.strerror or error}.") from None
