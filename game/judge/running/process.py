"""A child process under limits on time, output and memory, which leaves nothing behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import IO, Self, cast

import psutil

MOST_MEMORY = 1 << 30  # bytes in use, by the child and all that it starts
LARGEST_FILE = 256 << 20
MOST_CPU_SECONDS = 900  # only for a child whose judge was killed
LONGEST_LINE = 64 << 20
KEPT_ERRORS = 1 << 16  # bytes
TICK, BETWEEN_WEIGHINGS = 0.02, 0.1  # seconds
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class Stopped(Exception):
    """The user has cancelled."""


@dataclass
class TooSlow(Exception):
    was_printing: bool  # in the last third of its time


class TooMuchOutput(Exception):
    pass


class TooMuchMemory(Exception):
    pass


@dataclass(frozen=True)
class Workplace:
    """Where one solution's processes run, and the signal that stops them."""

    folder: Path
    stop: Event


class Child:
    def __init__(self, command: Sequence[str], workplace: Workplace) -> None:
        """Raises OSError if it cannot start."""
        self._stop = workplace.stop
        if self._stop.is_set():
            raise Stopped
        temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(workplace.folder))
        same_every_time = {"PYTHONHASHSEED": "0", "LANGUAGE": "en", "PYTHONUTF8": "1"}
        self._process = process = subprocess.Popen(
            command,
            cwd=workplace.folder,
            env=os.environ | temporary | same_every_time,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # so that it and all that it starts can be ended as one
            creationflags=NO_CONSOLE,
        )
        self._family: set[psutil.Process] = set()
        self.printed = 0  # bytes, since it was last asked for lines
        self._errors, self._printed_at = b"", 0.0
        self._to_send: SimpleQueue[bytes] = SimpleQueue()
        self._received: SimpleQueue[bytes] = SimpleQueue()
        _limit(process.pid)
        # A pipe blocks whoever uses it, and on Windows it cannot be polled.
        self._threads = [
            _tending(process.stdin, self._write),
            _tending(process.stdout, self._read_lines),
            _tending(process.stderr, self._read_errors),
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def status(self) -> int | None:
        """Negative for a signal."""
        return self._process.returncode

    @property
    def errors(self) -> str:
        """The end of its standard error. All of that has come only once it is closed."""
        return self._errors.decode(errors="replace")

    def send(self, text: str) -> None:
        """Nothing at all closes its input."""
        self._to_send.put(text.encode())

    def lines(self, seconds: float, most_output: int) -> Iterator[str]:
        """Its standard output, until it ends. Raises one of the exceptions above."""
        now = monotonic()
        deadline, weigh_at, self.printed = now + seconds, now + BETWEEN_WEIGHINGS, 0
        has_more = True
        while has_more or self._is_running_after(TICK):
            if has_more:
                try:
                    has_more = bool(line := self._received.get(timeout=TICK))
                    yield line.decode(errors="replace").rstrip("\r\n")
                except Empty:
                    if self._process.poll() is not None:
                        self._end_family()  # one of them may be holding the pipe open
            if self._stop.is_set():
                raise Stopped
            if self.printed > most_output:
                raise TooMuchOutput
            if (now := monotonic()) > deadline:
                raise TooSlow(was_printing=self._printed_at > deadline - seconds / 3)
            if now > weigh_at:
                self._weigh()
                weigh_at = now + BETWEEN_WEIGHINGS

    def close(self) -> None:
        self._end_family()
        self._process.wait()
        self.send("")
        for thread in self._threads:
            thread.join(1)

    def _is_running_after(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self.status is None

    def _find_family(self) -> None:
        if self.status is None:  # or its number may be another's by now
            with suppress(psutil.Error):
                parent = psutil.Process(self._process.pid)
                self._family |= {parent, *parent.children(recursive=True)}

    def _weigh(self) -> None:
        self._find_family()
        used = 0
        for member in list(self._family):
            try:
                used += member.memory_info().rss
            except psutil.Error:
                self._family.remove(member)
        if used > MOST_MEMORY:
            raise TooMuchMemory

    def _end_family(self) -> None:
        self._find_family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for member in self._family:  # some may have left the group, and Windows has none
            with suppress(psutil.Error):
                member.kill()

    def _write(self, pipe: IO[bytes]) -> None:
        for data in iter(self._to_send.get, b""):
            pipe.write(data)
            pipe.flush()

    def _count_output(self, data: bytes) -> None:
        self.printed += len(data)
        self._printed_at = monotonic()

    def _read_lines(self, pipe: IO[bytes]) -> None:
        for line in iter(partial(pipe.readline, LONGEST_LINE), b""):
            self._count_output(line)
            self._received.put(line)
        self._received.put(b"")

    def _read_errors(self, pipe: IO[bytes]) -> None:
        while data := os.read(pipe.fileno(), KEPT_ERRORS):
            self._count_output(data)
            self._errors = (self._errors + data)[-KEPT_ERRORS:]


def _tending(pipe: IO[bytes] | None, tend: Callable[[IO[bytes]], None]) -> Thread:
    def run() -> None:
        with suppress(OSError), cast(IO[bytes], pipe) as opened:
            tend(opened)

    thread = Thread(target=run, daemon=True)
    thread.start()
    return thread


def _limit(pid: int) -> None:
    if sys.platform == "linux":
        import resource

        for which, most in (
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_FSIZE, LARGEST_FILE),
            (resource.RLIMIT_CPU, MOST_CPU_SECONDS),
        ):
            with suppress(OSError, ValueError):  # it has ended, or has a lower limit
                resource.prlimit(pid, which, (most, most))
