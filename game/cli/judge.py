"""`islands test`: the one command that runs someone's code."""

import json
import os
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from textwrap import fill

from game.cli.console import note, result, say, status
from game.core.errors import BadInput, visible
from game.core.jobs import finish
from game.core.rules import Rules
from game.core.words import counted
from game.files.downloads.sites import short_name
from game.files.sheets import check_sheet, write_sheet
from game.judge.class_sheet import (
    is_header_of_sheet,
    recursion_note,
    sheet_of,
    without_recursion_note,
)
from game.judge.problems import LISTED, PROBLEMS, Variant
from game.judge.report import HEADLINES, LIKELY_CAUSE, RIGHT_SO_FAR, Report
from game.judge.running import sandbox
from game.judge.running.process import Workplace
from game.judge.source.class_work import StudentWork, is_a_download, read_class
from game.judge.source.starter import write_starter
from game.judge.source.text import name_as_code, why_not_testable
from game.judge.testing import (
    JudgeTask,
    Options,
    followed_by_lead,
    on_all_cores,
    report_on_file,
    report_on_program,
    report_on_student,
    with_lead,
)
from game.judge.trial import Progress

NOT_ALL_PASS = 3
TEXT_WIDTH = 96


def run(args: Namespace) -> int:
    """Run `islands test`: test each solution or the `--run` command, and print the reports.

    Return 0 if all pass, and otherwise `NOT_ALL_PASS`. `--output` also writes a sheet, and
    `--feedback` a page for each. With `--starter`, it only writes an empty solution and returns 0.
    """
    asked = _what_is_asked(args)
    if args.starter:
        write_starter(args.starter, asked.problem, asked.rules)
        say(str(args.starter))
        return 0
    options = Options(
        asked.rules, args.entry, args.time_limit, is_trusted=args.trust, problem=asked.problem
    )
    if args.command_line is None:
        tasks = [task for given in args.paths for task in _tasks_for(given, args, options)]
    else:
        tasks = [partial(report_on_program, args.command_line, options)]
    if args.output:
        check_sheet(args.output, is_header_of_sheet, force=args.force)
    if args.feedback:
        from game.export.pdf import feedback  # slow to import

        feedback.check_feedback_folder(args.feedback)
    if any(is_a_download(Path(given)) for given in args.paths) and not args.trust:
        note(sandbox.protection().words)
    if not (asked.is_default or args.json):
        say(f"Problem: {asked.describe()}")
    reports = _run_and_print(tasks, options, args)
    if len(reports) > 1 and not args.json:
        _print_totals(reports)
    if args.output:
        check_sheet(args.output, is_header_of_sheet, force=args.force)  # minutes may have passed
        write_sheet(args.output, sheet_of(reports))
        note(f"The sheet is in {args.output}")
    if args.feedback:
        finish(feedback.write_feedback(reports, args.feedback))
        note(f"The pages of feedback are in {args.feedback}")
    return 0 if all(report.verdict == "pass" for report in reports) else NOT_ALL_PASS


def _what_is_asked(args: Namespace) -> Variant:
    """Return the problem and the rules that the options give, or refuse those that do not fit."""
    choices = {name: Variant(name) for name in PROBLEMS} | {str(it.number): it for it in LISTED}
    if args.problem not in choices:
        args.refuse(f"--problem must be one of {', '.join(choices)}")
    chosen = choices[args.problem]
    given = {name: getattr(args, name) for name in asdict(Rules())}
    for switch in ("rotations", "reflections"):
        if given[switch] and not chosen.problem.has_keys:
            args.refuse(
                f"--{switch} does not apply to {chosen.describe()}, which compares no shapes"
            )
        if given[switch] is False and chosen.is_sequel:
            args.refuse(f"--no-{switch} does not fit {chosen.describe()}, in which {switch} match")
    switched_on = {name: True for name, is_on in given.items() if is_on}
    return replace(chosen, rules=replace(chosen.rules, **switched_on))


def _tasks_for(given: str, args: Namespace, options: Options) -> list[JudgeTask[Report]]:
    """Return the task that tests a file, or a task for each student in a folder or a zip.

    Raises BadInput for a bad path. A class is refused if there is no sandbox and no `--trust`.
    """
    path = Path(given)
    if not os.path.lexists(given):
        raise BadInput(f"{given}: there is no such file or folder")
    if not is_a_download(path):
        if not name_as_code(path):
            raise BadInput(f"{given}: {why_not_testable(path)}")
        return [partial(report_on_file, given, options)]
    if not (options.is_trusted or sandbox.protection().holds_for_files):
        args.refuse(
            f"{given}: a whole class is not run without a sandbox. {sandbox.protection().words} "
            "To run it anyway, add --trust."
        )
    handed_in = read_class([path])
    if handed_in.left_out:
        note(visible(f"{given}: left out, as no student's: {', '.join(handed_in.left_out)}"))
    before = "" if len(args.paths) == 1 else f"{path.as_posix()}/"

    def report_on(work: StudentWork, workplace: Workplace, progress: Progress) -> Report:
        """Test one student's work. Among several paths, its file's name says which it is from."""
        report = report_on_student(work, options, workplace, progress)
        return replace(report, name=before + report.name)

    return [partial(report_on, work) for work in handed_in.students]


def _print_totals(reports: Sequence[Report]) -> None:
    """Print any note that is for the whole class, and then how many got each verdict."""
    if words := recursion_note(reports):
        say(fill(f"Note: {words}", TEXT_WIDTH))
    verdicts = Counter(report.verdict for report in reports)
    totals = ", ".join(f"{verdicts[each]} {each}" for each in HEADLINES if verdicts[each])
    noun = "student" if all(report.student for report in reports) else "solution"
    say(f"{counted(len(reports), noun)}: {totals}")


