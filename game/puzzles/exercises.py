"""The table of exercises. An *exercise* is one step of Write it: one small function to write.

Each has a *worked answer*, from which all its help is made. The comments there are the outline,
and whatever stands between « and » is a blank to fill in.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import NamedTuple

from game.core.rules import SLIDE_ONLY, Rules

BLANK = "___"
INDENT = "    "
MARKED_BLANK = re.compile("«(.*?)»")
COMMENT = re.compile("#.*")
COMMENT_LINE = re.compile(r"\n *# (.*)")


class Nudge(NamedTuple):
    """A hint for code that lacks something."""

    sign: str  # a pattern that the code matches once it no longer needs this hint
    words: str


class WorkedStep(NamedTuple):
    """The answer as far as one of its comments goes, and what that comment says."""

    code: str
    words: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    """One function to write, with the words that ask for it and the help that goes with it."""

    name: str  # as a level's "step" has it
    title: str
    short_title: str  # for a row of all nine
    function: str
    parameters: tuple[str, ...]
    ask: str  # one short sentence
    detail: str  # all else that a player must know
    example: str  # a call, and what it gives
    worked_answer: str
    nudges: tuple[Nudge, ...]
    last_hint: str  # for code that needs none of the nudges
    rules: Rules = SLIDE_ONLY  # by which its islands are twins

    @property
    def number(self) -> int:
        """Its place among the exercises, counted from 1."""
        return list(EXERCISES).index(self.name) + 1

    @property
    def call(self) -> str:
        """The function's name with its parameters, such as "key_of(island)"."""
        return self.call_for(())

    def call_for(self, cell: Sequence[int]) -> str:
        """Return a call, with any row and column, such as "on_board(grid, 0, 1)"."""
        numbers = dict(zip(("r", "c"), map(str, cell), strict=False))
        return f"{self.function}({', '.join(numbers.get(it, it) for it in self.parameters)})"

    @property
    def heading(self) -> str:
        """The first line of the function, such as "def key_of(island):"."""
        return f"def {self.call}:"

    @property
    def _worked_lines(self) -> list[str]:
        """The lines of the worked answer, with their comments and their marks."""
        return dedent(self.worked_answer).strip().split("\n")

    @property
    def given_lines(self) -> list[str]:
        """The lines that every player is given: any import, and then the heading."""
        return self._worked_lines[: self._worked_lines.index(self.heading) + 1]

    @property
    def starter(self) -> str:
        """The code that a player starts from. It ends with the indent of the first line to type."""
        return "\n".join([*self.given_lines, INDENT])

    @property
    def outline(self) -> str:
        """The starter, with a comment for each thing to do, at the indent where it is done."""
        comments = (line for line in self._worked_lines if line.lstrip().startswith("#"))
        return "\n".join([*self.given_lines, *comments, ""])

    @property
    def with_blanks(self) -> str:
        """The answer with its comments, and with `BLANK` in place of its key parts."""
        return MARKED_BLANK.sub(BLANK, "\n".join([*self._worked_lines, ""]))

    @property
    def blanks(self) -> list[str]:
        """What belongs in each blank, in order."""
        return MARKED_BLANK.findall(self.worked_answer)

    @property
    def answer(self) -> str:
        """Our own code for the function, without comments."""
        lines = (line for line in self._worked_lines if not line.lstrip().startswith("#"))
        return MARKED_BLANK.sub(r"\1", "\n".join([*lines, ""]))

    @property
    def worked_steps(self) -> list[WorkedStep]:
        """The answer as it grows, by the lines under one comment at a time.

        A comment that carries on a sentence is given with the start of that sentence.
        """
        opening, *pieces = COMMENT_LINE.split("\n".join(self._worked_lines))
        steps = [WorkedStep(opening, "")]
        for comment, lines in zip(pieces[::2], pieces[1::2], strict=True):
            code, said = steps[-1]
            words = f"{said} {comment}" if comment[0].islower() else comment
            steps.append(WorkedStep(code + MARKED_BLANK.sub(r"\1", lines), words))
        return steps[1:]

    @property
    def lines_to_order(self) -> list[str]:
        """The lines of the answer that come after its heading, in order and with their indents."""
        return self.answer.splitlines()[len(self.given_lines) :]

    def is_written_in(self, code: str) -> bool:
        """Return whether code has anything in it besides the given lines, comments and `pass`."""
        lines = {line.strip() for line in COMMENT.sub("", code).split("\n")}
        return not lines <= {*self.given_lines, "", "pass"}

    def hint_about(self, code: str) -> str:
        """Return a hint on the first thing that some code for this exercise seems to lack."""
        body = COMMENT.sub("", code).replace(self.heading, "")
        lacking = (nudge.words for nudge in self.nudges if not re.search(nudge.sign, body))
        return next(lacking, self.last_hint)


