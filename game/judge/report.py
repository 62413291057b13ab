"""The result of testing a solution, and that result as words, a level or JSON."""

from dataclasses import dataclass
from typing import Literal

from game.core.grid import Cells, Grid, moved
from game.core.jobs import finish
from game.core.level import Level
from game.core.rules import Rules
from game.core.shapes import letter, shape_of
from game.core.solver import find_islands, solve
from game.core.words import counted, first_few
from game.files.downloads.sites import Student
from game.files.levels.share import encode
from game.judge.imitations import Cause
from game.judge.problems import DISTINCT, Problem, Variant
from game.judge.source.notebooks import is_notebook, place_in_cell
from game.judge.source.text import Source

CELLS_A_DIFFERENCE = 6  # two islands are near twins if at most one cell in this many differs
MOST_SIZES_LISTED = 6  # under a failing board

Verdict = Literal["pass", "wrong", "error", "timeout", "unrunnable"]

HEADLINES: dict[Verdict, str] = {
    "pass": "Passed",
    "wrong": "Wrong answer",
    "error": "Error",
    "timeout": "It did not finish",
    "unrunnable": "It cannot be run",
}
RIGHT_SO_FAR = "It was right on all that was tried. That is evidence, not proof."
LIKELY_CAUSE = "Likely cause"
# These keys need rethinking. A small edit can hide one by chance, and would point to a wrong line.
MISTAKES_OF_DESIGN = (
    *("turned", "mirrored", "bounding-box", "row-column-counts"),
    *("flattened", "separator", "sum"),
)
RINGS_SHOW = "Rings show where they differ."


def differing_cells(first: Cells, second: Cells) -> Cells:
    """Return the cells of each island that the other's shape lacks, where they are on the board.

    The set is empty unless the islands are near twins, since only then is it worth pointing out.
    """
    one, other = shape_of(first), shape_of(second)
    if len(one ^ other) * CELLS_A_DIFFERENCE > len(one) + len(other):
        return frozenset()
    return moved(one - other, min(first)) | moved(other - one, min(second))


@dataclass(frozen=True)
class Lead:
    """The line that a learner should change, with the help that can be given about it."""

    line: int
    cause: Cause  # the sort of slip that is there, in words that do not give the edit away
    # The edit, as lines that begin with "- " if removed, "+ " if added, or else with two spaces.
    edit: tuple[str, ...]
    effect: str  # a sentence on how the solution does with that edit


