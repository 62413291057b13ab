"""The slow questions about a level being edited: which mistakes it catches, and what par is.

Both are answered a slice at a time, so that the window never waits for them.
"""

from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from game.core.grid import LAND, Cells, Grid
from game.core.level import Fool, Level, Terraform
from game.core.mistakes import MISTAKES
from game.core.rules import Rules
from game.core.shapes import canonical
from game.core.solver import find_islands
from game.core.words import counted
from game.kinds.fool.trick import smallest_trick
from game.kinds.terraform.par import ParSearch, search_par

Answer = TypeVar("Answer")
Slices = Generator[None, None, Answer]

MOST_LIVE_LAND = 2500  # cells; with more, one island's key can take longer than a frame


@dataclass(frozen=True)
class Finished:
    """A level fit to leave the editor, and what its author should know."""

    level: Level
    remarks: tuple[str, ...] = ()
    fault: str = ""  # why it is no puzzle as it stands


class _Job(Generic[Answer]):
    """A search that starts afresh whenever its question changes."""

    def __init__(self, search: Callable[..., Slices[Answer]]) -> None:
        self.answer: Answer | None = None
        self._search = search
        self._question: tuple[object, ...] = ()
        self._slices: Slices[Answer] | None = None

    def ask(self, *question: object) -> "_Job[Answer]":
        if question != self._question:
            self._question, self._slices, self.answer = question, self._search(*question), None
        return self

    def step(self) -> None:
        try:
            next(self._slices or iter(()))
        except StopIteration as end:
            self.answer = end.value


class Inspector:
    def __init__(self) -> None:
        self._mistakes = _Job(wrong_answers)
        self._par = _Job(search_par)

    def caught(self, level: Level) -> dict[str, int] | None:
        """Each mistake that the board catches, with the answer it gives. None until known."""
        return self._mistakes.ask(level.grid, level.rules).answer

    def par(self, level: Level) -> ParSearch | None:
        if not isinstance(level.task, Terraform):
            return None
        return self._par.ask(level.grid, level.rules, level.task.target).answer

    def think(self, level: Level, *, insist: bool = False) -> bool:
        """Do a slice, if there is any to do. A large board's mistakes wait for `insist`."""
        if self.caught(level) is None and (insist or not is_large(level.grid)):
            self._mistakes.step()
        elif isinstance(level.task, Terraform) and not self.par(level):
            self._par.step()
        else:
            return False
        return True

    def finished(self, level: Level) -> Finished | None:
        """The level with only true claims. None while there is thinking to do."""
        if isinstance(level.task, Fool):
            return _finished_fool(level)
        caught, search = self.caught(level), self.par(level)
        if (level.trap and caught is None) or (level.task and not search):
            return None
        remarks, fault = [], ""
        if level.trap and level.trap not in (caught or ()):
            title = MISTAKES[level.trap].title
            remarks.append(f"The trap “{title}” catches nobody on this board, so it was left out.")
            level = replace(level, trap="")
        if isinstance(level.task, Terraform) and search:
            par = par_of(level.grid, level.task, search)
            level = replace(level, task=replace(level.task, flips=par.flips))
            remarks += [] if par.is_fault else [par.words]
            fault = par.words if par.is_fault else ""
        return Finished(level, tuple(remarks), fault)


def _finished_fool(level: Level) -> Finished:
    blank = replace(level, grid=Grid.blank(level.grid.height, level.grid.width))
    remarks = []
    if blank != level:
        remarks.append("Players start from open water, so the land you drew was left out.")
    if smallest_trick(blank) is None:
        remarks.append("No smallest trick was found: this bot may be unbeatable on this board.")
    return Finished(blank, tuple(remarks))


@dataclass(frozen=True)
class Par:
    flips: int
    words: str
    is_fault: bool = False
    is_open: bool = False  # the search could not settle it, so the author says


def par_of(grid: Grid, task: Terraform, search: ParSearch) -> Par:
    goal = counted(task.target, "distinct shape")
    if search.flips:
        return Par(len(search.flips), f"Par is {counted(len(search.flips), 'flip')}, proved.")
    if search.flips is not None:
        return Par(0, f"The board already has {goal}, so there is nothing to flip.", is_fault=True)
    if search.proved_above == grid.height * grid.width:
        return Par(task.flips, f"No board of this size has {goal}.", is_fault=True)
    least = max(1, search.proved_above + 1)
    flips = max(task.flips, least)
    words = f"Par is {counted(flips, 'flip')}, unproved: there are too many ways to try them all."
    return Par(flips, f"{words} It takes at least {least}." if least > 1 else words, is_open=True)


def is_large(grid: Grid) -> bool:
    return sum(row.count(LAND) for row in grid.rows) > MOST_LIVE_LAND


def wrong_answers(grid: Grid, rules: Rules) -> Slices[dict[str, int]]:
    """The mistakes that give a wrong answer here, and those answers."""
    islands = find_islands(grid, rules)
    right = yield from _count_keys(islands, partial(canonical, rules=rules))
    answers = {}
    for mistake in MISTAKES.values():
        believed = replace(rules, **mistake.switches)
        if believed != rules or not mistake.switches:
            seen = find_islands(grid, believed) if "diagonals" in mistake.switches else islands
            key = partial(mistake.key_of, width=grid.width, rules=believed)
            answers[mistake.name] = yield from _count_keys(seen, key)
    return {name: answer for name, answer in answers.items() if answer != right}


def _count_keys(islands: list[Cells], key: Callable[[Cells], Hashable]) -> Slices[int]:
    keys = set()
    for island in islands:
        yield
        keys.add(key(island))
    return len(keys)
