"""How a Clouds level is played, edited and printed."""

from dataclasses import replace

from game.core.grid import Cells
from game.core.jobs import Steps, at_once
from game.core.level import Level
from game.core.rules import SLIDE_ONLY
from game.core.stepwise import solve_in_steps
from game.core.words import SEARCHES, counted
from game.puzzles.clouds.authoring import (
    ONE_FILLING,
    differences,
    review_clouds,
)
from game.puzzles.clouds.generator import make_level
from game.puzzles.clouds.round import CAUSES, CloudsRound, start_round
from game.puzzles.clouds.rules import Clouds, CloudsFields, numbers_on
from game.puzzles.clouds.walkthrough import CloudsWalkthrough
from game.puzzles.context import LevelContext
from game.puzzles.kind import BoardTool, Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Finding, Line, Printed, Review
from game.puzzles.scoring import Record

WHAT_TO_DO = "They may hide water too. Shade the hidden land, and count the shapes."
# A worksheet explains the numbers, since its reader may never have seen the game.
WHERE_NUMBERS_START = (
    "A search numbered each island, starting again at 1 on the leftmost cell of its top row."
)
HOW_NUMBERS_GO_ON = {
    "dfs": "It is depth-first: it steps to the first new land beside it, trying {ways}. "
    "When stuck, it backs up a cell and tries again.",
    "bfs": "It is breadth-first: it numbers all the new land beside 1, trying {ways}. "
    "Then it does the same beside 2, beside 3, and so on.",
}
ANOTHER_FILLING = (
    "Another filling also fits, and there may be more. It swaps land and water in the ringed "
    "cells, and has {shapes}."
)


class CloudsPlaying(TaskPlaying[Clouds]):
    """How a Clouds level is offered and started."""

    walkthrough = CloudsWalkthrough

    @property
    def icon(self) -> str:
        """No icon: even a raw level's card shows its clouds, which 0s and 1s cannot."""
        return ""

    def start(self, context: LevelContext, record: Record) -> Steps[CloudsRound]:
        """Number the board, and return a new or resumed round."""
        return start_round(context, record, self.task)


class CloudsEditing(TaskEditing[Clouds]):
    """How a Clouds level is made and checked: painting its clouds, and proving its one filling."""

    tool = BoardTool("Paint clouds", "Drag to paint clouds. Click one, or right-drag, to clear it.")

    @classmethod
    def first_task(cls, level: Level) -> Steps[Clouds]:
        """Return a depth-first task, with no clouds until the author paints or asks for some."""
        return at_once(Clouds("dfs", clouds=()))

    def with_hidden(self, cells: Cells) -> Clouds:
        """Return the task with clouds on those of these cells that are on the board."""
        return replace(self.task, clouds=tuple(cell for cell in cells if cell in self.level.grid))

    def fault(self) -> str:
        """Return why the level must be refused, or "": it has rules, or a cloud off the board."""
        grid = self.level.grid
        if self.level.rules != SLIDE_ONLY:
            return 'a clouds level takes no "rules"'
        for cell in self.task.clouds:
            if cell not in grid:
                last = [grid.height - 1, grid.width - 1]
                return f"the cloud at {list(cell)} is off the board, which is [0, 0] to {last}"
        return ""

    @property
    def playable(self) -> Level:
        """The level with the usual rules."""
        return replace(self.level, rules=SLIDE_ONLY)

    def check(self) -> Steps[list[Finding]]:
        """Return whether having one filling is proved, unproved or wrong, and then any notes."""
        review = yield from review_clouds(self.level.grid, self.task)
        if review.flips:  # a terminal has no board to mark them on
            where = differences(self.level.grid, review.flips)
            return [Finding(f"wrong: A second filling fits. It has {where}.", is_error=True)]
        if review.fault:
            return [Finding(f"wrong: {review.fault}", is_error=True)]
        verdict, *warnings = review.remarks
        standing = "proved" if verdict == ONE_FILLING else "unproved"
        return [Finding(f"{standing}: {verdict}"), *(Finding(f"note: {it}") for it in warnings)]

    def review(self) -> Steps[Review]:
        """Return a review that says whether only one filling fits, and marks a second if not."""
        review = yield from review_clouds(self.level.grid, self.task)
        return self._with_remark_on_rules(review, "Clouds")

    @property
    def status_while_reviewing(self) -> str:
        """The editor's status while it looks for a second filling."""
        return "Clouds: looking for a second filling…"


class CloudsPrinting(TaskPrinting[Clouds]):
    """How a Clouds level is exported: its answer is the true board, with every number."""

    @property
    def question(self) -> str:
        """The line that says what is hidden and what the numbers mean, and asks for the count."""
        search = f"{SEARCHES[self.task.algorithm]} found each cell, trying {self._ways}"
        return f"Numbers show when {search}. {self._what_is_hidden} How many distinct shapes?"

    @property
    def _ways(self) -> str:
        """The order in which the search tries neighbours, such as "right, down, left, up"."""
        return self.task.search.ways()

    @property
    def _what_is_hidden(self) -> str:
        """The sentence that says how much land is under the clouds."""
        land = sum(map(self.level.grid.is_land, self.task.clouds))
        return f"The clouds hide {counted(land, 'land cell')} in all."

    def answer(self) -> Steps[Answer | None]:
        """Return the level's true board as the answer. It is never None."""
        return at_once(Answer(self.level.grid, "Seen through the clouds: "))

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return the clouded board with a box for the count, and the true board with the count."""
        grid, hidden = self.level.grid, self.task.hidden
        numbers = yield from numbers_on(grid, self.task.search)
        box_label = "Distinct shapes"
        ask = Line(f"{self._what_is_hidden} {WHAT_TO_DO}", "task")
        how = HOW_NUMBERS_GO_ON[self.task.algorithm].format(ways=self._ways)
        question = Printed(
            (ask, Line(f"{WHERE_NUMBERS_START} {how}")),
            self.level.visible_grid,
            boxes=((box_label, ""),),
            labels={cell: str(numbers[cell]) for cell in sorted(numbers.keys() - hidden)},
            clouds=hidden,
        )

        truth = yield from solve_in_steps(grid, SLIDE_ONLY)
        islands = counted(len(truth.islands), "island")
        lines = [Line(f"{islands}. The curly lines show where the clouds were.", "task")]
        review = yield from review_clouds(grid, self.task)
        if review.flips:
            second = yield from solve_in_steps(grid.flipped(review.flips), SLIDE_ONLY)
            shapes = counted(second.distinct, "distinct shape")
            lines.append(Line(ANOTHER_FILLING.format(shapes=shapes), "task"))
        return question, Printed(
            tuple(lines),
            grid,
            boxes=((box_label, str(truth.distinct)),),
            solution=truth,
            labels={cell: str(number) for cell, number in numbers.items()},
            ringed=review.flips,
            clouds=hidden,
        )


CLOUDS = Kind(
    label="Clouds",
    task_type=Clouds,
    fields=CloudsFields,
    causes=CAUSES,
    playing=CloudsPlaying,
    editing=CloudsEditing,
    printing=CloudsPrinting,
    generate=lambda seed, difficulty, rules: make_level(seed, difficulty),
)
