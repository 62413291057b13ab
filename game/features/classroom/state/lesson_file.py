"""The ready lesson, and where a teacher's own is kept."""

from dataclasses import replace
from pathlib import Path

from game.core.jobs import Steps
from game.core.level import MAX_NAME, Level, Pack
from game.features.classroom.state.lesson import NEW_LESSON, Lesson
from game.files.reader import read_path
from game.files.reading import FileVersion
from game.files.resources import bundled
from game.files.saves.documents import my_levels_folder, save_or_move

COPY = " (my lesson)"


def ready_lesson() -> Level | Pack:
    return read_path(bundled("assets", "lesson.json")).content


class LessonFile:
    """A lesson is saved where it came from. Anything else is left alone, and a copy is saved."""

    def __init__(self, content: Level | Pack, file: FileVersion | None, data_folder: Path) -> None:
        is_lesson = isinstance(content, Pack) and content.is_lesson
        self._file = file if is_lesson else None
        self._folder = my_levels_folder(data_folder)
        self.new_name = "" if self._file else _suggested_name(content)  # until it has a file

    def save(self, lesson: Lesson) -> Steps[str]:
        """Returns what to tell the teacher. Raises BadInput if it can be saved nowhere."""
        pack, before = lesson.pack, self._file
        if self.new_name:
            pack = replace(pack, title=self.new_name, id="")
        self._file, trouble = yield from save_or_move(before, pack, self._folder)
        if self.new_name:
            lesson.rename(self.new_name)
            self.new_name = ""
        if before and not trouble:
            return f"Saved the lesson in {before.path.name}."
        return f"{trouble} Saved the lesson in My levels, as {self._file.path.name}.".lstrip()


def _suggested_name(content: Level | Pack) -> str:
    if isinstance(content, Level):
        return NEW_LESSON
    return content.name.removesuffix(COPY)[: MAX_NAME - len(COPY)] + COPY
