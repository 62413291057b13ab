"""The ready lesson, and where a teacher's own is kept."""

from dataclasses import replace
from pathlib import Path

from game.core.jobs import Steps
from game.core.level import MAX_NAME, Level, Pack
from game.storage.documents import my_levels_folder, save_or_move
from game.storage.reader import read_path
from game.storage.reading import FileVersion
from game.storage.resources import bundled

COPY = " (my lesson)"


def ready_lesson() -> Level | Pack:
    return read_path(bundled("assets", "lesson.json")).content


class LessonFile:
    """A lesson is saved where it came from. Anything else is left alone, and a copy is saved."""

    def __init__(self, content: Level | Pack, file: FileVersion | None, data_folder: Path) -> None:
        is_pack = isinstance(content, Pack)
        is_lesson = isinstance(content, Pack) and any(level.stage for level in content.levels)
        self._file = file if is_lesson else None
        self._is_copy = is_pack and not self._file
        self._folder = my_levels_folder(data_folder)

    def save(self, lesson: Pack) -> Steps[str]:
        """Returns what to tell the teacher. Raises BadInput if it can be saved nowhere."""
        if self._is_copy:  # with the original's id, it would replace the original when shared
            title = lesson.name.removesuffix(COPY)[: MAX_NAME - len(COPY)] + COPY
            lesson = replace(lesson, title=title, id="")
        before = self._file
        self._file, trouble = yield from save_or_move(before, lesson, self._folder)
        if before and not trouble:
            return f"Saved the lesson in {before.path.name}."
        return f"{trouble} Saved the lesson in My levels, as {self._file.path.name}.".lstrip()
