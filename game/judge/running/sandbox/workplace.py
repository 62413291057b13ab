"""A workplace whose processes start inside the system's sandbox, with a clean environment."""

import errno
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from subprocess import Popen
from typing import Self

from game.judge.running.process import Workplace, start_process
from game.judge.running.sandbox import linux, macos, readable

# The only variables of the user's that are passed on. They say where a language is installed, and
# how file names are encoded.
KEPT_VARIABLES = (
    *("PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "PYTHONHOME", "DEVELOPER_DIR", "SDKROOT"),
    *("LANG", "LC_ALL", "LC_CTYPE"),
)
# For each system that has a sandbox, the function that starts a process in it.
STARTERS = {"linux": linux.start_confined, "darwin": macos.start_confined}


@dataclass(frozen=True, kw_only=True)
class ConfinedWorkplace(Workplace):
    """A workplace whose processes can write only in `own_folder`, and read little else."""

    own_folder: Path  # `folder` is this, or is inside it
    needed: tuple[Path, ...] = ()  # what may be read besides that and the system's libraries

    @classmethod
    def around(cls, workplace: Workplace, *, blocks_network: bool) -> Self:
        """Return a workplace that is confined to this one's folder, with the same stop signal."""
        own_folder = workplace.folder.resolve()
        return cls(own_folder, workplace.stop, own_folder=own_folder, blocks_network=blocks_network)

    def for_python(self) -> Self:
        """Return this workplace, with leave to read the judge's own Python and its packages."""
        return replace(self, needed=(*self.needed, *readable.for_python()))

    def for_tool(self, program: str) -> Self:
        """Return this workplace, with leave to read a compiler or a like tool, and its parts."""
        return replace(self, needed=(*self.needed, *readable.for_tool(program)))

    def guards(self, path: str) -> bool:
        """Return whether a path, which may be relative to the folder, is outside `own_folder`."""
        return not Path(os.path.normpath(self.folder / path)).is_relative_to(self.own_folder)

    def start(self, command: Sequence[str]) -> Popen[bytes]:
        """Start a command in the sandbox. Raises OSError, and never runs it unconfined."""
        if sys.platform not in STARTERS:
            raise OSError(errno.ENOSYS, "this system has no sandbox")
        environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        environment |= readable.python_variables()
        # The user's own cache of compiled code is out of reach, and a new one would go unused.
        environment |= {"HOME": str(self.own_folder), "CCACHE_DISABLE": "1"}
        start = partial(start_process, folder=self.folder, environment=environment)
        to_read = [*readable.for_any_program(), *self.needed]
        return STARTERS[sys.platform](start, command, self.own_folder, to_read)
