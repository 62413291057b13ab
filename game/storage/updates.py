"""Updating a received pack in a way that can be undone."""

from pathlib import Path

from game.core.jobs import Steps
from game.core.level import Pack
from game.storage.documents import save_over
from game.storage.errors import BadInput
from game.storage.reader import read_file
from game.storage.reading import FileVersion
from game.storage.received import ReceivedPacks, identity


class PackUpdates:
    def __init__(self, data_folder: Path, received: ReceivedPacks) -> None:
        self._folder = data_folder / "replaced"
        self._received = received

    def add(self, pack: Pack) -> Steps[None]:
        """Put a pack on the map. Raises BadInput if the copy that it replaces cannot be kept."""
        yield from self._received.refresh()
        keeping = None
        if (earlier := self._received.earlier_copy(pack)) and earlier != pack:
            keeping = save_over(FileVersion(self._file_of(pack)), earlier, force=True)
        yield from self._received.add(pack, first=keeping)

    def replaced_by(self, pack: Pack) -> Steps[Pack | None]:
        """The copy that was on the map before the last update. Adding it undoes the update."""
        try:
            content = (yield from read_file(self._file_of(pack))).content
        except BadInput:
            return None
        return content if isinstance(content, Pack) and content != pack else None

    def _file_of(self, pack: Pack) -> Path:
        return self._folder / f"{identity(pack)}.json"
