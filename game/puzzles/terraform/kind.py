"""How a Terraform level is played, edited and printed."""

from dataclasses import dataclass, replace

from game.core.jobs import Steps, at_once, portion
from game.core.level import Level
from game.core.stepwise import solve_in_steps
from game.core.words import counted
from game.puzzles.context import LevelContext
from game.puzzles.flip_round import HOW_TO_FLIP, TOO_MANY, flips_in_words
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Finding, Line, Printed, Review
from game.puzzles.scoring import Record
from game.puzzles.terraform.generator import make_level
from game.puzzles.terraform.par import ParSearch, search_par
from game.puzzles.terraform.rules import Terraform, TerraformFields, TerraformRound

CAUSES = {TerraformRound.cause: "made the wrong number of shapes"}


class TerraformPlaying(TaskPlaying[Terraform]):
    def start(self, context: LevelContext, record: Record) -> Steps[TerraformRound]:
        return at_once(TerraformRound(context, record, self.task))


class TerraformEditing(TaskEditing[Terraform]):
    has_trap = True

    @classmethod
    def first_task(cls, level: Level) -> Steps[Terraform]:
        shapes = (yield from solve_in_steps(level.grid, level.rules)).distinct
        return Terraform(shapes - 1 if shapes > 1 else shapes + 1, 1)

    def check(self) -> Steps[list[Finding]]:
        findings = yield from portion(super().check(), 0, 0.1)
        return [
            *findings,
            check_par(
                self.task,
                (yield from search_par(self.level.grid, self.level.rules, self.task.target)),
            ),
        ]

    def review(self) -> Steps[Review]:
        return review_par(
            self.task, (yield from search_par(self.level.grid, self.level.rules, self.task.target))
        )

    @property
    def status_while_reviewing(self) -> str:
        return f"Make {self.task.target:,}: working out par…"


class TerraformPrinting(TaskPrinting[Terraform]):
    @property
    def question(self) -> str:
        return f"Flip cells to make {self._goal_and_par}"

    @property
    def _goal_and_par(self) -> str:
        return f"exactly {goal_of(self.task)}. Par: {counted(self.task.flips, 'flip')}."

    def answer(self) -> Steps[Answer | None]:
        if (
            flips := (
                yield from search_par(self.level.grid, self.level.rules, self.task.target)
            ).flips
        ) is None:
            return None
        lead = f"After {counted(len(flips), 'flip')}: "
        return Answer(self.level.grid.flipped(flips), lead, flips)

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        ask, goal = Line(f"Make {self._goal_and_par}", "task"), goal_of(self.task)
        blank = Printed((), self.level.grid, numbered=True, drawn_on=True)
        how = Line(f"{HOW_TO_FLIP} In the box, write how many cells you flipped.")
        question = replace(blank, lines=(ask, how), boxes=(("Cells flipped", ""),))
        search = yield from search_par(self.level.grid, self.level.rules, self.task.target)
        if (flips := search.flips) is None:
            impossible = f"No board of this size has {goal}."
            excuse = impossible if search.is_impossible else f"No solution was found: {TOO_MANY}."
            return question, replace(blank, lines=(ask, Line(excuse)))
        after = self.level.grid.flipped(flips)
        moves = flips_in_words(flips, self.level.grid)
        way = f"One solution, ringed: {moves}." if flips else f"The board already has {goal}."
        return question, replace(
            blank,
            lines=(ask, Line(way)),
            grid=after,
            boxes=(("Fewest flips", str(len(flips))),),
            solution=(yield from solve_in_steps(after, self.level.rules)),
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


def goal_of(task: Terraform) -> str:
    return counted(task.target, "distinct shape")


def check_par(task: Terraform, search: ParSearch) -> Finding:
    """Whether the stated par is the true minimum."""
    stated, goal = f"Par is {counted(task.flips, 'flip')}", goal_of(task)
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
        return Finding(f"unproved: {stated}, but {TOO_MANY}.{known}")
    return Finding(f"wrong: {stated}, but {but}.", is_error=True)


@dataclass(frozen=True)
class OpenPar(Review):
    """The search could not settle par, so the author says."""

    task: Terraform
    least: int = 1  # the lowest par that is not ruled out


def review_par(task: Terraform, search: ParSearch) -> Review:
    """The task with the par that the search allows."""
    make, goal = f"Make {task.target:,}", goal_of(task)
    if search.flips:
        par = len(search.flips)
        words, status = f"Par is {counted(par, 'flip')}, proved.", f"{make}: par {par:,}, proved"
        return Review(replace(task, flips=par), (words,), "", status, "good", search.flips)
    if search.flips is not None:
        fault = f"The board already has {goal}, so there is nothing to flip."
        return Review(replace(task, flips=0), (), fault, f"{make}: already done", "bad")
    if search.is_impossible:
        return Review(task, (), f"No board of this size has {goal}.", f"{make}: impossible", "bad")
    least = max(1, search.proved_above + 1)
    par = max(task.flips, least)
    words = f"Par is {counted(par, 'flip')}, unproved: {TOO_MANY}."
    words += f" It takes at least {least}." if least > 1 else ""
    status = f"{make}: par {par:,}, unproved"
    return OpenPar(replace(task, flips=par), (words,), "", status, least=least)
