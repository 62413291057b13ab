"""The host for Python: the child process's main loop, which answers the judge's requests.

`game/judge/running/runners.py` describes the requests and the replies.
"""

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
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from game.judge.child import calling, edited, key_sites, watching
from game.judge.child.close_watching import CloseRecorder
from game.judge.child.refusals import Refusals
from game.judge.child.solution import FILE_NAME, Solution

CONSOLE_BUFFER = 512  # bytes; small, so that the judge can tell that printing is going on

STACK_BYTES = 200 << 20  # for the thread that runs the solution
USUAL_DEPTH = 1000  # Python's own limit on recursion
EDITED_DEPTH = 60  # the same, for an edited copy
FRAMES_A_CELL = 8  # the limit is raised by this much for each land cell
MOST_CELLS_COUNTED = 40_000  # more land than this raises it no further
MORE_CALLS_THROUGH_C = 50_000  # 20 for each cell of the largest legal island
LARGEST_ANSWER = 1 << 63  # a larger one is reported as this, since it may be too long to print
DIGITS_TO_NUMBERS = bytes.maketrans(b"01", b"\0\1")

PYTHON_2_NAMES = (
    *("xrange", "raw_input", "unicode", "unichr", "long", "cmp", "iteritems", "itervalues"),
    *("iterkeys", "has_key", "maxint", "izip", "imap", "Queue", "cStringIO", "sets"),
)
# The end of a message such as "'dict' object has no attribute 'iteritems'".
ENDS_IN_PYTHON_2_NAME = re.compile(f"'({'|'.join(PYTHON_2_NAMES)})'$")

Reply = tuple[str, int, object]  # its kind, the line at fault or 0, and its text


def _make_printing_cheap() -> None:
    """Have `print` and `pprint` write one short word to the console, whatever they are given.

    The word still counts towards the limit on output. Printing to a file or a string is unchanged.
    """
    raw = io.BufferedWriter(io.FileIO(1, "w", closefd=False), CONSOLE_BUFFER)
    console = io.TextIOWrapper(raw, "utf-8", "replace", write_through=True)
    sys.stdout = console
    consoles = (console, sys.stderr)
    real_print, real_pprint = builtins.print, pprint.PrettyPrinter.pprint

    def cheap_print(*values: object, file: Any = None, **options: Any) -> None:
        """Stand in for `print`, and write just one word if it is to the console."""
        destination = sys.stdout if file is None else file
        if destination in consoles:
            console.write("printed\n")
        else:
            real_print(*values, file=file, **options)

    def cheap_pprint(printer: Any, object: object) -> None:
        """Stand in for `PrettyPrinter.pprint`, and write just one word if it is to the console."""
        if printer._stream in consoles:
            cheap_print(file=console)
        else:
            real_pprint(printer, object)

    vars(builtins)["print"] = cheap_print
    pprint.PrettyPrinter.pprint = cheap_pprint  # type: ignore[assignment]


