"""Unsaved work, kept on disk so that it outlives the window.

Each editor has a file of its own, and holds a lock on it that the system lifts when the process
ends. So a draft whose lock is free is one that nobody is working on.
"""

import errno
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import IO, Annotated, Any

from msgspec import Meta, Struct, convert

from game.core.grid import Grid
from game.core.level import MAX_PACK, Level
from game.kinds.table import kind_of
from game.storage.atomic import write_atomically
from game.storage.documents import Origin
from game.storage.errors import BadInput
from game.storage.lock import try_lock
from game.storage.saves import Tell
from game.storage.writer import from_data, to_data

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
        self._lock: IO[bytes] | None = None

    @classmethod
    def new_in(cls, folder: Path) -> "DraftFile":
        return cls(folder / f"{os.urandom(8).hex()}.json")

    def claim(self) -> bool:
        """Make it this editor's own, unless it is another's. Raises OSError."""
        if not self._lock:
            self.path.parent.mkdir(parents=True, exist_ok=True)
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
        data = json.dumps(_data_of(draft), indent=2).encode() + b"\n"
        if durable:
            write_atomically(self.path, data)
        else:
            unfinished = self.path.with_suffix(".tmp")
            unfinished.write_bytes(data)
            unfinished.replace(self.path)

    def discard(self) -> None:
        """Does nothing to a draft that is open elsewhere. Raises OSError."""
        if self.path.exists() and self.claim():
            self.path.unlink()
            self.path.with_suffix(".tmp").unlink(missing_ok=True)

    def read(self) -> Draft | None:
        """None if a newer version of the game wrote it. Raises OSError or BadInput."""
        try:
            data = json.loads(self.path.read_bytes())
            return None if data["format"] > FORMAT else _draft_of(data)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise BadInput("it is not a draft") from None


def waiting_drafts(folder: Path, tell: Tell) -> list[tuple[Path, Draft]]:
    """The drafts that no editor has open, newest first. A damaged one is set aside."""
    found = []
    for path in folder.glob("*.json"):
        file = DraftFile(path)
        with suppress(OSError):
            try:
                if file.claim() and (draft := file.read()):
                    found.append((path.stat().st_mtime, path, draft))
            except BadInput as error:
                spare = path.rename(path.with_suffix(".damaged"))
                tell(f"A draft was damaged ({error}), so it has been set aside as {spare}.")
        file.release()
    return [(path, draft) for _, path, draft in sorted(found, reverse=True)]


def _data_of(draft: Draft) -> dict[str, Any]:
    level, origin = draft.level, draft.origin
    data: dict[str, Any] = {"format": FORMAT}
    if origin:
        data["origin"] = {**asdict(origin), "file": str(origin.file)}
    if (playable := kind_of(level).playable).grid != level.grid:
        data["drawing"] = level.grid.rows  # a file could not hold it
    return data | {"level": to_data(playable)}


class _StoredOrigin(Struct):
    file: Annotated[str, Meta(pattern=r"^[^\x00]+$")]
    index: Annotated[int, Meta(ge=0, le=MAX_PACK)] | None
    version: str


def _draft_of(data: dict[str, Any]) -> Draft:
    level = from_data(data["level"])
    if not isinstance(level, Level):
        raise BadInput("it holds a pack")
    if "drawing" in data:
        drawing = Grid(data["drawing"])
        if (drawing.height, drawing.width) != (level.grid.height, level.grid.width):
            raise BadInput("its drawing does not fit its level")
        level = replace(level, grid=drawing)
    try:
        origin = convert(data["origin"], _StoredOrigin)
        os.fsencode(origin.file)
    except (KeyError, ValueError):  # with no file to go back to, the drawing is still worth having
        return Draft(level)
    return Draft(level, Origin(Path(origin.file), origin.index, origin.version))
