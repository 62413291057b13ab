"""Updating a received pack in a way that can be undone."""

from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Pack
from game.files.reader import read_file
from game.files.reading import FileVersion
from game.files.saves.documents import save_over, stamp_of
from game.files.saves.received import ReceivedPacks


class PackUpdates:
    """Beside the copy on the map there is at most one other: an earlier one, or an undone one."""

    def __init__(self, data_folder: Path, received: ReceivedPacks) -> None:
        self._folder = data_folder / "replaced"
        self._received = received

    def add(self, pack: Pack) -> Steps[None]:
        """Put a pack on the map. Raises BadInput if the copy that it replaces cannot be kept."""
        yield from self._received.refresh()
        present = self._received.earlier_copy(pack)
        if not present or present == pack:
            yield from self._received.add(pack)
            if not present:  # an update from before it was removed is none to undo
                self._drop(self._file_of(pack), self._file_of(pack, undone=True))
            return
        is_undoing = (yield from self.other_copy(present)) == pack and self.can_undo(pack)
        kept_in = FileVersion(self._file_of(pack, undone=is_undoing))
        yield from self._received.add(pack, first=save_over(kept_in, present, force=True))
        self._drop(self._file_of(pack, undone=not is_undoing))

    def can_undo(self, pack: Pack) -> bool:
        return any(stamp_of(self._file_of(pack)))

    def can_redo(self, pack: Pack) -> bool:
        return any(stamp_of(self._file_of(pack, undone=True))) and not self.can_undo(pack)

    def other_copy(self, pack: Pack) -> Steps[Pack | None]:
        """Adding it undoes the last update, or redoes it."""
        path = self._file_of(pack, undone=self.can_redo(pack))
        try:
            content = (yield from read_file(path, is_own=True)).content
        except BadInput:
            return None
        return content if isinstance(content, Pack) and content != pack else None

    def _file_of(self, pack: Pack, *, undone: bool = False) -> Path:
        return self._folder / f"{pack.identity}{'-undone' * undone}.json"

    def _drop(self, *paths: Path) -> None:
        for path in paths:
            with suppress(OSError):
                path.unlink()
