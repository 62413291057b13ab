"""Testing files, programs and whole classes as jobs. Only what is here ever runs a solution."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import TypeVar

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import THREAD_PATIENCE, Steps
from game.core.rules import SLIDE_ONLY, Rules
from game.core.words import counted
from game.judge.recording import Recording, record
from game.judge.report import Report
from game.judge.running.languages import host_for, program_for
from game.judge.running.process import Workplace
from game.judge.source.finding import HandedIn
from game.judge.source.text import SAVE_AS_UTF8, Source, Unrunnable
from game.judge.subject import Subject
from game.judge.trial import Progress, Trial

Result = TypeVar("Result")
Task = Callable[[Workplace, Progress], Result]


@dataclass(frozen=True)
class Options:
    rules: Rules = SLIDE_ONLY
    entry: str = ""
    seconds: float | None = None  # for a small board, in place of the usual limit


def report_on_source(
    source: Source, options: Options, workplace: Workplace, progress: Progress
) -> Report:
    report = Report(source.name, options.rules, "pass", source=source)
    try:
        with _naming_system_errors():
            host, entry = host_for(source, options.rules, options.entry, workplace)
            report = replace(report, entry=str(entry))
            if entry.rivals:
                rivals = counted(entry.rivals + 1, "solution")
                report = replace(report, warnings=(f"Of its {rivals}, {entry} was run.",))
            with closing(host):
                report = Trial(
                    Subject(host, options.rules, options.seconds), report, progress
                ).run()
    except Unrunnable as why:
        report = replace(report, verdict="unrunnable", message=str(why), line=why.line)
    if report.verdict != "pass" and (line := source.doubtful_line):
        # What failed may not be what they wrote.
        message = SAVE_AS_UTF8.format(line)
        return Report(source.name, options.rules, "unrunnable", message, line=line, source=source)
    return report


def report_on_file(
    file: HandedIn, options: Options, workplace: Workplace, progress: Progress
) -> Report:
    try:
        source = file.read()
    except BadInput as error:
        return Report(file.name, options.rules, "unrunnable", f"I{str(error)[1:]}.")
    return report_on_source(source, options, workplace, progress)


def report_on_program(
    command: str, options: Options, workplace: Workplace, progress: Progress
) -> Report:
    blank = Report(command, options.rules, "pass")
    try:
        with _naming_system_errors():
            subject = Subject(program_for(command, workplace), options.rules, options.seconds)
            return Trial(subject, blank, progress).run()
    except Unrunnable as why:
        return replace(blank, verdict="unrunnable", message=str(why))


def recording_of(
    source: Source, rules: Rules, grid: Grid, workplace: Workplace, progress: Progress
) -> Recording:
    """Of Python only. Raises Unrunnable."""
    with _naming_system_errors():
        host, _ = host_for(source, rules, "", workplace)
        with closing(host):
            return record(host, Subject(host, rules), source, grid)


@contextmanager
def _naming_system_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unrunnable(f"It could not be started: {error.strerror}.") from None


def on_all_cores(
    tasks: Sequence[Task[Result]], done: Callable[[Result], None] = lambda _: None
) -> Steps[list[Result]]:
    """Each task gets a temporary folder, and `done` hears of the results in order.

    When this ends or is cancelled, every child process has ended and every folder has gone.
    """
    stop, shares = Event(), [0.0] * len(tasks)

    def run(number: int) -> Result:
        with _temporary_folder() as folder:
            workplace = Workplace(Path(folder), stop)
            result = tasks[number](workplace, partial(shares.__setitem__, number))
        shares[number] = 1
        return result

    results, workers = [], ThreadPoolExecutor(_cores())
    try:
        for future in [workers.submit(run, number) for number in range(len(tasks))]:
            while not wait([future], THREAD_PATIENCE).done:
                yield sum(shares) / len(tasks)
            results.append(future.result())
            done(results[-1])
    finally:
        stop.set()
        workers.shutdown(cancel_futures=True)
    return results


def _temporary_folder() -> TemporaryDirectory[str]:
    try:
        return TemporaryDirectory(prefix="islands-", ignore_cleanup_errors=True)
    except OSError as error:
        raise BadInput(f"No temporary folder could be made: {error.strerror}") from None


def _cores() -> int:
    ours = getattr(os, "sched_getaffinity", None)
    return len(ours(0)) if ours else os.cpu_count() or 1
