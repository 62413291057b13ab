"""Testing files, programs and whole classes as jobs. Only what is here ever runs a solution.

A `report_on_…` function or `recording_of`, with all but its last two arguments filled in, is a
`JudgeTask`. `on_all_cores` runs tasks, and supplies those two.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event
from typing import TypeVar

from game.core.errors import BadInput, as_sentence
from game.core.grid import Grid
from game.core.jobs import THREAD_WAIT, Steps
from game.core.rules import SLIDE_ONLY, Rules
from game.core.words import counted
from game.judge.problems import DISTINCT, Problem, Variant
from game.judge.recording import Recording, record
from game.judge.report import Report, Verdict
from game.judge.running import sandbox
from game.judge.running.languages import host_for, program_for, python_host
from game.judge.running.process import Workplace
from game.judge.running.runners import Host, Runner
from game.judge.source.class_work import StudentWork
from game.judge.source.entry import Entry, Function
from game.judge.source.own_files import copied_into
from game.judge.source.text import (
    SAVE_AS_UTF8,
    Source,
    Unrunnable,
    excess_as_unrunnable,
    read_solution,
)
from game.judge.subject import Subject
from game.judge.text_cells import (
    INTEGERS_FOR_CHARACTERS,
    expects_text_cells,
    takes_characters_for_integers,
)
from game.judge.trial import Progress, Trial

Result = TypeVar("Result")
JudgeTask = Callable[[Workplace, Progress], Result]

MOST_OTHER_CANDIDATES = 3  # that are tested for one student, besides the likeliest
MOST_PROBLEMS_NOTED = 3  # among the things that were left out of one student's work
HOW_IT_DID: dict[Verdict, str] = {
    "pass": "passes",
    "wrong": "fails, with a wrong answer",
    "error": "fails, with an error",
    "timeout": "fails, as it does not finish",
    "unrunnable": "cannot be run",
}


@dataclass(frozen=True)
class Options:
    """What a user can choose about a test."""

    rules: Rules = SLIDE_ONLY
    entry: str = ""  # the name of the function to call, or "" to let the judge choose
    seconds: float | None = None  # the time limit for a small board, in place of the usual one
    is_trusted: bool = False  # whether it runs with no sandbox
    problem: Problem = DISTINCT

    def report(self, name: str, verdict: Verdict, message: str = "") -> Report:
        """Return a report on what is called `name`, tested on this problem and these rules."""
        return Report(name, self.rules, verdict, message, problem=self.problem)

    def subject(self, runner: Runner) -> Subject:
        """Return a solution under test on this problem, with these rules and this time limit."""
        return Subject(runner, self.rules, self.seconds, self.problem)


def report_on_source(
    source: Source, options: Options, workplace: Workplace, progress: Progress
) -> Report:
    """Test a solution's code, and return the report. Code that cannot be run gets one too."""
    report = replace(options.report(source.name, "pass"), source=source)
    try:
        with _host_on_a_copy(source, options, workplace) as (host, entry):
            report = replace(report, entry=str(entry))
            if entry.rivals:
                solutions = counted(entry.rivals + 1, "solution")
                report = replace(report, warnings=(f"Of its {solutions}, {entry} was run.",))
            report = Trial(options.subject(host), report, progress, entry.function.name).run()
            finds_no_land = report.got == 0 and report.cause and report.cause.name == "constant"
            if finds_no_land and takes_characters_for_integers(source, entry.function):
                report = replace(report, cause=INTEGERS_FOR_CHARACTERS)
            survived = [words for words in host.blocked if words != report.message]
            report = replace(report, warnings=(*survived, *report.warnings))
    except Unrunnable as why:
        report = replace(report, verdict="unrunnable", message=str(why), line=why.line)
    if report.verdict != "pass" and (line := source.doubtful_line):
        # The file's encoding was guessed, so what failed may not be what the learner wrote.
        message = SAVE_AS_UTF8.format(line)
        report = replace(
            options.report(source.name, "unrunnable", message), line=line, source=source
        )
    return replace(
        report,
        message=source.with_cells_named(report.message),
        entry=source.with_cells_named(report.entry),
        warnings=tuple(map(source.with_cells_named, report.warnings)),
    )


def report_on_file(path: str, options: Options, workplace: Workplace, progress: Progress) -> Report:
    """Read and test a file, and return the report. A file that cannot be read is "unrunnable"."""
    read = partial(read_solution, Path(path), path)
    return _report_on_reading(read, path, options, workplace, progress)


def report_on_student(
    work: StudentWork, options: Options, workplace: Workplace, progress: Progress
) -> Report:
    """Test a student's likeliest solution, and return the report.

    If other files could have been their solution, its first warning says how the next few did.
    """
    work = work.for_problem(options.problem)
    report = _report_on_reading(work.read, work.place, options, workplace, progress)
    notes = [f"Left out {problem}." for problem in work.problems[:MOST_PROBLEMS_NOTED]]
    if others := work.candidates[1:]:
        count = counted(len(work.candidates), "candidate")
        sentences = [f"Of {count}, {work.name_of(work.candidates[0])} was taken as the likeliest."]
        for other in others[:MOST_OTHER_CANDIDATES]:
            read = partial(work.source_at, other)
            verdict = _report_on_reading(read, other, options, workplace, lambda _: None).verdict
            sentences.append(f"{work.name_of(other)} {HOW_IT_DID[verdict]}.")
        notes.insert(0, " ".join(sentences))
    return replace(report, student=work.student, warnings=(*notes, *report.warnings))


