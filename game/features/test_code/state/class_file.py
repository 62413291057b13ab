"""Keeping each class's test results in the data folder, so that no finished run is ever lost."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Self

from game.core.grid import Grid
from game.core.mistakes import MISTAKES
from game.files.downloads.sites import Student
from game.files.literals import Language
from game.files.reading import digest_of
from game.files.saves.documents import file_stem, stamp_of
from game.judge.imitations import CAUSE_TITLES, Cause
from game.judge.packing import is_legal
from game.judge.problems import Variant
from game.judge.report import Lead, Report, Verdict
from game.judge.source.class_work import ClassWork, StudentWork
from game.judge.source.text import Source

CLASSES_FOLDER = "classes"  # within the data folder


@dataclass(frozen=True)
class SavedReport:
    """A report as plain data. It has the code that was tested, since the file may change."""

    verdict: Verdict
    file: str = ""
    digest: str = ""  # of all the student's code, when it was tested
    language: Language = "python"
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
    right_for: Variant | None = None
    lead: Lead | None = None

    def __post_init__(self) -> None:
        """Raise ValueError if the board or a cause, read from a file, could not be shown."""
        if self.board and not is_legal(Grid.parse(self.board)):
            raise ValueError("the board is too large")
        causes = (self.cause, self.lead.cause if self.lead else None)
        if any(cause and cause.name not in {*MISTAKES, *CAUSE_TITLES} for cause in causes):
            raise ValueError("there is no such cause")

    @classmethod
    def of(cls, report: Report, digest: str) -> Self:
        """Return a report in the form that is saved, without its student, problem or rules."""
        return cls(
            verdict=report.verdict,
            file=report.name,
            digest=digest,
            language=report.source.language if report.source else "python",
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
            right_for=report.right_for,
            lead=report.lead,
        )

    def restored(self, work: StudentWork, variant: Variant) -> Report:
        """Return the report that was saved for this student for this variant."""
        source = None
        if self.code is not None:
            work = work.for_problem(variant.problem)
            path = work.files[work.candidates[0]].path if work.candidates else None
            source = Source(self.code, self.language, self.file, path)
        return Report(
            name=self.file,
            student=work.student,
            rules=variant.rules,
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
            problem=variant.problem,
            right_for=self.right_for,
            lead=self.lead,
        )


@dataclass(frozen=True)
class SavedClass:
    """One class's students as they were last run, and every report on them, for any variant."""

    holds: ClassVar = "test results"

    paths: tuple[str, ...] = ()  # the folder or the zip, or else the files that were picked
    students: tuple[Student, ...] = ()
    variant: Variant = field(default_factory=Variant)  # the problem and the rules chosen last
    # By the variant's name, and then by the student's key.
    reports: dict[str, dict[str, SavedReport]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Raise ValueError if a path has a NUL in it, which no real path can."""
        if any("\0" in path for path in self.paths):
            raise ValueError("no folder has such a name")

    @property
    def handed_in(self) -> ClassWork:
        """The class as it was listed at the last run, with no files to test."""
        students = (StudentWork(student, student.name) for student in self.students)
        return ClassWork(tuple(map(Path, self.paths)), tuple(students))

    def reports_on(self, handed_in: ClassWork, variant: Variant) -> dict[Student, Report]:
        """Return the latest report for this variant on each student who has one."""
        return {
            work.student: saved.restored(work, variant)
            for work, saved in self._saved_for(handed_in, variant)
        }

    def changed_since(self, handed_in: ClassWork, variant: Variant) -> set[Student]:
        """Return the students whose code differs from what was tested for this variant.

        One whose files have gone is not among them.
        """
        return {
            work.student
            for work, saved in self._saved_for(handed_in, variant)
            if work.files and work.digest() != saved.digest
        }

    def _saved_for(
        self, handed_in: ClassWork, variant: Variant
    ) -> Iterator[tuple[StudentWork, SavedReport]]:
        """Yield each student's work that has a report for this variant, with that report."""
        reports = self.reports.get(_name_of(variant), {})
        for work in handed_in.students:
            if saved := reports.get(_key_of(work.student)):
                yield work, saved

    def with_run(
        self, handed_in: ClassWork, variant: Variant, reports: Mapping[Student, SavedReport]
    ) -> "SavedClass":
        """Return a copy with these reports in place of the same students' earlier ones.

        It also notes `handed_in` and `variant` as the class's latest.
        """
        new = {_key_of(student): report for student, report in reports.items()}
        earlier = self.reports.get(_name_of(variant), {})
        return replace(
            self,
            paths=tuple(map(_full_name, handed_in.paths)),
            students=tuple(work.student for work in handed_in.students),
            variant=variant,
            reports=self.reports | {_name_of(variant): earlier | new},
        )


def _key_of(student: Student) -> str:
    """Return the key under which a student's reports are saved, such as "Ada Example/101"."""
    return f"{student.name}/{student.id}"


def _name_of(variant: Variant) -> str:
    """Return the name under which reports for a variant are saved, such as "count diagonals"."""
    switches = (switch for switch, is_on in asdict(variant.rules).items() if is_on)
    return " ".join((variant.problem_name, *switches))


def _full_name(path: Path) -> str:
    """Return a path from its root, spelled the same way on every system."""
    return (path if path.root else path.absolute()).as_posix()


def file_name_for(handed_in: ClassWork) -> str:
    """Return the name, within the data folder, of the file that keeps this class's results."""
    digest = digest_of(os.fsencode(_full_name(handed_in.place)))
    return f"{CLASSES_FOLDER}/{file_stem(handed_in.title)}-{digest[:12]}.json"


def latest_file_name(data_folder: Path) -> str | None:
    """Return the save file's name for the class that was run last, or None if none has been.

    The name is relative to the data folder.
    """
    latest = max((data_folder / CLASSES_FOLDER).glob("*.json"), key=stamp_of, default=None)
    return f"{CLASSES_FOLDER}/{latest.name}" if latest else None
