"""Unsaved work, kept on disk so that it outlives the window.

Each editor has a file of its own, and holds a lock on it that the system lifts when the process
ends. So a draft whose lock is free is one that nobody is working on.
"""

import errno
import json
import os
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, convert

from game.core.grid import Grid
from game.core.level import MAX_PACK, Level
from game.files.atomic import make_folder, write_atomically
from game.files.levels.writer import to_data
from game.files.lock import try_lock
from game.files.saves.broken_json import parse_leniently
from game.files.saves.damage import damage_report, replace_damaged
from game.files.saves.documents import Origin
from game.files.saves.level_salvage import salvage_level
from game.files.saves.save_file import Tell, is_newer
from game.puzzles.salvage import Gap, Place
from game.puzzles.table import editing_of

FORMAT = 1


@dataclass(frozen=True)
class Draft:
    level: Level
    origin: Origin | None = None

    def is_of(self, file: Path, index: int | None) -> bool:
        return self.origin is not None and (self.origin.file, self.origin.index) == (file, index)


class DraftFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: ExitStack | None = None

    @classmethod
    def new_in(cls, folder: Path) -> "DraftFile":
        return cls(folder / f"{os.urandom(8).hex()}.json")

    def claim(self) -> bool:
        """Make it this editor's own, unless it is another's. Raises OSError."""
        if not self._lock:
            make_folder(self.path.parent)
            self._lock = try_lock(self.path.with_suffix(".lock"))
        return bool(self._lock)

    def release(self) -> None:
        """Leave any draft to be offered again."""
        if self._lock:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                if not self.path.exists():
                    self.path.with_suffix(".lock").unlink()

    def write(self, draft: Draft, *, durable: bool = False) -> None:
        """It survives a kill at once; only `durable` waits for the disk. Raises OSError."""
        if not self.claim():
            raise OSError(errno.EBUSY, "Another window is using it")
        write_atomically(self.path, _bytes_of(draft), durable=durable)

    def discard(self) -> None:
        """Does nothing to a draft that is open elsewhere. Raises OSError."""
        if self.path.exists() and self.claim():
            self.path.unlink()

    def read(self) -> Draft | None:
        """Return as much of the draft as can be read, if any. Raises OSError."""
        return _draft_in(self.path.read_bytes())[0]

    def read_and_repair(self, tell: Tell) -> Draft | None:
        """Do as `read` does, and take the bad entries out of the file, keeping the original."""
        original = self.path.read_bytes()
        draft, lost = _draft_in(original)
        if lost:
            outcome: Path | OSError
            try:
                if draft:
                    outcome = replace_damaged(self.path, original, _bytes_of(draft))
                else:
                    outcome = self.path.rename(self.path.with_suffix(".damaged"))
            except OSError as error:
                outcome = error
            tell(damage_report("A draft", lost, outcome))
        return draft


def waiting_drafts(folder: Path, tell: Tell) -> list[tuple[Path, Draft]]:
    """Return the drafts that no editor has open, newest first."""
    found = []
    for path in folder.glob("*.json"):
        file = DraftFile(path)
        with suppress(OSError):
            if file.claim() and (draft := file.read_and_repair(tell)):
                found.append((path.stat().st_mtime, path, draft))
        file.release()
    return [(path, draft) for _, path, draft in sorted(found, reverse=True)]


def _bytes_of(draft: Draft) -> bytes:
    level, origin = draft.level, draft.origin
    data: dict[str, Any] = {"format": FORMAT}
    if origin:
        data["origin"] = {**asdict(origin), "file": str(origin.file)}
    if (playable := editing_of(level).playable).grid != level.grid:
        data["drawing"] = level.grid.rows  # a file could not hold it
    return json.dumps(data | {"level": to_data(playable)}, indent=2).encode() + b"\n"


class _StoredOrigin(Struct):
    file: Annotated[str, Meta(pattern=r"^[^\x00]+$")]
    index: Annotated[int, Meta(ge=0, le=MAX_PACK)] | None
    version: str


def _draft_in(found: bytes) -> tuple[Draft | None, list[Place]]:
    """Return as much of a draft as can be read, and the places that were left out.

    A draft of a newer format gives neither.
    """
    if is_newer(data := parse_leniently(found), FORMAT):
        return None, []
    if not isinstance(data, dict):
        return None, [()]
    level, inside = salvage_level(data.get("level"), data.get("drawing"))
    if not level:
        return None, [()]
    lost: list[Place] = [("level", *place) for place in inside]
    if "drawing" in data:
        if drawing := _drawing_in(data["drawing"], level.grid):
            level = replace(level, grid=drawing)
        else:
            lost.append(("drawing",))
    origin = _origin_in(data.get("origin"))
    if "origin" in data and not origin:
        lost.append(("origin",))
    lost += [(key,) for key in data if isinstance(key, Gap)]
    return Draft(level, origin), lost


def _drawing_in(rows: Any, board: Grid) -> Grid | None:
    """Return the grid in these rows, or None unless it is as large as the level's board."""
    try:
        drawing = Grid(rows)
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    return drawing if (drawing.height, drawing.width) == (board.height, board.width) else None


def _origin_in(data: object) -> Origin | None:
    try:
        origin = convert(data, _StoredOrigin)
        os.fsencode(origin.file)
    except ValueError:
        return None
    return Origin(Path(origin.file), origin.index, origin.version)
