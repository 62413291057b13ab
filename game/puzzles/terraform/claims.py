"""What a search says about a level's par: to `islands check`, and to the editor."""

from dataclasses import dataclass, replace

from game.core.words import counted
from game.puzzles.flip_round import TOO_MANY
from game.puzzles.reports import Finding, Review
from game.puzzles.terraform.par import ParSearch
from game.puzzles.terraform.task import Terraform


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
