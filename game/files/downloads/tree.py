"""Listing a folder or a zip as one kind of tree, whose files are read only when they are wanted."""

import re
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice, takewhile
from pathlib import Path, PurePosixPath

from game.core.errors import BadInput
from game.files.archives import zip_members
from game.files.limits import MAX_BYTES
from game.files.reader import natural_order

MOST_FILES = 50_000  # and folders, in a download or in any one zip
DEEPEST_FOLDER = 20  # levels down, in a download or in any one zip
LARGEST_ZIP = 1 << 30  # bytes
ZIPS_KEPT_OPEN = 8  # so that a class's zips are never all in memory at once

# The names of files and folders that nobody meant to hand in.
IGNORED_NAME = re.compile(
    r"""\. (?! [^_] .* _assignsubmission_ )  # hidden, as .git is, but not a student called "."
    | ~\$                                   # an editor's lock file
    | (__MACOSX | __pycache__ | venv | node_modules | site-packages | cmake-build-\w+) $
    | (Thumbs\.db | desktop\.ini) $
    """,
    re.VERBOSE,
)
TOO_MANY_FILES = f"it holds more than the limit of {MOST_FILES:,} files"
TOO_DEEP = f"it is more than the limit of {DEEPEST_FOLDER} folders down"


@dataclass(frozen=True, eq=False)
class File:
    """A file on the disk or in a zip, not yet read."""

    name: str
    place: str  # its path within the download, for messages, such as "Ada/work.zip/main.py"
    size: int  # in bytes
    fetch: Callable[[], bytes]  # call `read` in place of this
    path: Path | None = None  # a file in a zip has none
    problem: str = ""  # why it cannot be read, if that is known without trying

    @property
    def is_zip(self) -> bool:
        """Whether it is named as a zip. A document is a zip inside too, but does not count."""
        return self.name.lower().endswith(".zip")

    def read(self, most_bytes: int = MAX_BYTES) -> bytes:
        """Return the file's bytes. Raises BadInput, whose message leaves out the file's name."""
        if self.problem:
            raise BadInput(self.problem)
        if self.size > most_bytes:
            raise BadInput(f"it is larger than the limit of {most_bytes >> 20:,} MB")
        return self.fetch()

    def refused(self, reason: str) -> "File":
        """Return a file of the same name that cannot be read, for this reason."""
        return _unreadable_file(self.name, self.place, reason)


@dataclass(eq=False)
class Folder:
    """A folder on the disk or in a zip, or a zip that has been opened."""

    name: str
    place: str  # its path within the download, or "" for the download itself
    entries: list["File | Folder"] = field(default_factory=list)  # in order of their names
    problems: list[str] = field(default_factory=list)  # what was left out of it, and why

    def place_of(self, name: str) -> str:
        """Return the path within the download of something that is directly in this folder."""
        return f"{self.place}/{name}" if self.place else name


Entry = File | Folder


def files_in(entry: Entry) -> Iterator[File]:
    """Yield a file itself, or every file in a folder and in the folders inside it."""
    if isinstance(entry, File):
        yield entry
    else:
        for inner in entry.entries:
            yield from files_in(inner)


def _unreadable_file(name: str, place: str, reason: str) -> File:
    """Return a file that raises BadInput with this reason when it is read."""
    return File(name, place, size=0, fetch=bytes, problem=reason)


class DiskLister:
    """Lists files and folders on the disk, and counts them all towards one limit."""

    def __init__(self) -> None:
        """Begin with nothing counted."""
        self._count = 0

    def entry_at(self, path: Path, place: str, depth: int = 0) -> Entry:
        """Return the file or folder at a path, which is `depth` folders down in its download.

        Raises BadInput only if there are too many files. A link is followed only at the top of a
        download. Any deeper it is a student's, and might lead to a file that is not theirs.
        """
        self._count += 1
        if self._count > MOST_FILES:
            raise BadInput(TOO_MANY_FILES)
        try:
            status = path.stat(follow_symlinks=depth <= 1)
        except OSError as error:
            return _unreadable_file(path.name, place, f"it cannot be read: {error.strerror}")
        except ValueError:
            return _unreadable_file(path.name, place, "no file can have that name")
        if stat.S_ISDIR(status.st_mode):
            return self._folder_at(path, place, depth)
        if stat.S_ISLNK(status.st_mode):
            return _unreadable_file(path.name, place, "it is a link, which is not followed")
        if not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            return _unreadable_file(path.name, place, "it is not an ordinary file")
        return File(path.name, place, status.st_size, partial(_bytes_at, path), path.absolute())

    def _folder_at(self, path: Path, place: str, depth: int) -> Folder:
        """Return the folder at a path, with all that is in it or the reason that it has nothing."""
        folder = Folder(path.name, place)
        if depth > DEEPEST_FOLDER:
            folder.problems.append(f"{place}: {TOO_DEEP}")
            return folder
        try:
            paths = sorted(path.iterdir(), key=natural_order)
        except OSError as error:
            folder.problems.append(f"{place or path}: it cannot be read: {error.strerror}")
            return folder
        for inner in paths:
            if not IGNORED_NAME.match(inner.name):
                folder.entries.append(self.entry_at(inner, folder.place_of(inner.name), depth + 1))
        return folder


