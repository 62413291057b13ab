"""What a test found, and that as a level, a line of JSON and a row of a sheet."""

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
from game.files.sheets import Value
from game.judge.imitations import Cause
from game.judge.source.text import Source

NEARLY_TWINS = 6  # cells for each one that differs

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
COLUMNS = (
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


def differences(first: Cells, second: Cells) -> Cells:
    """The cells that only one of them has. None, if they are not nearly twins."""
    one, other = shape_of(first), shape_of(second)
    if len(one ^ other) * NEARLY_TWINS > len(one) + len(other):
        return frozenset()
    return moved(one - other, min(first)) | moved(other - one, min(second))


@dataclass(frozen=True)
class Report:
    name: str
    rules: Rules
    verdict: Verdict
    message: str = ""  # what happened, if it was not an answer
    entry: str = ""
    line: int | None = None
    source: Source | None = None  # as it was when tested
    grid: Grid | None = None
    expected: int | None = None
    got: int | None = None
    cause: Cause | None = None
    tried: tuple[str, ...] = ()  # for a pass
    warnings: tuple[str, ...] = ()

    @property
    def code_line(self) -> str:
        lines = self.source.lines[self.line - 1 : self.line] if self.source and self.line else ()
        return "".join(lines).strip()

    @property
    def symptom(self) -> str:
        """What was seen, with no guess at why."""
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
    def differences(self) -> Cells:
        islands = find_islands(self.grid, self.rules) if self.grid else []
        is_confused = (len(islands), self.expected, self.got) == (2, 2, 1)
        return differences(*islands) if is_confused else frozenset()

    @property
    def why(self) -> str:
        """Empty for a pass, and for a wrong answer whose cause was not found."""
        if self.message and self.cause:
            return f"{self.message.rstrip('.')}. {self.cause.words}"
        return self.cause.words if self.cause else self.message

    @property
    def level(self) -> Level | None:
        return Level(self.grid, "A failing board", rules=self.rules) if self.grid else None

    @property
    def share_code(self) -> str:
        return finish(encode(self.level)) if self.level else ""

    def as_json(self) -> dict[str, object]:
        board = {"grid": self.grid.rows, "expected": self.expected} if self.grid else {}
        optional = {
            "got": self.got,
            "fault": self.cause.name if self.cause else None,
            "line": self.line,
            "entry": self.entry or None,
            "code": self.share_code or None,
            "tried": self.tried or None,
        }
        given = {name: value for name, value in optional.items() if value is not None}
        always = {"cause": self.why, "warnings": self.warnings}
        return {"file": self.name, "verdict": self.verdict, **board, **given, **always}


def is_header_of_sheet(header: list[str]) -> bool:
    """Return whether this is the first row of a sheet that `sheet_of` made."""
    return tuple(header) == COLUMNS


def sheet_of(reports: Iterable[Report]) -> list[Sequence[Value]]:
    """A header, and a row each. A spreadsheet would take 1/10 for a date, so land is #."""
    rows: list[Sequence[Value]] = [COLUMNS]
    for it in reports:
        board = str(it.grid or "").replace(LAND, "#").replace(WATER, ".")
        found = (it.name, it.verdict, it.why, board, it.expected, it.got)
        rows.append((*found, it.line, it.entry, it.share_code, " ".join(it.warnings)))
    return rows
