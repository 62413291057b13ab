"""A class's reports as a spreadsheet, and the notes that are said once for the whole class."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace

from game.core.grid import LAND, WATER
from game.core.words import counted
from game.files.downloads.sites import Student
from game.files.sheets import Rows, SheetCell, Spreadsheet, id_kept_as_text, kept_as_text
from game.judge.report import HEADLINES, Report
from game.judge.trial import RECURSION_WARNING

REPORT_COLUMNS = (
    *("file", "verdict", "cause", "board", "expected", "got", "line", "entry", "code"),
    "warnings",
)
CSV_COLUMNS = (*REPORT_COLUMNS, "student", "id", "look_at")
RESULTS_COLUMNS = ("Name", "Id", "Result")
DETAIL_COLUMNS = (
    *("Name", "Id", "File", "Verdict", "Cause", "Board", "Right answer", "Their answer", "Line"),
    *("Function", "Share code", "Notes", "Line to change"),
)
# Each table ends with this column too, unless the default problem was tested.
CSV_PROBLEM_COLUMN, PROBLEM_COLUMN = "problem", "Problem"


def recursion_note(reports: Sequence[Report]) -> str:
    """Return the note on deep recursion for a whole class, or "" if no solution needs it."""
    count = sum(RECURSION_WARNING in report.warnings for report in reports)
    if not count:
        return ""
    return (
        f"On a solid 50×50, {counted(count, 'solution')} recursed deeper than Python's usual limit "
        "of 1,000. That is no fault here, or on an online judge."
    )


def without_recursion_note(report: Report) -> Report:
    """Return a report as it is listed among a class's, where `recursion_note` speaks for all."""
    return replace(report, warnings=tuple(it for it in report.warnings if it != RECURSION_WARNING))


def is_header_of_sheet(header: list[str]) -> bool:
    """Return whether this is a header that only a sheet from `islands test` has."""
    with_a_problem = ((*CSV_COLUMNS, CSV_PROBLEM_COLUMN), (*DETAIL_COLUMNS, PROBLEM_COLUMN))
    return tuple(header) in (REPORT_COLUMNS, CSV_COLUMNS, DETAIL_COLUMNS, *with_a_problem)


def sheet_of(reports: Sequence[Report], students: Iterable[Student] = ()) -> Spreadsheet:
    """Return a spreadsheet with a row for each report, and for any of `students` who has none."""
    note = recursion_note(reports) if len(reports) > 1 else ""
    csv_rows: list[Sequence[SheetCell]] = [CSV_COLUMNS]
    results: list[Sequence[SheetCell]] = [RESULTS_COLUMNS]
    detail: list[Sequence[SheetCell]] = [DETAIL_COLUMNS]
    # A CSV file has nowhere for a note but a row, so it goes in the first that it is about.
    first_deep = next((it for it in reports if RECURSION_WARNING in it.warnings), None)
    for report in reports:
        name, site_id = report.whose, report.site_id
        cells = _cells_of(report)
        warnings = (without_recursion_note(report) if note else report).warnings
        results.append((name, site_id, HEADLINES[report.verdict]))
        detail.append((name, site_id, *cells, " ".join(warnings), report.look_at))
        if note and report is first_deep:
            warnings = (*warnings, note)
        whose = kept_as_text(name), id_kept_as_text(site_id)
        csv_rows.append((*cells, " ".join(warnings), *whose, report.look_at))
    tested = {report.student for report in reports}
    for name, site_id in (astuple(student) for student in students if student not in tested):
        results.append((name, site_id, "Not run"))
        blanks = [None] * len(REPORT_COLUMNS)
        csv_rows.append((*blanks, kept_as_text(name), id_kept_as_text(site_id), None))
    if reports and not reports[0].variant.is_default:  # a class is tested on one problem
        problem = reports[0].variant.describe()
        csv_rows = _with_column(csv_rows, CSV_PROBLEM_COLUMN, problem)
        results = _with_column(results, PROBLEM_COLUMN, problem)
        detail = _with_column(detail, PROBLEM_COLUMN, problem)
    tabs = {"Results": results, "Detail": detail}
    return Spreadsheet(csv_rows, tabs | {"Notes": [("For the class",), (note,)]} if note else tabs)


def _with_column(rows: Rows, heading: str, value: str) -> list[Sequence[SheetCell]]:
    """Return a table with one more column, which has the same value in every row."""
    header, *others = rows
    return [(*header, heading), *((*row, value) for row in others)]


def _cells_of(report: Report) -> Sequence[SheetCell]:
    """Return a report's values for `REPORT_COLUMNS`, in order, except for the warnings."""
    # A spreadsheet would take the board 1/10 for a date, so it is written #/#. instead.
    board = str(report.grid or "").replace(LAND, "#").replace(WATER, ".")
    return (
        report.name,
        report.verdict,
        report.why,
        board,
        report.expected,
        report.got,
        report.line_as_written,
        report.entry,
        report.share_code,
    )
