"""The ready lesson, and where a teacher's own is kept."""

from dataclasses import replace
from pathlib import Path

from game.core.level import MAX_NAME, Level, Pack
from game.storage.documents import Document, my_levels_folder, save_new
from game.storage.errors import BadInput
from game.storage.reader import read_path
from game.storage.resources import bundled

COPY = " (my lesson)"


def ready_lesson() -> Level | Pack:
    return read_path(bundled("assets", "lesson.json")).content


class LessonFile:
    """A lesson is saved where it came from. Anything else is left alone, and a copy is saved."""

    def __init__(self, content: Level | Pack, file: Path | None, data_folder: Path) -> None:
        is_pack = isinstance(content, Pack)
        is_lesson = isinstance(content, Pack) and any(level.stage for level in content.levels)
        self._document = Document(file) if file and is_lesson else None
        self._is_copy = is_pack and not self._document
        self._folder = my_levels_folder(data_folder)

    def save(self, lesson: Pack) -> str:
        """Returns what to tell the teacher. Raises BadInput if it can be saved nowhere."""
        if self._is_copy:  # with the original's id, it would replace the original when shared
            title = lesson.name.removesuffix(COPY)[: MAX_NAME - len(COPY)] + COPY
            lesson = replace(lesson, title=title, id="")
        trouble = ""
        if self._document:
            try:
                self._document.save(lesson)
            except BadInput as error:
                trouble = f"{error} "
            else:
                return f"Saved the lesson in {self._document.path.name}."
        path = save_new(self._folder, lesson)
        self._document = Document(path)
        return f"{trouble}Saved the lesson in My levels, as {path.name}."
