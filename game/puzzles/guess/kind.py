"""How a Guess level is played, edited and printed."""

from dataclasses import replace

from game.core.grid import Cell, Grid, bounds
from game.core.jobs import Steps, at_once, scale_progress
from game.core.level import Guess, Level, Stage, stage_of
from game.core.mistakes import MISTAKES
from game.core.shapes import letter
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.words import counted
from game.puzzles.attempt import Miss
from game.puzzles.context import LevelContext
from game.puzzles.generating.generator import generate_in_steps
from game.puzzles.guess.diagnosis import CAUSES, MISTAKES_BY_EYE, diagnose_number
from game.puzzles.guess.rules import GuessRound
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Line, Printed
from game.puzzles.scoring import Record

NEEDS_SORTING = "takes a full sorting of its islands, not just a number"
MOST_FAMILIES_LISTED = 26  # with more, an answer key gives only the number of islands
ISLANDS_A_STEP = 500


class GuessPlaying(TaskPlaying[Guess]):
    """How a Guess level is offered and started, and how a class goes over a wrong answer."""

    has_caption = False
    after_seeing_one = f"scoring {NEEDS_SORTING}"
    after_seeing_many = f"a guess {NEEDS_SORTING}"

    def start(self, context: LevelContext, record: Record) -> Steps[GuessRound]:
        """Solve the board, and return a new or resumed round with any last miss diagnosed.

        If it is a sorting, the obvious islands are tagged.
        """
        share = 0.3 if record.misses else 1  # of the work; the rest is diagnosing the last miss
        truth = yield from scale_progress(
            solve_in_steps(self.level.grid, self.level.rules), 0, share
        )
        centres = yield from _centres_of(truth)
        played = GuessRound(context, record, truth, centres)
        yield from scale_progress(played.diagnose_last_miss(), share, 1)
        yield from scale_progress(played.give_head_start(), 1, 1)
        return played

    def for_teaching_miss(self, miss: Miss, headline: str) -> Steps[Level]:
        """Return the level for the classroom, with rings round the islands behind a class's miss.

        Its takeaway says how those islands are related, and which mistake gives the wrong count.
        """
        level = self.level
        truth = yield from solve_in_steps(level.grid, level.rules)
        mistake = MISTAKES.get(miss.cause)
        ringed = miss.islands
        # Chance may explain one player's number, but hardly one that a class agrees on.
        if not miss.cause and miss.said.isdecimal():
            diagnosis = yield from diagnose_number(level, truth, int(miss.said), MISTAKES_BY_EYE)
            if diagnosis:
                mistake = diagnosis.mistake
                ringed = tuple(truth.first_cells[island] for island in diagnosis.islands)

        is_about_corners = bool(mistake and "diagonals" in mistake.switches)
        closing = [_verdict_on(ringed, truth, is_about_corners=is_about_corners)]
        if mistake:
            belief = yield from mistake.solve_in_steps(level.grid, level.rules)
            if belief.distinct != truth.distinct:
                closing.append(f"{belief.distinct:,} is what you get if {mistake.belief}.")
        advice = "Look again at the ringed islands." if ringed else "Count again together."
        stage = Stage(view="board", step="island", caption=f"{headline} {advice}", ringed=ringed)
        return replace(level, stage=stage, takeaway=" ".join(closing).strip() or level.takeaway)

    def counts_as_seen(self, record: Record) -> bool:
        """Return True after any reveal, since every reveal of a guess shows the number."""
        return record.was_shown or record.seen

    def as_finished(self, grid: Grid) -> Level:
        """Return the level unchanged, since playing a guess does not alter its board."""
        return self.level

    def for_classroom(self) -> Level:
        """Return the level with a stage. The puzzle of a guess is the view that asks the class."""
        stage = stage_of(self.level)
        if stage.view == "puzzle":
            stage = replace(stage, view="board", step="island")
        return replace(self.level, stage=stage)


class GuessEditing(TaskEditing[Guess]):
    """How a Guess level is checked: only its trap makes a claim that can be false."""

    has_trap = True

    @classmethod
    def first_task(cls, level: Level) -> Steps[Guess]:
        """Return the Guess task, which has nothing to set."""
        return at_once(Guess())


class GuessPrinting(TaskPrinting[Guess]):
    """How a Guess level is exported: its answer letters each island by family."""

    shows_edge = False

    @property
    def question(self) -> str:
        """The line that asks how many distinct shapes there are."""
        return "How many distinct shapes are there?"

    def answer(self) -> Steps[Answer | None]:
        """Return the level's own board as the answer. It is never None."""
        return at_once(Answer(self.level.grid))

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return the board with a box for the count, and an answer with its families and count.

        A raw level's question shows the board as digits.
        """
        grid = self.level.grid
        box_label = "Distinct shapes"
        question = Printed((Line(self.question, "task"),), grid, boxes=((box_label, ""),))
        if self.level.raw:
            lines = (*question.lines, Line("1 is land, and 0 is water."))
            question = replace(question, lines=lines).in_digits(grid)

        truth = yield from solve_in_steps(grid, self.level.rules)
        sizes = [f"{letter(number)}×{len(family)}" for number, family in enumerate(truth.families)]
        listed = f": {', '.join(sizes)}" if 0 < len(sizes) <= MOST_FAMILIES_LISTED else ""
        tally = Line(f"{counted(len(truth.islands), 'island')}{listed}.", "task")
        boxes = ((box_label, str(truth.distinct)),)
        return question, Printed((tally,), grid, boxes, solution=truth)


GUESS = Kind(
    label="Guess",
    task_type=Guess,
    fields=None,
    causes=CAUSES,
    playing=GuessPlaying,
    editing=GuessEditing,
    printing=GuessPrinting,
    generate=lambda seed, difficulty, rules: generate_in_steps(seed, difficulty, rules=rules),
)


def _centres_of(truth: Solution) -> Steps[list[tuple[float, float]]]:
    """Return the row and column of the middle of each island's bounding box."""
    centres = []
    for number, (top, left, height, width) in enumerate(map(bounds, truth.islands), 1):
        centres.append((top + height / 2, left + width / 2))
        if number % ISLANDS_A_STEP == 0:
            yield 0
    return centres


def _verdict_on(ringed: tuple[Cell, ...], truth: Solution, *, is_about_corners: bool) -> str:
    """Return a sentence on whether the ringed islands are separate, twins or different shapes.

    Return "" if fewer than two islands are ringed.
    """
    islands = {truth.island_at[cell] for cell in ringed if cell in truth.island_at}
    if len(islands) < 2:
        return ""
    if is_about_corners:
        return "The ringed islands are separate."
    if len({truth.family_of[island] for island in islands}) == 1:
        return "The ringed islands are twins, so they count once."
    return "The ringed islands differ, so both count."