def _bytes_at(path: Path) -> bytes:
    """Return the bytes of a file on the disk. Raises BadInput."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"it cannot be read: {error.strerror}") from None


class Unzipper:
    """Opens zips as folders, and keeps only the latest few of them in memory."""

    def __init__(self) -> None:
        """Begin with no zip in memory."""
        self._members_of = lru_cache(ZIPS_KEPT_OPEN)(_members_of)

    def folder_of(self, archive: File) -> Folder:
        """Return what a zip holds, as a folder with the zip's name. Raises BadInput."""
        members = self._members_of(archive)
        if len(members) > MOST_FILES:
            raise BadInput(TOO_MANY_FILES)
        top = Folder(archive.name, archive.place)
        folders: dict[tuple[str, ...], Folder] = {(): top}
        for member_name in sorted(members, key=_order_in_zip):
            parts = _parts_of(member_name)
            if problem := _problem_with(parts):
                # It is noted in the last folder on its way, which is likely to be its student's.
                harmless = takewhile(lambda part: not _problem_with((part,)), parts[:-1])
                if folder := _folder_in(folders, tuple(islice(harmless, DEEPEST_FOLDER))):
                    folder.problems.append(f"{top.place_of(member_name)}: {problem}")
            elif member_name.endswith(("/", "\\")):
                _folder_in(folders, parts)
            elif parts and (folder := _folder_in(folders, parts[:-1])):
                size, _ = members[member_name]
                fetch = partial(self._unpack, archive, member_name, size)
                if not IGNORED_NAME.match(name := parts[-1]):
                    folder.entries.append(File(name, folder.place_of(name), size, fetch))
        return top

    def _unpack(self, archive: File, member_name: str, size: int) -> bytes:
        """Return the bytes of one file in a zip, which was listed at `size`. Raises BadInput."""
        member = self._members_of(archive).get(member_name)
        if not member or member[0] != size:
            raise BadInput(f"{archive.name} has changed since it was opened")
        return member[1]()


def _members_of(archive: File) -> dict[str, tuple[int, Callable[[], bytes]]]:
    """Return, by name, the size of each thing in a zip and a function that unpacks it."""
    return {name: (size, unpack) for name, size, unpack in zip_members(archive.read(LARGEST_ZIP))}


def _parts_of(member_name: str) -> tuple[str, ...]:
    """Return the names along a path in a zip. Some programs part them with backslashes."""
    return tuple(part for part in re.split(r"[/\\]", member_name) if part not in ("", "."))


def _order_in_zip(member_name: str) -> list[tuple[str, str]]:
    """Return a key that puts a zip's files in the order that they would have on the disk."""
    return [natural_order(PurePosixPath(part)) for part in _parts_of(member_name)]


def _problem_with(parts: tuple[str, ...]) -> str:
    """Return why a file with this path in a zip is left out, or "" if it is not."""
    # Windows ignores a name's last dots and spaces, and takes "C:" for the start of another path.
    if any(not part.strip(". ") or re.match(r"[A-Za-z]:", part) for part in parts):
        return "its name leads outside its folder"
    return TOO_DEEP if len(parts) > DEEPEST_FOLDER + 1 else ""


def _folder_in(folders: dict[tuple[str, ...], Folder], parts: tuple[str, ...]) -> Folder | None:
    """Return the folder with this path, adding it to `folders` if it is new, or None if ignored."""
    if parts not in folders:
        parent, name = _folder_in(folders, parts[:-1]), parts[-1]
        if not parent or IGNORED_NAME.match(name):
            return None
        folders[parts] = Folder(name, parent.place_of(name))
        parent.entries.append(folders[parts])
    return folders[parts]
