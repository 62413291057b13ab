"""Updating a received pack in a way that can be undone."""

from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Pack
from game.files.reader import read_path_in_thread
from game.files.reading import FileVersion
from game.files.saves.documents import save_over, stamp_of
from game.files.saves.received import ReceivedPacks


class PackUpdates:
    """The undo and redo of updates to received packs.

    Beside the copy on the map, at most one other is kept: the one before the last update, or the
    update that was undone.
    """

    def __init__(self, data_folder: Path, received: ReceivedPacks) -> None:
        """Keep the other copies of the `received` packs in "replaced" inside the data folder."""
        self._folder = data_folder / "replaced"
        self._received = received

    def add(self, pack: Pack) -> Steps[None]:
        """Put a pack on the map, and keep the copy that it replaces so that this can be undone.

        Raises BadInput if that copy cannot be kept.
        """
        yield from self._received.refresh()
        present = self._received.copy_on_map(pack)
        if not present or present == pack:
            yield from self._received.add(pack)
            if not present:  # copies kept from before the pack was removed must not come back
                self._delete(self._file_of(pack), self._file_of(pack, undone=True))
            return
        other = yield from self.other_copy(present)
        is_undoing = other == pack and self.can_undo(pack)
        kept_in = FileVersion(self._file_of(pack, undone=is_undoing))
        yield from self._received.add(pack, first=save_over(kept_in, present, force=True))
        self._delete(self._file_of(pack, undone=not is_undoing))

    def can_undo(self, pack: Pack) -> bool:
        """Return whether the copy from before this pack's last update has been kept."""
        return any(stamp_of(self._file_of(pack)))

    def can_redo(self, pack: Pack) -> bool:
        """Return whether an update to this pack was undone, and can be put back."""
        return any(stamp_of(self._file_of(pack, undone=True))) and not self.can_undo(pack)

    def other_copy(self, pack: Pack) -> Steps[Pack | None]:
        """Return the kept copy of a pack, or None if there is none that differs from it.

        Passing that copy to `add` undoes the last update, or redoes it.
        """
        path = self._file_of(pack, undone=self.can_redo(pack))
        try:
            content = (yield from read_path_in_thread(path, is_own=True)).content
        except BadInput:
            return None
        return content if isinstance(content, Pack) and content != pack else None

    def _file_of(self, pack: Pack, *, undone: bool = False) -> Path:
        """Return the file for a pack's earlier copy or, if `undone`, for its undone update."""
        ending = "-undone.json" if undone else ".json"
        return self._folder / f"{pack.identity}{ending}"

    def _delete(self, *paths: Path) -> None:
        """Delete these files, ignoring any that are missing or cannot be deleted."""
        for path in paths:
            with suppress(OSError):
                path.unlink()
