"""Asking a solution for its count of a board.

A *host* is a program of ours that holds a solution, in Python, Java or C++. Each request to it is
one line: a mode, and then boards such as `110/011`. It loads the solution afresh, calls it on each
board in turn, and replies about the last. Every host knows the first mode, and Python's knows all:

    run      call the solution
    shallow  call it with only the depth of recursion that it asks for itself
    setup    only load it, and report any failed statement that the entry relies on
    site     find the place in its code that its keys pass through
    watch    record a run; the place that `site` found comes before the board, and the calls after
    alone    list its keys for each board; that place comes first here too
    edited   call an edited copy on each board, and list the results; the copy comes first
    calls    call a step of Write it with the arguments that are given, and list what it does

In Python, a board such as `t110/011` is given as the characters "1" and "0", and not as integers.

A reply is one line of four fields, parted by tabs: `islands`, a kind, the number of the line at
fault or 0, and a text. These are the kinds:

    ready        the host has started
    answer       the text is the count
    last answer  the same, and the host is about to end
    data         the text is JSON, for the last five modes
    error        the text says what the solution did wrong
    unrunnable   the text says why it cannot be run at all
    ended        a Java solution has ended its host
    crash        a C++ solution has crashed; the text says how, and at which addresses
    blocked      the system refused the solution something, and another reply will follow; the text
                 is the action, any addresses of C++ calls, and the path, parted by tabs
"""

import json
import re
import signal
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from game.core.grid import Grid
from game.judge.running.blocked import what_was_blocked
from game.judge.running.process import (
    MOST_MEMORY,
    ChildProcess,
    TooMuchMemory,
    TooMuchOutput,
    TooSlow,
    Workplace,
)

STARTING_SECONDS = 30  # for a host to say that it is ready
# The bytes that may be printed for one board. A search may print its whole grid at each step.
OUTPUT_A_BOARD, OUTPUT_A_CELL = 1 << 20, 20_000
OVER_A_LIMIT = (TooSlow, TooMuchOutput, TooMuchMemory)
STOP_PRINTING = "Printing takes time: take it out, and test again."

REPLY = re.compile(
    r"islands \t (?P<kind>[^\t]+) \t (?P<line>[0-9]{1,9}) \t (?P<text>.*)", re.VERBOSE
)
MOST_BLOCKED = 3  # different attempts of one solution that are remembered

ONE_WHOLE_NUMBER = re.compile(r"\D*?(-?[0-9]{1,18})\D*")  # such as "Answer: 3"
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")  # for a terminal
NAMES_AN_ERROR = re.compile(r"^[\w.]*(Error|Exception)\b|panic")  # such as "KeyError: 3"

WINDOWS_CRASHES = {  # there, a crash is an exit status and not a signal
    0xC0000005: "Access violation",
    0xC0000094: "Division by zero",
    0xC00000FD: "Stack overflow",
    0xC0000374: "Damaged heap",
    0xC0000409: "Aborted",
}

FailureVerdict = Literal["error", "timeout", "unrunnable"]


@dataclass(frozen=True)
class Failure:
    """What a solution did in place of giving a count."""

    verdict: FailureVerdict
    message: str
    line: int | None = None  # the number of the line at fault, if it is known


Answer = int | Failure


def has_verdict(answer: Answer, verdict: FailureVerdict) -> bool:
    """Return whether an answer is a failure with this verdict, and not a count."""
    return isinstance(answer, Failure) and answer.verdict == verdict


class Runner(ABC):
    """A way to run one solution on any number of boards."""

    is_python = False
    starts_for_each_board = False  # which is slow, so such a runner is given fewer boards
    bytes_printed = 0  # on all the boards so far
    gives_text_cells = False  # whether Python gets "1" and "0", in place of 1 and 0

    def word_for(self, grid: Grid) -> str:
        """Return a board as it is written in a request."""
        return f"t{grid}" if self.gives_text_cells else str(grid)

    @contextmanager
    def giving_text_cells(self, as_text: bool) -> Iterator[None]:
        """Give Python characters, or else integers, until the block ends."""
        before, self.gives_text_cells = self.gives_text_cells, as_text
        try:
            yield
        finally:
            self.gives_text_cells = before

    @abstractmethod
    def ask(self, grid: Grid, seconds: float, mode: str = "run") -> Answer:
        """Run the solution on a board for at most `seconds`, and return its count or a Failure.

        `mode` is one of those listed at the top of this file. "run" simply calls the solution.
        """

    def close(self) -> None:  # noqa: B027 - not every runner keeps a process
        """End any process that is kept between boards."""


