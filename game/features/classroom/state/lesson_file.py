"""The file that a lesson is saved in."""

from dataclasses import replace
from pathlib import Path

from game.core.jobs import Steps
from game.core.level import MAX_NAME, Level, Pack
from game.features.classroom.state.lesson import NEW_LESSON_NAME, Lesson
from game.files.reading import FileVersion
from game.files.saves.documents import my_levels_folder, save_or_move

COPY_SUFFIX = " (my lesson)"  # ends the name that is suggested for a copy of a pack


class LessonFile:
    """The place where a lesson is saved.

    A lesson that came from a file is saved back to it. Any other pack or level is left alone, and a
    copy is saved in My levels.
    """

    def __init__(self, content: Level | Pack, file: FileVersion | None, data_folder: Path) -> None:
        """Plan to save in `file` if `content` is a lesson, or else in a new file in My levels."""
        is_lesson = isinstance(content, Pack) and content.is_lesson
        self._file = file if is_lesson else None
        self._folder = my_levels_folder(data_folder)
        # The title that a copy will be saved under, or "" once the lesson has a file.
        self.new_name = "" if self._file else _suggested_name(content)

    def save(self, lesson: Lesson) -> Steps[str]:
        """Save a lesson, and return a message for the teacher that says where it went.

        If its own file will not do, it goes to a new one in My levels. Raises BadInput if it can be
        saved nowhere.
        """
        pack = lesson.pack
        old_file = self._file
        if self.new_name:
            pack = replace(pack, title=self.new_name, id="")
        self._file, trouble = yield from save_or_move(old_file, pack, self._folder)
        if self.new_name:
            lesson.rename(self.new_name)
            self.new_name = ""
        if old_file and not trouble:
            return f"Saved the lesson in {old_file.path.name}."
        return f"{trouble} Saved the lesson in My levels, as {self._file.path.name}.".lstrip()


def _suggested_name(content: Level | Pack) -> str:
    """Return a title for the teacher's own lesson, made from a level or a pack."""
    if isinstance(content, Level):
        return NEW_LESSON_NAME
    return content.name.removesuffix(COPY_SUFFIX)[: MAX_NAME - len(COPY_SUFFIX)] + COPY_SUFFIX