def main() -> None:
    """Answer the judge's requests until its pipe closes, and then end this process."""
    # Requests and replies use copies of the standard streams. The solution then gets an empty
    # input, and its output goes to standard error, so it cannot disturb them.
    requests = os.fdopen(os.dup(0), encoding="ascii")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _make_printing_cheap()

    def reply(kind: str, line: int, text: object) -> None:
        """Send the judge one reply, with its text on a single line.

        `kind` is a word such as "answer" or "error", and `line` is the line at fault, or 0.
        """
        one_line = " ".join(str(text).splitlines())
        replies.write(f"\nislands\t{kind}\t{line}\t{one_line}\n")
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
    """The loop that runs the solution for each request, and turns whatever happens into a reply."""

    def __init__(self, reply: Callable[[str, int, object], None]) -> None:
        """Compile the solution that plan.json describes. `reply` sends a reply to the judge."""
        self._reply = reply
        self._plan = json.loads(Path("plan.json").read_bytes())
        if self._plan["path"]:
            os.chdir(Path(self._plan["path"]).parent)  # so that it finds its own data files
        self._refusals = Refusals()
        self._solution = Solution(self._plan, on_skip=self._report_refusal)
        # The solution may not set the real limit on recursion. Under a limit of a million, endless
        # recursion would use up the memory before it could be reported as what it is.
        self._set_real_limit = sys.setrecursionlimit
        sys.setrecursionlimit = self._ask_for_depth
        self._depth_asked_for = USUAL_DEPTH
        self._is_shallow = False  # whether the solution gets only the depth that it asks for
        sys.dont_write_bytecode = True

    def _ask_for_depth(self, depth: int) -> None:
        """Stand in for `sys.setrecursionlimit`. The depth takes effect only in "shallow" mode."""
        self._depth_asked_for = depth
        if self._is_shallow:
            self._set_real_limit(max(USUAL_DEPTH, min(depth, FRAMES_A_CELL * MOST_CELLS_COUNTED)))

    def _limit_recursion(self, mode: str, boards: list[str]) -> None:
        """Set Python's recursion limit high enough for these boards, and remember the mode.

        The depth that the solution last asked for is then applied again. In "shallow" mode that can
        lower the limit, as it would be outside the judge.
        """
        land_cells = max(board.count("1") for board in boards)
        self._set_real_limit(2 * USUAL_DEPTH + FRAMES_A_CELL * min(land_cells, MOST_CELLS_COUNTED))
        self._is_shallow = mode == "shallow"
        self._ask_for_depth(self._depth_asked_for)

    def serve(self, requests: SimpleQueue[str]) -> None:
        """Say that the host is ready, and then reply to each request in turn, for ever."""
        _allow_deep_calls_through_c()
        self._reply("ready", 0, "")
        while True:
            mode, *boards = requests.get().split()
            try:
                reply = self._answer(mode, boards)
            except BaseException as error:
                reply = self._reply_for_error(error)
            with suppress(OSError, ValueError):
                sys.stdout.flush()
            self._reply(*reply)

    def _answer(self, mode: str, boards: list[str]) -> Reply:
        """Load the solution, carry out a request, and return the reply. Its errors are raised.

        `mode` is one of those that `running/runners.py` lists, such as "run". With several boards,
        the count in the reply is for the last.
        """
        if mode == "edited":
            return "data", 0, json.dumps(self._try_edited(**json.loads(boards[0])))
        if mode == "calls":
            return "data", 0, json.dumps(self._try_calls(**json.loads(boards[0])))
        solution = self._solution
        solution.load()
        if mode == "setup":
            if solution.failed_setup:
                raise solution.failed_setup
            return "answer", 0, 0
        self._limit_recursion(mode, boards)
        if mode in ("site", "watch", "alone"):
            return "data", 0, json.dumps(self._watch(mode, boards))
        for board in boards:
            result = solution.call(_grid_of(board))
        if isinstance(result, bool) or not hasattr(result, "__index__"):
            return "error", 0, f"It returned {reprlib.repr(result)}, which is not an integer."
        return "answer", 0, max(-LARGEST_ANSWER, min(LARGEST_ANSWER, operator.index(result)))

    def _try_edited(self, cases: list[tuple[str, int]], **others: Any) -> edited.Outcome:
        """Carry out an "edited" request, in which each case is a board with its right answer."""
        return edited.outcome_of(self._solution, cases=self._with_grids(cases), **others)

    def _try_calls(self, cases: list[tuple[str, Any]], **others: Any) -> calling.Reply:
        """Carry out a "calls" request, in which each case is a board with the calls to make."""
        caller = calling.Caller(self._solution, self._report_refusal, **others)
        return caller.reply_for(self._with_grids(cases))

    def _with_grids(self, cases: list[tuple[str, Any]]) -> Iterator[tuple[key_sites.Rows, Any]]:
        """Yield each case with its board as a grid, having set the limit on recursion for it.

        Code that is tried in this way often recurses without end, so the limit is kept low.
        """
        self._is_shallow = False
        for board, rest in cases:
            self._set_real_limit(EDITED_DEPTH + FRAMES_A_CELL * board.count("1"))
            yield _grid_of(board), rest

    def _watch(self, mode: str, words: list[str]) -> object:
        """Carry out a "site", "watch" or "alone" request, and return the data for its reply.

        `words` are the boards. For "watch" and "alone", the key site comes before them, as JSON.
        For "watch", the calls to make follow its one board.
        """
        if mode == "site":
            return key_sites.find_key_site(self._plan, list(map(_grid_of, words)))
        site, boards = json.loads(words[0]), words[1:]
        if mode == "alone":
            return key_sites.keys_for_each_grid(self._plan, site, map(_grid_of, boards))

        def cut_short(recording: dict[str, Any]) -> None:
            """Send what has been recorded, and quit. The solution might catch an exception."""
            self._reply("data", 0, json.dumps(recording))
            os._exit(0)

        recorder_type = CloseRecorder if self._plan["own_lines"] else watching.Recorder
        recorder = recorder_type(self._plan, site, cut_short)
        with suppress(BaseException):  # the judge already knows how this run ends
            for given in json.loads(boards[1]):
                recorder.run(_grid_of(boards[0]), **calling.arguments_from(given))
        return recorder.recording()

    def _reply_for_error(self, error: BaseException) -> Reply:
        """Return the reply that tells a learner about an exception which their solution raised."""
        if isinstance(error, NameError) and error.name:
            # If the statement that should have set this name failed, that is the error to show.
            error = self._solution.skipped.get(error.name, error)
        self._report_refusal(error)
        line = _line_of(error)
        detail = ""
        with suppress(Exception):
            detail = str(error)[:200]
        if isinstance(error, NameError | AttributeError | ImportError):
            old_name = ENDS_IN_PYTHON_2_NAME.search(detail.partition(" is not defined")[0])
            if old_name:
                message = f"It is Python 2: Python 3 has no {old_name[1]} (line {line})."
                return "unrunnable", line, message
        where = f" on line {line}" if line else ""
        if isinstance(error, SystemExit):
            return "error", line, f"It called exit(){where}, and so returned nothing."
        if isinstance(error, RecursionError):
            detail = "the calls go deeper than any search of this board needs"
        kind = "unrunnable" if isinstance(error, ImportError) else "error"
        message = f"{type(error).__name__}{where}"
        if detail:
            message += f": {detail}"
        return kind, line, message + self._earlier_cause(error)

    def _report_refusal(self, error: BaseException) -> None:
        """Tell the judge what the solution tried, if the system's refusal led to this error."""
        if attempt := self._refusals.behind(error):
            action, path = attempt
            self._reply("blocked", _line_of(error), f"{action}\t\t{path}")

    def _earlier_cause(self, error: BaseException) -> str:
        """Return a sentence about a line that was left out and may explain this error, or ""."""
        missing_name = error.name if isinstance(error, NameError) else None
        if line := self._plan["left_out"].get(missing_name):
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


def _grid_of(board: str) -> list[list[Any]]:
    """Return a board such as "10/01" as rows of integers, or "t10/01" as rows of characters."""
    if board.startswith("t"):
        return [list(row) for row in board[1:].split("/")]
    return [list(row) for row in board.encode().translate(DIGITS_TO_NUMBERS).split(b"/")]
