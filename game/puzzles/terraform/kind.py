"""How a Terraform level is played, edited and printed."""

from dataclasses import dataclass, replace

from game.core.jobs import Steps, at_once, scale_progress
from game.core.level import Level
from game.core.stepwise import solve_in_steps
from game.core.words import counted
from game.puzzles.context import LevelContext
from game.puzzles.flip_round import HOW_TO_FLIP, TOO_MANY_WAYS, flips_in_words
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Finding, Line, Printed, Review
from game.puzzles.scoring import Record
from game.puzzles.terraform.generator import make_level
from game.puzzles.terraform.par import ParSearch, search_par
from game.puzzles.terraform.rules import Terraform, TerraformFields, TerraformRound
from game.puzzles.terraform.walkthrough import TerraformWalkthrough

CAUSES = {TerraformRound.cause: "made the wrong number of shapes"}


class TerraformPlaying(TaskPlaying[Terraform]):
    """How a Terraform level is started."""

    walkthrough = TerraformWalkthrough

    def start(self, context: LevelContext, record: Record) -> Steps[TerraformRound]:
        """Return a new or resumed round at once. The search for a solution is left until later."""
        return at_once(TerraformRound(context, record, self.task))


class TerraformEditing(TaskEditing[Terraform]):
    """How a Terraform level is checked: by searching for its true par."""

    has_trap = True

    @classmethod
    def first_task(cls, level: Level) -> Steps[Terraform]:
        """Return a task that asks for one shape fewer, or one more if there is at most one."""
        shapes = (yield from solve_in_steps(level.grid, level.rules)).distinct
        return Terraform(shapes - 1 if shapes > 1 else shapes + 1, 1)

    def check(self) -> Steps[list[Finding]]:
        """Return any finding on the trap, and one on whether par is proved, unproved or wrong."""
        findings = yield from scale_progress(super().check(), 0, 0.1)
        search = yield from _par_search_for(self.level, self.task)
        return [*findings, check_par(self.task, search)]

    def review(self) -> Steps[Review]:
        """Search for the fewest flips, and return a review with that par or with what is known."""
        search = yield from _par_search_for(self.level, self.task)
        return review_par(self.task, search)

    @property
    def status_while_reviewing(self) -> str:
        """The editor's status while it works out par, which names the target."""
        return f"Make {self.task.target:,}: working out par…"


class TerraformPrinting(TaskPrinting[Terraform]):
    """How a Terraform level is exported: its answer is one solution in the fewest flips."""

    @property
    def question(self) -> str:
        """The line that asks for flips that make exactly the target number of shapes, with par."""
        return f"Flip cells to make {self._goal_and_par}"

    @property
    def _goal_and_par(self) -> str:
        """The target and par, in words that complete "Make ..." or "Flip cells to make ..."."""
        return f"exactly {goal_of(self.task)}. Par: {counted(self.task.flips, 'flip')}."

    def answer(self) -> Steps[Answer | None]:
        """Return the board after the fewest flips that win, or None if no way is found."""
        search = yield from _par_search_for(self.level, self.task)
        if search.flips is None:
            return None
        lead = f"After {counted(len(search.flips), 'flip')}: "
        return Answer(self.level.grid.flipped(search.flips), lead, search.flips)

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return the board to draw flips on, and an answer that rings one smallest solution.

        If none is found, the answer says why.
        """
        ask = Line(f"Make {self._goal_and_par}", "task")
        blank = Printed((), self.level.grid, numbered=True, drawn_on=True)
        how = Line(f"{HOW_TO_FLIP} Par is the fewest flips that will do it.")
        question = replace(blank, lines=(ask, how))

        goal = goal_of(self.task)
        search = yield from _par_search_for(self.level, self.task)
        flips = search.flips
        if flips is None:
            impossible = f"No board of this size has {goal}."
            excuse = (
                impossible if search.is_impossible else f"No solution was found: {TOO_MANY_WAYS}."
            )
            return question, replace(blank, lines=(ask, Line(excuse)))
        after = self.level.grid.flipped(flips)
        moves = flips_in_words(flips, self.level.grid)
        way = f"One solution, ringed: {moves}." if flips else f"The board already has {goal}."
        solution = yield from solve_in_steps(after, self.level.rules)
        return question, replace(
            blank,
            lines=(ask, Line(way)),
            grid=after,
            solution=solution,
            flips=flips,
        )


TERRAFORM = Kind(
    label="Terraform",
    task_type=Terraform,
    fields=TerraformFields,
    causes=CAUSES,
    playing=TerraformPlaying,
    editing=TerraformEditing,
    printing=TerraformPrinting,
    generate=make_level,
)


def _par_search_for(level: Level, task: Terraform) -> Steps[ParSearch]:
    """Return the result of searching for the fewest flips that reach the task's target."""
    return search_par(level.grid, level.rules, task.target)


def goal_of(task: Terraform) -> str:
    """Return a task's target in words, such as "3 distinct shapes"."""
    return counted(task.target, "distinct shape")


def check_par(task: Terraform, search: ParSearch) -> Finding:
    """Return whether a task's stated par is proved, unproved or wrong, given a search for it."""
    stated = f"Par is {counted(task.flips, 'flip')}"
    goal = goal_of(task)
    if search.flips is not None and len(search.flips) == task.flips:
        return Finding(f"proved: {stated}, the fewest that can make {goal}.")
    if search.flips:
        but = f"the fewest for {goal} is {len(search.flips)}"
    elif search.flips is not None:
        but = f"the board already has {goal}"
    elif search.is_impossible:
        but = f"no board of this size has {goal}"
    elif search.proved_above >= task.flips:
        but = f"{goal} would take more"
    else:
        known = f" It takes more than {search.proved_above}." if search.proved_above > 0 else ""
        return Finding(f"unproved: {stated}, but {TOO_MANY_WAYS}.{known}")
    return Finding(f"wrong: {stated}, but {but}.", is_error=True)


@dataclass(frozen=True)
class UnprovedParReview(Review):
    """A review in which the search could not settle par, so the author may choose it."""

    task: Terraform
    least: int = 1  # the lowest par that is not ruled out


def review_par(task: Terraform, search: ParSearch) -> Review:
    """Return the editor's review of a task, given a search for its par.

    The review's task has the true par or, if none was proved, a par that is not ruled out.
    """
    make = f"Make {task.target:,}"
    goal = goal_of(task)
    if search.flips:
        par = len(search.flips)
        return Review(
            replace(task, flips=par),
            remarks=(f"Par is {counted(par, 'flip')}, proved.",),
            status=f"{make}: par {par:,}, proved",
            tone="good",
            flips=search.flips,
        )
    if search.flips is not None:
        fault = f"The board already has {goal}, so there is nothing to flip."
        status = f"{make}: already done"
        return Review(replace(task, flips=0), fault=fault, status=status, tone="bad")
    if search.is_impossible:
        fault = f"No board of this size has {goal}."
        return Review(task, fault=fault, status=f"{make}: impossible", tone="bad")
    least = max(1, search.proved_above + 1)
    par = max(task.flips, least)
    remark = f"Par is {counted(par, 'flip')}, unproved: {TOO_MANY_WAYS}."
    if least > 1:
        remark += f" It takes at least {least}."
    status = f"{make}: par {par:,}, unproved"
    return UnprovedParReview(
        replace(task, flips=par), remarks=(remark,), status=status, least=least
    )
