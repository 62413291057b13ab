"""Asking a solution for its count of a board.

A *host* is a program of ours that holds a solution, in Python, Java or C++. It reads a request a
line: a manner, then boards such as `110/011`. It loads the solution afresh, calls it on each board
in turn, and replies for the last with `islands`, a kind, a line number and a text, parted by tabs.
"""

import re
import signal
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from game.core.grid import Grid
from game.judge.running.process import (
    MOST_MEMORY,
    Child,
    TooMuchMemory,
    TooMuchOutput,
    TooSlow,
    Workplace,
)

STARTING_SECONDS = 30
LEAST_OUTPUT, OUTPUT_A_CELL = 1 << 20, 20_000  # bytes; a search may print its grid at each step
OVER_A_LIMIT = (TooSlow, TooMuchOutput, TooMuchMemory)
STOP_PRINTING = "Printing takes time: take it out, and test again."
WHOLE_NUMBER = re.compile(r"\D*?(-?[0-9]{1,18})\D*")


@dataclass(frozen=True)
class Failure:
    """What came in place of a count."""

    verdict: Literal["error", "timeout", "unrunnable"]
    message: str
    line: int | None = None


Answer = int | Failure


class Runner(ABC):
    is_python = False
    starts_anew = False  # for each board, which is slow
    printed = 0  # bytes, on all the boards so far

    @abstractmethod
    def ask(self, grid: Grid, seconds: float, manner: str = "run") -> Answer: ...

    def close(self) -> None:  # noqa: B027 - not every runner keeps a process
        pass


class Host(Runner):
    def __init__(
        self,
        command: Sequence[str],
        workplace: Workplace,
        explain_crash: Callable[[str], Failure] = lambda text: Failure("error", text),
        *,
        is_python: bool = False,
    ) -> None:
        self._command, self._workplace, self._explain_crash = command, workplace, explain_crash
        self._child: Child | None = None
        self.is_python = is_python

    def ask(self, grid: Grid, seconds: float, manner: str = "run") -> Answer:
        reply = self.request(f"{manner} {grid}", seconds)
        return reply if isinstance(reply, Failure) else int(reply)

    def start(self) -> Failure | None:
        """Start the host unless it is running, and return what went wrong, if anything did."""
        if not self._child:
            try:
                self._child = Child(self._command, self._workplace)
            except OSError as error:
                return Failure("unrunnable", f"It could not be started: {error.strerror}.")
            if isinstance(reply := self._reply(self._child, STARTING_SECONDS, 0), Failure):
                return reply
        return None

    def request(self, request: str, seconds: float) -> str | Failure:
        if failure := self.start():
            return failure
        assert self._child
        self._child.send(request + "\n")
        return self._reply(self._child, seconds, len(request))

    def _reply(self, child: Child, seconds: float, cells: int) -> str | Failure:
        try:
            lines = child.lines(seconds, LEAST_OUTPUT + OUTPUT_A_CELL * cells)
            reply = next((line for line in lines if line.startswith("islands\t")), None)
        except OVER_A_LIMIT as limit:
            self.close()
            return _over(limit, seconds)
        self.printed += child.printed
        if reply is None:
            self.close()
            return _ended(child)
        _, kind, number, text = reply.split("\t", 3)
        line = int(number) or None
        if kind in ("ended", "last answer"):
            self.close()
        match kind:
            case "error" | "unrunnable":
                return Failure(kind, text[:300], line)
            case "ended":
                return Failure("error", f"{text} on line {line}, and so returned nothing.", line)
            case "crash":
                self.close()
                return self._explain_crash(f"{text}\t{child.errors}")
        return text

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None


class Program(Runner):
    """Any program that reads `ROWS COLUMNS` and the rows, and prints the count."""

    starts_anew = True

    def __init__(self, command: Sequence[str], workplace: Workplace) -> None:
        self._command, self._workplace = command, workplace

    def ask(self, grid: Grid, seconds: float, manner: str = "run") -> Answer:
        most_output = LEAST_OUTPUT + OUTPUT_A_CELL * grid.height * grid.width
        with Child(self._command, self._workplace) as child:
            child.send("\n".join([f"{grid.height} {grid.width}", *map(" ".join, grid.rows), ""]))
            child.send("")
            try:
                last = deque(filter(str.strip, child.lines(seconds, most_output)), 1)
            except OVER_A_LIMIT as limit:
                return _over(limit, seconds)
        self.printed += child.printed
        if child.status:
            return _ended(child)
        if not last:
            return Failure("error", "It printed nothing.")
        if found := WHOLE_NUMBER.fullmatch(re.sub(r"\x1b\[[0-9;]*m", "", last[0][-200:])):
            return int(found[1])
        return Failure("error", f"Its last line is not one whole number: {last[0][:80]}")


def _over(limit: Exception, seconds: float) -> Failure:
    if isinstance(limit, TooMuchMemory):
        return Failure("error", f"It took more than {MOST_MEMORY >> 30} GB of memory.")
    if isinstance(limit, TooMuchOutput):
        return Failure("timeout", f"It kept on printing, and was stopped. {STOP_PRINTING}")
    if isinstance(limit, TooSlow) and limit.was_printing:
        words = f"It gave no answer in {seconds:g} s, and was still printing when it was stopped."
        return Failure("timeout", f"{words} {STOP_PRINTING}")
    return Failure("timeout", f"It gave no answer in {seconds:g} s, and was stopped.")


WINDOWS_CRASHES = {  # there, a crash is an exit status and not a signal
    0xC0000005: "Access violation",
    0xC0000094: "Division by zero",
    0xC00000FD: "Stack overflow",
    0xC0000374: "Damaged heap",
    0xC0000409: "Aborted",
}


def _ended(child: Child) -> Failure:
    status = child.status or 0
    how = f"exited with status {status}"
    if status < 0 or status in WINDOWS_CRASHES:
        how = f"crashed ({WINDOWS_CRASHES.get(status) or signal.strsignal(-status)})"
    lines = [line.strip() for line in child.errors.splitlines() if line.strip()]
    telling = [line for line in lines if re.search(r"^[\w.]*(Error|Exception)\b|panic", line)]
    words = f": {(telling or lines)[-1][:200]}" if lines and status else ""
    return Failure("error", f"It {how}, with no answer{words or '.'}")
