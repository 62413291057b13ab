"""Whether what a valid level says about itself is true: its trap, its par, its bot."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.count import count_distinct
from game.core.level import Fool, Level, Terraform
from game.core.mistakes import MISTAKES
from game.kinds.fool.trick import smallest_trick
from game.kinds.terraform.par import verify_par


class Finding(NamedTuple):
    message: str
    is_error: bool = False


def findings(level: Level) -> Iterator[Finding]:
    if isinstance(level.task, Fool):
        if smallest_trick(level) is None:
            yield Finding("unproved: found no smallest drawing that fools this bot on this board.")
        return
    if level.trap:
        mistaken = MISTAKES[level.trap].solve(level.grid, level.rules).distinct
        if mistaken == count_distinct(level.grid, level.rules):
            message = f'the trap "{level.trap}" catches nobody: it gives the right answer here'
            yield Finding(message, is_error=True)
    if isinstance(level.task, Terraform):
        par = verify_par(level)
        yield Finding(f"{par.verdict}: {par.message}", is_error=par.verdict == "wrong")
