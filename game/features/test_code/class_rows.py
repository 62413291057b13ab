"""Drawing a class's results: a row for each student, and the tally of their faults."""

from collections import Counter

from game.core.errors import visible
from game.core.words import counted
from game.drawing.sprites import draw_thumbnail
from game.features.test_code.base import CHANGED_NOTE, look_of_verdict
from game.files.downloads.sites import short_name
from game.judge.report import HEADLINES, Report
from game.judge.source.class_work import StudentWork
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import BODY, SMALL

TALLY_ROW_HEIGHT = 21
WIDEST_ID = 110


def draw_student(
    frame: Frame, row: Box, work: StudentWork, report: Report | None, is_changed: bool
) -> None:
    """Draw a student's name and id, their verdict and its reason, and any failing board.

    `is_changed` means that their code is no longer what the report is about.
    """
    theme = frame.theme
    icon, colour = look_of_verdict(report.verdict, theme) if report else ("code", theme.muted)
    frame.icon(icon, row.take_left(22, 10).centre, 22, colour)
    picture = row.take_right(84, 10)
    if report and report.grid:
        draw_thumbnail(frame, picture, report.grid, diagonals=report.rules.diagonals)
    detail = CHANGED_NOTE if is_changed else _detail_of(work, report)
    upper, lower = row.rows(2) if detail else (row, row)
    if report:
        label = frame.text(_with_its_line(report), upper, SMALL, colour, "right")
        upper.take_right(label.w, 8)
    # The id keeps its room, since it may be all that tells two students apart.
    id_width = min(WIDEST_ID, frame.width_of(work.student.id, SMALL) + 2)
    upper.take_right(id_width, 8)
    name = frame.text(visible(work.student.name), upper, BODY)
    id_place = Box(upper.x + name.w + 8, upper.y, id_width, upper.h)
    frame.text(work.student.id, id_place, SMALL, theme.muted)
    frame.text(visible(detail), lower, SMALL, theme.accent if is_changed else theme.muted)


def _with_its_line(report: Report) -> str:
    """Return a few words for a report, and then the line to change if one was found."""
    if not (report.lead and report.source):
        return in_brief(report)
    return report.source.with_cells_named(f"{in_brief(report)}  ·  line {report.lead.line}")


def _detail_of(work: StudentWork, report: Report | None) -> str:
    """Return the second line of a student's row: which file is tested, and why it fails."""
    file_name = short_name(work.place) if work.candidates else ""
    if len(work.candidates) > 1:
        file_name += f", the likeliest of {counted(len(work.candidates), 'candidate')}"
    elif file_name == work.student.name:
        file_name = ""
    outcome = "Not run yet" if work.candidates else "No code was handed in"
    if report:
        outcome = report.why or report.symptom
    return "  ·  ".join(filter(None, (file_name, outcome)))


def draw_tally(frame: Frame, box: Box, faults: Counter[str]) -> None:
    """Draw each fault with its count, commonest first. Those that do not fit become "Others"."""
    listed = faults.most_common()
    rows = int(box.h // TALLY_ROW_HEIGHT)
    if len(listed) > rows:
        others = sum(count for _, count in listed[rows - 1 :])
        listed[rows - 1 :] = [("Others", others)]
    for fault, count in listed:
        row = box.take_top(TALLY_ROW_HEIGHT)
        frame.text(f"{count:,}", row.take_left(30, 8), BODY, frame.theme.accent, "right")
        frame.text(fault, row, BODY)


def in_brief(report: Report) -> str:
    """Return a few words for a report: its likely cause if that is known, or else its verdict."""
    if report.right_for:
        return f"Right for LeetCode {report.right_for.number}"
    return report.fault.title if report.fault else HEADLINES[report.verdict]
