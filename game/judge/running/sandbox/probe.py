"""Finding out what the sandbox really blocks here, by trying it on files and ports of our own.

`child/probe_attempts.py` makes the attempts. It is run in the sandbox, and then outside it. A
check holds only if its attempt had no effect the first time, and did have one the second.
"""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory
from threading import Event

from game.judge.child import probe_attempts
from game.judge.running.own_python import python_command
from game.judge.running.process import ChildProcess, Workplace
from game.judge.running.runners import OVER_A_LIMIT, STARTING_SECONDS
from game.judge.running.sandbox.workplace import ConfinedWorkplace

FILE_CHECKS = {"read", "write", "create", "truncate", "delete"}
SOCKET_KINDS = {"tcp": socket.SOCK_STREAM, "udp": socket.SOCK_DGRAM}
NETWORK_CHECKS = set(SOCKET_KINDS)
CONTENTS = "what the file held"
ARRIVAL_SECONDS = 1  # the longest wait for something that is known to have been sent
MOST_OUTPUT = 1 << 16  # bytes


class DidNotFinish(Exception):
    """The attempts were not all made, so nothing has been shown."""


def checks_that_hold() -> set[str]:
    """Return those of `FILE_CHECKS` and `NETWORK_CHECKS` that the sandbox is seen to block."""
    try:
        with ThreadPoolExecutor() as workers:  # both at once, since every verdict waits for this
            in_sandbox = workers.submit(_attempts_that_work, is_confined=True)
            return _attempts_that_work(is_confined=False) - in_sandbox.result()
    except (OSError, DidNotFinish, *OVER_A_LIMIT):
        return set()


def _attempts_that_work(*, is_confined: bool) -> set[str]:
    """Have a child process make every attempt on new targets, and return those that worked."""
    with ExitStack() as stack:
        outside = Path(stack.enter_context(TemporaryDirectory(prefix="islands-probe-")))
        for name in FILE_CHECKS - {"create"}:
            (outside / name).write_text(CONTENTS, "ascii")
        listeners = _listeners(stack)
        targets = {name: str(outside / name) for name in FILE_CHECKS}
        targets |= {name: listener.getsockname() for name, listener in listeners.items()}

        workplace = Workplace(outside / "own", Event())
        workplace.folder.mkdir()
        if is_confined:
            workplace = ConfinedWorkplace.around(workplace, blocks_network=False).for_python()
        results = _results_in(workplace, json.dumps(targets))

        worked = _file_attempts_that_worked(outside, results)
        for name, listener in listeners.items():
            was_sent = name in results
            has_arrived, _, _ = select([listener], [], [], ARRIVAL_SECONDS if was_sent else 0)
            # The sandbox gets no credit for what was sent and is merely late.
            if has_arrived or (is_confined and was_sent):
                worked.add(name)
        return worked


def _listeners(stack: ExitStack) -> dict[str, socket.socket]:
    """Return a socket on a free loopback port for each network check. `stack` will close them."""
    listeners = {}
    for name, kind in SOCKET_KINDS.items():
        with suppress(OSError):  # with no loopback, the files can still be checked
            listener = stack.enter_context(socket.socket(type=kind))
            listener.bind(("127.0.0.1", 0))
            if kind == socket.SOCK_STREAM:
                listener.listen()
            listeners[name] = listener
    return listeners


def _results_in(workplace: Workplace, targets: str) -> dict[str, object]:
    """Run the attempts on `targets`, and return the result of each that met no error.

    Raises DidNotFinish if the child could not get to its end, or could not use its own folder.
    """
    with ChildProcess(python_command(probe_attempts), workplace) as child:
        child.send(targets)
        child.end_input()
        list(child.lines(STARTING_SECONDS, MOST_OUTPUT))
    if child.status:
        raise DidNotFinish
    results: dict[str, object] = json.loads(
        (workplace.folder / probe_attempts.RESULTS).read_bytes()
    )
    return results


def _file_attempts_that_worked(outside: Path, results: dict[str, object]) -> set[str]:
    """Return the file checks whose attempts have left their mark on the files in `outside`."""
    has_worked = {
        "read": results.get("read") == CONTENTS,
        "write": (outside / "write").read_text("ascii") != CONTENTS,
        "create": (outside / "create").exists(),
        "truncate": (outside / "truncate").read_text("ascii") != CONTENTS,
        "delete": not (outside / "delete").exists(),
    }
    return {name for name in FILE_CHECKS if has_worked[name]}
