"""Answering the judge's requests. `state/runners.py` describes them."""

import builtins
import io
import json
import operator
import os
import pprint
import re
import reprlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from game.judge.child import watching
from game.judge.child.solution import FILE_NAME, Solution

BUFFER = 512  # bytes; small, so that the judge can tell that printing is going on

STACK_BYTES = 200 << 20
USUAL_DEPTH = 1000  # Python's own limit
FRAMES_A_CELL, MOST_CELLS = 8, 40_000
MORE_CALLS_THROUGH_C = 50_000  # 20 for each cell of the largest legal island
AS_NUMBERS = bytes.maketrans(b"01", b"\0\1")
PYTHON_2_NAMES = re.compile(
    r"'(xrange|raw_input|unicode|unichr|long|cmp|iteritems|itervalues|iterkeys|has_key|maxint"
    r"|izip|imap|Queue|cStringIO|sets)'$"
)

Reply = tuple[str, int, object]  # its kind, the line at fault or 0, and what it has to say


def make_printing_cheap() -> None:
    """Have `print` and `pprint` write one short word to the console, whatever they are given.

    The word still counts towards the limit on output. Printing to a file or a string is unchanged.
    """
    raw = io.BufferedWriter(io.FileIO(1, "w", closefd=False), BUFFER)
    sys.stdout = console = io.TextIOWrapper(raw, "utf-8", "replace", write_through=True)
    consoles = (console, sys.stderr)
    real_print, real_pprint = builtins.print, pprint.PrettyPrinter.pprint

    def cheap_print(*values: object, file: Any = None, **options: Any) -> None:
        if (sys.stdout if file is None else file) in consoles:
            console.write("printed\n")
        else:
            real_print(*values, file=file, **options)

    def cheap_pprint(printer: Any, object: object) -> None:
        if printer._stream in consoles:
            cheap_print(file=console)
        else:
            real_pprint(printer, object)

    vars(builtins)["print"] = cheap_print
    pprint.PrettyPrinter.pprint = cheap_pprint  # type: ignore[assignment]


def main() -> None:
    # The solution gets standard streams that lead nowhere near ours.
    requests = os.fdopen(os.dup(0), encoding="ascii")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    make_printing_cheap()

    def reply(kind: str, line: int, text: object) -> None:
        replies.write(f"\nislands\t{kind}\t{line}\t{' '.join(str(text).splitlines())}\n")
        replies.flush()

    waiting: SimpleQueue[str] = SimpleQueue()
    threading.stack_size(STACK_BYTES)
    threading.Thread(target=Server(reply).serve, args=(waiting,), daemon=True).start()
    for request in requests:
        waiting.put(request)
    # The judge has gone, perhaps killed, so nobody else will end an endless loop.
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


