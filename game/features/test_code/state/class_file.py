"""Keeping each class's test results in the data folder, so that no finished run is ever lost."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Self

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.mistakes import MISTAKES
from game.core.rules import SLIDE_ONLY, Rules
from game.files.reading import digest_of
from game.files.saves.documents import file_stem, stamp_of
from game.judge.imitations import CAUSE_TITLES, Cause
from game.judge.packing import is_legal
from game.judge.report import Report, Verdict
from game.judge.source.finding import ClassFolder, SolutionFile
from game.judge.source.text import Source, language_of

CLASSES_FOLDER = "classes"  # within the data folder


@dataclass(frozen=True)
class SavedReport:
    """A report as plain data. It has the code that was tested, since the file may change."""

    verdict: Verdict
    message: str = ""
    entry: str = ""
    line: int | None = None
    code: str | None = None
    board: str = ""
    expected: int | None = None
    got: int | None = None
    cause: Cause | None = None
    tried: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        """Raise ValueError if the board or the cause, read from a file, could not be shown."""
        if self.board and not is_legal(Grid.parse(self.board)):
            raise ValueError("the board is too large")
        if self.cause and self.cause.name not in {*MISTAKES, *CAUSE_TITLES}:
            raise ValueError("there is no such cause")

    @classmethod
    def of(cls, report: Report) -> Self:
        """Return a report in the form that is saved, without its file's name or its rules."""
        return cls(
            verdict=report.verdict,
            message=report.message,
            entry=report.entry,
            line=report.line,
            code=report.source.text if report.source else None,
            board=str(report.grid or ""),
            expected=report.expected,
            got=report.got,
            cause=report.cause,
            tried=report.tried,
            warnings=report.warnings,
        )

    def restored(self, file: SolutionFile, rules: Rules) -> Report:
        """Return the report that was saved for this file under these rules."""
        language = language_of(file.path)
        source = None
        if language and self.code is not None:
            source = Source(self.code, language, file.name, file.path.absolute())
        return Report(
            name=file.name,
            rules=rules,
            verdict=self.verdict,
            message=self.message,
            entry=self.entry,
            line=self.line,
            source=source,
            grid=Grid.parse(self.board) if self.board else None,
            expected=self.expected,
            got=self.got,
            cause=self.cause,
            tried=self.tried,
            warnings=self.warnings,
        )


@dataclass(frozen=True)
class SavedClass:
    """One folder's solutions as they were last run, and every report on them, under any rules."""

    holds: ClassVar = "test results"

    folder: str = ""
    names: dict[str, str] = field(default_factory=dict)  # each solution's name, by its path
    passed_over: tuple[str, ...] = ()  # the names of the files that are not solutions
    is_the_whole_folder: bool = False  # or else only some of its files were chosen
    rules: Rules = SLIDE_ONLY  # of the latest run
    reports: dict[str, dict[str, SavedReport]] = field(default_factory=dict)  # by rules, then path

    def __post_init__(self) -> None:
        """Raise ValueError if the folder's name has a NUL in it, which no real path can."""
        if "\0" in self.folder:
            raise ValueError("no folder has such a name")

    @property
    def handed_in(self) -> ClassFolder:
        """The class's folder and its solutions, as they were listed at the last run."""
        solutions = [SolutionFile(name, Path(path)) for path, name in self.names.items()]
        return ClassFolder(
            Path(self.folder), solutions, [*self.passed_over], self.is_the_whole_folder
        )

    def reports_on(self, handed_in: ClassFolder, rules: Rules) -> dict[SolutionFile, Report]:
        """Return the latest report under these rules on each solution that has one."""
        saved = self.reports.get(_name_of(rules), {})
        return {
            file: saved[_full_name(file.path)].restored(file, rules)
            for file in handed_in.solutions
            if _full_name(file.path) in saved
        }

    def with_run(
        self, handed_in: ClassFolder, rules: Rules, reports: Mapping[SolutionFile, Report]
    ) -> "SavedClass":
        """Return a copy with these reports in place of earlier ones on the same files and rules.

        It also notes `handed_in` and `rules` as the class's latest.
        """
        new = {_full_name(file.path): SavedReport.of(report) for file, report in reports.items()}
        earlier = self.reports.get(_name_of(rules), {})
        return replace(
            self,
            folder=_full_name(handed_in.folder),
            names={_full_name(file.path): file.name for file in handed_in.solutions},
            passed_over=tuple(handed_in.passed_over),
            is_the_whole_folder=handed_in.is_the_whole_folder,
            rules=rules,
            reports=self.reports | {_name_of(rules): earlier | new},
        )


def _name_of(rules: Rules) -> str:
    """Return the name under which reports for these rules are saved, such as "plain"."""
    return " ".join(switch for switch, is_on in asdict(rules).items() if is_on) or "plain"


def _full_name(path: Path) -> str:
    """Return a path from its root, spelled the same way on every system."""
    return (path if path.root else path.absolute()).as_posix()


def file_name_for(handed_in: ClassFolder) -> str:
    """Return the name, within the data folder, of the file that keeps this folder's results."""
    digest = digest_of(os.fsencode(_full_name(handed_in.folder)))
    return f"{CLASSES_FOLDER}/{file_stem(handed_in.folder.absolute().name)}-{digest[:12]}.json"


def latest_file_name(data_folder: Path) -> str | None:
    """Return the save file's name for the class that was run last, or None if none has been.

    The name is relative to the data folder.
    """
    latest = max((data_folder / CLASSES_FOLDER).glob("*.json"), key=stamp_of, default=None)
    return f"{CLASSES_FOLDER}/{latest.name}" if latest else None


def changed_since(reports: Mapping[SolutionFile, Report]) -> set[SolutionFile]:
    """Return the solutions whose files hold other code than was tested.

    A file that cannot be read is not among them.
    """
    changed = set()
    for file, report in reports.items():
        tested_text = report.source.text if report.source else None
        with suppress(BadInput):
            if file.read().text != tested_text:
                changed.add(file)
    return changed
