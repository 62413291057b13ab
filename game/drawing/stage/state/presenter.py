"""Playback for a class: it waits at questions, and a clicker's two buttons walk all of it."""

from dataclasses import replace

from game.core.jobs import Steps
from game.core.level import Level, StepSize
from game.core.replay.playback import CELL_STOPS, Playback
from game.core.replay.schedule import INSTANT, Moment, Schedule, lesson_schedule, reveal_schedule
from game.core.search import TURNED_DOWN, Act
from game.drawing.stage.state.analysis import Analysis
from game.drawing.stage.state.hashing import (
    Phase,
    beat_at,
    hashing_schedule,
    hashing_sentence,
    next_beat_time,
)
from game.drawing.stage.state.panels import Panels, panels_of
from game.drawing.stage.state.quiz import Answer, Prompt, Quiz, Verdict
from game.drawing.stage.state.sentences import (
    HOW_MANY,
    fix_sentence,
    in_passing,
    opening_sentence,
    sentence,
)

# In these views a step by cell also stops at each backtrack. In the rest, where the stack is not
# the point, it goes straight to the next new cell.
VIEWS_THAT_BACKTRACK = ("fill", "code")


class Presenter(Playback):
    """The playback of one stop of a lesson, with its questions and its narration."""

    def __init__(self, analysis: Analysis, schedule: Schedule, *, predicts: bool) -> None:
        """Start at the beginning of an analysis's search, timed by `schedule`, with no score yet.

        With `predicts`, the search stops to ask the class what comes next.
        """
        super().__init__(schedule)
        self._is_reveal = analysis.stage.view == "board"  # it plays as a level's reveal does
        self.size = analysis.stage.step  # how far one step goes
        self.analysis = analysis
        self.predicts = predicts
        self.quiz = Quiz(analysis)
        self.verdict: Verdict | None = None  # on the question that was just answered
        self.is_mended = False  # whether a mistaken key's fix is on show
        self._prompt: Prompt | None = None  # the question being asked, or being glided to

    @staticmethod
    def of(analysis: Analysis, *, predicts: bool = False) -> Steps["Presenter"]:
        """Return a presenter at the start of an analysis's search, timed to suit its view.

        With `predicts`, the search stops to ask the class what comes next.
        """
        trace, stage = analysis.trace, analysis.stage
        if analysis.hashed:
            return HashingPresenter(analysis, (yield from hashing_schedule(trace)))
        if stage.view == "board":
            schedule = yield from reveal_schedule(trace)
        else:
            schedule = yield from lesson_schedule(trace, stage.step)
        return Presenter(analysis, schedule, predicts=predicts)

    @property
    def shown(self) -> Analysis:
        """The analysis to draw, which is the one with the right key while the fix is on show."""
        if self.is_mended and self.analysis.mended:
            return self.analysis.mended
        return self.analysis

    def show_as(self, level: Level, *, predicts: bool) -> None:
        """Change how the search is shown, and keep the place, the score and what is being said.

        `level` must differ from the present one only in how it is shown. If `predicts` is False,
        questions stop, and any waiting one is dropped.
        """
        self.analysis = self.analysis.shown_as(level)
        self.predicts = predicts
        if not predicts:
            self._prompt = None

    @property
    def panels(self) -> Panels:
        """The panels to draw: the stage's own, and any that the waiting question needs."""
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
        """Whether the board and the narration should give each cell's offset."""
        return "offsets" in self.panels or self.analysis.stage.view in ("offsets", "code")

    @property
    def narration(self) -> str:
        """The text that the class reads now.

        While they are guessing it asks how many shapes there are, unless the stop has a caption.
        """
        stage = self.analysis.stage
        if self.is_asking and stage.view != "board" and not stage.caption.strip():
            return HOW_MANY
        return self.words(offsets=self.shows_offsets)

    @property
    def is_gliding(self) -> bool:
        """Whether a step forward is still being played out."""
        return self.time < self._goal

    @property
    def prompt(self) -> Prompt | None:
        """The question that is waiting for an answer, or None."""
        return None if self.is_gliding else self._prompt

    @property
    def can_mend(self) -> bool:
        """Whether a mistaken key has finished and gone wrong, and its fix is yet to be shown."""
        return self.finished and self.analysis.confused is not None and not self.is_mended

    @property
    def is_over(self) -> bool:
        """Whether the stop has nothing more to show."""
        return self.finished and not self.can_mend

    def confused_at(self, moment: Moment) -> tuple[int, int] | None:
        """Return the two islands that a mistaken key gets wrong, once both are on the shelf.

        Returns None before then, or if there are no such islands.
        """
        confused = self.analysis.confused
        return confused if confused and confused[1] < moment.landed else None

    def seek(self, time: float) -> None:
        """Pause at a time, and clear any question, verdict or fix. Every jump calls this."""
        super().seek(time)
        self._prompt = None
        self.verdict = None
        self.is_mended = False

    def tick(self, seconds: float) -> bool:
        """Let some seconds pass, stopping at any question, and return whether anything moved."""
        coming = self._next_prompt(self.size) if self.playing else None
        moved = super().tick(seconds)
        if coming and self.time >= self.schedule.end_of(coming.asked):
            self._ask(coming)
        return moved

    def toggle(self) -> None:
        """Reveal the answer to the waiting question if there is one, or else play or pause."""
        if self.prompt:
            self.answer(None)
        else:
            super().toggle()

    def answer(self, given: Answer | None) -> None:
        """Answer the waiting question, and show what really happens next and why.

        None reveals the answer without scoring.
        """
        if prompt := self.prompt:
            self.go_to(prompt.answered, glide=True)
            self.verdict = self.quiz.judge(prompt, given)

    def advance(self, size: StepSize, direction: int) -> None:
        """Step forward (1) or back (-1), asking or revealing any question on the way."""
        if direction < 0:
            self._step_back(size)
        elif self._prompt and self.is_gliding:  # a hasty click must not skip the question
            self._ask(self._prompt)
        elif self._prompt and (size != "island" or not self._prompt.wants_cell):
            self.answer(None)
        elif (coming := self._next_prompt(size)) and coming.asked < self.next_stop(size, 1):
            self._ask(coming, glide=True)
        else:
            super().advance(size, 1)

    def _step_back(self, size: StepSize) -> None:
        """Go back to the question just answered, or from the fix to the end, or else one step."""
        if self.verdict and self.predicts:
            self._ask(self.verdict.prompt)
        elif self.is_mended:
            self.skip()
        else:
            super().advance(size, -1)

    @property
    def cell_stops(self) -> tuple[Act, ...]:
        """The acts at which a step by cell stops: each new cell, and each finished island.

        The views in `VIEWS_THAT_BACKTRACK` use the algorithm's usual stops, which for DFS include
        each backtrack.
        """
        view = self.analysis.stage.view
        algorithm = self.trace.algorithm
        if view in VIEWS_THAT_BACKTRACK:
            return CELL_STOPS[algorithm]
        if view == "compare" and algorithm == "bfs":
            return Act.MARK, Act.FILE
        return Act.RECORD, Act.FILE

    def click(self) -> None:
        """Do what the clicker's forward button does within a stop.

        That is to show the fix, to play or finish a reveal, to pass over steps with nothing new in
        them, or else to take one step.
        """
        if self.can_mend:
            self.is_mended = True
        elif self._is_reveal and self.playing and not self.predicts:
            self.skip()
        elif self._is_reveal:
            self.toggle()
        elif (end := self._end_of_dull_steps()) > self.step:
            self.go_to(end, glide=True)
        else:
            self.advance(self.size, 1)

    def _end_of_dull_steps(self) -> int:
        """Return the step that one click should jump to, to pass over those with nothing new.

        Those are a stretch of scanning, the tail of a fill, or the fill of a twin. If there are
        none, the result is the present step.
        """
        trace = self.trace
        end = self.step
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
            # Pass over neighbours that are turned down for a reason that has been seen before.
            news = end + 1
            while trace.acts[news] in TURNED_DOWN and trace.acts.find(trace.acts[news]) < news:
                news += 1
            if has_every_cell and news > end + 1:
                return news
        return end

    def click_back(self) -> None:
        """Do what the clicker's back button does: rewind a reveal, or else go back one step."""
        if self._is_reveal and not self.is_mended:
            self.seek(0)
        else:
            self.advance(self.size, -1)

    def _next_prompt(self, size: StepSize) -> Prompt | None:
        """Return the next question for this step size, or None if there is none to ask."""
        return self.quiz.next_prompt(self.step, size) if self.predicts else None

    def _ask(self, prompt: Prompt, *, glide: bool = False) -> None:
        """Go to the step at which a question is put, and wait there for its answer.

        With `glide`, the way there is played out and not jumped.
        """
        self.go_to(prompt.asked, glide=glide)
        self._prompt = prompt

    def words(self, *, offsets: bool) -> str:
        """Return what to say about the moment on show, and never about one that is still to come.

        That is a question, the reason for its answer, how to mend a wrong key, a step's sentence,
        or a general remark while steps go by too fast to read. Without `offsets`, the sentence
        leaves out the recording of offsets.
        """
        if self.prompt:
            return self.quiz.wording(self.prompt)
        if self.verdict:
            return self.verdict.reason
        if self.is_mended:
            return fix_sentence(self.analysis)
        moment = self.moment
        acts = self.trace.acts
        step = moment.step
        is_on_its_way = (
            self.is_gliding and moment.step_share < 1 and (step < self.step or self._prompt)
        )
        if is_on_its_way or (self.playing and (self.size == "island" or self._is_reveal)):
            return in_passing(self.analysis, step)
        if self.playing and self.size == "cell":
            if (self.trace.algorithm, acts[step]) == ("dfs", Act.MARK):
                step += 1  # marking a cell and recording it are one move, with one sentence
            spoken = (Act.START, *self.cell_stops)
            step = max(0, *(acts.rfind(act, 0, step + 1) for act in spoken))
        return sentence(self.analysis, step, offsets=offsets)


