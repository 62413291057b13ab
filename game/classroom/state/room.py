"""The classroom's whole state: a lesson, and the playback of whatever is on its stage."""

from dataclasses import replace

from game.classroom.state.analysis import Analysis, same_place
from game.classroom.state.lesson import Lesson, counter_example, stage_of, staged
from game.classroom.state.panels import PREDICTING_VIEWS, Panel, Panels, preset, toggled
from game.classroom.state.presenter import Presenter
from game.classroom.state.sentences import HOW_MANY
from game.core.grid import Cell
from game.core.level import Fool, Level, Pack, Stage, View
from game.core.trace import Trace


class Room:
    """Change the lesson, and `presenter` follows: nothing derived from it can go stale."""

    def __init__(self, content: Level | Pack) -> None:
        self.lesson = Lesson(content)
        self._presenter = self._opened(None)
        self._index = 0
        self._flipped_panels: list[Panel] = []
        self._place: tuple[Trace, int] | None = None  # how far the search had got

    @property
    def level(self) -> Level:
        return self.lesson.level

    @property
    def stage(self) -> Stage:
        return stage_of(self.level)

    @property
    def presenter(self) -> Presenter:
        old = self._presenter
        if self._index != self.lesson.index or _outlook(old.analysis.level) != _outlook(self.level):
            self._open()
        elif old.analysis.level is not self.level:
            self._presenter = self._carried_on(old)
        return self._presenter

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

    def _opened(self, earlier: Analysis | None) -> Presenter:
        return Presenter(
            Analysis(self.level, earlier), predicts=self.stage.view in PREDICTING_VIEWS
        )

    def _open(self) -> None:
        old = self._presenter
        self._presenter = self._opened(old.analysis)
        self._presenter.speed = old.speed
        self._index, self._flipped_panels, self._place = self.lesson.index, [], None

    def _carried_on(self, old: Presenter) -> Presenter:
        new = self._opened(old.analysis)
        new.speed = old.speed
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
        return new

    def go_to_stop(self, index: int) -> None:
        if 0 <= index < len(self.lesson.stops):
            self.lesson.index = index
            self._open()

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
            self.presenter.skip()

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
        if not level.stage and not isinstance(level.task, Fool):
            level = replace(level, stage=replace(self.stage, caption=""))
        self.lesson.show(self.lesson.ordered(staged(level)))
        self._open()


def _outlook(level: Level) -> object:
    """A change in any of this starts the stop again."""
    return level.title, stage_of(level).mistake
