"""Setting up a search for the line to change: which code is edited, and on which boards."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from game.core.grid import Grid
from game.judge.child.edited import Outcome
from game.judge.mending.harmless import is_harmless
from game.judge.mending.search import LONGEST_TRY_SECONDS, Search
from game.judge.other_problems import note_on_name
from game.judge.report import Report
from game.judge.running.runners import Failure, Host
from game.judge.source import python
from game.judge.source.entry import Function
from game.judge.source.text import Source
from game.judge.subject import Subject
from game.judge.trial import Progress

FIRST_GROUPS = 6  # of a problem's groups of boards; they are quick, and catch a beginner's slips
MOST_LINES = 400  # of code that is edited; a longer program has more edits than there is time for


def report_with_lead(
    report: Report,
    host: Host,
    subject: Subject,
    entry: Function,
    progress: Progress,
    *,
    is_confined: bool,
) -> Report:
    """Return the report on a failed Python solution, with the line to change if one is found.

    `is_confined` says whether the sandbox keeps the host from both files and the network.
    """
    assert report.source
    assert report.grid
    if report.verdict == "wrong" and note_on_name(subject.variant, entry.name):
        return report  # it was written for another problem, and an edit could fit only by chance
    source = _needed_part(report.source, entry)
    if not may_be_edited(source, is_confined=is_confined):
        return report
    boards = [report.grid, *_boards_for(subject, report)]
    search = Search(partial(_try_out, host, subject), boards, report.cause, report.line, progress)
    return replace(report, lead=search.lead(source.text))


def may_be_edited(source: Source, *, is_confined: bool) -> bool:
    """Return whether there is time to try edits of some code, and it is safe to run them."""
    is_short = sum(map(bool, source.lines)) <= MOST_LINES
    return is_short and (is_confined or is_harmless(python.parse(source)))


def _try_out(
    host: Host, subject: Subject, text: str, boards: Sequence[Grid], most_misses: int, steps: int
) -> Outcome | Failure:
    """Run some text as the solution, until it has missed so many boards, and say how it did."""
    request = {
        "text": text,
        "cases": [(host.word_for(board), subject.expected(board)) for board in boards],
        "most_misses": most_misses,
        "steps_a_board": steps,
    }
    outcome: Outcome | Failure = host.request_data("edited", request, seconds=LONGEST_TRY_SECONDS)
    return outcome


def _boards_for(subject: Subject, report: Report) -> list[Grid]:
    """Return the boards on which an edited copy must be right, besides the failing one.

    The first groups are enough, unless the solution passes those as it is.
    """
    groups = (*subject.problem.groups, *subject.problem.last_groups)
    first = [board for group in groups[:FIRST_GROUPS] for board in group.boards]
    if report.grid in first or not all(map(subject.is_right, first)):
        return first
    return [board for group in groups for board in group.boards]


def _needed_part(source: Source, entry: Function) -> Source:
    """Return a solution with only the statements that its entry needs. Other lines are blank."""
    module = python.parse(source)
    places = python.statements_to_run(module, entry)
    needed = [module.body[place] for place in places.needed]
    others = [module.body[place] for place in places.kept if place not in places.needed]
    wanted = {entry.name, *entry.owners, "*"}
    defined = {name for statement in others for name in python.names_set_by(statement)}
    while True:
        wanted |= {name for statement in needed for name in _names_in(statement)}
        # A function whose name is misspelt where it is called is needed too.
        wanted |= {
            it for name in wanted - defined for it in get_close_matches(name, defined, 1, 0.8)
        }
        more = [it for it in others if it not in needed and wanted & python.names_set_by(it)]
        if not more:
            break
        needed += more
    numbers = {number for statement in needed for number in _lines_of(statement)}
    lines = (line if number in numbers else "" for number, line in enumerate(source.lines, 1))
    return replace(source, text="\n".join(lines) + "\n")


def _names_in(statement: ast.stmt) -> set[str]:
    """Return every name and attribute that a statement mentions."""
    nodes = (it for it in ast.walk(statement) if isinstance(it, ast.Name | ast.Attribute))
    return {it.id if isinstance(it, ast.Name) else it.attr for it in nodes}


def _lines_of(statement: ast.stmt) -> range:
    """Return the numbers of a statement's lines, with those of any decorators."""
    first = min(it.lineno for it in (statement, *getattr(statement, "decorator_list", ())))
    return range(first, (statement.end_lineno or 0) + 1)