class HashingPresenter(Presenter):
    """The playback of the hashing view, in which one step is one beat."""

    def __init__(self, analysis: Analysis, schedule: Schedule) -> None:
        """Start before the first beat. The stop's own step size and Predict do not apply."""
        super().__init__(analysis, schedule, predicts=False)
        self.size = "cell"

    @property
    def moment(self) -> Moment:
        """What is on show. An island gets its letter when it is filed, and never flies."""
        moment = super().moment
        return replace(moment, landed=beat_at(moment).filed, flying=range(0))

    def click(self) -> None:
        """Go on to the next beat."""
        self.advance(self.size, 1)

    def advance(self, size: StepSize, direction: int) -> None:
        """Step forward (1) or back (-1) by an island, or else by a beat.

        The fill that leads to an island's first beat is played on the way.
        """
        if size == "island":
            self.go_to(self.next_stop(size, direction))
            return
        goal = next_beat_time(self.schedule, max(self.time, self._goal), direction)
        self.seek(goal)
        if direction > 0 and beat_at(self.moment).phase is Phase.KEY:
            fill = self.trace.fills[beat_at(self.moment).island]
            self.seek(self.schedule.start_of(fill.started))
            self.glide_to(self.schedule.start_of(fill.filed) + INSTANT)

    def settle(self) -> None:
        """Pause on the present beat."""
        self.playing = False

    def words(self, *, offsets: bool) -> str:
        """Return the sentence of the beat on show, or the stop's own words at its start and end."""
        assert self.analysis.hashed
        if not self.time:
            return opening_sentence(self.analysis)
        beat = beat_at(self.moment)
        closing = self.analysis.level.takeaway.strip() if beat.phase is Phase.END else ""
        return f"{closing}\n{hashing_sentence(self.analysis.hashed, beat)}".strip()
