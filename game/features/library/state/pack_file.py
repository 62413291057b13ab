"""The file behind the pack editor, which saves every change."""

from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Pack
from game.files.reader import read_file
from game.files.reading import FileVersion
from game.files.saves.documents import is_unchanged, save_new, save_or_move


class PackFile:
    def __init__(self, pack: Pack, version: FileVersion | None, my_levels: Path) -> None:
        self.saved = pack  # what the file holds or, until there is one, what was opened
        self.version = version
        self._my_levels = my_levels
        self._named_after: str | None = None  # the title when the editor made the file

    @property
    def path(self) -> Path | None:
        return self.version.path if self.version else None

    def save(self, pack: Pack) -> Steps[str]:
        """Returns why the pack moved to a new file, if it did. Raises as `save_or_move` does."""
        before = self.path
        self.version, trouble = yield from save_or_move(self.version, pack, self._my_levels)
        if self.path != before:
            self._named_after = pack.name
        self.saved = pack
        return trouble

    def take_name_from_title(self) -> Steps[None]:
        """A new pack is first saved before it has a title, and should not stay "untitled".

        It happens once, before anything else, such as a level's draft, learns the file's name.
        """
        named_after, self._named_after = self._named_after, None
        if (
            (old := self.version)
            and named_after not in (None, self.saved.name)
            and is_unchanged(old)
        ):
            with suppress(BadInput, OSError):  # the old name will do
                self.version = yield from save_new(self._my_levels, self.saved)
                if is_unchanged(old):
                    old.path.unlink()

    def reload(self) -> Steps[Pack | None]:
        """The pack as it now stands, if the level editor or anyone else has changed the file."""
        if not self.version or is_unchanged(self.version):
            return None
        with suppress(BadInput):  # the next save will leave it alone
            now = yield from read_file(self.version.path)
            if isinstance(now.content, Pack) and now.json_file:
                self.version, self.saved = now.json_file, now.content
                return now.content
        return None
