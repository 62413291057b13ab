"""The result of reading a file or a paste, and a way to tell whether a file has changed since."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from game.core.level import Level, Pack

NO_FILE = ""  # the digest of a file that does not exist


@dataclass(frozen=True)
class FileVersion:
    """A file, and a digest of what it held when last read or written.

    Saving compares the digest, so that it does not replace someone else's change.
    """

    path: Path
    digest: str = NO_FILE


def digest_of(data: bytes) -> str:
    """Return a hash of a file's bytes, by which to tell later whether they have changed."""
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class Reading:
    """A level or a pack that has been read, with what the reader has to say about it."""

    content: Level | Pack
    notes: tuple[str, ...] = ()  # what was assumed or ignored
    skipped: tuple[str, ...] = ()  # an error message for each file of a folder that was left out
    json_file: FileVersion | None = None  # the file, if it may be saved back to
    is_bare: bool = False  # whether it held only grids, and not the level format

    @property
    def levels(self) -> tuple[Level, ...]:
        """The pack's levels, or the one level on its own."""
        return self.content.levels if isinstance(self.content, Pack) else (self.content,)
