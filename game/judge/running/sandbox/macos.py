"""Starting a process in macOS's sandbox, through `sandbox-exec`. This has not been run on a Mac."""

from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import Popen

SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# Of two rules that match, the later wins. system.sb is Apple's list of what any program needs.
PROFILE = """\
(version 1)
(deny default)
(import "system.sb")
(deny network*)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal process-info* (target same-sandbox))
(allow file-read* file-map-executable file-write* (subpath (param "OWN_FOLDER")))
(deny file-write-create (vnode-type SYMLINK))
(deny file-link)
"""
READING_RULE = '(allow file-read* file-map-executable (subpath (param "{}")))\n'


def start_confined(
    start: Callable[[Sequence[str]], Popen[bytes]],
    command: Sequence[str],
    own_folder: Path,
    readable: Sequence[Path],
) -> Popen[bytes]:
    """Call `start` with a command, so that it can use only `own_folder` and read `readable`.

    The paths go as parameters, so that no folder's name can be taken for a rule. Raises OSError.
    """
    paths = {f"READABLE_{number}": path for number, path in enumerate(readable)}
    arguments = ["-p", PROFILE + "".join(map(READING_RULE.format, paths))]
    for name, path in (paths | {"OWN_FOLDER": own_folder}).items():
        arguments += ["-D", f"{name}={path.resolve()}"]  # the sandbox sees a path with no links
    return start([SANDBOX_EXEC, *arguments, *command])
