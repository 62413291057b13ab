"""The file in which the pack editor saves every change."""

from contextlib import suppress
from pathlib import Path

from game.core.errors import BadInput
from game.core.jobs import Steps
from game.core.level import Pack
from game.files.reader import read_path_in_thread
from game.files.reading import FileVersion
from game.files.saves.documents import is_unchanged, save_new, save_or_move


class PackFile:
    """A pack's file, with what was last saved in it. A new pack has no file until it is saved."""

    def __init__(self, pack: Pack, version: FileVersion | None, my_levels: Path) -> None:
        """Start from a pack as opened, and its file or None. A new file goes in `my_levels`."""
        self.saved = pack  # what the file holds or, until there is one, what was opened
        self.version = version
        self._my_levels = my_levels
        self._named_after: str | None = None  # the title when the editor made the file

    @property
    def path(self) -> Path | None:
        """The file's path, or None while the pack has no file."""
        return self.version.path if self.version else None

    def save(self, pack: Pack) -> Steps[str]:
        """Save the pack. Return why it had to move to a new file, or "" if it did not have to.

        Raises BadInput if it cannot be saved anywhere.
        """
        before = self.path
        self.version, trouble = yield from save_or_move(self.version, pack, self._my_levels)
        if self.path != before:
            self._named_after = pack.name
        self.saved = pack
        return trouble

    def take_name_from_title(self) -> Steps[None]:
        """Rename a file that the editor made, if the pack's title has changed since.

        A new pack is first saved before it has a title, and should not stay "untitled". This
        happens once, before anything else, such as a level's draft, learns the file's name.
        """
        was_retitled = self._named_after not in (None, self.saved.name)
        self._named_after = None
        old = self.version
        if old and was_retitled and is_unchanged(old):
            with suppress(BadInput, OSError):  # the old name will do
                self.version = yield from save_new(self._my_levels, self.saved)
                if is_unchanged(old):
                    old.path.unlink()

    def reload(self) -> Steps[Pack | None]:
        """Reread the file if someone else has changed it, and return its pack, now taken as saved.

        Return None if the file is unchanged, or does not hold a pack that can be read.
        """
        if not self.version or is_unchanged(self.version):
            return None
        with suppress(BadInput):  # the next save will leave it alone
            reading = yield from read_path_in_thread(self.version.path)
            if isinstance(reading.content, Pack) and reading.json_file:
                self.version = reading.json_file
                self.saved = reading.content
                return reading.content
        return None
