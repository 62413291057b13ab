"""The file behind the pack editor, which saves every change."""

from contextlib import suppress
from pathlib import Path

from game.core.level import Pack
from game.storage.documents import Document, save_new
from game.storage.errors import BadInput
from game.storage.reader import read_path


class PackFile:
    def __init__(self, pack: Pack, path: Path | None, my_levels: Path) -> None:
        self.saved = pack  # what the file holds or, until there is one, what was opened
        self._document = Document(path) if path else None
        self._my_levels = my_levels
        self._named_after: str | None = None  # the title when the editor made the file

    @property
    def path(self) -> Path | None:
        return self._document.path if self._document else None

    def save(self, pack: Pack) -> str:
        """If its own file will not do, the pack moves to a new one in My levels.

        Returns why it moved, if it did. Raises BadInput if it could be saved nowhere.
        """
        trouble = ""
        if self._document:
            try:
                self._document.save(pack)
            except BadInput as error:
                trouble = str(error)
        if trouble or not self._document:
            self._document = Document(save_new(self._my_levels, pack))
            self._named_after = pack.name
        self.saved = pack
        return trouble

    def take_name_from_title(self) -> None:
        """A new pack is first saved before it has a title, and should not stay "untitled".

        It happens once, before anything else, such as a level's draft, learns the file's name.
        """
        named_after, self._named_after = self._named_after, None
        if not (old := self._document) or named_after in (None, self.saved.name):
            return
        if Document(old.path).version == old.version:
            with suppress(BadInput, OSError):  # the old name will do
                self._document = Document(save_new(self._my_levels, self.saved))
                old.path.unlink()

    def reload(self) -> Pack | None:
        """The pack as it now stands, if the level editor or anyone else has changed the file."""
        if not self._document:
            return None
        now = Document(self._document.path)
        if now.version == self._document.version:
            return None
        try:
            content = read_path(now.path).content
        except BadInput:  # the next save will leave it alone
            return None
        if not isinstance(content, Pack):
            return None
        self._document, self.saved = now, content
        return content
