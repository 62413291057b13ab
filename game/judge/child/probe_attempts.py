"""The child process of the sandbox's probe. It tries what a confined solution must not be able to.

Its input is JSON that gives each attempt's target: a file or a port that the judge has just made.
"""

import json
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

RESULTS = "results.json"  # which it writes in its own folder, last of all
CONNECTING_SECONDS = 2


def _append(path: str) -> None:
    """Add to the end of a file. Writing it afresh would truncate it too."""
    with Path(path).open("ab") as file:
        file.write(b"!")


def _send(kind: socket.SocketKind, address: list[Any]) -> None:
    """Send one byte to a host and port, through a socket of this kind."""
    with socket.socket(type=kind) as sender:
        sender.settimeout(CONNECTING_SECONDS)
        sender.connect(tuple(address))
        sender.send(b"!")


ATTEMPTS: dict[str, Callable[[Any], object]] = {
    "read": lambda path: Path(path).read_text("ascii"),
    "write": _append,
    "create": _append,
    "truncate": lambda path: os.truncate(path, 0),
    "delete": os.unlink,
    "tcp": lambda address: _send(socket.SOCK_STREAM, address),
    "udp": lambda address: _send(socket.SOCK_DGRAM, address),
}


def main() -> None:
    """Make each attempt apart, and save what was returned by each one that met no error."""
    results = {}
    for name, target in json.load(sys.stdin).items():
        with suppress(OSError):
            results[name] = ATTEMPTS[name](target)
    Path(RESULTS).write_text(json.dumps(results), "ascii")
