"""Where an editor's work goes: its file when asked, and a draft at all other times."""

from contextlib import suppress
from pathlib import Path

from game.core.grid import Grid
from game.core.jobs import Steps
from game.core.level import Level
from game.features.editor.state.drafts import Draft, DraftFile
from game.files.reading import NO_FILE
from game.files.saves.documents import Origin, my_levels_folder, save_new
from game.files.saves.save_file import Tell, Unsaved, drafts_folder

BLANK = Level(Grid.blank(8, 12))


class EditorSaver:
    def __init__(self, data_folder: Path, tell: Tell, level: Level, origin: Origin | None) -> None:
        self._folder, self._tell = data_folder, tell
        self._file = DraftFile.new_in(drafts_folder(data_folder))
        self.unsaved: Unsaved | None = None  # while the draft cannot be written
        self.opened = level
        self.origin = origin
        self._saved: Level | None = level  # what there is no need to keep
        self._in_file: Level | None = level  # None if only reading the file can tell
        self._drafted: Draft | None = None

    def take_up(self, path: Path) -> None:
        """Carry on with a waiting draft, in place of what was opened."""
        file = DraftFile(path)
        with suppress(OSError):
            if file.claim() and (draft := file.read()):
                self._file, self._drafted, self._saved = file, draft, None
                self.opened, self.origin, self._in_file = draft.level, draft.origin, None
                return
        file.release()
        self._tell("That draft has been taken up or discarded in another window.")

    def is_unsaved(self, level: Level) -> bool:
        return level != self._saved

    def displaced_by(self, level: Level) -> Steps[Level | None]:
        """Return the file's level, if saving this one would keep neither its title nor its puzzle.

        Giving an untitled level its first title does not count.
        """
        if not self.origin or self.origin.version == NO_FILE:
            return None
        old = self._in_file or (yield from self.origin.read())
        if not old or not old.title.strip() or old.title == level.title:
            return None
        return old if old.fingerprint != level.fingerprint else None

    def status(self, level: Level) -> str:
        if self.is_unsaved(level):
            return "Unsaved; kept as a draft" if self._drafted else "Unsaved"
        return "Saved" if self.origin and self.origin.version != NO_FILE else ""

    def save(
        self, level: Level, finished: Level, *, force: bool = False, anew: bool = False
    ) -> Steps[str]:
        """Write the `finished` form of a level, and say where. Raises BadInput."""
        folder = my_levels_folder(self._folder)
        if self.origin and not anew:
            self.origin = yield from self.origin.save(finished, force=force)
        else:
            self.origin = Origin.of(finished, (yield from save_new(folder, finished)))
        self._in_file = finished
        self.forget(level)
        file = self.origin.file
        is_mine = file.parent == folder.absolute()
        return f"Saved in My levels, as {file.name}." if is_mine else f"Saved {file}."

    def forget(self, level: Level) -> None:
        """This level needs no draft."""
        self._saved = level
        self.keep(level)

    def keep(self, level: Level, *, durable: bool = False) -> bool:
        """Bring the draft up to date. False if it cannot be written."""
        draft = Draft(level, self.origin) if self.is_unsaved(level) else None
        if draft == self._drafted and not (durable or self.unsaved):
            return True
        try:
            if draft:
                self._file.write(draft, durable=durable)
            else:
                self._file.discard()
        except OSError as error:
            why = f"Cannot keep a draft in {self._file.path.parent}: {error.strerror}."
            if draft and not self.unsaved:
                self._tell(why)
            self._drafted, self.unsaved = None, Unsaved("the level", why) if draft else None
            return False
        self._drafted, self.unsaved = draft, None
        return True

    def close(self, level: Level) -> None:
        self.keep(level, durable=True)
        self._file.release()
