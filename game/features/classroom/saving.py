"""Saves a lesson whenever its stops change, and remembers whether that failed."""

from game.core.errors import BadInput
from game.core.jobs import Job, Steps, finish
from game.features.classroom.state.lesson import Lesson
from game.features.classroom.state.lesson_file import LessonFile
from game.files.saves.save_file import Unsaved
from game.screens.requests import Work
from game.screens.screen import IDLE_SLICE
from game.screens.services import Services


class LessonSaver:
    """Keeps a lesson's file up to date with its stops, and tells the teacher about each save."""

    def __init__(self, lesson: Lesson, file: LessonFile, services: Services) -> None:
        """Start with a lesson whose stops have not changed."""
        self.file = file
        self.wants_name = bool(file.new_name)  # a new lesson is named before its first save
        self._lesson = lesson
        self._services = services
        self._saved_stops = lesson.stops
        self._tried_stops = lesson.stops  # as they were when a save was last begun
        self._background: Job[None] | None = None  # a save that goes on between frames
        self._failure = ""  # why the last save failed

    @property
    def has_changes(self) -> bool:
        """Whether the stops differ from those that were last saved."""
        return self._lesson.stops != self._saved_stops

    @property
    def is_due(self) -> bool:
        """Whether the stops have been touched since a save was last begun."""
        return self._lesson.stops is not self._tried_stops

    @property
    def unsaved(self) -> Unsaved | None:
        """The lesson, if its last save failed and it still has unsaved changes, or else None."""
        return Unsaved("the lesson", self._failure) if self._failure and self.has_changes else None

    def begin(self) -> Work:
        """Return the work of saving. If the teacher will not wait, it goes on between frames."""
        self._tried_stops = self._lesson.stops
        self._background = None
        return Work("Saving the lesson…", self._save(), self._save_in_background)

    def advance(self) -> None:
        """Do a little more of any save that is going on between frames."""
        if self._background and self._background.advance(IDLE_SLICE):
            self._background = None

    def save_now(self) -> None:
        """Drop any background save, and save the lesson at once if its stops have changed."""
        self._background = None
        finish(self._save())

    def _save_in_background(self) -> None:
        """Start a save that goes on between frames."""
        self._background = Job(self._save())

    def _save(self) -> Steps[None]:
        """Save the lesson if its stops have changed, and tell the teacher how that went.

        The same failure is not announced twice running.
        """
        if not self.has_changes:
            return
        stops = self._lesson.stops
        try:
            message = yield from self.file.save(self._lesson)
        except BadInput as error:
            if str(error) != self._failure:
                self._services.tell(f"The lesson is not saved. {error}")
            self._failure = str(error)
        else:
            self._services.tell(message)
            self._saved_stops = stops
            self._failure = ""
