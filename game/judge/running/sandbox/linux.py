"""Starting a process in Linux's sandbox: Landlock for files, and seccomp for what that leaves out.

Both restrict the thread that asks for them, for good, and every process that it then starts. So
each process is started by a thread of its own, and the rest of the game stays free.
"""

import ctypes
import errno
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import Popen

from landlockpy import AccessFS, Ruleset, Scope
from seccompy import ArgCmp, CmpOp, Filter
from seccompy.syscalls import syscall_nr

READ_A_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
READ_A_FOLDER = READ_A_FILE | AccessFS.READ_DIR
# Only ordinary files and folders can be made. A link or a pipe might mislead the judge, which
# works in the same folder and is not confined.
USE_A_FOLDER = (
    READ_A_FOLDER
    | (AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.REFER)
    | (AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR)
)

REFUSED_CALLS = (
    # An older Landlock knows nothing of UDP or of local sockets. An io_uring makes sockets too.
    *("socket", "io_uring_setup"),
    # Landlock guards what a file holds, but not its owner, its dates or its attributes.
    *("chown", "fchown", "lchown", "fchownat", "utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "setxattrat", "file_setattr"),
    *("removexattr", "lremovexattr", "fremovexattr", "removexattrat"),
    # These reach other programs' memory, and the user's keys.
    *("ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd"),
    *("shmget", "shmat", "shmctl", "keyctl", "add_key", "request_key"),
)
# Nor does it guard permissions. These calls do nothing but report success, since linkers and
# functions that copy a file make them in their own folder, and would stop at a refusal.
IGNORED_CALLS = ("chmod", "fchmod", "fchmodat", "fchmodat2")
FOR_DATAGRAMS = ArgCmp(1, CmpOp.MASKED_EQ, 2, mask=2)  # such a pair can also send to other sockets
FOR_ANOTHER_PROCESS = ArgCmp(0, CmpOp.NE, 0)
X32_BIT = 1 << 30  # some kernels take each call under a second number, which has this bit set

CAPABILITIES_VERSION = 0x20080522  # of the structures that capget and capset take
OVERRIDE_FILE_MODES = 1 << 1  # CAP_DAC_OVERRIDE


def start_confined(
    start: Callable[[Sequence[str]], Popen[bytes]],
    command: Sequence[str],
    own_folder: Path,
    readable: Sequence[Path],
) -> Popen[bytes]:
    """Call `start` with a command, so that it can use only `own_folder` and read `readable`.

    Raises OSError, also if this kernel has no Landlock.
    """

    def confine_and_start() -> Popen[bytes]:
        """Confine this thread, and start the process from it."""
        _restrict_system_calls()  # first, since its library reads files when it is first used
        _restrict_files(own_folder, readable)
        _drop_roots_powers()
        return start(command)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(confine_and_start).result()


def _restrict_files(own_folder: Path, readable: Sequence[Path]) -> None:
    """Keep this thread to these paths and, as far as this kernel can, from ports and signals."""
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        rules.allow_path(own_folder, USE_A_FOLDER)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        for path in readable:
            with suppress(OSError):  # most systems lack some of them
                rules.allow_path(path, READ_A_FOLDER if path.is_dir() else READ_A_FILE)
        rules.restrict()


def _restrict_system_calls() -> None:
    """Keep this thread from the system calls that would reach past Landlock."""
    calls = Filter()

    def answer(name: str, error: int, *conditions: ArgCmp) -> None:
        """Have a call do nothing but give this error, if its arguments meet the conditions."""
        with suppress(ValueError):  # ARM lacks the oldest calls
            for number in (syscall_nr(name), syscall_nr(name) | X32_BIT):
                calls.errno(number, error, args=conditions)

    for name in REFUSED_CALLS:
        answer(name, errno.EACCES)
    for name in IGNORED_CALLS:
        answer(name, 0)
    answer("socketpair", errno.EACCES, FOR_DATAGRAMS)
    answer("prlimit64", errno.EACCES, FOR_ANOTHER_PROCESS)
    calls.load()


def _drop_roots_powers() -> None:
    """Give up this thread's capabilities, such as setting the clock. Raises OSError.

    Root keeps the one that lets it run a Python in another user's folder. Landlock still applies.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    header = (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0)
    sets = (ctypes.c_uint32 * 6)()  # effective, permitted and inheritable; then their upper halves
    libc.capget(header, sets)
    kept = sets[0] & OVERRIDE_FILE_MODES
    if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
