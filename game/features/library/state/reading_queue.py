"""Reading the player's files in the background, as their cards come into sight."""

from collections.abc import Iterable
from pathlib import Path

from game.core.jobs import Job, Steps
from game.features.library.state.library import Library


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
