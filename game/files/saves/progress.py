"""Saving the player's scores and unfinished rounds, under the fingerprint of each level."""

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
from game.puzzles.scoring import FULL_SCORE, Record, stars

LIVES = 3  # at the start of an Endless run


@dataclass(frozen=True)
class EndlessScore:
    """How far an Endless run has got."""

    seed: str
    cleared: int = 0  # how many boards were solved
    board: int = 0  # how many boards were played
    lives: int = LIVES
    score: int = 0


class _CommonFields(Struct):
    """The fields that every kind's record has. A kind's own fields are saved beside them."""

    best: Annotated[int, Meta(ge=0, le=FULL_SCORE)] = 0
    seen: bool = False
    misses: tuple[int, ...] = ()
    hints: Annotated[int, Meta(ge=0, le=1000)] = 0
    shown: bool = False


@dataclass(frozen=True)
class _Stored:
    """The contents of progress.json, as they are held in memory."""

    holds: ClassVar = "scores"

    # Each level's record, by fingerprint. It stays as JSON text, so that saving one record does not
    # mean encoding all the others again.
    levels: dict[str, Raw] = field(default_factory=dict)
    best_run: EndlessScore | None = None


class _Format(Struct):
    """The format number alone, which is read first in case the rest is of a newer format."""

    format: float


class _StoredInFull(Struct):
    """The contents of progress.json with every record parsed, to find any that is damaged."""

    levels: dict[str, _CommonFields] = {}
    best_run: EndlessScore | None = None


class _ProgressFile(SaveFile[_Stored]):
    """A save file that keeps each record as JSON text, which makes saving quick."""

    @property
    def _layout(self) -> type:
        """The type that a damaged file is checked against, in which every record is parsed."""
        return _StoredInFull

    def _decoded(self, contents: bytes) -> _Stored | None:
        """Return the progress in a file's bytes, or None if its format is newer.

        Each record is checked, but kept as JSON text. Raises one of DECODING_ERRORS if anything is
        damaged.
        """
        # The file may have been mended in any editor, and so saved in another encoding.
        text = contents.decode(json.detect_encoding(contents))
        if msgspec.json.decode(text, type=_Format).format > FORMAT:
            return None
        msgspec.json.decode(text, type=_StoredInFull)  # it raises if any record is damaged
        return msgspec.json.decode(text, type=_Stored)

    def _encoded(self, value: _Stored) -> bytes:
        """Return the progress as the bytes of its file: JSON, with the format's number."""
        return msgspec.json.encode({"format": FORMAT, **vars(value)})


def _common_fields_in(stored: _Stored, level: Level) -> _CommonFields:
    """Return the fields that all kinds share from a level's record, or their defaults."""
    return msgspec.json.decode(stored.levels.get(level.fingerprint, b"{}"), type=_CommonFields)


@lru_cache(maxsize=256)
def _decode_record(text: bytes) -> Record:
    """Return the record in a JSON text. Fields that not every kind has become its `work`."""
    common = asdict(msgspec.json.decode(text, type=_CommonFields))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):  # such as a number with thousands of digits
        data = {}
    work = {name: data[name] for name in data.keys() - common}
    return Record(**common, work=work)


def _record_in(stored: _Stored, level: Level) -> Record:
    """Return a level's record, or an empty one if it has not been played."""
    return _decode_record(bytes(stored.levels.get(level.fingerprint, b"{}")))


def _encode_record(record: Record) -> Raw:
    """Return a record as one line of JSON, with its kind's own fields beside the common ones."""
    common = _CommonFields(record.best, record.seen, record.misses, record.hints, record.shown)
    text = msgspec.json.encode(asdict(common) | dict(record.work))
    return Raw(msgspec.json.format(text, indent=0))


class Progress:
    """The player's record of every level, and their best Endless run."""

    def __init__(self, file: SaveFile[_Stored]) -> None:
        self._file = file

    @classmethod
    def load(cls, folder: Path, tell: Tell) -> Self:
        """Return the progress that is saved in a data folder, telling the player of any damage."""
        return cls(_ProgressFile.load(folder / "progress.json", _Stored(), tell))

    def of(self, level: Level) -> Record:
        """Return the player's record of a level, which is empty if they have not played it."""
        return _record_in(self._file.value, level)

    @property
    def has_begun(self) -> bool:
        """Whether any level has a record."""
        return bool(self._file.value.levels)

    def _best_score(self, level: Level) -> int:
        """Return the player's best score on a level, or 0 if they have not played it."""
        return _common_fields_in(self._file.value, level).best

    def stars(self, levels: Iterable[Level]) -> int:
        """Return the total of the stars earned on these levels."""
        return sum(stars(self._best_score(level)) for level in levels)

    def has_solved(self, levels: Iterable[Level]) -> bool:
        """Return whether every one of these levels has earned at least one star."""
        return all(stars(self._best_score(level)) for level in levels)

    def score(self, levels: Iterable[Level]) -> int:
        """Return the total of the best scores on these levels."""
        return sum(self._best_score(level) for level in levels)

    def keep(self, level: Level, record: Record) -> None:
        """Save a level's record.

        A better score, perhaps from another copy of the game, is never lowered, and an answer that
        was seen or shown stays so.
        """

        def change(stored: _Stored) -> _Stored:
            """Return the progress with this record, keeping any better score, `seen` or `shown`."""
            old = _common_fields_in(stored, level)
            new = replace(
                record,
                best=max(old.best, record.best),
                seen=old.seen or record.seen,
                shown=old.shown or record.shown,
            )
            return replace(stored, levels=stored.levels | {level.fingerprint: _encode_record(new)})

        self._file.update(change)

    def mark_shown(self, levels: Sequence[Level]) -> None:
        """Record that these levels' answers were shown, keeping scores and unfinished rounds."""

        def change(stored: _Stored) -> _Stored:
            """Return the progress with `shown` set in the record of each of the levels."""
            marked = {
                level.fingerprint: _encode_record(replace(_record_in(stored, level), shown=True))
                for level in levels
            }
            return replace(stored, levels=stored.levels | marked)

        self._file.update(change, is_work=False)

    def flush(self) -> None:
        """Try again to write any changes that could not be saved."""
        self._file.flush()

    @property
    def unsaved(self) -> Unsaved | None:
        """What could not be saved and why, or None if all is saved."""
        return self._file.unsaved

    @property
    def best_run(self) -> EndlessScore | None:
        """The Endless run with the highest score, or None if no run has scored."""
        return self._file.value.best_run

    def keep_run(self, run: EndlessScore) -> None:
        """Save an Endless run as the best one, if it beats the best score so far."""

        def change(stored: _Stored) -> _Stored:
            """Return the progress with this run as its best, or unchanged if it is no better."""
            best = stored.best_run.score if stored.best_run else 0
            return replace(stored, best_run=run) if run.score > best else stored

        self._file.update(change)
