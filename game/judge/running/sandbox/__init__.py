"""Keeping a solution, and its compiler, away from the user's files and from the network.

`linux.py` and `macos.py` start a process inside the system's own sandbox. `readable.py` lists what
a language needs to read, and `workplace.py` puts those together. None of it is relied on until
`probe.py` has tried it on this computer.
"""

from dataclasses import dataclass
from functools import cache
from threading import Lock

from game.judge.running.process import Workplace
from game.judge.running.sandbox.probe import FILE_CHECKS, NETWORK_CHECKS, checks_that_hold
from game.judge.running.sandbox.workplace import ConfinedWorkplace

FULL_SANDBOX = (
    "The code runs in a sandbox. It cannot read, change or delete your files, or use the network."
)
FILES_ONLY = (
    "The code runs in a sandbox. It cannot read, change or delete your files, but the network "
    "stays open."
)
NO_SANDBOX = (
    "There is no sandbox on this system. The code can read or delete any file that you can, and "
    "use the network."
)

_probing = Lock()  # so that one thread runs the probe, and the others then find its result


@dataclass(frozen=True)
class Protection:
    """What the probe has shown the sandbox to prevent on this computer."""

    holds_for_files: bool  # reading, writing, truncating and deleting were all blocked
    blocks_network: bool  # so were TCP and UDP
    words: str  # the same, for the user


def protection() -> Protection:
    """Return what a confined solution is kept from. The first call runs the probe."""
    with _probing:
        return _probed_protection()


@cache
def _probed_protection() -> Protection:
    """Run the probe, and return what it showed. A sandbox that fails a file check is not used."""
    held = checks_that_hold()
    if not held >= FILE_CHECKS:
        return Protection(holds_for_files=False, blocks_network=False, words=NO_SANDBOX)
    if not held >= NETWORK_CHECKS:
        return Protection(holds_for_files=True, blocks_network=False, words=FILES_ONLY)
    return Protection(holds_for_files=True, blocks_network=True, words=FULL_SANDBOX)


def confined(workplace: Workplace) -> Workplace:
    """Return a workplace in the same folder, whose every process runs in the sandbox.

    Where the sandbox does not hold for files, the workplace is returned as it is.
    """
    shown = protection()
    if not shown.holds_for_files:
        return workplace
    return ConfinedWorkplace.around(workplace, blocks_network=shown.blocks_network)
