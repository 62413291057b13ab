"""Saving an author's levels and packs without ever replacing someone else's work."""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from game.core.level import Level, Pack
from game.storage.atomic import write_atomically
from game.storage.errors import BadInput
from game.storage.reader import read_path
from game.storage.writer import dumps

LONGEST_STEM = 48  # characters; at four bytes each, still a legal name everywhere
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")
NO_FILE = ""  # the version of a file that does not exist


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


def save_new(folder: Path, content: Level | Pack) -> Path:
    """Save under a name that nothing has yet, and return it. Raises BadInput."""
    data = dumps(content).encode()
    stem = file_stem(content.name)
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
    finished = folder / f".islands-{os.urandom(6).hex()}.new"
    with _explained(f"Cannot save in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(finished, data)
        try:
            return next(path for path in names if _publish(finished, path))
        finally:
            with suppress(OSError):
                finished.unlink()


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


class Document:
    """A file that is being edited. It need not exist yet."""

    def __init__(self, path: Path, version: str | None = None) -> None:
        """`version` carries on from an earlier Document; without it, the file is as it is now."""
        self.path = path
        self.version = NO_FILE if version is None else version
        if version is None:
            with suppress(OSError):  # saving will say what is wrong
                self.version = self._version_on_disk()

    def save(self, content: Level | Pack, *, force: bool = False) -> None:
        """Raises ChangedOnDisk or another BadInput, and then has changed nothing."""
        data = dumps(content).encode()
        with _explained(f"Cannot save {self.path}"):
            harmless = (self.version, NO_FILE, _version_of(data))
            if not force and self._version_on_disk() not in harmless:
                raise ChangedOnDisk(f"{self.path} has changed on disk since it was opened.")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, data)
        self.version = _version_of(data)

    def _version_on_disk(self) -> str:
        try:
            return _version_of(self.path.read_bytes())
        except FileNotFoundError:
            return NO_FILE


@dataclass(frozen=True)
class Origin:
    """Where an edited level is saved back to, and what was there when it was last seen."""

    file: Path
    index: int | None  # its place, where the file is a pack
    version: str  # of the file or, in a pack, of that one level

    @classmethod
    def of(cls, level: Level, file: Path, index: int | None = None) -> "Origin":
        file = file.absolute()  # a draft may be taken up from another working folder
        return cls(file, index, Document(file).version if index is None else _level_version(level))

    def save(self, level: Level, *, force: bool = False) -> "Origin":
        """Returns the origin for the next save. Raises as `Document.save` does."""
        if self.index is not None:
            return self._save_in_pack(level, self.index)
        document = Document(self.file, self.version)
        document.save(level, force=force)
        return replace(self, version=document.version)

    def _save_in_pack(self, level: Level, index: int) -> "Origin":
        """The rest of the pack may have changed, or moved: only this level must be as it was."""
        document = Document(self.file)
        pack = read_path(self.file).content
        levels = list(pack.levels) if isinstance(pack, Pack) else []
        for place in sorted(range(len(levels)), key=lambda place: abs(place - index)):
            if isinstance(pack, Pack) and _level_version(levels[place]) == self.version:
                levels[place] = level
                document.save(replace(pack, levels=tuple(levels)))
                return Origin(self.file, place, _level_version(level))
        raise ChangedOnDisk(f"{self.file} no longer holds this level as it was when opened.")


def _level_version(level: Level) -> str:
    return _version_of(dumps(level).encode())


def _version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{failure}: {error.strerror or error}.") from None
