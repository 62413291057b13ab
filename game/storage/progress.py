"""Scores and rounds in progress, keyed by each puzzle's content."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self

from msgspec import Meta, Struct, convert
from msgspec.structs import asdict

from game.core.level import Level
from game.play.context import Run
from game.play.record import Record
from game.play.scoring import FULL
from game.storage.saves import SaveFile, Tell


class _Common(Struct):
    """The fields of every kind's record. A kind's own stand beside them, and it reads those."""

    best: Annotated[int, Meta(ge=0, le=FULL)] = 0
    seen: bool = False
    misses: tuple[int, ...] = ()
    hints: Annotated[int, Meta(ge=0, le=1000)] = 0


@dataclass(frozen=True)
class _Stored:
    # They stay as they were read, so that saving one record does not cost as much as all.
    levels: dict[str, dict[str, Any]] = field(default_factory=dict)
    best_run: Run | None = None


class _ProgressFile(SaveFile[_Stored]):
    def _converted(self, data: Any) -> _Stored:
        stored = super()._converted(data)
        convert(stored.levels, dict[str, _Common])
        return stored


def _record_in(stored: _Stored, level: Level) -> Record:
    if not (data := stored.levels.get(level.fingerprint)):
        return Record()
    common = convert(data, _Common)
    work = {
        name: data[name] for name in data if name not in _Common.__struct_fields__ and data[name]
    }
    return Record(common.best, common.seen, common.misses, common.hints, work)


class Progress:
    def __init__(self, file: SaveFile[_Stored]) -> None:
        self._file = file

    @classmethod
    def load(cls, folder: Path, tell: Tell) -> Self:
        return cls(_ProgressFile.load(folder / "progress.json", _Stored(), tell))

    def of(self, level: Level) -> Record:
        return _record_in(self._file.value, level)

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
            old = _record_in(stored, level)
            best, seen = max(old.best, record.best), old.seen or record.seen
            new = asdict(_Common(best, seen, record.misses, record.hints)) | dict(record.work)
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