class Host(Runner):
    """A process that holds a solution and answers many requests. If it dies, it is restarted."""

    def __init__(
        self,
        command: Sequence[str],
        workplace: Workplace,
        explain_crash: Callable[[str], Failure] = lambda text: Failure("error", text),
        *,
        lines_at: Callable[[str], list[int]] = lambda addresses: [],
        is_python: bool = False,
    ) -> None:
        """Prepare a host, without starting it.

        `explain_crash` is given the text of a "crash" reply, a tab, and the host's standard error.
        `lines_at` turns the addresses in a "blocked" reply into the learner's lines.
        """
        self._command = command
        self._workplace = workplace
        self._explain_crash = explain_crash
        self._lines_at = lines_at
        self._child: ChildProcess | None = None
        self.is_python = is_python
        # Sentences on what the sandbox has blocked, whether or not the solution then carried on.
        self.blocked: list[str] = []

    def ask(self, grid: Grid, seconds: float, mode: str = "run") -> Answer:
        """Send the host a board in this `mode`, and return the solution's count or a Failure.

        The host is started if need be, and is stopped if it gives no answer within `seconds`.
        """
        reply = self.request(f"{mode} {self.word_for(grid)}", seconds)
        return reply if isinstance(reply, Failure) else int(reply)

    def start(self) -> Failure | None:
        """Start the host unless it is running, and return what went wrong, or None."""
        if self._child:
            return None
        try:
            self._child = ChildProcess(self._command, self._workplace)
        except OSError as error:
            return Failure("unrunnable", f"It could not be started: {error.strerror}.")
        reply = self._await_reply(self._child, STARTING_SECONDS, cells=0)
        return reply if isinstance(reply, Failure) else None

    def request(self, request: str, seconds: float) -> str | Failure:
        """Send the host a line, starting it if need be. Return its reply's text, or a Failure."""
        if failure := self.start():
            return failure
        assert self._child
        self._child.send(request + "\n")
        return self._await_reply(self._child, seconds, cells=len(request))

    def request_data(self, mode: str, *arguments: object, seconds: float) -> Any:
        """Send the host a request, and return its reply read as JSON, or else a Failure.

        Each argument goes as one word: a board as it is written, and anything else as JSON.
        """
        words = (
            self.word_for(it) if isinstance(it, Grid) else _as_one_word(it) for it in arguments
        )
        reply = self.request(" ".join((mode, *words)), seconds)
        return reply if isinstance(reply, Failure) else json.loads(reply)

    def _await_reply(self, child: ChildProcess, seconds: float, cells: int) -> str | Failure:
        """Wait for the host's next reply, and return its text, or a Failure if anything went wrong.

        `cells` is roughly how many the request had, which decides how much may be printed.
        """
        blocked_on_line: dict[int | None, str] = {}
        try:
            lines = child.lines(seconds, _most_output(cells))
            for reply in filter(None, map(REPLY.fullmatch, lines)):
                kind, line, text = reply["kind"], int(reply["line"]) or None, reply["text"]
                if kind != "blocked":
                    break
                blocked_on_line |= self._note_blocked(text, line)
            else:
                self.close()
                return _failure_on_exit(child)
        except OVER_A_LIMIT as limit:
            self.close()
            return _failure_over_limit(limit, seconds)
        self.bytes_printed += child.bytes_printed
        result = self._result_of(kind, line, text, child)
        if isinstance(result, Failure) and result.line in blocked_on_line:
            return Failure("error", blocked_on_line[result.line], result.line)
        return result

    def _note_blocked(self, text: str, line: int | None) -> dict[int | None, str]:
        """Remember a "blocked" reply, and return the sentences for it under the line at fault.

        Nothing is returned for a refusal that was not the sandbox's.
        """
        action, _, rest = text.partition("\t")
        addresses, _, path = rest.partition("\t")
        line = line or next(iter(self._lines_at(addresses)), None)
        sentences = what_was_blocked(self._workplace, action, path, line)
        if not sentences:
            return {}
        if sentences not in self.blocked and len(self.blocked) < MOST_BLOCKED:
            self.blocked.append(sentences)
        return {line: sentences}

    def _result_of(
        self, kind: str, line: int | None, text: str, child: ChildProcess
    ) -> str | Failure:
        """Return a reply's text, or the Failure that it reports. An ending host is closed."""
        if kind in ("ended", "last answer", "crash"):
            self.close()
        match kind:
            case "error" | "unrunnable":
                return Failure(kind, text[:300], line)
            case "ended":
                return Failure("error", f"{text} on line {line}, and so returned nothing.", line)
            case "crash":
                return self._explain_crash(f"{text}\t{child.errors}")
        return text

    def close(self) -> None:
        """Kill the host's process, if it has one. The next request starts another."""
        if self._child:
            self._child.close()
        self._child = None