SCANS = Nudge(
    r"(?s)\bfor\b.*\bfor\b",
    "Visit every cell with one loop inside another. The outer one is for r in range(len(grid)), "
    "and the inner one counts c along a row.",
)
ASKS_FOR_LAND = Nudge(r"grid\[.*\]\[", "grid[r][c] is 1 where there is land, and 0 on water.")
ASKS_IF_SEEN = Nudge(
    r"\bin seen\b", "A cell is new if it is not marked yet: (r, c) not in seen tells you that."
)
MAKES_A_SET = Nudge(r"set\(\)", "Before the loops, make an empty set of marks: seen = set().")
FILLS_A_SET_OF_ITS_OWN = Nudge(
    r"\bfill\(",
    "To get one island by itself, give fill a new, empty set. Afterwards that set holds exactly "
    "the island’s cells.",
)
SHARES_ITS_CELLS = Nudge(
    r"\.update\(|\|", "seen.update(island) marks all of an island's cells, so it is not met again."
)

_TABLE = (
    Exercise(
        name="on-board",
        title="On the board",
        short_title="On board",
        function="on_board",
        parameters=("grid", "r", "c"),
        ask="Return True if the board has a cell at row r, column c.",
        detail="Otherwise return False. grid is a list of rows, and a row is a list of 1s for land "
        "and 0s for water. Both count as on the board. Rows and columns are numbered from 0.",
        example="on_board([[1, 0]], 0, 1) is True, and on_board([[1, 0]], 1, 0) is False.",
        worked_answer="""
            def on_board(grid, r, c):
                # Find how many rows there are.
                rows = «len(grid)»
                # Find how many columns there are.
                columns = len(«grid[0]»)
                # Return whether r and c are both in range.
                return 0 <= r < «rows» and «0 <= c < columns»
        """,
        nudges=(
            Nudge(r"len\(grid\)", "len(grid) is the number of rows."),
            Nudge(r"len\(grid\[", "grid[0] is the first row, so its length counts the columns."),
            Nudge(r"[<>]|range", "With 3 rows, r may be 0, 1 or 2. Compare it with both ends."),
            Nudge(r"\breturn\b", "Hand the answer back with return. Printing it is not enough."),
        ),
        last_hint="Four things must all hold: r is at least 0, r is less than the number of rows, "
        "and the same two for c.",
    ),
    Exercise(
        name="neighbours",
        title="Neighbours",
        short_title="Neighbours",
        function="neighbours",
        parameters=("grid", "r", "c"),
        ask="Return a list of the cells beside (r, c).",
        detail="They are right, down, left and up from it, in any order, be they land or water. "
        "Leave out any that are off the board. A cell is a pair in round brackets: (row, column).",
        example="neighbours([[1, 0, 1]], 0, 1) is [(0, 2), (0, 0)].",
        worked_answer="""
            def neighbours(grid, r, c):
                # Start with an empty list.
                found = []
                # For the cells to the right, down, left and up:
                for r2, c2 in [(r, c + 1), (r + 1, c), «(r, c - 1)», «(r - 1, c)»]:
                    # If that cell is on the board,
                    if «on_board(grid, r2, c2)»:
                        # add it to the list, as one pair.
                        found.append(«(r2, c2)»)
                # Return the list.
                return «found»
        """,
        nudges=(
            Nudge(
                r"1",
                "The cell to the right is (r, c + 1), and the one below is (r + 1, c). Make a "
                "list of all four.",
            ),
            Nudge(r"on_board|len\(", "Keep a cell only if on_board(grid, row, column) is True."),
            Nudge(
                r"append|remove|\[.* for ",
                "Collect them in a list. Adding a pair takes two sets of brackets: "
                "found.append((row, column)).",
            ),
            Nudge(r"\breturn\b", "Once all four have been tried, return the list."),
        ),
        last_hint="Each neighbour changes just one of r and c, by 1. Test the neighbour, and not "
        "(r, c) itself. Return only after trying all four.",
    ),
    Exercise(
        name="fill",
        title="Fill one island",
        short_title="Fill",
        function="fill",
        parameters=("grid", "r", "c", "seen"),
        ask="Add every cell of this island to the set seen.",
        detail="(r, c) is new land. Mark it, with seen.add((r, c)). Then call fill again for each "
        "neighbour that is land and is not marked yet. “(r, c) in seen” asks whether a cell is "
        "marked. Nothing needs to be returned.",
        example="After fill([[1, 1, 0, 1]], 0, 0, seen), seen holds (0, 0) and (0, 1).",
        worked_answer="""
            def fill(grid, r, c, seen):
                # Mark this cell.
                seen.add(«(r, c)»)
                # For each of its neighbours:
                for r2, c2 in «neighbours(grid, r, c)»:
                    # If that is land, and is not marked yet,
                    if grid[r2][c2] == «1» and (r2, c2) «not in seen»:
                        # fill from there.
                        fill(«grid, r2, c2, seen»)
        """,
        nudges=(
            Nudge(r"\.add\(", "Begin by marking the cell that you are on: seen.add((r, c))."),
            Nudge(
                r"neighbours\(|[-+]",
                "for r2, c2 in neighbours(grid, r, c) gives you each neighbour’s row and column.",
            ),
            Nudge(
                r"grid\[.*\]\[",
                "Go only onto land. After “for r2, c2 in neighbours(grid, r, c)”, which splits "
                "each pair, a neighbour is land if grid[r2][c2] is 1.",
            ),
            Nudge(
                r"\bfill\(|\bwhile\b",
                "Trust fill to do the rest. Call it for the neighbour, with the same set seen.",
            ),
            Nudge(
                r"\bin seen\b",
                "Two cells will call each other for ever, unless you skip a neighbour that is "
                "already in seen.",
            ),
        ),
        last_hint="Mark the cell before any further call. Then test the neighbour, and not (r, c), "
        "and pass the neighbour on to fill.",
    ),
    Exercise(
        name="count",
        title="Count the islands",
        short_title="Count",
        function="count_islands",
        parameters=("grid",),
        ask="Return how many islands there are.",
        detail="Look at every cell in turn. Land that no fill has marked yet is a new island: "
        "count it, and fill it so that it is not counted again. set() makes an empty set.",
        example="count_islands([[1, 1, 0, 1]]) is 2.",
        worked_answer="""
            def count_islands(grid):
                # Start with an empty set of marks, and a count of 0.
                seen = «set()»
                count = 0
                # For each row, and each column in it:
                for r in range(len(grid)):
                    for c in range(«len(grid[0])»):
                        # If the cell is land, and is not marked yet,
                        if grid[r][c] == 1 and «(r, c) not in seen»:
                            # fill its island, and count it.
                            «fill(grid, r, c, seen)»
                            count += 1
                # Return the count.
                return «count»
        """,
        nudges=(
            MAKES_A_SET,
            SCANS,
            ASKS_FOR_LAND,
            ASKS_IF_SEEN,
            Nudge(r"\bfill\(", "At new land, fill(grid, r, c, seen) marks that whole island."),
            Nudge(r"\breturn\b", "Count one for each fill, and return the total after the loops."),
        ),
        last_hint="One set must last for the whole scan. Add 1 exactly where you call fill, and "
        "return only when both loops have ended.",
    ),
    Exercise(
        name="largest",
        title="The largest island",
        short_title="Largest",
        function="largest_island",
        parameters=("grid",),
        ask="Return how many cells the largest island has.",
        detail="Return 0 if there is no land. Scan as you did to count the islands. If you give "
        "fill an empty set, it leaves just that island’s cells in it. seen.update(cells) adds a "
        "whole set of cells to seen.",
        example="largest_island([[1, 1, 1, 0, 1]]) is 3.",
        worked_answer="""
            def largest_island(grid):
                # Start with no marks, and a best size of 0.
                seen = set()
                best = 0
                # For each row, and each column in it:
                for r in range(len(grid)):
                    for c in range(len(grid[0])):
                        # If the cell is new land,
                        if grid[r][c] == 1 and (r, c) not in seen:
                            # fill its island into a set of its own,
                            island = «set()»
                            fill(grid, r, c, «island»)
                            # mark all of those cells,
                            seen.update(«island»)
                            # and keep its size if it is the best so far.
                            best = max(best, «len(island)»)
                # Return the best size.
                return best
        """,
        nudges=(
            SCANS,
            ASKS_FOR_LAND,
            FILLS_A_SET_OF_ITS_OWN,
            Nudge(r"len\((?!grid)", "len(island) is the number of cells in the set island."),
            Nudge(r"max\(|[<>]", "Keep the best size so far. max(a, b) is the larger of two."),
            Nudge(r"\breturn\b", "Return the best size once both loops have ended."),
        ),
        last_hint="Each island needs a new, empty set, made inside the loops. The best size starts "
        "at 0, outside them.",
    ),
    Exercise(
        name="key",
        title="Offsets as a key",
        short_title="Key",
        function="key_of",
        parameters=("island",),
        ask="Return a key that twins share, and only twins.",
        detail="island is a set of cells. List each cell’s offset from the first cell, which is "
        "min(island). sorted() puts a list in order. A key must never change, so end with tuple().",
        example="key_of({(2, 5), (2, 6)}) could be ((0, 0), (0, 1)).",
        worked_answer="""
            def key_of(island):
                # Find the first cell, and start an empty list.
                r0, c0 = «min(island)»
                offsets = []
                # For each cell of the island,
                for r, c in island:
                    # add its offset from the first cell to the list.
                    offsets.append((«r - r0», «c - c0»))
                # Sort the list, and return it as a tuple.
                return «tuple»(sorted(offsets))
        """,
        nudges=(
            Nudge(r"min\(|sorted\(", "r0, c0 = min(island) gives the first cell's row and column."),
            Nudge(r"\bfor\b", "for r, c in island gives you each cell in turn."),
            Nudge(r"-", "A cell's offset is how far it is from the first: (r - r0, c - c0)."),
            Nudge(
                r"sort|frozenset",
                "A set gives its cells in no fixed order. Sort the offsets, so that twins agree.",
            ),
            Nudge(r"tuple|frozenset|str", "A list can change, so it is no key. tuple() fixes it."),
        ),
        last_hint="Twins must give equal keys wherever they lie. Take the same first cell from "
        "every cell, keep both numbers, and sort before you make the tuple.",
    ),
    Exercise(
        name="distinct",
        title="Count the shapes",
        short_title="Distinct",
        function="count_distinct",
        parameters=("grid",),
        ask="Return how many different shapes there are.",
        detail="Scan for new land. Give fill an empty set for each island, and mark those cells "
        "with seen.update(island). Put the island’s key in a set, which keeps one of each.",
        example="count_distinct([[1, 0, 1, 0, 1, 1]]) is 2.",
        worked_answer="""
            def count_distinct(grid):
                # Start with no marks and no keys.
                seen = set()
                keys = «set()»
                # For each row, and each column in it:
                for r in range(len(grid)):
                    for c in range(len(grid[0])):
                        # If the cell is new land,
                        if grid[r][c] == 1 and (r, c) not in seen:
                            # fill its island into a set of its own,
                            island = set()
                            «fill(grid, r, c, island)»
                            # mark all of those cells,
                            seen.update(island)
                            # and add its key to the keys.
                            keys.add(«key_of(island)»)
                # Return how many keys there are.
                return «len(keys)»
        """,
        nudges=(
            SCANS,
            ASKS_FOR_LAND,
            FILLS_A_SET_OF_ITS_OWN,
            Nudge(r"key_of\(", "key_of(island) gives the key. Add it to a set of keys."),
            SHARES_ITS_CELLS,
            Nudge(r"return len\(", "The answer is the size of the set of keys, after the loops."),
        ),
        last_hint="There are three sets. The marks and the keys last for the whole scan, but each "
        "island starts empty. key_of must be given one island, and no more.",
    ),
    Exercise(
        name="queue",
        title="Fill with a queue",
        short_title="Queue",
        function="fill",
        parameters=("grid", "r", "c", "seen"),
        ask="Write fill again, with a queue and no call to itself.",
        detail="Start with queue = deque(). queue.append(cell) adds a cell: mark it at the same "
        "time. queue.popleft() takes the one that has waited longest. count_distinct will then use "
        "this fill.",
        example="After fill([[1, 1, 0, 1]], 0, 0, seen), seen holds (0, 0) and (0, 1).",
        worked_answer="""
            from collections import deque

            def fill(grid, r, c, seen):
                # Mark the first cell, and put it in a queue.
                seen.add((r, c))
                queue = deque([(r, c)])
                # While any cell is waiting:
                while «queue»:
                    # Take the one that has waited longest.
                    r, c = «queue.popleft()»
                    # For each of its neighbours:
                    for r2, c2 in neighbours(grid, r, c):
                        # If that is new land,
                        if grid[r2][c2] == 1 and (r2, c2) not in seen:
                            # mark it, and put it in the queue.
                            «seen.add((r2, c2))»
                            queue.append(«(r2, c2)»)
        """,
        nudges=(
            Nudge(r"deque\(|= *\[", "Start a queue that holds the first cell: deque([(r, c)])."),
            Nudge(r"\bwhile\b", "while queue goes round for as long as any cell is waiting."),
            Nudge(r"popleft|pop\(0", "r, c = queue.popleft() takes the cell that came first."),
            Nudge(r"\bfor\b", "Go through the neighbours of the cell that you have just taken."),
            Nudge(r"\.append\(", "Where the first fill called itself, add the cell to the queue."),
            ASKS_IF_SEEN,
        ),
        last_hint="Mark a cell at the moment when it joins the queue, and do the same for the "
        "first cell. Then no cell can join twice.",
    ),
    Exercise(
        name="turns",
        title="Turns and mirrors",
        short_title="Turns",
        function="key_any_way_up",
        parameters=("island",),
        ask="Return a key that turned and mirrored twins share too.",
        detail="An island has eight poses: four turns, and a mirror image of each. A quarter turn "
        "takes (r, c) to (c, -r), and a mirror takes it to (r, -c). Twins have the same eight keys "
        "from key_of, and frozenset(keys) makes one key out of them all.",
        example="{(0, 0), (0, 1)} and {(4, 2), (5, 2)} must get equal keys.",
        worked_answer="""
            def key_any_way_up(island):
                # Start an empty set of keys.
                keys = set()
                # Four times over:
                for turn in range(«4»):
                    # Start two empty sets of cells.
                    turned = set()
                    mirrored = set()
                    # For each cell of the island,
                    for r, c in island:
                        # add it, turned, to one, and mirrored to the other.
                        turned.add(«(c, -r)»)
                        mirrored.add(«(r, -c)»)
                    # Add the keys of the island and of its mirror image.
                    keys.add(key_of(island))
                    keys.add(«key_of(mirrored)»)
                    # Go on from the turned island.
                    island = «turned»
                # Return them as a set that cannot change.
                return «frozenset»(keys)
        """,
        nudges=(
            Nudge(
                r"-",
                "Make a turned island first: a new set with (c, -r) for each (r, c) of the island.",
            ),
            Nudge(r"key_of\(", "Call key_of for each pose, and collect those keys in a set."),
            Nudge(r"range\(|\bin [\[(]", "Turn four times, each time starting from the last turn."),
            Nudge(
                r"frozenset|min\(|max\(|sorted\(",
                "frozenset(keys) is a set that cannot change, so it can be a key itself.",
            ),
        ),
        last_hint="Eight keys are needed: for each of four turns, the island’s and its mirror "
        "image’s. Each turn must start from the one before, as after island = turned.",
        rules=Rules(rotations=True, reflections=True),
    ),
)
EXERCISES = {exercise.name: exercise for exercise in _TABLE}
