"""The classroom's whole state: a lesson, and the playback of whatever is on its stage."""

from dataclasses import replace
from typing import Literal, Self

from game.classroom.state.analysis import Analysis, analyse, same_place
from game.classroom.state.lesson import Lesson, staged
from game.classroom.state.panels import PREDICTING_VIEWS, Panel, Panels, preset, toggled
from game.classroom.state.presenter import Presenter
from game.classroom.state.sentences import HOW_MANY
from game.core.grid import Cell
from game.core.jobs import Steps, portion
from game.core.level import Level, Pack, Stage, View, stage_of
from game.core.trace import Trace
from game.play.staging import counter_example


class Room:
    """Change the lesson, then `catch_up`. Until that ends, the stage shows what it did before."""

    def __init__(self, lesson: Lesson, presenter: Presenter) -> None:
        self.lesson = lesson
        self.presenter = presenter
        self._shown_at = lesson.position
        self._opens_at: Literal["start", "end"] | None = None  # of a stop that is to open afresh
        self._flipped_panels: list[Panel] = []
        self._place: tuple[Trace, int] | None = None  # how far the search had got

    @classmethod
    def opened(cls, content: Level | Pack) -> Steps[Self]:
        lesson = Lesson(content)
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
        if self._opens_at or is_another or level is not self.level:
            self.presenter = new = yield from _presenter_of(level, old.analysis)
            new.speed = old.speed
            if self._opens_at or is_another:
                self._flipped_panels, self._place = [], None
            else:
                self._carry_on(old, new)
            if self._opens_at == "end":
                new.skip()
        self._shown_at, self._opens_at = self.lesson.position, None

    def take_back(self) -> None:
        """Instead of catching up, undo the change that the stage has not yet shown."""
        self.lesson.return_to(self._shown_at)
        self._opens_at = None

    @property
    def panels(self) -> Panels:
        """The view's own, with the teacher's changes. A question brings the panel that it needs."""
        prompt, panels = self.presenter.prompt, preset(self.stage)
        for panel in self._flipped_panels:
            panels = toggled(panels, panel)
        if prompt:
            return panels | {"order" if prompt.wants_cell else "shapes"}
        return panels

    def toggle_panel(self, panel: Panel) -> None:
        """The class is never asked with the answer on show."""
        self._flipped_panels.append(panel)
        if panel == "ask" and panel in self.panels and self.presenter.finished:
            self.presenter.seek(0)

    @property
    def is_asking(self) -> bool:
        """Whether the class is guessing, with the search yet to start."""
        return "ask" in self.panels and not self.presenter.time

    @property
    def shows_offsets(self) -> bool:
        return "offsets" in self.panels or self.stage.view in ("offsets", "code")

    @property
    def words(self) -> str:
        """What the class reads now. Only the view for guessing has a caption that asks."""
        if self.is_asking and self.stage.view != "board":
            return HOW_MANY
        return self.presenter.words(offsets=self.shows_offsets)

    def _carry_on(self, old: Presenter, new: Presenter) -> None:
        if old.analysis.stage.view == self.stage.view:
            new.predicts = old.predicts
        else:
            self._flipped_panels = []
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
        self.restage(replace(self.stage, view=view))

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
            self.restage(replace(self.stage, mistake=mistake, view="shapes", step="island"))
        else:
            self.restage(replace(self.stage, mistake=mistake))

    def put_on_stage(self, level: Level) -> None:
        """Show another board in the present view, unless it brings a stage of its own."""
        shown = staged(level)
        if not level.stage and shown.stage == stage_of(level):
            shown = replace(shown, stage=replace(self.stage, caption="", ringed=()))
        self.lesson.show(self.lesson.ordered(shown))
        self._opens_at = "start"


def _presenter_of(level: Level, earlier: Analysis | None = None) -> Steps[Presenter]:
    analysis = yield from portion(analyse(level, earlier), 0, 0.95)
    predicts = analysis.stage.view in PREDICTING_VIEWS
    return (yield from portion(Presenter.of(analysis, predicts=predicts), 0.95, 1))


def _outlook(level: Level) -> object:
    """A change in any of this starts the stop again."""
    return level.title, stage_of(level).mistake
