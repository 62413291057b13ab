"""Scores and rounds in progress, keyed by each puzzle's content."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, ClassVar, Self

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import asdict

from game.core.level import Level
from game.files.saves.save_file import FORMAT, SaveFile, Tell, Unsaved
from game.puzzles.scoring import FULL, Record, stars

LIVES = 3


@dataclass(frozen=True)
class EndlessScore:
    seed: str
    cleared: int = 0
    board: int = 0  # how many were played
    lives: int = LIVES
    score: int = 0


class _Common(Struct):
    """The fields of every kind's record. A kind's own stand beside them, and it reads those."""

    best: Annotated[int, Meta(ge=0, le=FULL)] = 0
    seen: bool = False
    misses: tuple[int, ...] = ()
    hints: Annotated[int, Meta(ge=0, le=1000)] = 0
    shown: bool = False


@dataclass(frozen=True)
class _Stored:
    holds: ClassVar = "scores"

    # Records stay as the text that was read, so that saving one does not cost as much as all.
    levels: dict[str, Raw] = field(default_factory=dict)
    best_run: EndlessScore | None = None


class _Format(Struct):
    format: float


class _Checked(Struct):
    levels: dict[str, _Common] = {}
    best_run: EndlessScore | None = None


class _ProgressFile(SaveFile[_Stored]):
    @property
    def _layout(self) -> type:
        return _Checked

    def _decoded(self, found: bytes) -> _Stored | None:
        text = found.decode(json.detect_encoding(found))  # it may have been mended in any editor
        if msgspec.json.decode(text, type=_Format).format > FORMAT:
            return None
        msgspec.json.decode(text, type=_Checked)
        return msgspec.json.decode(text, type=_Stored)

    def _encoded(self, value: _Stored) -> bytes:
        return msgspec.json.encode({"format": FORMAT, **vars(value)})


def _common_in(stored: _Stored, level: Level) -> _Common:
    return msgspec.json.decode(stored.levels.get(level.fingerprint, b"{}"), type=_Common)


@lru_cache(maxsize=256)
def _record_of(text: bytes) -> Record:
    common = asdict(msgspec.json.decode(text, type=_Common))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):  # such as a number with thousands of digits
        data = {}
    return Record(**common, work={name: data[name] for name in data.keys() - common})


def _record_in(stored: _Stored, level: Level) -> Record:
    return _record_of(bytes(stored.levels.get(level.fingerprint, b"{}")))


def _text_of(record: Record) -> Raw:
    common = _Common(record.best, record.seen, record.misses, record.hints, record.shown)
    return Raw(
        msgspec.json.format(msgspec.json.encode(asdict(common) | dict(record.work)), indent=0)
    )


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

    def _best(self, level: Level) -> int:
        return _common_in(self._file.value, level).best

    def stars(self, levels: Iterable[Level]) -> int:
        return sum(stars(self._best(level)) for level in levels)

    def has_solved(self, levels: Iterable[Level]) -> bool:
        return all(stars(self._best(level)) for level in levels)

    def score(self, levels: Iterable[Level]) -> int:
        return sum(self._best(level) for level in levels)

    def keep(self, level: Level, record: Record) -> None:
        """A better result, perhaps from another copy of the game, is never replaced."""

        def change(stored: _Stored) -> _Stored:
            old = _common_in(stored, level)
            best, seen = max(old.best, record.best), old.seen or record.seen
            new = replace(record, best=best, seen=seen, shown=old.shown or record.shown)
            return replace(stored, levels=stored.levels | {level.fingerprint: _text_of(new)})

        self._file.update(change)

    def mark_shown(self, levels: Sequence[Level]) -> None:
        """Scores, and any round in progress, stay."""

        def change(stored: _Stored) -> _Stored:
            marked = {
                level.fingerprint: _text_of(replace(_record_in(stored, level), shown=True))
                for level in levels
            }
            return replace(stored, levels=stored.levels | marked)

        self._file.update(change, is_work=False)

    def flush(self) -> None:
        self._file.flush()

    @property
    def unsaved(self) -> Unsaved | None:
        return self._file.unsaved

    @property
    def best_run(self) -> EndlessScore | None:
        return self._file.value.best_run

    def keep_run(self, run: EndlessScore) -> None:
        def change(stored: _Stored) -> _Stored:
            best = stored.best_run.score if stored.best_run else 0
            return replace(stored, best_run=run) if run.score > best else stored

        self._file.update(change)
