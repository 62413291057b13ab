"""How a Steer level is played, edited and printed."""

from dataclasses import replace

from game.core.errors import BadInput
from game.core.grid import Cell
from game.core.jobs import Steps, at_once
from game.core.level import Level
from game.core.rules import SLIDE_ONLY
from game.core.words import SEARCHES, counted
from game.puzzles.context import LevelContext
from game.puzzles.flip_round import HOW_TO_FLIP, flips_in_words
from game.puzzles.kind import BoardTool, Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Finding, Line, Printed, Review
from game.puzzles.scoring import Record
from game.puzzles.steer.authoring import FEW_WAYS, check_steer, review_steer
from game.puzzles.steer.generator import make_level
from game.puzzles.steer.rules import (
    MOST_FLAGS,
    Steer,
    SteerFields,
    SteerRound,
    parents_in,
    solutions,
    start_of,
)
from game.puzzles.steer.walkthrough import SteerWalkthrough

MOST_CELLS_NUMBERED = 999  # in a picture of the answer

CAUSES = {SteerRound.cause: "let the search find the flags out of order"}


def _toggle_flag(level: Level, cell: Cell) -> Steer:
    """Return the level's task with a flag added on a cell, or taken off it if one is there.

    Raises BadInput if the cell is water, or if there are already as many flags as are allowed.
    """
    task = level.task
    assert isinstance(task, Steer)
    if cell in task.flags:
        return replace(task, flags=tuple(flag for flag in task.flags if flag != cell))
    if not level.grid.is_land(cell):
        raise BadInput("A flag stands on land.")
    if len(task.flags) >= MOST_FLAGS:
        raise BadInput(f"There can be no more than {MOST_FLAGS} flags.")
    return replace(task, flags=(*task.flags, cell))


class SteerPlaying(TaskPlaying[Steer]):
    """How a Steer level is started."""

    walkthrough = SteerWalkthrough

    def start(self, context: LevelContext, record: Record) -> Steps[SteerRound]:
        """Run the search on the board as given, and return a new or resumed round."""
        parents = yield from parents_in(self.level.grid, self.task)
        return SteerRound(context, record, self.task, parents)


class SteerEditing(TaskEditing[Steer]):
    """How a Steer level is made and checked: placing its flags, and proving its par."""

    tool = BoardTool(
        "Place flags",
        "Click land in the order that it must be found. Click a flag to take it away.",
        _toggle_flag,
    )

    @classmethod
    def first_task(cls, level: Level) -> Steps[Steer]:
        """Return a depth-first task, with no flags until the author places or asks for some."""
        return at_once(Steer("dfs", flags=(), flips=1))

    def fault(self) -> str:
        """Return why the level must be refused, or "".

        It may have no rules, and each flag must be on a land cell of its own.
        """
        grid, flags = self.level.grid, self.task.flags
        if self.level.rules != SLIDE_ONLY:
            return 'a steer level takes no "rules"'
        for number, cell in enumerate(flags, 1):
            flag = f"flag {number}, at {list(cell)},"
            if cell not in grid:
                last = [grid.height - 1, grid.width - 1]
                return f"{flag} is off the board, whose last cell is {last}"
            if not grid.is_land(cell):
                return f"{flag} is on water; a cell is [row, column], counted from 0"
            if cell in flags[: number - 1]:
                return f"{flag} is on the same cell as flag {flags.index(cell) + 1}"
        return ""

    @property
    def playable(self) -> Level:
        """The level with the usual rules, and without any flag that stands on water."""
        on_land = tuple(filter(self.level.grid.is_land, self.task.flags))
        return replace(self.level, rules=SLIDE_ONLY, task=replace(self.task, flags=on_land))

    def check(self) -> Steps[list[Finding]]:
        """Return one finding, which says whether the level's par is proved, unproved or wrong."""
        found = yield from solutions(self.level.grid, self.task)
        return [check_steer(self.task, found)]

    def review(self) -> Steps[Review]:
        """Return a review with the true par if it is found, or a fault such as a flag at sea."""
        for number, cell in enumerate(self.task.flags, 1):
            if not self.level.grid.is_land(cell):
                fault = f"Flag {number} is not on land. Raise its cell, or take it away."
                status = f"Steer: flag {number} is at sea"
                return Review(self.task, fault=fault, status=status, tone="bad")
        found = yield from solutions(self.level.grid, self.task)
        review = review_steer(self.task, found)
        return self._with_remark_on_rules(review, "Steer")

    @property
    def status_while_reviewing(self) -> str:
        """The editor's status while it works out par."""
        return "Steer: working out par…"

    def with_land_moved(self, by: Cell) -> Steer:
        """Return the task with its flags moved too, less any that are now off the board."""
        flags = ((row + by[0], column + by[1]) for row, column in self.task.flags)
        return replace(self.task, flags=tuple(flag for flag in flags if flag in self.level.grid))


class SteerPrinting(TaskPrinting[Steer]):
    """How a Steer level is exported: its answer shows one solution, and lists a few others."""

    @property
    def question(self) -> str:
        """The line that says how many cells to flip, for which search, and the order it tries."""
        return f"{self._goal} From the first land, it tries {self.task.search.ways()}."

    @property
    def _goal(self) -> str:
        """The sentence that says what the player must do."""
        cells = counted(self.task.flips, "cell")
        return f"Flip {cells} so that {SEARCHES[self.task.algorithm]} finds the flags in order."

    def answer(self) -> Steps[Answer | None]:
        """Return a solved board with its cells in the order found, or None if none is found."""
        ways = (yield from solutions(self.level.grid, self.task)).ways
        if not ways:
            return None
        flips = ways[0]
        grid = self.level.grid.flipped(flips)
        parents = yield from parents_in(grid, self.task)
        return Answer(
            grid,
            flips=flips,
            caption=f"After {counted(len(flips), 'flip')}, the search finds the flags in order.",
            found=tuple(parents)[:MOST_CELLS_NUMBERED],
            unnumbered=frozenset(self.task.flags),
        )

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return the board with its start and flags, and an answer that lists a few solutions.

        The answer's board shows the first of them. If none is found, the answer says so.
        """
        grid = self.level.grid
        ask = Line(self._goal, "task")
        start = start_of(grid)
        labels = {start: "S"} if start else {}
        labels |= {cell: str(number) for number, cell in enumerate(self.task.flags, 1)}
        how = f"It starts at S, and tries {self.task.search.ways()}. "
        how += "The flags are the ringed numbers. Leave those, S and the cells before S alone."
        question = Printed(
            (ask, Line(how), Line(HOW_TO_FLIP)),
            grid,
            numbered=True,
            drawn_on=True,
            labels=labels,
            ringed=frozenset(self.task.flags),
        )

        ways = (yield from solutions(grid, self.task)).ways
        if not ways:
            return question, replace(question, lines=(ask, Line("No solution was found.")))
        first, *others = (flips_in_words(way, grid) or "none is needed" for way in ways[:FEW_WAYS])
        lines = [ask, Line(f"One solution, ringed: {first}.")]
        lines += [Line(f"Or: {other}.") for other in others]
        if len(ways) > FEW_WAYS:
            lines.append(Line(f"There are {len(ways):,} solutions in all."))
        answer = replace(question, lines=tuple(lines), grid=grid.flipped(ways[0]), flips=ways[0])
        return question, answer


STEER = Kind(
    label="Steer",
    task_type=Steer,
    fields=SteerFields,
    causes=CAUSES,
    playing=SteerPlaying,
    editing=SteerEditing,
    printing=SteerPrinting,
    generate=lambda seed, difficulty, rules: make_level(seed, difficulty),
)
