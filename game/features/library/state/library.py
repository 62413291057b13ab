"""The files of My levels: those in the player's `levels` folder, and those deleted from it."""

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
from game.files.reader import level_files, read_path_in_thread
from game.files.reading import FileVersion, Reading
from game.files.saves.documents import Stamp, my_levels_folder, save_new, save_over, stamp_of
from game.files.saves.originals import Originals

COPY_ENDING = " (copy)"  # of a duplicate's title
FILES_READ_FIRST = 24  # enough to fill a screen


def new_pack_id() -> str:
    """Return a random id for a new pack."""
    return uuid4().hex


@dataclass(frozen=True)
class Entry:
    """A file, with what it holds or else what is wrong with it."""

    path: Path
    reading: Reading | None
    error: str = ""  # with neither this nor a reading, the file has not been read yet

    @property
    def name(self) -> str:
        """The title of what the file holds, or else the file's name if it is untitled or unread."""
        if not self.reading:
            return self.path.name
        content = self.reading.content
        return content.name if content.title.strip() else self.path.stem


class Library:
    """The player's level files. A file is read only when it is looked at.

    The methods that change files raise BadInput if they fail, and have then changed nothing.
    """

    def __init__(self, data_folder: Path) -> None:
        """Make a library of the data folder's My levels, which is empty until `refresh`."""
        self.folder = my_levels_folder(data_folder)
        self._data_folder = data_folder
        self._bin = data_folder / "deleted"
        self._stamps: dict[Path, Stamp] = {}
        self._entries: dict[Path, Entry] = {}
        self.paths: list[Path] = []  # newest first
        self.problems: list[str] = []  # a message for each folder that could not be listed
        self.last_deleted: Path | None = None

    @classmethod
    def listed(cls, data_folder: Path) -> Self:
        """Return a library whose files have been listed, but not yet read."""
        library = cls(data_folder)
        library.refresh()
        return library

    def refresh(self) -> None:
        """List the folder again, and forget what was read from any file that is changed or bad."""
        self.problems = []
        files = level_files(self.folder, self.problems) if os.path.lexists(self.folder) else []
        before = self._stamps
        self._stamps = {path: stamp_of(path) for path in files}
        self._entries = {
            path: entry
            for path, entry in self._entries.items()
            if path in self._stamps and self._stamps[path] == before.get(path) and entry.reading
        }
        self.paths = sorted(files, key=lambda path: -self._stamps[path][0])
        self.last_deleted = self._newest_in_bin()

    def has_read(self, path: Path) -> bool:
        """Return whether a file has been read, even if that ended in an error."""
        return path in self._entries

    def entry(self, path: Path) -> Entry:
        """Return what is known of a file, without reading it. An unread file's entry is empty."""
        return self._entries.get(path) or Entry(path, None)

    def read(self, paths: Sequence[Path]) -> Steps[None]:
        """Read these files afresh, and keep what is found for `entry` to return."""
        for done, path in enumerate(paths):
            self._entries[path] = yield from _read(path)
            yield (done + 1) / len(paths)

    def read_first(self) -> Steps[None]:
        """Read the newest files, enough for a screen to open with its cards filled in."""
        return self.read(self.paths[:FILES_READ_FIRST])

    def add(self, content: Level | Pack) -> Steps[FileVersion]:
        """Save a level or a pack as a new file, and return that file."""
        file = yield from save_new(self.folder, content)
        Originals(self._data_folder).forget(file.path)
        self.refresh()
        return file

    def duplicate(self, path: Path) -> Steps[Path]:
        """Save a copy of a file's content, with "(copy)" in its title. Return the copy's path."""
        entry = yield from _read(path)
        title = entry.name[: MAX_NAME - len(COPY_ENDING)] + COPY_ENDING
        copy = replace(_reading_of(entry).content, title=title)
        if isinstance(copy, Pack):
            # With the same id, the copy would replace the original on a receiver's map.
            copy = replace(copy, id=new_pack_id())
        file = yield from self.add(copy)
        return file.path

    def rename(self, path: Path, title: str) -> Steps[Path]:
        """Change the title in a file, but not the file's name, and return its path.

        A text file is never rewritten: a retitled copy is saved, and its path is returned.
        """
        entry = yield from _read(path)
        reading = _reading_of(entry)
        renamed = replace(reading.content, title=title)
        if not reading.json_file:
            file = yield from self.add(renamed)
            return file.path
        yield from save_over(reading.json_file, renamed)
        self.refresh()
        return path

    def delete(self, path: Path) -> None:
        """Move a file to the bin, where it stays in a numbered folder of its own until restored."""
        place = self._bin / str(max(self._bin_numbers(), default=0) + 1)
        _move(path, place / path.relative_to(self.folder), f"Cannot delete {path}")
        self.refresh()

    def restore(self) -> Path:
        """Bring back the file that was deleted last, whenever that was, and return its path."""
        deleted = self._newest_in_bin()
        if not deleted:
            raise BadInput("There is no deleted file to bring back.")
        number, *parts = deleted.relative_to(self._bin).parts
        path = _move(deleted, self.folder.joinpath(*parts), f"Cannot bring back {deleted}")
        for emptied in (deleted.parent, self._bin / number):
            with suppress(OSError):
                emptied.rmdir()
        self.refresh()
        return path

    def _bin_numbers(self) -> list[int]:
        """Return the numbers of the bin's folders, in no order.

        A later deletion has a higher one.
        """
        try:
            return [int(path.name) for path in self._bin.iterdir() if path.name.isdecimal()]
        except OSError:
            return []

    def _newest_in_bin(self) -> Path | None:
        """Return the path in the bin of the file that was deleted last, or None if it is empty."""
        for number in sorted(self._bin_numbers(), reverse=True):
            if files := level_files(self._bin / str(number), []):
                return files[0]
        return None


def _read(path: Path) -> Steps[Entry]:
    """Read a file, and return an entry with its content or with its error."""
    try:
        return Entry(path, (yield from read_path_in_thread(path)))
    except BadInput as error:
        return Entry(path, None, str(error).removeprefix(f"{path}: "))


def _reading_of(entry: Entry) -> Reading:
    """Return an entry's reading, or raise BadInput with its error."""
    if not entry.reading:
        raise BadInput(f"{entry.path}: {entry.error}")
    return entry.reading


def _move(path: Path, wanted: Path, failure: str) -> Path:
    """Move a file to `wanted` or, if that is taken, to the next free name. Return where it went.

    Raises BadInput, with `failure` as the start of the message.
    """
    names = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        free = next(name for name in names if not os.path.lexists(name))
        return Path(shutil.move(path, free))
    except OSError as error:
        raise BadInput(f"{failure}: {error.strerror or error}.") from None


class ReadingQueue:
    """A list of a library's files that a screen wants, which are read a little in each frame."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._wanted: list[Path] = []
        self._job: Job[None] | None = None

    def want(self, paths: Iterable[Path]) -> None:
        """Queue the unread files among these, in order, in place of whatever was waiting."""
        self._wanted = [path for path in paths if not self._library.has_read(path)]

    def advance(self, seconds: float) -> bool:
        """Read for about `seconds`, and return whether there was anything to read."""
        if not (self._wanted or self._job):
            return False
        self._job = self._job or Job(self._read())
        if self._job.advance(seconds):
            self._job = None
        return True

    def _read(self) -> Steps[None]:
        """Read the queued files one by one, until none is left."""
        while self._wanted:
            path = self._wanted.pop(0)
            if not self._library.has_read(path):
                yield from self._library.read([path])