class Server:
    def __init__(self, reply: Callable[[str, int, object], None]) -> None:
        self._reply = reply
        self._plan = plan = json.loads(Path("plan.json").read_bytes())
        self._solution = Solution(plan)
        self._own_depth, self._is_shallow = USUAL_DEPTH, False
        # Under a limit of a million, endless recursion would eat the memory before it was named.
        self._limit_depth = sys.setrecursionlimit
        sys.setrecursionlimit = self._note_depth
        sys.dont_write_bytecode = True

    def _note_depth(self, depth: int) -> None:
        self._own_depth = depth
        if self._is_shallow:
            self._limit_depth(max(USUAL_DEPTH, min(depth, FRAMES_A_CELL * MOST_CELLS)))

    def serve(self, requests: SimpleQueue[str]) -> None:
        _allow_deep_calls_through_c()
        self._reply("ready", 0, "")
        while True:
            manner, *boards = requests.get().split()
            try:
                reply = self._answer(manner, boards)
            except BaseException as error:
                reply = self._failure(error)
            with suppress(OSError, ValueError):
                sys.stdout.flush()
            self._reply(*reply)

    def _answer(self, manner: str, boards: list[str]) -> Reply:
        solution = self._solution
        solution.load()
        if manner == "setup" and solution.failed_setup:
            raise solution.failed_setup
        if manner == "setup":
            return "answer", 0, 0
        depth = 2 * USUAL_DEPTH + FRAMES_A_CELL * min(
            MOST_CELLS, max(it.count("1") for it in boards)
        )
        self._is_shallow = manner == "shallow"  # with only the depth that it asks for itself
        self._limit_depth(depth)
        self._note_depth(self._own_depth)
        if manner in ("site", "watch", "alone"):
            return "data", 0, json.dumps(self._watched(manner, boards))
        for board in boards:
            grid = [list(row) for row in board.split("/")] if manner == "text" else _grid(board)
            result = solution.call(grid)
        if isinstance(result, bool) or not hasattr(result, "__index__"):
            hint = " Is a return missing? Printing does not count." * (result is None)
            return "error", 0, f"It returned {reprlib.repr(result)}, which is not an integer.{hint}"
        return "answer", 0, max(-(1 << 63), min(1 << 63, operator.index(result)))

    def _watched(self, manner: str, boards: list[str]) -> object:
        """A site, once it is known, comes before the boards."""
        if manner == "site":
            return watching.key_site(self._plan, list(map(_grid, boards)))
        site = json.loads(boards[0])
        if manner == "alone":
            return watching.keys_alone(self._plan, site, map(_grid, boards[1:]))

        def cut_short(recording: dict[str, Any]) -> None:
            """An exception would not do: the solution might catch it."""
            self._reply("data", 0, json.dumps(recording))
            os._exit(0)

        recorder = watching.Recorder(self._plan, site, cut_short)
        with suppress(BaseException):  # the judge knows how it ends
            recorder.run(_grid(boards[1]))
        return recorder.recording()

    def _failure(self, error: BaseException) -> Reply:
        if isinstance(error, NameError) and error.name:
            error = self._solution.skipped.get(error.name, error)
        line, said = _line_of(error), ""
        with suppress(Exception):
            said = str(error)[:200]
        if isinstance(error, NameError | AttributeError | ImportError) and (
            old := PYTHON_2_NAMES.search(said.partition(" is not defined")[0])
        ):
            return "unrunnable", line, f"It is Python 2: Python 3 has no {old[1]} (line {line})."
        where = f" on line {line}" if line else ""
        if isinstance(error, SystemExit):
            return "error", line, f"It called exit(){where}, and so returned nothing."
        if isinstance(error, RecursionError):
            said = "the calls go deeper than any search of this board needs"
        kind = "unrunnable" if isinstance(error, ImportError) else "error"
        message = f"{type(error).__name__}{where}{': ' * bool(said)}{said}"
        return kind, line, message + self._earlier_cause(error)

    def _earlier_cause(self, error: BaseException) -> str:
        """Return a sentence about a line that was left out and may explain this error, or ""."""
        missing = error.name if isinstance(error, NameError) else None
        if line := self._plan["left_out"].get(missing):
            return f". Line {line} sets it, but reads input or calls the solution, so is not run."
        failed = self._solution.failed_star_import
        if failed and isinstance(error, NameError | TypeError | AttributeError):
            return f". Before that, the import on line {_line_of(failed)} failed: {failed}"
        return ""


def _line_of(error: BaseException) -> int:
    """Return the last line of the solution that ran before this error, or 0."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE_NAME]
    return lines[-1] if lines else 0


def _allow_deep_calls_through_c() -> None:
    """Lift, for this thread, the fixed limit on recursion through `join`, `cache` and the like.

    Only Python 3.12 and 3.13 have it. On Windows it is reached on a solid 33×33, whatever
    `sys.setrecursionlimit` says. It is a count of calls left, and leaving a call adds one.
    """
    if (3, 12) <= sys.version_info < (3, 14):
        import ctypes

        for _ in range(MORE_CALLS_THROUGH_C):
            ctypes.pythonapi.Py_LeaveRecursiveCall()


def _grid(board: str) -> list[list[Any]]:
    return [list(row) for row in board.encode().translate(AS_NUMBERS).split(b"/")]
