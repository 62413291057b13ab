"""What the reader makes of a source."""

from dataclasses import dataclass
from pathlib import Path

from game.core.level import Level, Pack


@dataclass(frozen=True)
class Reading:
    content: Level | Pack
    notes: tuple[str, ...] = ()  # what was assumed or ignored
    skipped: tuple[str, ...] = ()  # the errors of a folder's bad levels
    json_file: Path | None = None  # where the editor may save it back to

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.content.levels if isinstance(self.content, Pack) else (self.content,)
