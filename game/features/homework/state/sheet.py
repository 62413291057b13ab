"""A class's results as the rows of a spreadsheet."""

import time

from game.features.homework.state.results import Results, Student
from game.features.homework.state.words import answers_of, deeds_of, standing_of
from game.files.sheets import Value, kept_as_text

TOTALS = ("Name", "Id", "Handed in", "Points", "Solved", "Right first time", "Hints", "Seen before")
POINTS = ": points"  # after a level's name
DETAILS = ("result", "answers", "mistakes", "hints", "seen before")


def sheet_of(results: Results) -> list[list[Value]]:
    """What a mark book needs comes first: the totals, and then each level's points."""
    levels = [results.level_name(index) for index in range(len(results.levels))]
    return [[*_header_for(levels)], *map(_row_of, results.students)]


def _header_for(levels: list[str]) -> list[str]:
    points = (f"{level}{POINTS}" for level in levels)
    details = (f"{level}: {detail}" for level in levels for detail in DETAILS)
    return [*TOTALS, *points, "Remark", *details]


def is_header_of_sheet(header: list[str]) -> bool:
    """Return whether this is the first row of a sheet that `sheet_of` made, for any pack."""
    levels = [each.removesuffix(POINTS) for each in header if each.endswith(POINTS)]
    return header == _header_for(levels)


def when(seconds: int) -> str:
    """In the teacher's own time zone."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _row_of(student: Student) -> list[Value]:
    hand_in = student.latest
    attempts = hand_in.attempts
    row: list[Value] = [
        kept_as_text(student.name),
        hand_in.student,
        when(hand_in.time),
        hand_in.points,
    ]
    row += [
        sum(each.is_solved for each in attempts),
        sum(each.is_right_first_time for each in attempts),
        sum(each.hints for each in attempts),
        sum(each.was_seen for each in attempts),
    ]
    row += [*(each.points for each in attempts), student.remark]
    for each in attempts:
        seen = "yes" if each.was_seen else ""
        row += [standing_of(each), answers_of(each), deeds_of(each), each.hints, seen]
    return row
