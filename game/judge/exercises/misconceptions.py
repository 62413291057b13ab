"""Lines that beginners write from a wrong idea, where no small edit would show what is wrong.

Such a line can be harmless, so one is looked for only in code that has failed.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from game.judge.exercises.program import Program
from game.judge.exercises.reading import Flaw
from game.judge.imitations import Cause
from game.puzzles.exercises import COMMENT

LATER = r"[\s\S]*?"  # in a pattern, any stretch of code, even over several lines
# In a pattern, the start of some code in which r is never given another value.
SAME_CELL_THROUGHOUT = rf"\A(?!{LATER}\b(r(, c)? (\+?=|in) |def .*\n{LATER}def )){LATER}"


class Misconception(NamedTuple):
    """A wrong idea, known by a sort of line that is nearly always a mistake."""

    # The line at fault is the one where a match ends. In `words`, \1 stands for the first group.
    pattern: str
    cause: str
    words: str
    applies_to: Callable[[Program], bool] = lambda _: True


def _earlier_code(program: Program, function: str) -> str:
    """Return the code of an earlier function that a step can call, or "" if there is none."""
    return "".join(it.text for it in program.callable_parts if it.exercise.function == function)


def _is_on_board(program: Program) -> bool:
    """Return whether the step is the one that asks whether a cell is on the board."""
    return program.exercise.name == "on-board"


def _is_a_fill(program: Program) -> bool:
    """Return whether the step is one of the two that write fill."""
    return program.exercise.function == "fill"


def _has_a_fill_that_returns_nothing(program: Program) -> bool:
    """Return whether a step can call an earlier fill, in which no return gives a value."""
    code = _earlier_code(program, "fill")
    return bool(code) and not re.search(r"\breturn +\S", code)


def _joins_keys_that_are_sets(program: Program) -> bool:
    """Return whether a step makes one key out of several, which the player's key_of makes sets."""
    is_for_a_key = "island" in program.exercise.parameters
    return is_for_a_key and "frozenset" in _earlier_code(program, "key_of")


