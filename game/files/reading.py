"""What the reader makes of a source."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from game.core.level import Level, Pack

NO_FILE = ""  # the digest of a file that does not exist


@dataclass(frozen=True)
class FileVersion:
    """A file as it was when read or written. Saving checks that it is still so."""

    path: Path
    digest: str = NO_FILE


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class Reading:
    content: Level | Pack
    notes: tuple[str, ...] = ()  # what was assumed or ignored
    skipped: tuple[str, ...] = ()  # the errors of a folder's bad levels
    json_file: FileVersion | None = None  # where it may be saved back to
    is_bare: bool = False  # whether it had only grids, and so no one's word on what they mean

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.content.levels if isinstance(self.content, Pack) else (self.content,)
