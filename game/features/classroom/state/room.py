"""The classroom's whole state: a lesson, and the playback of whatever is on its stage."""

from dataclasses import replace
from typing import Literal, Self

from game.core.jobs import Steps, scale_progress
from game.core.level import Level, Pack, Stage, stage_of
from game.core.trace import Trace
from game.drawing.stage.state.analysis import Analysis, analyse, equivalent_step
from game.drawing.stage.state.panels import fits_view, predicts
from game.drawing.stage.state.presenter import Presenter
from game.features.classroom.state.lesson import Lesson
from game.puzzles.attempt import Miss
from game.puzzles.table import playing_of
from game.puzzles.walkthrough import AnyWalkthrough


class Room:
    """A lesson, and the presenter that plays the search on its stage.

    Working out a search takes time, so the presenter lags behind. A change is made to the lesson
    first, and the stage shows what it did before until `catch_up` has finished.

    A stop with a task also has a walkthrough. It lasts while the search views are on show.
    """

    def __init__(self, lesson: Lesson, presenter: Presenter, miss: Miss | None = None) -> None:
        """Make a room from a lesson and the presenter of the stop that it is at.

        `miss` is a wrong answer to that stop's puzzle, which the class is to go over.
        """
        self.lesson = lesson
        self.presenter = presenter
        self.walkthrough: AnyWalkthrough | None = None
        self._misses = {lesson.level.fingerprint: miss} if miss else {}
        self._shown_at = lesson.position  # where the lesson was when the stage last caught up
        self._opens_at: Literal["start", "end"] | None = None  # set if a stop is to open afresh
        self._place: tuple[Trace, int] | None = None  # how far the search had got

    @classmethod
    def opened(
        cls, content: Level | Pack, language: str = "", miss: Miss | None = None
    ) -> Steps[Self]:
        """Return a room at the first stop of a lesson. `language` is used if no stop names one."""
        lesson = Lesson(content, language)
        presenter = yield from _presenter_of(lesson.level)
        room = cls(lesson, presenter, miss)
        room.walkthrough = yield from room._walkthrough_for(lesson.level, is_new_stop=True)
        return room

    @property
    def puzzle(self) -> AnyWalkthrough | None:
        """The stop's walkthrough if it is on show, or None in a search view."""
        return self.walkthrough if self.stage.view == "puzzle" else None

    def _walkthrough_for(self, level: Level, *, is_new_stop: bool) -> Steps[AnyWalkthrough | None]:
        """Return the walkthrough of a level's task or else of its saved stop's, or None if neither.

        Within a stop, the present one is kept unless the level brings another puzzle.
        """
        kept = None if is_new_stop else self.walkthrough
        if not level.names_a_task:
            level = kept.level if kept else self.lesson.stops[self.lesson.index]
        if kept and kept.level.fingerprint == level.fingerprint:
            return kept
        if not level.names_a_task:
            return None
        return (yield from playing_of(level).start_walkthrough(self._misses.get(level.fingerprint)))

    @property
    def level(self) -> Level:
        """The level that the class can see, which may lag behind the lesson's."""
        return self.presenter.analysis.level

    @property
    def stage(self) -> Stage:
        """The settings, such as the view and the search, of the level that the class can see."""
        return stage_of(self.level)

    @property
    def can_predict(self) -> bool:
        """Whether the view can stop to ask the class what the search does next."""
        return fits_view("shapes", self.stage)

    @property
    def is_behind(self) -> bool:
        """Whether the lesson has changed or moved in a way that the stage does not yet show."""
        return bool(self._opens_at) or self._shown_at != self.lesson.position

    def catch_up(self) -> Steps[None]:
        """Make the stage show the lesson's present level, working out a new search if need be.

        Nothing changes until the last step, so the job can be stopped.
        """
        old = self.presenter
        level = self.lesson.level
        is_new_stop = self._opens_at is not None or self._shown_at.stop != self.lesson.index
        starts_afresh = is_new_stop or _title_and_mistake(level) != _title_and_mistake(self.level)
        walkthrough = yield from self._walkthrough_for(level, is_new_stop=is_new_stop)
        is_puzzle = stage_of(level).view == "puzzle"
        if walkthrough and is_puzzle and self._opens_at == "end":
            yield from walkthrough.to_the_end()
        if not starts_afresh and _search_inputs(level) == _search_inputs(self.level):
            old.show_as(level, predicts=predicts(stage_of(level)))
        else:
            new = yield from _presenter_of(level, old.analysis)
            new.speed = old.speed
            self.presenter = new
            if starts_afresh or is_puzzle:
                self._place = None
            else:
                self._keep_place(old, new)
            if self._opens_at == "end" and not is_puzzle:
                new.skip()
        if walkthrough and is_puzzle:
            walkthrough.level = level  # its words may have changed
        self.walkthrough = walkthrough
        self._shown_at = self.lesson.position
        self._opens_at = None

    def cancel_change(self) -> None:
        """Take back the change that the stage has not yet shown, instead of catching up with it."""
        self.lesson.return_to(self._shown_at)
        self._opens_at = None

    def _keep_place(self, old: Presenter, new: Presenter) -> None:
        """Move a new presenter to the point in its search that the old one had reached.

        The view for guessing always starts with its answer hidden, but the place is remembered for
        the next view.
        """
        if old.time or old.analysis.stage.view != "board":
            self._place = (old.trace, old.step) if old.time else None
        if self._place and self.stage.view != "board":
            new.go_to(equivalent_step(*self._place, new.trace))
            new.playing = old.playing and not new.finished

    def go_to_stop(self, index: int) -> None:
        """Open the stop at `index` from its start. Nothing happens if there is no such stop."""
        if 0 <= index < len(self.lesson.stops):
            self.lesson.index = index
            self._opens_at = "start"

    @property
    def is_stop_over(self) -> bool:
        """Whether this stop has nothing more to show."""
        return (self.puzzle or self.presenter).is_over

    @property
    def is_over(self) -> bool:
        """Whether the last stop has been played to its end."""
        return self.is_stop_over and self.lesson.index == len(self.lesson.stops) - 1

    def forward(self) -> Steps[None]:
        """Take the next step of this stop or, at its end, open the next stop."""
        if self.is_stop_over:
            self.go_to_stop(self.lesson.index + 1)
        elif self.puzzle:
            yield from self.puzzle.forward()
        else:
            self.presenter.click()

    def backward(self) -> None:
        """Go back a step. From a stop's start, open the stop before at its end, as slides do."""
        if self.puzzle and not self.puzzle.is_at_start:
            self.puzzle.back()
        elif self.presenter.step or self.presenter.playing:
            self.presenter.click_back()
        elif self.lesson.index:
            self.go_to_stop(self.lesson.index - 1)
            self._opens_at = "end"

    @property
    def loses_task(self) -> bool:
        """Whether the stop has a puzzle that the stage lacks, as when its board has changed."""
        return bool(self.walkthrough) and not self.level.names_a_task

    def put_on_stage(self, level: Level) -> None:
        """Show another board in the present view, unless it brings a stage or a task of its own.

        The last board's caption, notes, mistaken key and rings do not carry over.
        """
        shown = playing_of(level).for_classroom()
        if not (level.stage or level.names_a_task):
            stage = replace(self.stage, caption="", notes="", mistake="", ringed=())
            shown = playing_of(replace(level, stage=stage)).for_classroom()
        self.lesson.put_on_stage(self.lesson.fitted_to_lesson(shown))
        self._opens_at = "start"


def _presenter_of(level: Level, earlier: Analysis | None = None) -> Steps[Presenter]:
    """Return a presenter for a level's search, reusing what it can of an `earlier` analysis."""
    analysis = yield from scale_progress(analyse(level, earlier), 0, 0.95)
    return (
        yield from scale_progress(
            Presenter.of(analysis, predicts=predicts(analysis.stage)), 0.95, 1
        )
    )


def _search_inputs(level: Level) -> object:
    """Return all that a level's search depends on, as one value for comparing.

    The rest of the level affects only how that search is shown.
    """
    stage = replace(stage_of(level), caption="", notes="", panels=None, predict=None, language="")
    return level.grid, level.rules, stage


def _title_and_mistake(level: Level) -> object:
    """Return the parts of a level in which any change starts its stop again from the beginning."""
    return level.title, stage_of(level).mistake
