"""How a Write it level is played, edited and printed. None of this sees the player's code."""

from collections.abc import Mapping
from dataclasses import replace
from textwrap import shorten

from game.core.grid import Grid
from game.core.jobs import Steps, at_once
from game.core.level import Level, Stage
from game.core.shapes import shape_of
from game.core.solver import solve
from game.puzzles.attempt import Attempt
from game.puzzles.context import LevelContext
from game.puzzles.exercises import BLANK
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Line, Printed, Review
from game.puzzles.scoring import Record
from game.puzzles.write.causes import CAUSES
from game.puzzles.write.rules import Help, Write, WriteFields, WriteRound
from game.puzzles.write.walkthrough import WriteWalkthrough

LARGEST_SIDE = 20  # code at work on a larger board would take too long to watch
LONGEST_RESULT = 120  # characters; a large island's key is cut short

# The stage on which the classroom shows the idea behind each step.
STAGES = {
    "on-board": Stage("dfs", "code", "line"),
    "neighbours": Stage("dfs", "fill", "cell"),
    "fill": Stage("dfs", "code", "line"),
    "count": Stage("dfs", "code", "island"),
    "largest": Stage("dfs", "fill", "island", predict=False),
    "key": Stage("dfs", "offsets", "cell"),
    "distinct": Stage("dfs", "shapes", "island"),
    "queue": Stage("bfs", "code", "line"),
    "turns": Stage("dfs", "shapes", "island"),
}
HELP_IN_WORDS = {
    Help.HINT: "a hint",
    Help.OUTLINE: "the outline",
    Help.BLANKS: "the code with blanks",
    Help.LINES: "the lines to put in order",
    Help.ANSWER: "the answer",
}


class WritePlaying(TaskPlaying[Write]):
    """How a Write it level is started, and gone over in the classroom."""

    walkthrough = WriteWalkthrough
    after_seeing_one = "it earns two stars at most, until you start its code again from nothing"
    after_seeing_many = "a step of Write it earns two stars at most, until you start its code again"

    def start(self, context: LevelContext, record: Record) -> Steps[WriteRound]:
        """Return a new or resumed round."""
        return at_once(WriteRound(context, record, self.task))

    @property
    def search_stage(self) -> Stage:
        """The stage that shows this step's idea."""
        return STAGES[self.task.step]


class WriteEditing(TaskEditing[Write]):
    """How a Write it level is checked: its rules are its step's, and its board can be watched."""

    @classmethod
    def first_task(cls, level: Level) -> Steps[Write]:
        """Return the task of filling one island, whatever the level."""
        return at_once(Write("fill"))

    def fault(self) -> str:
        """Return why the step cannot follow the level's rules or be shown on its board, or ""."""
        if rule := next(iter(self._unfollowed_rules), ""):
            return f'the step "{self.task.step}" cannot have "{rule}": its code has no such rule'
        return f"a write level {self._board_needs}" if self._board_needs else ""

    @property
    def _unfollowed_rules(self) -> list[str]:
        """The names of the rules that the level turns on, and that its step does not follow."""
        followed = vars(self.task.exercise.rules)
        return [name for name, is_on in vars(self.level.rules).items() if is_on > followed[name]]

    @property
    def _board_needs(self) -> str:
        """What the board lacks, as words that complete "a write level ...", or ""."""
        grid = self.level.grid
        if max(grid.height, grid.width) > LARGEST_SIDE:
            return (
                f"can be at most {LARGEST_SIDE}×{LARGEST_SIDE}, so that the code can be watched, "
                f"but this board is {grid.height}×{grid.width}"
            )
        return "" if grid.land() else "needs some land for the code to work on"

    @property
    def playable(self) -> Level:
        """The level with its step's rules, and a board that is small enough and has some land."""
        grid = Grid(tuple(row[:LARGEST_SIDE] for row in self.level.grid.rows[:LARGEST_SIDE]))
        if not grid.land():
            grid = grid.flipped(frozenset({(0, 0)}))
        return replace(self.level, grid=grid, rules=self.task.exercise.rules)

    def verdict_on(self, caught: Mapping[str, int]) -> str:
        """Return what the board is for, since it need catch no mistake."""
        return "The player’s code is shown at work on this board, and is tested on others too."

    def review(self) -> Steps[Review]:
        """Return a review that says what is wrong with the board, and if the rules will change."""
        exercise = self.task.exercise
        if self._board_needs:
            fault = f"A Write it level {self._board_needs}."
            remedy = "cut down" if self.level.grid.land() else "given one cell of land"
            remarks = (f"If you go on, the board is {remedy}.",)
            return at_once(Review(self.task, remarks, fault, "Write it: mend the board", "bad"))
        status = f"Write it: {exercise.function}"
        if self.level.rules != exercise.rules:
            remark = f"This step has rules of its own. {exercise.rules.describe()}"
            return at_once(Review(self.task, (remark,), status=f"{status}, by its own rules"))
        return at_once(Review(self.task, status=status, tone="good"))


