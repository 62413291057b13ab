"""How a Write it level is played, edited and printed. None of this sees the player's code."""

from dataclasses import replace

from game.core.grid import Grid
from game.core.jobs import Steps, at_once
from game.core.level import Level, Stage
from game.puzzles.context import LevelContext
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Line, Printed, Review
from game.puzzles.scoring import Record
from game.puzzles.write.rules import CAUSES, Write, WriteFields, WriteRound

LARGEST_SIDE = 20  # code at work on a larger board would take too long to watch

# How the classroom opens each step, unless the level has a stage of its own.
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


class WritePlaying(TaskPlaying[Write]):
    """How a Write it level is started, and gone over in the classroom."""

    def start(self, context: LevelContext, record: Record) -> Steps[WriteRound]:
        """Return a new or resumed round."""
        return at_once(WriteRound(context, record, self.task))

    def _adapt_stop(self, stop: Level) -> Level:
        """Return the stop on the stage that shows this step's idea, or on the teacher's own."""
        usual = replace(stop, stage=self.level.stage or STAGES[self.task.step])
        return super()._adapt_stop(usual)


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

    def review(self) -> Steps[Review]:
        """Return a review that says what is wrong with the board, or else names the function."""
        if self._board_needs:
            fault = f"A Write it level {self._board_needs}."
            return at_once(Review(self.task, fault=fault, status="Write it: no board", tone="bad"))
        status = f"Write it: {self.task.exercise.function}"
        return at_once(Review(self.task, status=status, tone="good"))


class WritePrinting(TaskPrinting[Write]):
    """How a Write it level is exported: its answer is our own code for the step."""

    @property
    def question(self) -> str:
        """The line that names the function to write, and says what it must do."""
        exercise = self.task.exercise
        return f"Write {exercise.function}({', '.join(exercise.parameters)}). {exercise.ask}"

    def answer(self) -> Steps[Answer | None]:
        """Return the board as it is. It is never None."""
        return at_once(Answer(self.level.grid))

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return the step's code with blanks to fill in, and the same code filled in."""
        exercise, ask = self.task.exercise, Line(self.question, "task")
        question = Printed((ask, Line(exercise.with_blanks, "code")), self.level.grid)
        return at_once((question, Printed((ask, Line(exercise.answer, "code")), None)))


WRITE = Kind(
    label="Write it",
    task_type=Write,
    fields=WriteFields,
    causes=CAUSES,
    playing=WritePlaying,
    editing=WriteEditing,
    printing=WritePrinting,
)