# The comment above each row shows code that it matches. "…" stands for any code between.
MISCONCEPTIONS = (
    # def fill(grid, r, c, seen=set()):
    Misconception(
        r"def .*= *(\[|\{|set\()",
        "kept-state",
        "A default value in a def line is made only once, so every call shares it.",
    ),
    # grid = [[1, 0], [0, 1]]
    Misconception(
        r"^ +(grid|island) = [\[{][\[(]\d",
        "mixed-up",
        r"The function is given \1 by its caller, so do not make one of your own.",
    ),
    # seen.append((r, c))
    Misconception(
        r"seen (= seen \+|\+=)|^ +seen\.(append|extend)\(",
        "collection",
        "seen is a set. seen.add((r, c)) adds one cell to it, and seen.update(cells) adds many.",
        lambda program: "seen = [" not in program.text,
    ),
    # island = set() … seen.add(island)
    Misconception(
        rf"(\w+) = set\(\){LATER}seen\.add\((tuple\(|frozenset\()?\1\)",
        "collection",
        r"add() is for one cell. To add all the cells of a set, write: seen.update(\1)",
    ),
    # seen = set()
    Misconception(
        r"^ +seen = ",
        "marks",
        "fill is already given seen. “seen =” makes another, which its caller never gets.",
        _is_a_fill,
    ),
    # seen = [] … fill(grid, r, c, seen)
    Misconception(
        rf"\b(\w+) = (\[\]|\{{\}})(?={LATER}fill\(.*, *\1\))",
        "collection",
        r"fill must be given a set, and \2 is not one. Write: \1 = set()",
        _has_a_fill_that_returns_nothing,
    ),
    # fill(grid, r2, c2, seen) … seen.add((r, c)), with no add() before them
    Misconception(
        r"(?s)\A(?:(?!\.add\().)*^ +fill\((?:(?!\.add\().)*seen\.add\(",
        "misplaced",
        "The cell is marked too late, after the calls that need to find it marked.",
        _is_a_fill,
    ),
    # for cell in neighbours(grid, r, c): … grid[cell]
    Misconception(
        rf"for (\w+) in neighbours\({LATER}(\b\1 == 1|grid\[\1\]|\(grid, \1[,)])",
        "collection",
        r"\1 is a whole cell, such as (0, 1). To split it, write “for r2, c2 in” and then use "
        "grid[r2][c2].",
    ),
    # for cell in cells: … cells.remove(cell)
    Misconception(
        rf"for .* in (\w+):{LATER}\b\1\.remove\(",
        "collection",
        "Removing from a list while a loop goes through it skips some items. Build a new list.",
    ),
    # r < 4
    Misconception(
        r"\b[rc] *<=? *[2-9]",
        "bounds",
        "Boards differ in size. This one has len(grid) rows, and len(grid[0]) columns.",
        _is_on_board,
    ),
    # grid[r][c] == 1
    Misconception(
        r"grid\[\w+\]\[\w+\] *==|\b[rc] in grid\b",
        "condition",
        "What the grid holds does not matter here. Compare r and c with 0, and with its size.",
        _is_on_board,
    ),
    # seen.add(grid[r][c])
    Misconception(
        r"(add|append)\(grid\[|\]\[\w+\] (not )?in seen|return \[grid\[",
        "collection",
        "grid[r][c] is what a cell holds, 1 or 0. The cell itself is the pair (r, c).",
    ),
    # seen.add([r, c])
    Misconception(
        r"\.add\(\[|\] (not )?in seen",
        "collection",
        "Square brackets make a list. A cell has round ones: (r, c).",
        lambda program: "island" not in program.exercise.parameters,
    ),
    # for r in len(grid):
    Misconception(
        r"for r in grid:|for \w+ in (len\(|range\(grid)",
        "collection",
        "To get the numbers of the rows, write “for r in range(len(grid))”, and likewise for c.",
    ),
    # grid(0)
    Misconception(
        r"\bgrid\(", "collection", "A row is picked with square brackets, as in grid[0]."
    ),
    # grid.length
    Misconception(r"\.(length|size)\b", "collection", "In Python, len(x) gives the size of x."),
    # [(r, c + 1) (r + 1, c)]
    Misconception(r"\w\) *\(\w+ *[-+,]", "syntax", "A comma is missing between two pairs."),
    # if r and c >= 0:
    Misconception(
        r"\b(if|return|and|or) r (and|or) c *[<>]",
        "condition",
        "Each side of “and” or “or” must be a whole test, as in: r >= 0 and c >= 0",
    ),
    # cells = cells.append((r, c))
    Misconception(
        r"= *\w+\.(append|add|update|sort)\(",
        "no-effect",
        r"\1() changes the collection itself, and returns None. Call it with no = before it.",
    ),
    # seen = set
    Misconception(
        r"(?:\bif|\bin|=) (on_board|neighbours|key_of|set|deque) *:? *$",
        "no-effect",
        r"\1 runs only if brackets follow its name, with any arguments inside them.",
    ),
    # queue.popleft(), alone on its line
    Misconception(
        r"^ *\w+\.popleft\(\) *$",
        "no-effect",
        "The cell that popleft() takes is thrown away. Keep it: r, c = queue.popleft()",
    ),
    # island = fill(grid, r, c, seen)
    Misconception(
        r"(= *|len\(|key_of\()fill\(",
        "call",
        "fill returns nothing. It adds to the set that you give it, so use that set afterwards.",
        _has_a_fill_that_returns_nothing,
    ),
    # key_of((r, c))
    Misconception(
        r"key_of\((grid\)|\([^()]*\)\))",
        "call",
        "key_of must be given one whole island, as a set of cells.",
    ),
    # (r, c) not in seen … fill(grid, r, c, seen) … len(seen)
    Misconception(
        rf"in seen{LATER}fill\(grid, r, c, seen\){LATER}(key_of|len)\(seen\)(?! *-)",
        "mixed-up",
        "seen holds every island so far. Give fill a new set for each island, and use that one.",
        lambda program: program.exercise.name in ("largest", "distinct"),
    ),
    # queue = deque((r, c))
    Misconception(
        r"deque\(\(\w+, *\w+\)\)",
        "collection",
        "That queues two numbers, and not one cell. Start with deque(), and append((r, c)).",
    ),
    # queue = deque() … while queue != []:
    Misconception(
        rf"= deque\({LATER}while \w+ != \[\]",
        "condition",
        "A deque never equals a list, even when it is empty. Write: while len(queue) > 0",
    ),
    # cell = queue.popleft() … neighbours(grid, r, c)
    Misconception(
        rf"{SAME_CELL_THROUGHOUT}popleft\(\){LATER}neighbours\(grid, r, c\)",
        "mixed-up",
        "r and c are still the first cell. Use the one that was taken: r, c = queue.popleft()",
    ),
    # r, c = c, -r, as the last line of a loop
    Misconception(
        r"^( +)r, c = \(?(c, -r|r, -c)\)? *$(?!\n\1)",
        "no-effect",
        "Changing r and c does not change the island. Put each moved cell in a new set.",
    ),
    # for _ in range(4): … for r, c in island, where island is never given another value
    Misconception(
        rf"\A(?!{LATER}\bisland = ){LATER}range\(4\):\n(?!{LATER}range){LATER}for r, c in island",
        "misplaced",
        "Each time round, it turns the island as it first was. End the loop with: island = turned",
    ),
    # for r2, c2 in … fill(grid, r, c, seen)
    Misconception(
        rf"{SAME_CELL_THROUGHOUT}\bfor {LATER}(if grid\[r\]\[c\]|(on_board|fill)\(grid, r, c[,)])",
        "mixed-up",
        "It uses r and c, which are the cell itself. Here the neighbour is meant.",
        lambda program: program.exercise.name in ("neighbours", "fill"),
    ),
    # return len(seen)
    Misconception(
        r"return len\(seen\)",
        "mixed-up",
        "len(seen) counts the marked cells of all the islands together.",
    ),
    # min(keys)
    Misconception(
        r"\b(min|max|sorted)\((?!.*\bisland\))",
        "different-keys",
        r"Your key_of gives sets, and \1() cannot put sets in order.",
        _joins_keys_that_are_sets,
    ),
)


def misconception_in(program: Program, last_line: int | None = None) -> Flaw | None:
    """Return the first line of a step's own code that shows a misconception, or None.

    If `last_line` is given, a later line does not count, since that has not yet run.
    """
    code = COMMENT.sub("", program.text)
    flaws = []
    for pattern, cause, words, applies_to in MISCONCEPTIONS:
        if applies_to(program) and (found := re.search(pattern, code, re.MULTILINE)):
            line = code.count("\n", 0, found.end()) + 1
            if last_line is None or line <= last_line:
                flaws.append(Flaw(Cause(cause, found.expand(words)), line))
    return min(flaws, key=lambda flaw: flaw.line or 0, default=None)
