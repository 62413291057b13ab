"""The questions of Predict: where a search stops to ask what comes next, why, and the score."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from game.core.grid import Cell
from game.core.level import StepSize
from game.core.replay.prediction import arrival_of, why_next
from game.core.words import pair
from game.drawing.stage.state.analysis import Analysis
from game.drawing.stage.state.sentences import filing_sentence

Answer = Cell | bool  # the next cell, or whether a shape is new


class Prompt(NamedTuple):
    """A question that is put after the step `asked`, and settled by the step `answered`."""

    asked: int
    answered: int
    answer: Answer

    @property
    def wants_cell(self) -> bool:
        """Whether it asks for the next cell, and not whether a shape is new."""
        return not isinstance(self.answer, bool)


@dataclass(frozen=True)
class Verdict:
    """The answer that was given to a question, and the reason for the right one."""

    prompt: Prompt
    given: Answer | None  # None where the teacher only revealed the answer
    reason: str

    @property
    def is_right(self) -> bool:
        """Whether the class gave the right answer. It is False if that was only revealed."""
        return self.given == self.prompt.answer


class Quiz:
    """The questions about one search, and the class's first answer to each."""

    def __init__(self, analysis: Analysis) -> None:
        """Start a quiz on an analysis's search, with no questions answered."""
        self._analysis = analysis
        self._first_verdicts: dict[Prompt, Verdict] = {}

    def next_prompt(self, step: int, size: StepSize) -> Prompt | None:
        """Return the first question at or after a step, or None if there are no more.

        When stepping by whole islands, the only questions are whether a shape is new.
        """
        trace = self._analysis.trace
        for island in range(trace.filed_count(step), len(trace.fills)):
            fill = trace.fills[island]
            # An island's last cell is not asked about, when it is the only one left.
            cells = range(0) if size == "island" else fill.visits[1:-1]
            passed = bisect_left(cells, step, key=lambda visit: arrival_of(trace, visit - 1))
            if passed < len(cells):
                visit = cells[passed]
                asked = arrival_of(trace, visit - 1)
                answered = arrival_of(trace, visit)
                return Prompt(asked, answered, trace.visits[visit].cell)
            if island > 0:  # the first island can only be new
                is_new = self._analysis.first_twin(island) is None
                return Prompt(fill.filed - 1, fill.filed, is_new)
        return None

    def wording(self, prompt: Prompt) -> str:
        """Return a question in the words that the class reads."""
        if not prompt.wants_cell:
            if self._analysis.stage.mistake:
                return "Will this solver call it a new shape, or seen before?"
            return "New shape, or seen before?"
        if self._analysis.trace.algorithm == "bfs":
            return "Which cell is next to join the queue?"
        cell = self._analysis.trace[prompt.asked].cell
        return f"The search is on {pair(cell)}. Which cell is next?"

    def judge(self, prompt: Prompt, given: Answer | None) -> Verdict:
        """Return the verdict on an answer, where None means that the answer was only revealed.

        Only the first verdict on each question counts towards the score.
        """
        trace = self._analysis.trace
        if prompt.wants_cell:
            reason = why_next(trace, trace.marked_count(prompt.answered) - 1, pair)
            reason += f" So {pair(trace[prompt.answered].cell)} is next."
        else:
            reason = filing_sentence(self._analysis, trace.filed_count(prompt.asked))
        verdict = Verdict(prompt, given, reason)
        self._first_verdicts.setdefault(prompt, verdict)
        return verdict

    @property
    def score(self) -> tuple[int, int]:
        """How many answers were right, out of how many were given."""
        verdicts = self._first_verdicts.values()
        answered = [verdict for verdict in verdicts if verdict.given is not None]
        return sum(verdict.is_right for verdict in answered), len(answered)
