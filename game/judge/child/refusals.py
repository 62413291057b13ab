"""Working out what a solution was trying to do when the system refused it.

An OSError names the file, but not whether it was to be read or deleted. Python's audit events do.
"""

import errno
import os
import sys
from typing import Any

# For each audit event whose first argument is a path, what is being done to that file.
FILE_ACTIONS = {
    **dict.fromkeys(("os.listdir", "os.scandir"), "read"),
    **dict.fromkeys(("os.remove", "os.rmdir", "os.rename", "shutil.rmtree"), "delete"),
    **dict.fromkeys(("os.mkdir", "os.truncate", "os.chown", "os.utime"), "write"),
}
WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_TRUNC
REFUSALS = (errno.EACCES, errno.EPERM)
MOST_LINKS = 10  # in a chain of exceptions, which may be a circle


class Refusals:
    """A record of what this process has tried to do, from which a refusal can be explained."""

    def __init__(self) -> None:
        """Begin to listen to Python's audit events."""
        self._actions: dict[str, str] = {}  # the last that was tried on each path
        self._is_using_network = False  # whether that was tried more lately than any file
        sys.addaudithook(self._note)

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Remember an audit event, if it is about a file or the network."""
        if event == "open":
            self._note_file(arguments[0], "write" if arguments[2] & WRITING_FLAGS else "read")
        elif event in FILE_ACTIONS:
            self._note_file(arguments[0], FILE_ACTIONS[event])
        elif event.startswith("socket."):
            self._is_using_network = True

    def _note_file(self, path: object, action: str) -> None:
        """Remember what is being done to a path, unless it is a step in deleting that folder."""
        if action != "read" or self._actions.get(str(path)) != "delete":
            self._actions[str(path)] = action
        self._is_using_network = False

    def behind(self, error: BaseException | None) -> tuple[str, str] | None:
        """Return the action and the absolute path whose refusal led to an error, or None.

        The action is "read", "write", "delete" or, with no path, "network".
        """
        for _ in range(MOST_LINKS):
            if isinstance(error, OSError) and (attempt := self._attempt_refused_by(error)):
                return attempt
            error = error and (error.__cause__ or error.__context__)
        return None

    def _attempt_refused_by(self, error: OSError) -> tuple[str, str] | None:
        """Return the action and the path that this very error refuses, or None."""
        if type(error).__module__ == "socket":  # a name could not be looked up
            return "network", ""
        if error.errno not in REFUSALS:
            return None
        if error.filename is None:
            return ("network", "") if self._is_using_network else None
        action = self._actions.get(str(error.filename), "read")
        return action, os.path.abspath(str(error.filename))  # noqa: PTH100 - links keep their names
