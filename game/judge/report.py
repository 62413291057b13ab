"""The result of testing a solution, and that result as words, a level, JSON or a sheet's row."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from game.core.grid import LAND, WATER, Cells, Grid, moved
from game.core.jobs import finish
from game.core.level import Level
from game.core.rules import Rules
from game.core.shapes import shape_of
from game.core.solver import find_islands
from game.files.levels.share import encode
from game.files.sheets import SheetCell
from game.judge.imitations import Cause
from game.judge.source.text import Source

CELLS_A_DIFFERENCE = 6  # two islands are near twins if at most one cell in this many differs

Verdict = Literal["pass", "wrong", "error", "timeout", "unrunnable"]

HEADLINES: dict[Verdict, str] = {
    "pass": "Passed",
    "wrong": "Wrong answer",
    "error": "Error",
    "timeout": "It did not finish",
    "unrunnable": "It cannot be run",
}
NO_PROOF = "That is evidence, not proof."
NO_SANDBOX = (
    "This is no sandbox: the code can read or delete any file that you can. "
    "Run only code that you trust."
)
SHEET_COLUMNS = (
    "file",
    "verdict",
    "cause",
    "board",
    "expected",
    "got",
    "line",
    "entry",
    "code",
    "warnings",
)


def differing_cells(first: Cells, second: Cells) -> Cells:
    """Return the cells of each island that the other's shape lacks, where they are on the board.

    The set is empty unless the islands are near twins, since only then is it worth pointing out.
    """
    one, other = shape_of(first), shape_of(second)
    if len(one ^ other) * CELLS_A_DIFFERENCE > len(one) + len(other):
        return frozenset()
    return moved(one - other, min(first)) | moved(other - one, min(second))


@dataclass(frozen=True)
class Report:
    """All that the judge found out about one solution."""

    name: str  # of the file, or the command that was run
    rules: Rules
    verdict: Verdict
    message: str = ""  # what happened, if the solution gave no count
    entry: str = ""  # the function that was called, such as "solve (line 3)"
    line: int | None = None  # the number of the line at fault
    source: Source | None = None  # as it was when tested
    grid: Grid | None = None  # the board that it fails on
    expected: int | None = None  # the right count for that board
    got: int | None = None  # the solution's count for it
    cause: Cause | None = None
    tried: tuple[str, ...] = ()  # for a pass, sentences that say what it was tried on
    warnings: tuple[str, ...] = ()

    @property
    def code_line(self) -> str:
        """The text of the line at fault without its indent, or "" if none is known."""
        if not (self.source and self.line) or self.line > len(self.source.lines):
            return ""
        return self.source.lines[self.line - 1].strip()

    @property
    def symptom(self) -> str:
        """The words for what went wrong, with no guess at why. They are "" for a pass."""
        if self.verdict != "wrong" or not self.grid:
            return self.message
        words = f"It answers {self.got}, but the right answer is {self.expected}."
        is_pair = len(find_islands(self.grid, self.rules)) == 2
        if is_pair and (self.expected, self.got) == (2, 1):
            return f"{words} These two islands are different shapes."
        if is_pair and (self.expected, self.got) == (1, 2):
            return f"{words} These two islands are twins."
        return words

    @property
    def differing_cells(self) -> Cells:
        """The cells in which two near twins differ, if they were counted as one. Otherwise none."""
        islands = find_islands(self.grid, self.rules) if self.grid else []
        is_confused = (len(islands), self.expected, self.got) == (2, 2, 1)
        return differing_cells(*islands) if is_confused else frozenset()

    @property
    def why(self) -> str:
        """The error's message and the likely cause, as far as there are any.

        It is "" for a pass, and for a wrong answer whose cause was not found.
        """
        if self.message and self.cause:
            return f"{self.message.rstrip('.')}. {self.cause.words}"
        return self.cause.words if self.cause else self.message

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
        if self.grid:
            fields |= {"grid": self.grid.rows, "expected": self.expected}
        optional = {
            "got": self.got,
            "fault": self.cause.name if self.cause else None,
            "line": self.line,
            "entry": self.entry or None,
            "code": self.share_code or None,
            "tried": self.tried or None,
        }
        fields |= {name: value for name, value in optional.items() if value is not None}
        return fields | {"cause": self.why, "warnings": self.warnings}


def is_header_of_sheet(header: list[str]) -> bool:
    """Return whether this is the first row of a sheet that `sheet_of` made."""
    return tuple(header) == SHEET_COLUMNS


def sheet_of(reports: Iterable[Report]) -> list[Sequence[SheetCell]]:
    """Return the rows of a spreadsheet: a header, and then a row for each report."""
    return [SHEET_COLUMNS, *map(_row_of, reports)]


def _row_of(report: Report) -> Sequence[SheetCell]:
    """Return a report's values for a spreadsheet, in the order of `SHEET_COLUMNS`."""
    # A spreadsheet would take the board 1/10 for a date, so it is written #/#. instead.
    board = str(report.grid or "").replace(LAND, "#").replace(WATER, ".")
    return (
        report.name,
        report.verdict,
        report.why,
        board,
        report.expected,
        report.got,
        report.line,
        report.entry,
        report.share_code,
        " ".join(report.warnings),
    )