def _run_and_print(
    tasks: Sequence[JudgeTask[Report]], options: Options, args: Namespace
) -> list[Report]:
    """Run the tests, print each report as it comes, in words or as JSON, and return them all.

    The words on a single solution do not wait for the line to change, which follows them.
    """

    def show(report: Report) -> None:
        """Print all of a report."""
        if args.json:
            edit = {"edit": report.lead.edit} if report.lead and args.show_edit else {}
            result(json.dumps(report.as_json() | edit))
            return
        _say_lines(_report_lines(report, is_brief=len(tasks) > 1))
        show_lead(report)
        if len(tasks) > 1 and report.verdict != "pass":
            say("")

    def show_lead(report: Report) -> None:
        """Print the line to change, if the report has one."""
        _say_lines(_lead_lines(report, shows_edit=args.show_edit, is_brief=len(tasks) > 1))

    if args.no_search:
        return _run_all(tasks, "Testing", show)
    if args.json or len(tasks) > 1:
        return _run_all([partial(followed_by_lead, it, options) for it in tasks], "Testing", show)
    [report] = _run_all(tasks, "Testing", show)
    return _run_all([partial(with_lead, report, options)], "Looking for the line", show_lead)


def _run_all(
    tasks: Sequence[JudgeTask[Report]], doing: str, show: Callable[[Report], None]
) -> list[Report]:
    """Run tasks on all cores under a line of progress, `show` each report, and return them all."""
    reports: list[Report] = []
    shown = ""

    def keep_and_show(report: Report) -> None:
        """Keep a finished report, and show it over the line of progress."""
        reports.append(report)
        status(" " * len(shown))
        show(report)

    with _ending_cleanly(), closing(on_all_cores(tasks, keep_and_show)) as steps:
        for share in steps:
            so_far = f" ({len(reports)} of {len(tasks)} done)" if len(tasks) > 1 else ""
            line = f"{doing}: {share:4.0%}{so_far}"
            if line != shown:
                shown = line
                status(shown)
    return reports


def _say_lines(lines: Iterable[str]) -> None:
    """Print each of some lines. A line break in a learner's text is shown, and not obeyed."""
    for line in lines:
        say(visible(line))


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
    """Yield the lines that describe a report. With `is_brief`, it is one of many."""
    if is_brief:
        report = without_recursion_note(report)
    site_id = f" ({report.site_id})" if report.site_id else ""
    running = f", running {report.entry}" if report.entry else ""
    file_name = short_name(report.name)
    in_file = f", in {file_name}" if report.source and report.whose != report.name else ""
    yield f"{report.whose}{site_id}: {report.verdict}{running}{in_file}"
    if report.verdict == "pass" and not is_brief:
        yield from _paragraph(RIGHT_SO_FAR)
        for each in report.tried:
            yield from _paragraph(f"- {each}", "    ")
    yield from _paragraph(report.symptom)
    if code := report.code_at(report.line):
        yield _numbered(report.line_as_written, code)
    if report.grid:
        if report.verdict != "wrong":
            yield f"  The right answer for this board is {report.expected}."
        yield from ("", *_board_lines(report), "")
    if report.cause:
        yield from _paragraph(f"{LIKELY_CAUSE}: {report.cause.words}")
    yield from _paragraph(report.option_to_give)
    for warning in report.warnings:
        yield from _paragraph(f"Note: {warning}")
    if report.grid:
        yield f"  To open this board: islands play {report.share_code}"


def _lead_lines(report: Report, *, shows_edit: bool, is_brief: bool) -> Iterator[str]:
    """Yield the lines that say which line to change and, if asked, how. There may be none."""
    if not (lead := report.lead):
        return
    if not is_brief:
        yield ""
    yield from _paragraph(report.where_to_look)
    if shows_edit:
        yield from (f"      {line[:200]}" for line in lead.edit)
        yield from _paragraph(lead.effect)
    else:
        yield _numbered(report.look_at, report.code_at(lead.line))
        if not is_brief:
            yield "  If you are stuck, add --show-edit to see a change that helps."


def _numbered(number: int | None, code: str) -> str:
    """Return a line of the learner's code as it is quoted, after its number."""
    return f"  {number:5} | {code[:200]}"


def _paragraph(text: str, hanging: str = "  ") -> list[str]:
    """Return a text as wrapped, indented lines. `hanging` is the indent after the first."""
    return fill(
        text, TEXT_WIDTH, initial_indent="  ", subsequent_indent=hanging, break_on_hyphens=False
    ).splitlines()


def _board_lines(report: Report) -> Iterator[str]:
    """Yield the lines that draw the failing board: as digits, and with a letter on each island."""
    if not (grid := report.grid):
        return
    gap = " " if grid.width < 23 else ""  # a wider board would not fit on a line with gaps
    marks = {cell: letter[-1] for island, letter in report.letters.items() for cell in island}
    differences = report.differing_cells
    marks |= dict.fromkeys(differences, "*")
    for r, row in enumerate(grid.rows):
        letters = (marks.get((r, c), ".") for c in range(grid.width))
        yield f"      {gap.join(row)}      {gap.join(letters)}"
    if differences:
        yield from ("", "  A * is a cell that the other island does not have.")
    elif marks and not report.problem.has_keys:
        yield from ("", *_paragraph(report.legend))
