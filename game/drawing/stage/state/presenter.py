"""Playback for a class: it waits at questions, and a clicker's two buttons walk all of it."""

from typing import Self

from game.core.jobs import Steps
from game.core.level import Level, StepSize
from game.core.replay.playback import CELL_STOPS, Playback
from game.core.replay.schedule import Moment, Schedule, lesson_schedule, reveal_schedule
from game.core.search import TURNED_DOWN, Act
from game.drawing.stage.state.analysis import Analysis
from game.drawing.stage.state.panels import Panels, panels_of
from game.drawing.stage.state.quiz import Answer, Prompt, Quiz, Verdict
from game.drawing.stage.state.sentences import HOW_MANY, in_passing, mending, sentence

# Where the stack is not the point, a step by cell goes straight to the next new cell.
VIEWS_THAT_BACKTRACK = ("fill", "code")


class Presenter(Playback):
    def __init__(self, analysis: Analysis, schedule: Schedule, *, predicts: bool) -> None:
        super().__init__(schedule)
        self._is_reveal = analysis.stage.view == "board"
        self.size = analysis.stage.step
        self.analysis = analysis
        self.predicts = predicts
        self.quiz = Quiz(analysis)
        self.verdict: Verdict | None = None
        self.is_mended = False  # a mistaken key's fix is on show
        self._prompt: Prompt | None = None

    @classmethod
    def of(cls, analysis: Analysis, *, predicts: bool = False) -> Steps[Self]:
        trace, stage = analysis.trace, analysis.stage
        timing = (
            reveal_schedule(trace) if stage.view == "board" else lesson_schedule(trace, stage.step)
        )
        return cls(analysis, (yield from timing), predicts=predicts)

    @property
    def shown(self) -> Analysis:
        return (self.is_mended and self.analysis.mended) or self.analysis

    def show_as(self, level: Level, *, predicts: bool) -> None:
        """Change how the search is shown, and keep the place, the score and what is being said."""
        self.analysis, self.predicts = self.analysis.shown_as(level), predicts
        if not predicts:
            self._prompt = None

    @property
    def panels(self) -> Panels:
        """A question brings the panel that it needs."""
        panels = panels_of(self.analysis.stage)
        if self.prompt:
            return panels | {"order" if self.prompt.wants_cell else "shapes"}
        return panels

    @property
    def is_asking(self) -> bool:
        """Whether the class is guessing, with the search yet to start."""
        return "ask" in self.panels and not self.time

    @property
    def shows_offsets(self) -> bool:
        return "offsets" in self.panels or self.analysis.stage.view in ("offsets", "code")

    @property
    def narration(self) -> str:
        """What the class reads now. The panel for guessing asks, if no caption does."""
        stage = self.analysis.stage
        if self.is_asking and stage.view != "board" and not stage.caption.strip():
            return HOW_MANY
        return self.words(offsets=self.shows_offsets)

    @property
    def is_gliding(self) -> bool:
        return self.time < self._goal

    @property
    def prompt(self) -> Prompt | None:
        """The question that is waiting for an answer."""
        return None if self.is_gliding else self._prompt

    @property
    def can_mend(self) -> bool:
        return self.finished and self.analysis.confused is not None and not self.is_mended

    @property
    def is_over(self) -> bool:
        return self.finished and not self.can_mend

    def confused_at(self, moment: Moment) -> tuple[int, int] | None:
        """The islands that a mistaken key gets wrong, once both are on the shelf."""
        confused = self.analysis.confused
        return confused if confused and confused[1] < moment.landed else None

    def seek(self, time: float) -> None:
        """Every move comes through here, and ends whatever was being said."""
        super().seek(time)
        self._prompt, self.verdict, self.is_mended = None, None, False

    def tick(self, seconds: float) -> bool:
        coming = self._coming(self.size) if self.playing else None
        moved = super().tick(seconds)
        if coming and self.time >= self.schedule.end_of(coming.asked):
            self._ask(coming)
        return moved

    def toggle(self) -> None:
        if self.prompt:
            self.answer(None)
        else:
            super().toggle()

    def answer(self, given: Answer | None) -> None:
        """Show what really happens next, and why."""
        if prompt := self.prompt:
            self.go_to(prompt.answered, glide=True)
            self.verdict = self.quiz.judge(prompt, given)

    def advance(self, size: StepSize, direction: int) -> None:
        if direction < 0:
            self._retreat(size)
        elif self._prompt and self.is_gliding:  # a hasty click must not skip the question
            self._ask(self._prompt)
        elif self._prompt and (size != "island" or not self._prompt.wants_cell):
            self.answer(None)
        elif (coming := self._coming(size)) and coming.asked < self.next_stop(size, 1):
            self._ask(coming, glide=True)
        else:
            super().advance(size, 1)

    def _retreat(self, size: StepSize) -> None:
        if self.verdict and self.predicts:
            self._ask(self.verdict.prompt)
        elif self.is_mended:
            self.skip()
        else:
            super().advance(size, -1)

    @property
    def cell_stops(self) -> tuple[Act, ...]:
        view, algorithm = self.analysis.stage.view, self.trace.algorithm
        if view in VIEWS_THAT_BACKTRACK:
            return CELL_STOPS[algorithm]
        return Act.MARK if (view, algorithm) == ("compare", "bfs") else Act.RECORD, Act.FILE

    def click(self) -> None:
        """The clicker's forward button, up to the end of the stop."""
        if self.can_mend:
            self.is_mended = True
        elif self._is_reveal and self.playing and not self.predicts:
            self.skip()
        elif self._is_reveal:
            self.toggle()
        elif (end := self._end_of_lull()) > self.step:
            self.go_to(end, glide=True)
        else:
            self.advance(self.size, 1)

    def _end_of_lull(self) -> int:
        """One click covers what holds no news: a stretch of scanning, or the tail of a fill."""
        trace, end = self.trace, self.step
        island = trace.island_in_hand(end)
        if island is None or end == trace.fills[island].filed:
            while self.size == "line" and end + 1 < len(trace) and trace.acts[end + 1] == Act.PASS:
                end += 1
            return end
        fill = trace.fills[island]
        has_every_cell = end >= trace.visits[fill.visits[-1]].recorded
        if self.size == "cell" and has_every_cell and Act.LEAVE in self.cell_stops:
            return fill.filed - 1
        if self.size == "line" and not self.predicts:
            if self.analysis.first_twin(island) is not None:  # the class has seen these lines run
                return fill.filed - 1
            news = end + 1
            while trace.acts[news] in TURNED_DOWN and trace.acts.find(trace.acts[news]) < news:
                news += 1
            if has_every_cell and news > end + 1:
                return news
        return end

    def click_back(self) -> None:
        if self._is_reveal and not self.is_mended:
            self.seek(0)
        else:
            self.advance(self.size, -1)

    def _coming(self, size: StepSize) -> Prompt | None:
        return self.quiz.next_prompt(self.step, size) if self.predicts else None

    def _ask(self, prompt: Prompt, *, glide: bool = False) -> None:
        self.go_to(prompt.asked, glide=glide)
        self._prompt = prompt

    def words(self, *, offsets: bool) -> str:
        """What to say of the moment on show, and never of one that is still to come."""
        if self.prompt:
            return self.quiz.wording(self.prompt)
        if self.verdict:
            return self.verdict.reason
        if self.is_mended:
            return mending(self.analysis)
        moment, acts = self.moment, self.trace.acts
        step = moment.step
        is_on_its_way = self.is_gliding and moment.tween < 1 and (step < self.step or self._prompt)
        if is_on_its_way or (self.playing and (self.size == "island" or self._is_reveal)):
            return in_passing(self.analysis, step)
        if self.playing and self.size == "cell":
            if (self.trace.algorithm, acts[step]) == ("dfs", Act.MARK):
                step += 1  # marking a cell and recording it are one move, with one sentence
            spoken = (Act.START, *self.cell_stops)
            step = max(0, *(acts.rfind(act, 0, step + 1) for act in spoken))
        return sentence(self.analysis, step, offsets=offsets)
