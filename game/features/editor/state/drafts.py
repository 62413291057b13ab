"""Keeping the editor's unsaved work on disk, so that it outlives the window.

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

from game.core.grid import MAX_SIDE, Grid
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
    """A level that is being edited, and the file that it came from, if any."""

    level: Level
    origin: Origin | None = None

    def is_of(self, file: Path, index: int | None) -> bool:
        """Return whether this is a draft of the level in `file`, at `index` if that is a pack."""
        return self.origin is not None and (self.origin.file, self.origin.index) == (file, index)


class DraftFile:
    """The file that holds one draft, and the lock that marks it as one editor's own."""

    def __init__(self, path: Path) -> None:
        """Refer to the draft at `path`, without yet reading or claiming it."""
        self.path = path
        self._lock: ExitStack | None = None

    @classmethod
    def new_in(cls, folder: Path) -> "DraftFile":
        """Return a draft file with a new random name in `folder`. Nothing is written yet."""
        return cls(folder / f"{os.urandom(8).hex()}.json")

    def claim(self) -> bool:
        """Lock the draft for this editor, and return False if another has it. Raises OSError."""
        if not self._lock:
            make_folder(self.path.parent)
            self._lock = try_lock(self.path.with_suffix(".lock"))
        return bool(self._lock)

    def release(self) -> None:
        """Give up the lock, so that any draft in the file can be offered again."""
        if self._lock:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                if not self.path.exists():
                    self.path.with_suffix(".lock").unlink()

    def write(self, draft: Draft, *, durable: bool = False) -> None:
        """Claim the file, and save the draft in it. Raises OSError.

        The draft always survives a kill. Only a `durable` write waits for the disk, and so survives
        a power cut too.
        """
        if not self.claim():
            raise OSError(errno.EBUSY, "Another window is using it")
        write_atomically(self.path, _bytes_of(draft), durable=durable)

    def discard(self) -> None:
        """Delete the draft, unless another editor has it open. Raises OSError."""
        if self.path.exists() and self.claim():
            self.path.unlink()

    def read(self) -> Draft | None:
        """Return as much of the draft as can be read, or None if none can. Raises OSError."""
        return _draft_in(self.path.read_bytes())[0]

    def read_and_repair(self, tell: Tell) -> Draft | None:
        """Return as much of the draft as can be read, or None if none can. Raises OSError.

        If it is damaged, the bad entries are taken out of the file, the original is kept beside it,
        and the player is told.
        """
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
    """Return the path and the draft of each file in `folder` that no editor has open.

    The newest comes first. Damaged files are repaired on the way, and reported through `tell`.
    """
    found = []
    for path in folder.glob("*.json"):
        file = DraftFile(path)
        with suppress(OSError):
            if file.claim() and (draft := file.read_and_repair(tell)):
                found.append((path.stat().st_mtime, path, draft))
        file.release()
    return [(path, draft) for _, path, draft in sorted(found, reverse=True)]


def _bytes_of(draft: Draft) -> bytes:
    """Return the contents of a draft's file, which are JSON."""
    level = draft.level
    data: dict[str, Any] = {"format": FORMAT}
    if draft.origin:
        data["origin"] = {**asdict(draft.origin), "file": str(draft.origin.file)}
    playable = editing_of(level).playable
    if playable.grid != level.grid:
        # The level format cannot hold this board, such as land drawn on a Fool level.
        data["drawing"] = level.grid.rows
    return json.dumps(data | {"level": to_data(playable)}, indent=2).encode() + b"\n"


class _StoredOrigin(Struct):
    """An `Origin` as a draft's file holds it, with the limits that it is checked against."""

    file: Annotated[str, Meta(pattern=r"^[^\x00]+$")]
    index: Annotated[int, Meta(ge=0, le=MAX_PACK)] | None
    version: str


def _draft_in(contents: bytes) -> tuple[Draft | None, list[Place]]:
    """Return as much of a draft as can be read, and the places that were left out.

    The empty place stands for the whole file. A draft of a newer format gives (None, []).
    """
    data = parse_leniently(contents)
    if is_newer(data, FORMAT):
        return None, []
    if not isinstance(data, dict):
        return None, [()]
    level, lost_in_level = salvage_level(data.get("level"), data.get("drawing"))
    if not level:
        return None, [()]
    lost: list[Place] = [("level", *place) for place in lost_in_level]
    if "drawing" in data:
        if drawing := _drawing_in(data["drawing"], level):
            level = replace(level, grid=drawing)
        else:
            lost.append(("drawing",))
    origin = _origin_in(data.get("origin"))
    if "origin" in data and not origin:
        lost.append(("origin",))
    lost += [(key,) for key in data if isinstance(key, Gap)]
    return Draft(level, origin), lost


def _drawing_in(rows: Any, level: Level) -> Grid | None:
    """Return the drawing in these rows, or None if they are damaged or do not belong to the level.

    A drawing belongs if saving it would give a board of the level's size. It may be larger than
    that itself, since some kinds crop a large board when it is saved.
    """
    try:
        drawing = Grid(rows)
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    if max(drawing.height, drawing.width) > MAX_SIDE:
        return None
    saved = editing_of(replace(level, grid=drawing)).playable.grid
    return drawing if (saved.height, saved.width) == (level.grid.height, level.grid.width) else None


def _origin_in(data: object) -> Origin | None:
    """Return the origin that a draft's JSON describes, or None if it is missing or damaged."""
    try:
        origin = convert(data, _StoredOrigin)
        os.fsencode(origin.file)  # it raises if no file can have that name
    except ValueError:
        return None
    return Origin(Path(origin.file), origin.index, origin.version)
