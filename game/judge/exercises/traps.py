"""Lines that beginners write from a wrong idea, where no small edit would show what is wrong.

A trap can be harmless, so one is looked for only in code that has failed.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.judge.exercises.program import Program
from game.judge.exercises.reading import Flaw
from game.judge.imitations import Cause
from game.puzzles.exercises import COMMENT


class Trap(NamedTuple):
    """A sort of line that is nearly always a mistake."""

    pattern: str  # for part of the line; in `words`, \1 stands for its first group
    cause: str
    words: str
    applies_to: Callable[[Program], bool] = lambda _: True


def _earlier_code(program: Program, function: str) -> str:
    """Return the code of an earlier function that a step can call, or "" if there is none."""
    return "".join(it.text for it in program.callable_parts if it.exercise.function == function)


def _has_a_fill_that_returns_nothing(program: Program) -> bool:
    """Return whether a step can call an earlier fill, in which no return gives a value."""
    code = _earlier_code(program, "fill")
    return bool(code) and not re.search(r"\breturn +\S", code)


def _joins_keys_that_are_sets(program: Program) -> bool:
    """Return whether a step makes one key out of several, which the player's key_of makes sets."""
    is_for_a_key = "island" in program.exercise.parameters
    return is_for_a_key and "frozenset" in _earlier_code(program, "key_of")


TRAPS = (
    Trap(
        r"def .*= *(\[|\{|set\()",
        "kept-state",
        "A default value in a def line is made only once, so every call shares it.",
    ),
    Trap(
        r"^ +(grid|island) = [\[{][\[(]\d",
        "mixed-up",
        r"The function is given \1 by its caller, so do not make one of your own.",
    ),
    Trap(
        r"^ +seen = ",
        "marks",
        "“seen =” makes a new set. The one that fill was given stays as it was.",
        lambda program: "seen" in program.exercise.parameters,
    ),
    Trap(
        r"grid\[\w+\]\[\w+\] *==|\b[rc] in grid\b",
        "condition",
        "What the grid holds does not matter here. Compare r and c with 0, and with its size.",
        lambda program: program.exercise.name == "on-board",
    ),
    Trap(
        r"(add|append)\(grid\[|\]\[\w+\] (not )?in seen|return \[grid\[",
        "collection",
        "grid[r][c] is what a cell holds, 1 or 0. The cell itself is the pair (r, c).",
    ),
    Trap(
        r"\.add\(\[|\] (not )?in seen",
        "collection",
        "Square brackets make a list. A cell has round ones: (r, c).",
        lambda program: "island" not in program.exercise.parameters,
    ),
    Trap(
        r"for r in grid:|for \w+ in (len\(|range\(grid)",
        "collection",
        "To get the numbers of the rows, write: for r in range(len(grid))",
    ),
    Trap(r"\bgrid\(", "collection", "A row is picked with square brackets, as in grid[0]."),
    Trap(r"\.(length|size)\b", "collection", "In Python, len(x) gives the size of x."),
    Trap(r"\w\) *\(\w+ *[-+,]", "syntax", "A comma is missing between two pairs."),
    Trap(
        r"\b(if|return|and|or) r (and|or) c *[<>]",
        "condition",
        "Each side of “and” or “or” must be a whole test, as in: r >= 0 and c >= 0",
    ),
    Trap(
        r"= *\w+\.(append|add|update|sort)\(",
        "no-effect",
        r"\1() changes the collection itself, and returns None. Call it with no = before it.",
    ),
    Trap(
        r"(?:\bif|\bin|=) (on_board|neighbours|key_of|set|deque) *:? *$",
        "no-effect",
        r"\1 runs only if brackets follow its name, with any arguments inside them.",
    ),
    Trap(
        r"^ *\w+\.popleft\(\) *$",
        "no-effect",
        "The cell that popleft() takes is thrown away. Keep it: r, c = queue.popleft()",
    ),
    Trap(
        r"(= *|len\(|key_of\()fill\(",
        "no-return",
        "fill returns nothing. It adds to the set that you give it, so use that set afterwards.",
        _has_a_fill_that_returns_nothing,
    ),
    Trap(
        r"key_of\((grid\)|\([^()]*\)\))",
        "call",
        "key_of must be given one whole island, as a set of cells.",
    ),
    Trap(
        r"\b(min|max|sorted)\((?!.*\bisland\))",
        "different-keys",
        r"Your key_of gives sets, and \1() cannot put sets in order.",
        _joins_keys_that_are_sets,
    ),
)


def trap_in(program: Program, last_line: int | None = None) -> Flaw | None:
    """Return the first line of a step's own code that is a trap, or None.

    If `last_line` is given, a trap on a later line does not count, since that has not yet run.
    """
    traps = [trap for trap in TRAPS if trap.applies_to(program)]
    for number, line in enumerate(COMMENT.sub("", program.text).split("\n")[:last_line], 1):
        for trap in traps:
            if found := re.search(trap.pattern, line):
                return Flaw(Cause(trap.cause, found.expand(trap.words)), number)
    return None
