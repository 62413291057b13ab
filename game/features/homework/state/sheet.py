"""Laying out a class's results as a workbook, and as CSV.

The workbook's tabs go from the marks alone to each attempt. The CSV has one wide row for each
student, whose columns stay in the order that teachers' scripts rely on.
"""

from collections.abc import Sequence

from game.core.level import Level
from game.features.homework.state.results import Results
from game.features.homework.state.rows import Row, Student, attempts_in, id_of, site_id_of
from game.features.homework.state.summary import (
    answers_in_words,
    causes_in_words,
    format_time,
    outcome_in_words,
)
from game.files.sheets import Rows, SheetCell, Spreadsheet, id_kept_as_text, kept_as_text
from game.puzzles.attempt import Attempt

Cells = list[SheetCell]

RESULT_HEADINGS = ["Name", "Id", "Result"]  # of the workbook's first tab
TOTAL_HEADINGS = ["Handed in", "Points", "Solved", "Right first time", "Hints", "Seen before"]
ATTEMPT_HEADINGS = ["result", "answers", "mistakes", "hints", "seen before"]
LEVELS_HEADER = ["Name", "Id", "Level", "Points", *map(str.capitalize, ATTEMPT_HEADINGS)]
POINTS_SUFFIX = ": points"  # follows a level's name, in a heading of the CSV
SITE_HEADINGS = ["Site name", "Site id"]  # at the end of the CSV; the first releases lack them


def sheet_of(results: Results) -> Spreadsheet:
    """Return a class's results, laid out both for a workbook and for CSV."""
    levels = [results.level_name(index) for index in range(len(results.levels))]
    tabs = {
        "Results": _results_tab(results),
        "Students": _students_tab(results),
        "Levels": _levels_tab(results, levels),
    }
    csv_rows = [_csv_row(row, results.levels) for row in results.rows]
    return Spreadsheet([[*_csv_header(levels), *SITE_HEADINGS], *csv_rows], tabs)


def is_header_of_sheet(header: list[str]) -> bool:
    """Return whether this header marks a CSV or a workbook of homework, from any release.

    A workbook is known by its tab of levels, since its first tab is like any other mark book.
    """
    levels = [cell.removesuffix(POINTS_SUFFIX) for cell in header if cell.endswith(POINTS_SUFFIX)]
    return header in (LEVELS_HEADER, _csv_header(levels), [*_csv_header(levels), *SITE_HEADINGS])


def _results_tab(results: Results) -> Rows:
    """Return the tab for a mark book: each student's points, or what they sent instead."""
    rows: list[Cells] = [
        [row.name, id_of(row), row.latest.points if isinstance(row, Student) else row.remark]
        for row in results.rows
    ]
    return [RESULT_HEADINGS, *rows]


def _students_tab(results: Results) -> Rows:
    """Return the tab with each student's totals, the name that they typed and any remark."""
    rows: list[Cells] = [
        [row.name, id_of(row), _typed_name(row), *_totals(row), results.full_score, row.remark]
        for row in results.rows
    ]
    header = ["Name", "Id", "Name in the game", *TOTAL_HEADINGS, "Most points possible", "Remark"]
    return [header, *rows]


def _levels_tab(results: Results, names: list[str]) -> Rows:
    """Return the tab with a row for each student's attempt at each level, given their `names`."""
    rows: list[Cells] = [
        [student.name, id_of(student), name, attempt.points, *_attempt_cells(attempt, level)]
        for student in results.students
        for name, level, attempt in zip(names, results.levels, student.latest.attempts, strict=True)
    ]
    return [LEVELS_HEADER, *rows]


def _csv_header(levels: list[str]) -> list[str]:
    """Return the CSV's headings, short of the site's, for a pack whose levels have these names."""
    points = (f"{level}{POINTS_SUFFIX}" for level in levels)
    details = (f"{level}: {detail}" for level in levels for detail in ATTEMPT_HEADINGS)
    return ["Name", "Id", *TOTAL_HEADINGS, *points, "Remark", *details]


def _csv_row(row: Row, levels: Sequence[Level | None]) -> Cells:
    """Return a student's row of the CSV. What comes from a hand-in is blank if they have none."""
    attempts = attempts_in(row)
    points: Cells = [attempt.points for attempt in attempts]
    details = [cell for cells in map(_attempt_cells, attempts, levels) for cell in cells]
    return [
        kept_as_text(_typed_name(row)),
        row.latest.student if isinstance(row, Student) else "",
        *_totals(row),
        *(points or [None] * len(levels)),
        row.remark,
        *(details or [None] * len(levels) * len(ATTEMPT_HEADINGS)),
        kept_as_text(row.sender.name) if row.sender else "",
        id_kept_as_text(site_id_of(row)),
    ]


def _typed_name(row: Row) -> str:
    """Return the name that a student typed into the game, or "" if they have no hand-in."""
    return row.typed_name if isinstance(row, Student) else ""


def _totals(row: Row) -> Cells:
    """Return a student's cells for `TOTAL_HEADINGS`, which are blank if they have no hand-in."""
    if not isinstance(row, Student):
        return [None] * len(TOTAL_HEADINGS)
    attempts = row.latest.attempts
    return [
        format_time(row.latest.time),
        row.latest.points,
        sum(attempt.is_solved for attempt in attempts),
        sum(attempt.is_right_first_time for attempt in attempts),
        sum(attempt.hints for attempt in attempts),
        sum(attempt.was_seen for attempt in attempts),
    ]


def _attempt_cells(attempt: Attempt, level: Level | None) -> Cells:
    """Return the cells of an attempt at a level, for `ATTEMPT_HEADINGS`."""
    return [
        outcome_in_words(attempt),
        answers_in_words(attempt, level),
        causes_in_words(attempt),
        attempt.hints,
        "yes" if attempt.was_seen else "",
    ]
