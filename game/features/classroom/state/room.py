"""The classroom's whole state: a lesson, and the playback of whatever is on its stage."""

from dataclasses import replace
from typing import Literal, Self

from game.core.grid import Cell
from game.core.jobs import Steps, portion
from game.core.level import Level, Pack, Panel, Stage, View, stage_of
from game.core.trace import Trace
from game.drawing.stage.state.analysis import Analysis, analyse, same_place
from game.drawing.stage.state.panels import (
    panels_of,
    predicts,
    with_panel_toggled,
    with_predict_toggled,
)
from game.drawing.stage.state.presenter import Presenter
from game.features.classroom.state.lesson import Lesson
from game.puzzles.staging import counter_example, with_rings
from game.puzzles.table import playing_of


class Room:
    """Change the lesson, then `catch_up`. Until that ends, the stage shows what it did before."""

    def __init__(self, lesson: Lesson, presenter: Presenter) -> None:
        self.lesson = lesson
        self.presenter = presenter
        self._shown_at = lesson.position
        self._opens_at: Literal["start", "end"] | None = None  # of a stop that is to open afresh
        self._place: tuple[Trace, int] | None = None  # how far the search had got

    @classmethod
    def opened(cls, content: Level | Pack, language: str = "") -> Steps[Self]:
        lesson = Lesson(content, language)
        return cls(lesson, (yield from _presenter_of(lesson.level)))

    @property
    def level(self) -> Level:
        return self.presenter.analysis.level

    @property
    def stage(self) -> Stage:
        return stage_of(self.level)

    @property
    def is_behind(self) -> bool:
        return bool(self._opens_at) or self._shown_at != self.lesson.position

    def catch_up(self) -> Steps[None]:
        """Nothing changes until the last step, so it can be stopped."""
        old, level = self.presenter, self.lesson.level
        is_another = self._shown_at.stop != self.lesson.index or _outlook(level) != _outlook(
            self.level
        )
        is_afresh = self._opens_at or is_another
        if not is_afresh and _search_of(level) == _search_of(self.level):
            old.show_as(level, predicts=predicts(stage_of(level)))
        else:
            self.presenter = new = yield from _presenter_of(level, old.analysis)
            new.speed = old.speed
            if is_afresh:
                self._place = None
            else:
                self._carry_on(old, new)
            if self._opens_at == "end":
                new.skip()
        self._shown_at, self._opens_at = self.lesson.position, None

    def take_back(self) -> None:
        """Instead of catching up, undo the change that the stage has not yet shown."""
        self.lesson.return_to(self._shown_at)
        self._opens_at = None

    def toggle_panel(self, panel: Panel) -> None:
        """The class is never asked with the answer on show."""
        stage = with_panel_toggled(self.stage, panel)
        self.restage(stage)
        if panel == "ask" and panel in panels_of(stage) and self.presenter.finished:
            self.presenter.seek(0)

    def toggle_predicting(self) -> None:
        self.restage(with_predict_toggled(self.stage))

    def toggle_digits(self) -> None:
        self.lesson.alter(replace(self.level, raw=not self.level.raw))

    def clear_rings(self) -> None:
        self.lesson.alter(with_rings(self.level, ()))

    def _carry_on(self, old: Presenter, new: Presenter) -> None:
        # The view for guessing starts with its answer hidden, and keeps the place for the others.
        if old.time or old.analysis.stage.view != "board":
            self._place = (old.trace, old.step) if old.time else None
        if self._place and self.stage.view != "board":
            new.go_to(same_place(*self._place, new.trace))
            new.playing = old.playing and not new.finished

    def go_to_stop(self, index: int) -> None:
        if 0 <= index < len(self.lesson.stops):
            self.lesson.index, self._opens_at = index, "start"

    @property
    def is_over(self) -> bool:
        return self.presenter.is_over and self.lesson.index == len(self.lesson.stops) - 1

    def forward(self) -> None:
        """The clicker's forward button."""
        if self.presenter.is_over:
            self.go_to_stop(self.lesson.index + 1)
        else:
            self.presenter.click()

    def backward(self) -> None:
        """The clicker's other button. As with slides, an earlier stop opens at its end."""
        if self.presenter.step or self.presenter.playing:
            self.presenter.click_back()
        elif self.lesson.index:
            self.go_to_stop(self.lesson.index - 1)
            self._opens_at = "end"

    def restage(self, stage: Stage) -> None:
        self.lesson.alter(replace(self.level, stage=stage))

    def choose_view(self, view: View) -> None:
        """It opens with its own panels, or with the stop's if it is the stop's own view."""
        if view != self.stage.view:
            saved = stage_of(self.lesson.as_saved(self.lesson.index))
            like = saved if (saved.view, saved.mistake) == (view, self.stage.mistake) else Stage()
            self.restage(replace(self.stage, view=view, panels=like.panels, predict=like.predict))

    def flip_cell(self, cell: Cell) -> None:
        self.lesson.alter(replace(self.level, grid=self.level.grid.flipped([cell])))

    def flip_rule(self, name: str) -> None:
        flipped = {name: not getattr(self.level.rules, name)}
        self.lesson.alter(replace(self.level, rules=replace(self.level.rules, **flipped)))

    def try_sooner(self, way: str) -> None:
        """Move a neighbour one place up the order; the first goes to the end."""
        order = list(self.stage.order)
        place = order.index(way)
        order.remove(way)
        order.insert(place - 1 if place else len(order), way)
        self.lesson.reorder("".join(order))

    def choose_mistake(self, mistake: str, *, on_example: bool) -> None:
        if mistake and on_example:
            self.lesson.show(counter_example(self.level, mistake))
        elif mistake:  # only this view has the room to show keys whole
            self.restage(
                replace(self.stage, mistake=mistake, view="shapes", step="island", panels=None)
            )
        else:
            self.restage(replace(self.stage, mistake=mistake))

    def put_on_stage(self, level: Level) -> None:
        """Show another board in the present view, unless it brings a stage of its own.

        What was said or supposed about the last board stays behind with it.
        """
        shown = playing_of(level).for_classroom()
        if not level.stage and shown.stage == stage_of(level):
            shown = replace(shown, stage=replace(self.stage, caption="", mistake="", ringed=()))
        self.lesson.show(self.lesson.fitted(shown))
        self._opens_at = "start"


def _presenter_of(level: Level, earlier: Analysis | None = None) -> Steps[Presenter]:
    analysis = yield from portion(analyse(level, earlier), 0, 0.95)
    return (yield from portion(Presenter.of(analysis, predicts=predicts(analysis.stage)), 0.95, 1))


def _search_of(level: Level) -> object:
    """All that is worked out depends on this alone. The rest is how it is shown."""
    stage = replace(stage_of(level), caption="", panels=None, predict=None, language="")
    return level.grid, level.rules, stage


def _outlook(level: Level) -> object:
    """A change in any of this starts the stop again."""
    return level.title, stage_of(level).mistake
