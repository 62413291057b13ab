"""A child process under limits on time, output and memory, which leaves nothing behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import monotonic
from typing import IO, Self, cast

import psutil

MOST_MEMORY = 1 << 30  # bytes in use, by the child and all that it starts
LARGEST_FILE = 256 << 20  # bytes, in a file that it writes
MOST_CPU_SECONDS = 900  # this matters only for a child whose judge was killed
LONGEST_LINE = 64 << 20  # bytes; a longer line of output is read in pieces
ERROR_BYTES_KEPT = 1 << 16  # from the end of its standard error
POLL_SECONDS = 0.02  # the longest wait before the limits are checked again
MEMORY_CHECK_SECONDS = 0.1  # between measurements, which are slow
NO_CONSOLE_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # a flag that only Windows has


class Stopped(Exception):
    """The user has cancelled."""


@dataclass
class TooSlow(Exception):
    """A child process has run out of time."""

    was_printing: bool  # whether it printed in the last third of its time


class TooMuchOutput(Exception):
    """A child process has printed more than it is allowed to."""


class TooMuchMemory(Exception):
    """A child process, with all that it started, uses more than `MOST_MEMORY`."""


@dataclass(frozen=True)
class Workplace:
    """The folder that one solution's processes run in, and the signal that stops them.

    Here they can do whatever the user can. `sandbox/workplace.py` has the kind that confines them.
    """

    folder: Path
    stop: Event
    blocks_network: bool = field(default=False, kw_only=True)

    def for_python(self) -> Self:
        """Return a workplace like this one, in which the judge's own Python can run."""
        return self

    def for_tool(self, program: str) -> Self:
        """Return a workplace like this one, in which a compiler or a like tool can run."""
        return self

    def guards(self, path: str) -> bool:
        """Return whether a sandbox stands between a process here and the file at this path."""
        return False

    def start(self, command: Sequence[str]) -> subprocess.Popen[bytes]:
        """Start a command in the folder, with the user's environment. Raises OSError."""
        return start_process(command, self.folder, dict(os.environ))


def start_process(
    command: Sequence[str], folder: Path, environment: dict[str, str]
) -> subprocess.Popen[bytes]:
    """Start a command with a pipe for each stream. Its temporary files go in `folder` too."""
    temporary_folders = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
    same_every_time = {"PYTHONHASHSEED": "0", "LANGUAGE": "en", "PYTHONUTF8": "1"}
    return subprocess.Popen(
        command,
        cwd=folder,
        env=environment | temporary_folders | same_every_time,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,  # so that it and all that it starts can be ended as one
        creationflags=NO_CONSOLE_WINDOW,
    )


