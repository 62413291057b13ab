"""My levels: the files in the player's `levels` folder, and those deleted from it."""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Self
from uuid import uuid4

from game.core.errors import BadInput
from game.core.jobs import Job, Steps
from game.core.level import MAX_NAME, Level, Pack
from game.files.reader import level_files, read_file
from game.files.reading import FileVersion, Reading
from game.files.saves.documents import Stamp, my_levels_folder, save_new, save_over, stamp_of

COPY = " (copy)"
A_SCREENFUL = 24  # files


def new_pack_id() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Entry:
    """A file, with what it holds or else what is wrong with it."""

    path: Path
    reading: Reading | None
    error: str = ""  # with neither, it has not been read yet

    @property
    def name(self) -> str:
        """An untitled grid that was put here by hand goes by its file's name."""
        if not self.reading:
            return self.path.name
        content = self.reading.content
        return content.name if content.title.strip() else self.path.stem


class Library:
    """A file is read only when it is looked at, and again only if it has changed."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = my_levels_folder(data_folder)
        self._bin = data_folder / "deleted"
        self._stamps: dict[Path, Stamp] = {}
        self._entries: dict[Path, Entry] = {}
        self.paths: list[Path] = []  # newest first
        self.problems: list[str] = []
        self.last_deleted: Path | None = None

    @classmethod
    def listed(cls, data_folder: Path) -> Self:
        library = cls(data_folder)
        library.refresh()
        return library

    def refresh(self) -> None:
        self.problems = []
        files = level_files(self.folder, self.problems) if os.path.lexists(self.folder) else []
        before, self._stamps = self._stamps, {path: stamp_of(path) for path in files}
        self._entries = {
            path: entry
            for path, entry in self._entries.items()
            if path in self._stamps and self._stamps[path] == before.get(path) and entry.reading
        }
        self.paths = sorted(files, key=lambda path: -self._stamps[path][0])
        self.last_deleted = self._newest_in_bin()

    def has_read(self, path: Path) -> bool:
        return path in self._entries

    def entry(self, path: Path) -> Entry:
        """As far as it is known."""
        return self._entries.get(path) or Entry(path, None)

    def read(self, paths: Sequence[Path]) -> Steps[None]:
        """Afresh, whatever was known."""
        for done, path in enumerate(paths):
            self._entries[path] = yield from _read(path)
            yield (done + 1) / len(paths)

    def read_first(self) -> Steps[None]:
        """Enough for a screen to open with its cards filled in."""
        return self.read(self.paths[:A_SCREENFUL])

    def add(self, content: Level | Pack) -> Steps[FileVersion]:
        """This and the other changes raise BadInput, and then have changed nothing."""
        file = yield from save_new(self.folder, content)
        self.refresh()
        return file

    def duplicate(self, path: Path) -> Steps[Path]:
        entry = yield from _read(path)
        title = entry.name[: MAX_NAME - len(COPY)] + COPY
        copy = replace(_reading_of(entry).content, title=title)
        # With the same id, the copy would replace the original on a receiver's map.
        copy = replace(copy, id=new_pack_id()) if isinstance(copy, Pack) else copy
        return (yield from self.add(copy)).path

    def rename(self, path: Path, title: str) -> Steps[Path]:
        """The title changes and the file's name stays. A text file is copied, never rewritten."""
        reading = _reading_of((yield from _read(path)))
        renamed = replace(reading.content, title=title)
        if not reading.json_file:
            return (yield from self.add(renamed)).path
        yield from save_over(reading.json_file, renamed)
        self.refresh()
        return path

    def delete(self, path: Path) -> None:
        """Each deleted file moves to a numbered folder of its own, and stays there for good."""
        place = self._bin / str(max(self._bin_numbers(), default=0) + 1)
        _move(path, place / path.relative_to(self.folder), f"Cannot delete {path}")
        self.refresh()

    def restore(self) -> Path:
        """Bring back the file that was deleted last, whenever that was."""
        if not (deleted := self._newest_in_bin()):
            raise BadInput("There is no deleted file to bring back.")
        number, *parts = deleted.relative_to(self._bin).parts
        path = _move(deleted, self.folder.joinpath(*parts), f"Cannot bring back {deleted}")
        for emptied in (deleted.parent, self._bin / number):
            with suppress(OSError):
                emptied.rmdir()
        self.refresh()
        return path

    def _bin_numbers(self) -> list[int]:
        try:
            return [int(each.name) for each in self._bin.iterdir() if each.name.isdecimal()]
        except OSError:
            return []

    def _newest_in_bin(self) -> Path | None:
        for number in sorted(self._bin_numbers(), reverse=True):
            if files := level_files(self._bin / str(number), []):
                return files[0]
        return None


def _read(path: Path) -> Steps[Entry]:
    try:
        return Entry(path, (yield from read_file(path)))
    except BadInput as error:
        return Entry(path, None, str(error).removeprefix(f"{path}: "))


def _reading_of(entry: Entry) -> Reading:
    if not entry.reading:
        raise BadInput(f"{entry.path}: {entry.error}")
    return entry.reading


def _move(path: Path, wanted: Path, failure: str) -> Path:
    """To the wanted name or, if that is taken, to the next free one."""
    names = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.move(path, next(each for each in names if not os.path.lexists(each))))
    except OSError as error:
        raise BadInput(f"{failure}: {error.strerror or error}.") from None


class ReadingQueue:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._wanted: list[Path] = []
        self._job: Job[None] | None = None

    def want(self, paths: Iterable[Path]) -> None:
        """In this order, and in place of whatever was wanted before."""
        self._wanted = [path for path in paths if not self._library.has_read(path)]

    def advance(self, seconds: float) -> bool:
        """Whether there was anything to read."""
        if not (self._wanted or self._job):
            return False
        self._job = self._job or Job(self._read())
        if self._job.advance(seconds):
            self._job = None
        return True

    def _read(self) -> Steps[None]:
        while self._wanted:
            if not self._library.has_read(path := self._wanted.pop(0)):
                yield from self._library.read([path])
