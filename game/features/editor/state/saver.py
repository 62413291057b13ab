"""Saving the editor's work: to its file when the author asks, and as a draft at all other times."""

from contextlib import suppress
from pathlib import Path

from game.core.grid import Grid
from game.core.jobs import Steps
from game.core.level import Level
from game.features.editor.state.drafts import Draft, DraftFile
from game.files.reading import NO_FILE
from game.files.saves.documents import Origin, my_levels_folder, save_new
from game.files.saves.originals import Originals
from game.files.saves.save_file import Tell, Unsaved, drafts_folder

BLANK_LEVEL = Level(Grid.blank(8, 12))


class EditorSaver:
    """The keeper of one editor's file and draft, which knows whether there is unsaved work."""

    def __init__(self, data_folder: Path, tell: Tell, level: Level, origin: Origin | None) -> None:
        """Start with `level` counted as saved. `origin` is its file, or None if it has none.

        `tell` shows the author a notice. Nothing is written yet.
        """
        self.opened = level  # what the editor starts with
        self.origin = origin  # where it is saved, or None until it has a file
        self.unsaved: Unsaved | None = None  # set while the draft cannot be written
        self._data_folder = data_folder
        self._tell = tell
        self._draft_file = DraftFile.new_in(drafts_folder(data_folder))
        self._drafted: Draft | None = None  # what the draft's file holds
        self._saved: Level | None = level  # the version that needs no draft
        self._in_file: Level | None = level  # None if only reading the level's file can tell

    def resume_draft(self, path: Path) -> None:
        """Carry on with the draft at `path`, in place of what was opened.

        If another window has taken or discarded that draft, only tell the author so.
        """
        file = DraftFile(path)
        with suppress(OSError):
            if file.claim() and (draft := file.read()):
                self.opened = draft.level
                self.origin = draft.origin
                self._draft_file = file
                self._drafted = draft
                self._saved = self._in_file = None
                return
        file.release()
        self._tell("That draft has been taken up or discarded in another window.")

    def is_unsaved(self, level: Level) -> bool:
        """Return whether a level differs from the one that was last opened, saved or discarded."""
        return level != self._saved

    def level_in_file(self) -> Steps[Level | None]:
        """Return the level that a save would replace, or None if there is none."""
        if not self.origin or self.origin.version == NO_FILE:
            return None
        return self._in_file or (yield from self.origin.read())

    def displaced_by(self, level: Level) -> Steps[Level | None]:
        """Return the file's level if saving `level` would replace both its title and its puzzle.

        Otherwise return None. Giving an untitled level its first title does not count.
        """
        old = yield from self.level_in_file()
        if not old or not old.title.strip() or old.title == level.title:
            return None
        return old if old.fingerprint != level.fingerprint else None

    def status(self, level: Level) -> str:
        """Return a note on whether the level is saved, or "" if it is unchanged and has no file."""
        if self.is_unsaved(level):
            return "Unsaved; kept as a draft" if self._drafted else "Unsaved"
        return "Saved" if self.origin and self.origin.version != NO_FILE else ""

    def save(
        self, level: Level, checked: Level, *, force: bool = False, as_new: bool = False
    ) -> Steps[str]:
        """Write `checked`, the corrected form of `level`, and return a sentence that says where.

        It goes to a new file in My levels if it has none, or if `as_new` is true. `force`
        overwrites a file that has changed on disk. Raises BadInput if it cannot be saved.
        """
        folder = my_levels_folder(self._data_folder)
        if self.origin and not as_new:
            self.origin = yield from self.origin.save(checked, force=force)
        else:
            new_file = yield from save_new(folder, checked)
            self.origin = Origin.of(checked, new_file)
            Originals(self._data_folder, self._tell).forget(new_file.path)
        self._in_file = checked
        self.drop_draft(level)
        file = self.origin.file
        is_in_my_levels = file.parent == folder.absolute()
        return f"Saved in My levels, as {file.name}." if is_in_my_levels else f"Saved {file}."

    def drop_draft(self, level: Level) -> None:
        """Count this version of the level as saved, and remove its draft."""
        self._saved = level
        self.update_draft(level)

    def update_draft(self, level: Level, *, durable: bool = False) -> bool:
        """Write the draft if the level is unsaved, or else remove it. Return False if that fails.

        A `durable` write waits for the disk. Only the first of several failures is announced.
        """
        draft = Draft(level, self.origin) if self.is_unsaved(level) else None
        if draft == self._drafted and not (durable or self.unsaved):
            return True
        try:
            if draft:
                self._draft_file.write(draft, durable=durable)
            else:
                self._draft_file.discard()
        except OSError as error:
            why = f"Cannot keep a draft in {self._draft_file.path.parent}: {error.strerror}."
            if draft and not self.unsaved:
                self._tell(why)
            self._drafted = None
            self.unsaved = Unsaved("the level", why) if draft else None
            return False
        self._drafted = draft
        self.unsaved = None
        return True

    def close(self, level: Level) -> None:
        """Bring the draft up to date, and release it so that a later editor can offer it."""
        self.update_draft(level, durable=True)
        self._draft_file.release()
