"""Scores and rounds in progress, keyed by each puzzle's content."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.core.level import Level
from game.play.context import Run
from game.play.record import Record
from game.storage.saves import SaveFile, Tell


@dataclass(frozen=True)
class _Stored:
    levels: dict[str, Record] = field(default_factory=dict)
    best_run: Run | None = None


class Progress:
    def __init__(self, folder: Path, tell: Tell) -> None:
        self._file = SaveFile(folder / "progress.json", _Stored(), tell)

    def of(self, level: Level) -> Record:
        return self._file.value.levels.get(level.fingerprint, Record())

    @property
    def has_begun(self) -> bool:
        return bool(self._file.value.levels)

    def stars(self, levels: Iterable[Level]) -> int:
        return sum(self.of(level).stars for level in levels)

    def score(self, levels: Iterable[Level]) -> int:
        return sum(self.of(level).best for level in levels)

    def keep(self, level: Level, record: Record) -> None:
        """A better result, perhaps from another copy of the game, is never replaced."""

        def change(stored: _Stored) -> _Stored:
            old = stored.levels.get(level.fingerprint, Record())
            new = replace(record, best=max(old.best, record.best), seen=old.seen or record.seen)
            return replace(stored, levels=stored.levels | {level.fingerprint: new})

        if record != self.of(level):
            self._file.update(change)

    def flush(self) -> None:
        self._file.flush()

    @property
    def best_run(self) -> Run | None:
        return self._file.value.best_run

    def keep_run(self, run: Run) -> None:
        def change(stored: _Stored) -> _Stored:
            best = stored.best_run.score if stored.best_run else 0
            return replace(stored, best_run=run) if run.score > best else stored

        self._file.update(change)
