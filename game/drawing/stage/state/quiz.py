"""Predict: where a search stops to ask what comes next, the reasons, and the score."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from game.core.grid import Cell
from game.core.level import StepSize
from game.core.replay.prediction import arrival_of, why_next
from game.core.words import pair
from game.drawing.stage.state.analysis import Analysis
from game.drawing.stage.state.sentences import filing

Answer = Cell | bool  # the next cell, or whether a shape is new


class Prompt(NamedTuple):
    """A question that is put after the step `asked`, and settled by the step `answered`."""

    asked: int
    answered: int
    answer: Answer

    @property
    def wants_cell(self) -> bool:
        return not isinstance(self.answer, bool)


@dataclass(frozen=True)
class Verdict:
    prompt: Prompt
    given: Answer | None  # None where the teacher only revealed the answer
    reason: str

    @property
    def is_right(self) -> bool:
        return self.given == self.prompt.answer


class Quiz:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._first_verdicts: dict[Prompt, Verdict] = {}

    def next_prompt(self, step: int, size: StepSize) -> Prompt | None:
        """The first question at or after a step. Whole islands are asked only about shapes."""
        trace = self._analysis.trace
        for island in range(trace.filed_count(step), len(trace.fills)):
            fill = trace.fills[island]
            # An island's last cell is not asked about, when it is the only one left.
            cells = range(0) if size == "island" else fill.visits[1:-1]
            at = bisect_left(cells, step, key=lambda visit: arrival_of(trace, visit - 1))
            if at < len(cells):
                visit = cells[at]
                asked, answered = arrival_of(trace, visit - 1), arrival_of(trace, visit)
                return Prompt(asked, answered, trace.visits[visit].cell)
            if island:  # the first can only be new
                return Prompt(fill.filed - 1, fill.filed, self._analysis.first_twin(island) is None)
        return None

    def wording(self, prompt: Prompt) -> str:
        if not prompt.wants_cell:
            if self._analysis.stage.mistake:
                return "Will this solver call it a new shape, or seen before?"
            return "New shape, or seen before?"
        if self._analysis.trace.algorithm == "bfs":
            return "Which cell is next to join the queue?"
        return (
            f"The search is on {pair(self._analysis.trace[prompt.asked].cell)}. Which cell is next?"
        )

    def judge(self, prompt: Prompt, given: Answer | None) -> Verdict:
        """Only a first attempt scores, and not once the answer has been shown."""
        trace = self._analysis.trace
        if prompt.wants_cell:
            reason = why_next(trace, trace.marked_count(prompt.answered) - 1, pair)
            reason += f" So {pair(trace[prompt.answered].cell)} is next."
        else:
            reason = filing(self._analysis, trace.filed_count(prompt.asked))
        verdict = Verdict(prompt, given, reason)
        self._first_verdicts.setdefault(prompt, verdict)
        return verdict

    @property
    def score(self) -> tuple[int, int]:
        """How many answers were right, out of how many were given."""
        given = [each for each in self._first_verdicts.values() if each.given is not None]
        return sum(each.is_right for each in given), len(given)
