"""The `islands` command. Each command imports its own code, so none waits for another's."""

import sys
from collections.abc import Sequence

from game.core.errors import BadInput

BAD_INPUT = 1
INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, by default the program's own, and return its exit status.

    With no arguments, the game opens at its title screen.
    """
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED


def _run(argv: list[str]) -> int:
    """Run a command, or open the title if there is none.

    Report any BadInput, and return the status.
    """
    try:
        if not argv:
            from game.cli.window import open_window

            return open_window("title", None)
        from game.cli.arguments import run

        return run(argv)
    except BadInput as error:
        from game.cli.console import note

        note(str(error))
        return BAD_INPUT