class Program(Runner):
    """Any program that reads `ROWS COLUMNS` and the rows, and prints the count as its last line."""

    starts_for_each_board = True

    def __init__(self, command: Sequence[str], workplace: Workplace) -> None:
        """Prepare to run `command` in the workplace, afresh for each board. Nothing starts yet."""
        self._command = command
        self._workplace = workplace

    def ask(self, grid: Grid, seconds: float, mode: str = "run") -> Answer:
        """Start the program with a board as its input, and return its count or a Failure.

        The count is the number on the last line that it prints. It is stopped after `seconds`, and
        `mode` is ignored.
        """
        rows = "".join(" ".join(row) + "\n" for row in grid.rows)
        with ChildProcess(self._command, self._workplace) as child:
            child.send(f"{grid.height} {grid.width}\n{rows}")
            child.end_input()
            try:
                lines = child.lines(seconds, _most_output(grid.height * grid.width))
                last_lines = deque(filter(str.strip, lines), maxlen=1)
            except OVER_A_LIMIT as limit:
                return _failure_over_limit(limit, seconds)
        self.bytes_printed += child.bytes_printed
        if child.status:
            return _failure_on_exit(child)
        if not last_lines:
            return Failure("error", "It printed nothing.")
        [last_line] = last_lines
        if found := ONE_WHOLE_NUMBER.fullmatch(COLOUR_CODE.sub("", last_line[-200:])):
            return int(found[1])
        return Failure("error", f"Its last line is not one whole number: {last_line[:80]}")


def _as_one_word(value: object) -> str:
    """Return a value as JSON that has no spaces in it."""
    return json.dumps(value, separators=(",", ":")).replace(" ", "\\u0020")


def _most_output(cells: int) -> int:
    """Return how many bytes a solution may print while it works on this many cells."""
    return OUTPUT_A_BOARD + OUTPUT_A_CELL * cells


def _failure_over_limit(limit: Exception, seconds: float) -> Failure:
    """Return the failure for a solution that went over its limit on memory, output or time."""
    if isinstance(limit, TooMuchMemory):
        return Failure("error", f"It took more than {MOST_MEMORY >> 30} GB of memory.")
    if isinstance(limit, TooMuchOutput):
        return Failure("timeout", f"It kept on printing, and was stopped. {STOP_PRINTING}")
    if isinstance(limit, TooSlow) and limit.was_printing:
        words = f"It gave no answer in {seconds:g} s, and was still printing when it was stopped."
        return Failure("timeout", f"{words} {STOP_PRINTING}")
    return Failure("timeout", f"It gave no answer in {seconds:g} s, and was stopped.")


def _failure_on_exit(child: ChildProcess) -> Failure:
    """Return the failure for a process that ended with no answer, quoting any error it gave."""
    status = child.status or 0
    how = f"exited with status {status}"
    if status < 0 or status in WINDOWS_CRASHES:
        how = f"crashed ({WINDOWS_CRASHES.get(status) or signal.strsignal(-status)})"
    lines = [line.strip() for line in child.errors.splitlines() if line.strip()]
    if not (lines and status):
        return Failure("error", f"It {how}, with no answer.")
    naming_an_error = [line for line in lines if NAMES_AN_ERROR.search(line)]
    most_telling = (naming_an_error or lines)[-1]
    return Failure("error", f"It {how}, with no answer: {most_telling[:200]}")