class ChildProcess:
    """A running command that is sent text, and read under limits.

    Closing it kills its *family*: the process itself, and every process that it has started.
    """

    def __init__(self, command: Sequence[str], workplace: Workplace) -> None:
        """Start the command. Raises OSError if it cannot start, or Stopped after a cancellation.

        It runs in the workplace's folder, and threads begin at once to carry its input and output.
        """
        self._stop = workplace.stop
        if self._stop.is_set():
            raise Stopped
        self._process = workplace.start(command)
        self._family: set[psutil.Process] = set()
        self.bytes_printed = 0  # on both streams, since it was last asked for `lines`
        self._last_printed_at = 0.0
        self._errors = b""
        # In both queues, an empty item marks the end.
        self._to_send: SimpleQueue[bytes] = SimpleQueue()
        self._received: SimpleQueue[bytes] = SimpleQueue()
        _set_system_limits(self._process.pid)
        # A pipe blocks whoever uses it, and on Windows it cannot be polled, so each has a thread.
        self._threads = [
            _start_pipe_thread(self._process.stdin, self._write_input),
            _start_pipe_thread(self._process.stdout, self._read_lines),
            _start_pipe_thread(self._process.stderr, self._read_errors),
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Kill the process and all that it has started."""
        self.close()

    @property
    def status(self) -> int | None:
        """The exit status, or None while it is running. If a signal ended it, this is negative."""
        return self._process.returncode

    @property
    def errors(self) -> str:
        """The end of its standard error. This is complete only after `close`."""
        return self._errors.decode(errors="replace")

    def send(self, text: str) -> None:
        """Queue text for the process's standard input, without waiting for it to be read."""
        self._to_send.put(text.encode())

    def end_input(self) -> None:
        """Close the process's standard input, once all that was sent has been written."""
        self._to_send.put(b"")

    def lines(self, seconds: float, most_output: int) -> Iterator[str]:
        """Yield the lines of the process's standard output until it has ended.

        Raises TooSlow after `seconds`, TooMuchOutput after `most_output` bytes, TooMuchMemory or
        Stopped.
        """
        now = monotonic()
        deadline = now + seconds
        next_memory_check = now + MEMORY_CHECK_SECONDS
        self.bytes_printed = 0
        is_output_open = True
        while is_output_open or self._is_running_after(POLL_SECONDS):
            if is_output_open:
                try:
                    line = self._received.get(timeout=POLL_SECONDS)
                    is_output_open = bool(line)
                    yield line.decode(errors="replace").rstrip("\r\n")
                except Empty:
                    if self._process.poll() is not None:
                        self._kill_family()  # one of them may be holding the pipe open
            if self._stop.is_set():
                raise Stopped
            if self.bytes_printed > most_output:
                raise TooMuchOutput
            now = monotonic()
            if now > deadline:
                raise TooSlow(was_printing=self._last_printed_at > deadline - seconds / 3)
            if now > next_memory_check:
                self._check_memory()
                next_memory_check = now + MEMORY_CHECK_SECONDS

    def close(self) -> None:
        """Kill the process and all that it has started, and wait for the last of its output."""
        self._kill_family()
        self._process.wait()
        self.end_input()
        for thread in self._threads:
            thread.join(1)

    def _is_running_after(self, seconds: float) -> bool:
        """Wait at most this long for the process to end, and return whether it is still running."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self.status is None

    def _find_family(self) -> None:
        """Remember the process and its present descendants, so as to measure and kill them."""
        if self.status is None:  # once it has ended, its id may belong to another process
            with suppress(psutil.Error):
                parent = psutil.Process(self._process.pid)
                self._family |= {parent, *parent.children(recursive=True)}

    def _check_memory(self) -> None:
        """Raise TooMuchMemory if the process and its descendants together are over the limit."""
        self._find_family()
        used = 0
        for member in list(self._family):
            try:
                used += member.memory_info().rss
            except psutil.Error:
                self._family.remove(member)
        if used > MOST_MEMORY:
            raise TooMuchMemory

    def _kill_family(self) -> None:
        """Kill the process, and every process that it is known to have started."""
        self._find_family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for member in self._family:  # some may have left the group, and Windows has no groups
            with suppress(psutil.Error):
                member.kill()

    def _write_input(self, pipe: IO[bytes]) -> None:
        """Write to the pipe whatever is given to `send`, until the input is ended."""
        for data in iter(self._to_send.get, b""):
            pipe.write(data)
            pipe.flush()

    def _count_output(self, data: bytes) -> None:
        """Count these bytes towards the limit on output, and note when they came."""
        self.bytes_printed += len(data)
        self._last_printed_at = monotonic()

    def _read_lines(self, pipe: IO[bytes]) -> None:
        """Queue each line of standard output for `lines`, and then mark the end."""
        for line in iter(partial(pipe.readline, LONGEST_LINE), b""):
            self._count_output(line)
            self._received.put(line)
        self._received.put(b"")

    def _read_errors(self, pipe: IO[bytes]) -> None:
        """Read standard error until it closes, keeping only the end of it."""
        while data := os.read(pipe.fileno(), ERROR_BYTES_KEPT):
            self._count_output(data)
            self._errors = (self._errors + data)[-ERROR_BYTES_KEPT:]


def _start_pipe_thread(pipe: IO[bytes] | None, use: Callable[[IO[bytes]], None]) -> Thread:
    """Start and return a thread that calls `use` with the pipe, and then closes the pipe."""

    def use_and_close() -> None:
        """Call `use` with the pipe and then close it, ignoring an OSError from either."""
        with suppress(OSError), cast(IO[bytes], pipe) as opened:
            use(opened)

    thread = Thread(target=use_and_close, daemon=True)
    thread.start()
    return thread


def _set_system_limits(pid: int) -> None:
    """On Linux, forbid a process core dumps, and limit its processor time and its files' size."""
    if sys.platform == "linux":
        import resource

        for limit, most in (
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_FSIZE, LARGEST_FILE),
            (resource.RLIMIT_CPU, MOST_CPU_SECONDS),
        ):
            with suppress(OSError, ValueError):  # it has ended, or has a lower limit
                resource.prlimit(pid, limit, (most, most))