def _report_on_reading(
    read: Callable[[], Source],
    name: str,
    options: Options,
    workplace: Workplace,
    progress: Progress,
) -> Report:
    """Test the code that `read` returns, or else report why what is called `name` has none."""
    try:
        source = read()
    except BadInput as error:
        return options.report(name, "unrunnable", as_sentence(error))
    return report_on_source(source, options, workplace, progress)


def report_on_program(
    command: str, options: Options, workplace: Workplace, progress: Progress
) -> Report:
    """Test a command that reads a board and prints its count, and return the report."""
    report = options.report(command, "pass")
    try:
        with _system_errors_as_unrunnable():
            subject = options.subject(program_for(command, workplace))
            return Trial(subject, report, progress).run()
    except Unrunnable as why:
        return replace(report, verdict="unrunnable", message=str(why))


def with_lead(report: Report, options: Options, workplace: Workplace, progress: Progress) -> Report:
    """Look for the line to change in a solution that has failed, and return the report with it.

    The report comes back as it is if there is no evidence for any line.
    """
    if not (report.may_have_a_lead and report.source):
        return report
    from game.judge.mending.lead import report_with_lead  # the verdict need not wait for this

    # A sandbox that blocks the network also holds for files.
    is_confined = not options.is_trusted and sandbox.protection().blocks_network
    with suppress(Unrunnable), _host_on_a_copy(report.source, options, workplace) as (host, entry):
        subject = options.subject(host)
        return report_with_lead(
            report, host, subject, entry.function, progress, is_confined=is_confined
        )
    return report


def followed_by_lead(
    task: JudgeTask[Report], options: Options, workplace: Workplace, progress: Progress
) -> Report:
    """Carry out a test, look for the line to change if it fails, and return the report."""
    return with_lead(task(workplace, progress), options, workplace, progress)


def recording_of(
    source: Source, options: Options, grid: Grid, workplace: Workplace, progress: Progress
) -> Recording:
    """Run a Python solution on one board, and return a recording of it. Raises Unrunnable.

    `progress` is never called. It is there so that this can be a task for `on_all_cores`.
    """
    with _host_on_a_copy(source, options, workplace) as (host, _):
        return record(host, options.subject(host), source, grid)


@contextmanager
def _host_on_a_copy(
    source: Source, options: Options, workplace: Workplace
) -> Iterator[tuple[Host, Entry]]:
    """Yield a host that runs a solution from a copy of its own files, and the entry that it calls.

    It has a folder of its own, and is in the sandbox unless it is trusted. Raises Unrunnable.
    """
    with _system_errors_as_unrunnable(), excess_as_unrunnable():
        workplace = replace(workplace, folder=Path(mkdtemp(dir=workplace.folder)))
        copy = copied_into(source, workplace.folder / "own")
        if not options.is_trusted:
            workplace = sandbox.confined(workplace)
        host, entry = host_for(copy, options.rules, options.entry, workplace, options.problem)
        with closing(host):
            if host.is_python and options.problem.has_text_cells:
                asked = Variant(options.problem.name, options.rules)
                host.gives_text_cells = expects_text_cells(host, source, entry.function, asked)
            yield host, entry


@contextmanager
def exercise_host(
    source: Source, function: Function, arguments: Sequence[str], own_lines: int, place: Workplace
) -> Iterator[Host]:
    """Yield a host for a step of Write it, in the sandbox where one holds. Raises Unrunnable."""
    with _system_errors_as_unrunnable():
        workplace = sandbox.confined(replace(place, folder=Path(mkdtemp(dir=place.folder))))
        with closing(python_host(source, function, arguments, workplace, own_lines)) as host:
            yield host


@contextmanager
def _system_errors_as_unrunnable() -> Iterator[None]:
    """Turn an OSError inside the block into Unrunnable, with a sentence for the user."""
    try:
        yield
    except OSError as error:
        raise Unrunnable(f"It could not be started: {error.strerror}.") from None


def on_all_cores(
    tasks: Sequence[JudgeTask[Result]], done: Callable[[Result], None] = lambda _: None
) -> Steps[list[Result]]:
    """Run tasks side by side, each in a temporary folder, and return their results in order.

    `done` is called with each result as it comes, in the same order. When this job ends or is
    cancelled, every child process has ended and every folder has gone.
    """
    stop = Event()
    shares_done = [0.0] * len(tasks)

    def run_task(number: int) -> Result:
        """Run one of the tasks in a folder of its own, and return its result."""

        def note_progress(share: float) -> None:
            """Record how much of this task is done, from 0 to 1."""
            shares_done[number] = share

        with _temporary_folder() as folder:
            result = tasks[number](Workplace(folder, stop), note_progress)
        note_progress(1)
        return result

    results = []
    workers = ThreadPoolExecutor(_usable_cores())
    try:
        futures = [workers.submit(run_task, number) for number in range(len(tasks))]
        for future in futures:
            while not wait([future], THREAD_WAIT).done:
                yield sum(shares_done) / len(tasks)
            results.append(future.result())
            done(results[-1])
    finally:
        stop.set()
        workers.shutdown(cancel_futures=True)
    return results


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    """Yield a new folder, and then delete it. Raises BadInput."""
    try:
        folder = TemporaryDirectory(prefix="islands-", ignore_cleanup_errors=True)
    except OSError as error:
        raise BadInput(f"No temporary folder could be made: {error.strerror}") from None
    try:
        yield Path(folder.name)
    finally:
        with suppress(RecursionError):  # a solution has made a thousand folders, one inside another
            folder.cleanup()


def _usable_cores() -> int:
    """Return how many processor cores this process is allowed to use."""
    if allowed_cores := getattr(os, "sched_getaffinity", None):  # Windows and macOS lack it
        return len(allowed_cores(0))
    return os.cpu_count() or 1