class WritePrinting(TaskPrinting[Write]):
    """How a Write it level is exported: its answer is our own code for the step."""

    @property
    def question(self) -> str:
        """The line that names the function to write, and says what it must do."""
        exercise = self.task.exercise
        return f"{exercise.call}: {exercise.ask}"

    def answer(self) -> Steps[Answer | None]:
        """Return the board, with what the step gives on it as the caption. It is never None."""
        subject, result = self._result_on_board()
        return at_once(Answer(self.level.grid, caption=f"Here, {subject} is {result}."))

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return the step's code with blanks and a question on the board, and both answers."""
        exercise, grid = self.task.exercise, self.level.grid
        with_room = filled_in = exercise.with_blanks
        for missing in exercise.blanks:
            # Handwriting is about twice as wide as print.
            dots = "." * (2 * len(missing) + 3)
            is_told = missing in exercise.detail  # so a blank would only be copied into
            with_room = with_room.replace(BLANK, missing if is_told else dots, 1)
            filled_in = filled_in.replace(BLANK, missing, 1)
        subject, result = self._result_on_board()
        ask = Line(self.question, "task")
        lines = (
            ask,
            Line(f"{exercise.detail} {exercise.example}"),
            Line(with_room, "code to write in"),
            Line(f"Fill in the blanks. Then, on this board, what is {subject}?", "task"),
        )
        answers = (ask, Line(filled_in, "code"), Line(f"Here, {subject} is {result}.", "task"))
        question = Printed(lines, grid, numbered=True, ruled_lines=1)
        return at_once((question, Printed(answers, None)))

    def _result_on_board(self) -> tuple[str, str]:
        """Return words for one use of the step's function on the board, and what our code gives."""
        grid, exercise = self.level.grid, self.task.exercise
        truth = solve(grid, exercise.rules)
        island = truth.islands[0]
        r, c = min(island)
        of_board = f"{exercise.function}(grid)"
        beside = [(r + down, c + right) for down, right in exercise.rules.directions()]
        filled = f"len(seen) after fill(grid, {r}, {c}, seen)", len(island)
        subject, result = {
            "on-board": (f"on_board(grid, {grid.height}, 0)", False),
            "neighbours": (f"neighbours(grid, {r}, {c})", [at for at in beside if at in grid]),
            "fill": filled,
            "count": (of_board, len(truth.islands)),
            "largest": (of_board, max(map(len, truth.islands))),
            "key": (f"the key of the island at {(r, c)}", tuple(sorted(shape_of(island)))),
            "distinct": (of_board, truth.distinct),
            "queue": filled,
            "turns": ("the number of different keys", truth.distinct),
        }[exercise.name]
        return subject, shorten(str(result), LONGEST_RESULT, placeholder=" …")


def _attempt_in_words(attempt: Attempt) -> str:
    """Return how the runs went and the most help taken, or "" if the step was not begun.

    An example is "code that failed, then code that passed (help: the outline)".
    """
    if not attempt.is_begun:
        return ""
    runs = ["code that failed"] if attempt.misses else []
    if attempt.is_solved:
        runs.append("code that passed")
    words = ", then ".join(runs) or "no code"
    if attempt.hints:
        words += f" (help: {HELP_IN_WORDS[Help(min(attempt.hints, Help.ANSWER))]})"
    return words


WRITE = Kind(
    label="Write it",
    task_type=Write,
    fields=WriteFields,
    causes=CAUSES,
    playing=WritePlaying,
    editing=WriteEditing,
    printing=WritePrinting,
    attempt_in_words=_attempt_in_words,
)