@dataclass(frozen=True)
class Report:
    """All that the judge found out about one solution."""

    name: str  # of the file, or the command that was run
    rules: Rules
    verdict: Verdict
    message: str = ""  # what happened, if the solution gave no count
    entry: str = ""  # the function that was called, such as "solve (line 3)"
    line: int | None = None  # the number of the line that raised, or did not compile
    source: Source | None = None  # as it was when tested
    grid: Grid | None = None  # the board that it fails on
    expected: int | None = None  # the right count for that board
    got: int | None = None  # the solution's count for it
    cause: Cause | None = None
    tried: tuple[str, ...] = ()  # for a pass, sentences that say what it was tried on
    warnings: tuple[str, ...] = ()
    student: Student | None = None  # whose it is, if it is one of a class's
    problem: Problem = DISTINCT
    right_for: Variant | None = None  # another problem, if the solution answers that one rightly
    lead: Lead | None = None

    @property
    def may_have_a_lead(self) -> bool:
        """Whether it is worth looking for a line to change: Python has failed by some slip."""
        is_python = self.source is not None and self.source.language == "python"
        is_by_design = self.cause is not None and self.cause.name in MISTAKES_OF_DESIGN
        return is_python and self.grid is not None and not (self.right_for or is_by_design)

    @property
    def variant(self) -> Variant:
        """The problem and the rules that it was tested on."""
        return Variant(self.problem.name, self.rules)

    @property
    def whose(self) -> str:
        """The student's name or, for a solution that is not from a class, the file's."""
        return self.student.name if self.student else self.name

    @property
    def site_id(self) -> str:
        """The id that a course site gave the student, or "" if there is none."""
        return self.student.id if self.student else ""

    def _as_written(self, line: int | None) -> tuple[int | None, int | None]:
        """Return a line's cell, or None outside a notebook, and its number as it is written."""
        if self.source and line and is_notebook(self.source.name):
            return place_in_cell(self.source.lines, line) or (None, line)
        return None, line

    @property
    def line_as_written(self) -> int | None:
        """The number of the line that raised: in a notebook, within its cell."""
        return self._as_written(self.line)[1]

    @property
    def look_at(self) -> int | None:
        """The number of the line to change, if one was found: in a notebook, within its cell."""
        return self._as_written(self.lead.line)[1] if self.lead else None

    @property
    def where_to_look(self) -> str:
        """The sentences that name the line to change and its sort of slip, or "" if none."""
        if not (self.lead and self.source):
            return ""
        place = self.source.with_cells_named(f"Look at line {self.lead.line}.")
        return f"{place} {self.lead.cause.words}"

    def code_at(self, line: int | None) -> str:
        """Return the text of a line without its indent, or "" if there is no such line."""
        if not (self.source and line) or line > len(self.source.lines):
            return ""
        return self.source.lines[line - 1].strip()

    @property
    def fault(self) -> Cause | None:
        """The cause by which the failure is named: its own, or else that of the line to change."""
        return self.cause or (self.lead.cause if self.lead else None)

    @property
    def _islands_compared(self) -> list[Cells]:
        """The failing board's islands, if the solution was meant to compare their shapes."""
        has_no_keys = self.right_for is not None and not self.right_for.problem.has_keys
        if not self.grid or not self.problem.has_keys or has_no_keys:
            return []
        return find_islands(self.grid, self.rules)

    @property
    def symptom(self) -> str:
        """The words for what went wrong, with no guess at why. They are "" for a pass."""
        if self.verdict != "wrong" or not self.grid:
            return self.message
        words = f"It answers {self.got}, but the right answer is {self.expected}."
        is_pair = len(self._islands_compared) == 2
        if is_pair and (self.expected, self.got) == (2, 1):
            return f"{words} These two islands are different shapes."
        if is_pair and (self.expected, self.got) == (1, 2):
            return f"{words} These two islands are twins."
        return words

    @property
    def differing_cells(self) -> Cells:
        """The cells in which two near twins differ, if they were counted as one. Otherwise none."""
        islands = self._islands_compared
        is_confused = (len(islands), self.expected, self.got) == (2, 2, 1)
        return differing_cells(*islands) if is_confused else frozenset()

    @property
    def letters(self) -> dict[Cells, str]:
        """A letter for each island of the failing board. Twins share one if shapes are compared."""
        if not self.grid:
            return {}
        truth = solve(self.grid, self.rules)
        numbers = truth.family_of if self.problem.has_keys else range(len(truth.islands))
        return dict(zip(truth.islands, map(letter, numbers), strict=True))

    @property
    def legend(self) -> str:
        """The sentences that say what `letters` show, with the islands' sizes if those matter."""
        if self.problem.has_keys:
            return "Islands with the same letter have the same shape."
        words = "Each island has its own letter."
        if not self.problem.is_about_size:
            return words
        letters = self.letters
        largest_first = sorted(letters, key=len, reverse=True)
        sizes = [
            f"{letters[island]} has {counted(len(island), 'cell')}" for island in largest_first
        ]
        return f"{words} {first_few(sizes, MOST_SIZES_LISTED)}."

    @property
    def option_to_give(self) -> str:
        """The sentence on how a command tests the problem that it is right for, or "" if none."""
        if not self.right_for:
            return ""
        option = f"--problem {self.right_for.number}"
        if self.right_for.is_sequel:
            option += ", which means --rotations --reflections"
        elif self.rules.rotations or self.rules.reflections:
            option += ", without --rotations or --reflections"
        return f"To test it on that problem, use {option}."

    @property
    def why(self) -> str:
        """The error's message, the likely cause and the line to change, as far as there are any.

        It is "" for a pass, and for a wrong answer of which nothing was found out.
        """
        found = [words for words in (self.cause and self.cause.words, self.where_to_look) if words]
        if self.message and found:
            found.insert(0, f"{self.message.rstrip('.')}.")
        return " ".join(found) or self.message

    @property
    def remarks(self) -> dict[str, tuple[str, ...]]:
        """The warnings and what was tried, each under its heading. An empty one is left out."""
        remarks = {"Worth knowing": self.warnings, "What was tried": self.tried}
        return {heading: texts for heading, texts in remarks.items() if texts}

    @property
    def level(self) -> Level | None:
        """The failing board as a level that can be played, or None if there is no such board."""
        return Level(self.grid, "A failing board", rules=self.rules) if self.grid else None

    @property
    def share_code(self) -> str:
        """The share code that opens the failing board, or "" if there is no such board."""
        return finish(encode(self.level)) if self.level else ""

    def as_json(self) -> dict[str, object]:
        """Return the object that `islands test --json` prints, less fields that do not apply."""
        fields: dict[str, object] = {"file": self.name, "verdict": self.verdict}
        fields["problem"] = self.problem.name
        if self.student:
            fields |= {"student": self.student.name, "id": self.student.id}
        if self.grid:
            fields |= {"grid": self.grid.rows, "expected": self.expected}
        optional = {
            "got": self.got,
            "fault": self.fault.name if self.fault else None,
            "right_for": str(self.right_for.number) if self.right_for else None,
            "cell": self._as_written(self.line)[0],
            "line": self.line_as_written,
            "look_at_cell": self._as_written(self.lead.line)[0] if self.lead else None,
            "look_at": self.look_at,
            "entry": self.entry or None,
            "code": self.share_code or None,
            "tried": self.tried or None,
        }
        fields |= {name: value for name, value in optional.items() if value is not None}
        cause = f"{self.why} {self.option_to_give}" if self.right_for else self.why
        return fields | {"cause": cause, "warnings": self.warnings}
