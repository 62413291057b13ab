"""`islands test`: the one command that runs someone's code."""

import json
import os
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from textwrap import fill

from game.cli.console import note, result, say, status
from game.core.errors import BadInput, visible
from game.core.rules import Rules
from game.core.shapes import letter
from game.core.solver import solve
from game.core.words import counted
from game.files.sheets import check_sheet, write_sheet
from game.judge.report import HEADLINES, NO_PROOF, Report, is_header_of_sheet, sheet_of
from game.judge.running.starter import write_starter
from game.judge.source.finding import SolutionFile, read_class
from game.judge.source.text import language_of, why_not_testable
from game.judge.testing import (
    JudgeTask,
    Options,
    on_all_cores,
    report_on_file,
    report_on_program,
)

NOT_ALL_PASS = 3
TEXT_WIDTH = 96


def run(args: Namespace) -> int:
    """Run `islands test`: test each solution or the `--run` command, and print the reports.

    Return 0 if all pass, and otherwise `NOT_ALL_PASS`. `--output` also writes a sheet. With
    `--starter`, it only writes an empty solution and returns 0.
    """
    if args.starter:
        write_starter(args.starter)
        say(str(args.starter))
        return 0
    rules = Rules(**{name: bool(getattr(args, name)) for name in asdict(Rules())})
    options = Options(rules, args.entry, args.time_limit)
    tasks: list[JudgeTask[Report]] = [
        partial(report_on_file, it, options) for it in _solutions_in(args.paths)
    ]
    if args.command_line is not None:
        tasks = [partial(report_on_program, args.command_line, options)]
    if args.output:
        check_sheet(args.output, is_header_of_sheet, force=args.force)
    reports = _run_and_print(tasks, args.json)
    if args.output:
        check_sheet(args.output, is_header_of_sheet, force=args.force)  # minutes may have passed
        write_sheet(args.output, sheet_of(reports))
        note(f"The sheet is in {args.output}")
    verdicts = Counter(each.verdict for each in reports)
    if len(reports) > 1 and not args.json:
        totals = ", ".join(f"{verdicts[each]} {each}" for each in HEADLINES if verdicts[each])
        say(f"{counted(len(reports), 'solution')}: {totals}")
    return 0 if set(verdicts) == {"pass"} else NOT_ALL_PASS


def _solutions_in(paths: Sequence[str]) -> Iterator[SolutionFile]:
    """Yield each solution among the files and folders named. Raises BadInput for a bad path."""
    for given in paths:
        if os.path.isdir(given):  # noqa: PTH112 - Path.is_dir raises on some names
            found = read_class(Path(given))
            if names := found.passed_over:
                listed = ", ".join(map(visible, names))
                note(f"{given}: not tested, as not .py, .java or .cpp: {listed}")
            before = "" if len(paths) == 1 else f"{Path(given).as_posix()}/"
            yield from (SolutionFile(before + each.name, each.path) for each in found.solutions)
        elif not os.path.lexists(given):
            raise BadInput(f"{given}: there is no such file or folder")
        elif language_of(Path(given)):
            yield SolutionFile(given, Path(given))
        else:
            raise BadInput(f"{given}: {why_not_testable(Path(given))}")


def _run_and_print(tasks: Sequence[JudgeTask[Report]], as_json: bool) -> list[Report]:
    """Run the tests on all cores, print each report as it comes, and return them all.

    With `as_json`, each is printed as one line of JSON instead of in words.
    """
    reports: list[Report] = []
    shown = ""

    def show(report: Report) -> None:
        """Keep a finished report, and print it in words or as JSON over the line of progress."""
        reports.append(report)
        status(" " * len(shown))
        if as_json:
            result(json.dumps(report.as_json()))
        else:
            say("\n".join(map(visible, _report_lines(report, is_brief=len(tasks) > 1))))

    with _ending_cleanly(), closing(on_all_cores(tasks, show)) as steps:
        for share in steps:
            so_far = f" ({len(reports)} of {len(tasks)} done)" if len(tasks) > 1 else ""
            line = f"Testing: {share:4.0%}{so_far}"
            if line != shown:
                shown = line
                status(shown)
    return reports


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Treat SIGTERM and SIGHUP as Ctrl+C within the block, so that child processes are ended."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    usual = [each for each in numbers if signal.getsignal(each) == signal.SIG_DFL]
    for number in usual:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in usual:
            signal.signal(number, signal.SIG_DFL)


def _report_lines(report: Report, *, is_brief: bool) -> Iterator[str]:
    """Yield the lines that describe a report. With `is_brief`, a pass takes only one line."""
    running = f", running {report.entry}" if report.entry else ""
    yield f"{report.name}: {report.verdict}{running}"
    if report.verdict == "pass" and not is_brief:
        yield from _paragraph(f"It was right on all that was tried. {NO_PROOF}")
        for each in report.tried:
            yield from _paragraph(f"- {each}", "    ")
    yield from _paragraph(report.symptom)
    if report.code_line:
        yield f"  {report.line:5} | {report.code_line[:200]}"
    if report.grid:
        if report.verdict != "wrong":
            yield f"  The right answer for this board is {report.expected}."
        yield from ("", *_board_lines(report), "")
    if report.cause:
        yield from _paragraph(f"Likely cause: {report.cause.words}")
    for warning in report.warnings:
        yield from _paragraph(f"Note: {warning}")
    if report.grid:
        yield f"  To open this board: islands play {report.share_code}"
    if is_brief and report.verdict != "pass":
        yield ""


def _paragraph(text: str, hanging: str = "  ") -> list[str]:
    """Return a text as wrapped, indented lines. `hanging` is the indent after the first."""
    return fill(
        text, TEXT_WIDTH, initial_indent="  ", subsequent_indent=hanging, break_on_hyphens=False
    ).splitlines()


def _board_lines(report: Report) -> Iterator[str]:
    """Yield the lines that draw the failing board: as digits, and with a letter for each shape."""
    if not (grid := report.grid):
        return
    truth = solve(grid, report.rules)
    gap = " " if grid.width < 23 else ""  # a wider board would not fit on a line with gaps
    marks = {cell: letter(truth.family_of[at])[-1] for cell, at in truth.island_at.items()}
    differences = report.differing_cells
    marks |= dict.fromkeys(differences, "*")
    for r, row in enumerate(grid.rows):
        shapes = (marks.get((r, c), ".") for c in range(grid.width))
        yield f"      {gap.join(row)}      {gap.join(shapes)}"
    if differences:
        yield from ("", "  A * is a cell that the other island does not have.")
