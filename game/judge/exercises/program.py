"""Joining the functions of Write it into one program.

Each step's code is a *part*. The player writes each part by itself, but they must work as one file.
"""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.judge.problems import DISTINCT
from game.judge.source import python
from game.judge.source.text import Source, Unrunnable
from game.puzzles.exercises import COMMENT, EXERCISES, Exercise

OwnCode = Mapping[str, str]  # the player's code, by the name of each exercise that has some

WORD = re.compile(r"\w+")
# An outermost statement that uses one of these is a *trial*: the player is trying a function out.
TRIAL_NAMES = {"print", "input", "__name__", *(it.function for it in EXERCISES.values())}
IMPORT = re.compile(r"^(?:import|from) [\w., ]+$\n?", re.MULTILINE)  # an outermost one
FILE_OPENING = f"# {DISTINCT.title} (LeetCode {DISTINCT.number})"
DEEPER_CALLS = """\
import sys

# fill calls itself once for each cell, and an island may have 2,500.
sys.setrecursionlimit(10_000)"""
FILE_ENDING = f"""\
# An online judge calls this method.
class Solution:
    def {DISTINCT.function_name}(self, grid):
        return {EXERCISES["distinct"].call}


if __name__ == "__main__":
    print(Solution().{DISTINCT.function_name}([[1, 0, 1, 0, 1, 1]]))  # 2"""


class Part(NamedTuple):
    """The code for one exercise: the player's own, or else ours."""

    exercise: Exercise
    text: str
    is_own: bool


def part_for(exercise: Exercise, own_code: OwnCode) -> Part:
    """Return the player's code for an exercise or, if they have none, ours."""
    return Part(exercise, own_code.get(exercise.name, exercise.answer), exercise.name in own_code)


@dataclass(frozen=True)
class Program:
    """One step's code, and the earlier functions that it may call."""

    exercise: Exercise
    text: str  # the step's own code
    earlier: tuple[Part, ...]  # for every step before it, in order

    @classmethod
    def of(cls, exercise: Exercise, text: str, own_code: OwnCode) -> "Program":
        """Return the program for some code, with the player's earlier functions or else ours."""
        before = list(EXERCISES.values())[: exercise.number - 1]
        return cls(exercise, text, tuple(part_for(it, own_code) for it in before))

    @property
    def callable_parts(self) -> list[Part]:
        """The earlier parts whose functions this step can call: the latest of each name."""
        latest = {part.exercise.function: part for part in self.earlier}
        latest.pop(self.exercise.function, None)
        return [part for part in self.earlier if part in latest.values()]

    @property
    def own_lines(self) -> int:
        """How many lines the step's own code has."""
        return self.text.count("\n") + 1

    @property
    def lines_not_run(self) -> list[int]:
        """The lines of the step's own code that only try the function out, counted from 1."""
        return _lines_of_trials(self.text)

    @cached_property
    def _parts(self) -> list[Part]:
        """The earlier parts and then the step's own, as they are run: fit to share one file."""
        parts = (*self.earlier, Part(self.exercise, self.text, is_own=True))
        return _without_clashes(list(map(_without_trials, parts)))

    def parts_needed_by(self, function: str) -> list[Part]:
        """Return the step's own part and those that it or `function` relies on, in order."""
        needed = [self._parts[-1]]
        names = {function}
        defined_by = {part: _names_of(part) for part in self._parts}
        for part in needed:  # the list grows as we walk it
            names.update(WORD.findall(COMMENT.sub("", part.text)))
            needed += [it for it in self._parts if it not in needed and names & defined_by[it]]
        return [part for part in self._parts if part in needed]

    def relied_on_by(self, function: str) -> list["Program"]:
        """Return a program for each of the player's own earlier parts that a function needs."""
        needed = {part.exercise for part in self.parts_needed_by(function)}
        return [
            Program(part.exercise, part.text, self.earlier[:place])
            for place, part in enumerate(self.earlier)
            if part.is_own and part.exercise in needed
        ]

    def source_for(self, function: str) -> Source:
        """Return all the code that is needed to call a function, as one text.

        The step's own code comes first, so that its lines keep their numbers.
        """
        *earlier, own = self.parts_needed_by(function)
        return Source("\n".join(part.text for part in (own, *earlier)) + "\n", "python", "")


def finished_program(own_code: OwnCode) -> Program:
    """Return the program that counts distinct shapes, from code that has passed, or else ours.

    Its fill is the one with a queue, if the player has written that.
    """
    distinct, queue = EXERCISES["distinct"], EXERCISES["queue"]
    program = Program.of(distinct, part_for(distinct, own_code).text, own_code)
    if queue.name not in own_code:
        return program
    return Program(distinct, program.text, (*program.earlier, part_for(queue, own_code)))


def as_one_file(program: Program) -> str:
    """Return a finished program as a file in the form that LeetCode takes."""
    parts = program.parts_needed_by(program.exercise.function)
    texts = [part.text for part in parts]
    if any(part.exercise.name == "fill" for part in parts):
        texts.insert(0, DEEPER_CALLS)
    imports = sorted({line.strip() for text in texts for line in IMPORT.findall(text)})
    opening = "\n".join([FILE_OPENING, *imports])
    pieces = (IMPORT.sub("", text).strip() for text in texts)
    return "\n\n\n".join([opening, *pieces, FILE_ENDING]) + "\n"


def _without_trials(part: Part) -> Part:
    """Return a part in which the lines that only try its function out are blank."""
    left_out = _lines_of_trials(part.text)
    lines = enumerate(part.text.split("\n"), 1)
    return part._replace(text="\n".join("" if at in left_out else line for at, line in lines))


def _lines_of_trials(text: str) -> list[int]:
    """Return the lines of the outermost statements that set up nothing which a function uses."""
    try:
        statements = python.parse(Source(text, "python", "")).body
    except Unrunnable:
        return []
    definitions = [it for it in statements if isinstance(it, python.DEFINITIONS)]
    wanted = {name for it in definitions for name in python.names_used(it)}
    variables = {
        name for it in statements if it not in definitions for name in python.names_set_by(it)
    }
    lines: list[int] = []
    for statement in reversed([it for it in statements if it not in definitions]):
        names = python.names_used(statement)
        if names & wanted & variables and names.isdisjoint(TRIAL_NAMES):
            wanted |= names
        else:
            lines += range(statement.lineno, (statement.end_lineno or 0) + 1)
    return sorted(lines)


def _names_of(part: Part, *, with_imports: bool = True) -> set[str]:
    """Return the outermost names that a part defines. Code that cannot be read has just one."""
    try:
        module = python.parse(Source(part.text, "python", ""))
    except Unrunnable:
        return {part.exercise.function}
    statements = (
        it for it in module.body if with_imports or not isinstance(it, ast.Import | ast.ImportFrom)
    )
    return {name for it in statements for name in python.names_set_by(it)}


def _without_clashes(parts: Sequence[Part]) -> list[Part]:
    """Return the parts with some names changed, so that none is defined in two of them.

    A function's name belongs to the latest exercise that asks for it. Any other name belongs to the
    first part that defines it. Elsewhere it gets the step's number, as in `dfs_5`.
    """
    owners = {part.exercise.function: part for part in parts}
    renamed = []
    for part in parts:
        text = part.text
        for name in _names_of(part, with_imports=False):
            if owners.setdefault(name, part) is not part:
                text = re.sub(rf"(?<![\w.]){name}\b", f"{name}_{part.exercise.number}", text)
        renamed.append(part._replace(text=text))
    return renamed
