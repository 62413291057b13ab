"""The guess's entry in the table of kinds."""

from dataclasses import replace
from typing import TYPE_CHECKING

from game.core.grid import bounds
from game.core.jobs import Steps, at_once, portion
from game.core.level import Guess, Level
from game.core.rules import Rules
from game.core.shapes import letter
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.words import counted
from game.puzzles.attempt import Miss
from game.puzzles.context import LevelContext
from game.puzzles.generating.generator import generate_in_steps
from game.puzzles.guess.diagnosis import CAUSES
from game.puzzles.guess.going_over import going_over
from game.puzzles.guess.round import GuessRound
from game.puzzles.kind import Kind
from game.puzzles.record import Record
from game.puzzles.reports import Answer, Line, Printed

if TYPE_CHECKING:
    from game.play.form import Screens

FAMILIES_LISTED = 26
ISLANDS_A_STEP = 500


class GuessKind(Kind[Guess, GuessRound]):
    task_type = Guess
    fields = None
    label = "Guess"
    asks_for_count = True
    is_generated = True
    causes = CAUSES

    def start(self, context: LevelContext, record: Record) -> Steps[GuessRound]:
        share = 0.3 if record.misses else 1
        truth = yield from portion(solve_in_steps(self.level.grid, self.level.rules), 0, share)
        played = GuessRound(context, record, truth, (yield from _centres_of(truth)))
        yield from portion(played.diagnose_last_miss(), share, 1)
        return played

    def screens(self) -> "Screens[Guess, GuessRound]":
        from game.play.guess.form import SCREENS

        return SCREENS

    def on_miss(self, miss: Miss, headline: str) -> Steps[Level]:
        return going_over(self.level, miss, headline)

    @classmethod
    def generate(cls, seed: int, difficulty: int, rules: Rules) -> Steps[Level]:
        return generate_in_steps(seed, difficulty, rules=rules)

    @classmethod
    def first_task(cls, level: Level) -> Steps[Guess]:
        return at_once(Guess())

    @property
    def question(self) -> str:
        return "How many distinct shapes are there?"

    def answer(self) -> Steps[Answer | None]:
        return at_once(Answer(self.level.grid))

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        grid, box = self.level.grid, "Distinct shapes"
        truth = yield from solve_in_steps(grid, self.level.rules)
        sizes = [f"{letter(n)}×{len(each)}" for n, each in enumerate(truth.families)]
        listed = f": {', '.join(sizes)}" if 0 < len(sizes) <= FAMILIES_LISTED else ""
        tally = Line(f"{counted(len(truth.islands), 'island')}{listed}.", "task")
        question = Printed((Line(self.question, "task"),), grid, ((box, ""),))
        if self.level.raw:
            lines = (*question.lines, Line("1 is land, and 0 is water."))
            question = replace(question, lines=lines).in_digits(grid)
        return question, Printed((tally,), grid, ((box, str(truth.distinct)),), truth)


def _centres_of(truth: Solution) -> Steps[list[tuple[float, float]]]:
    centres = []
    for number, (top, left, height, width) in enumerate(map(bounds, truth.islands), 1):
        centres.append((top + height / 2, left + width / 2))
        if number % ISLANDS_A_STEP == 0:
            yield 0
    return centres
