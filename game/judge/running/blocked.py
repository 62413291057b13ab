"""Telling a learner what the sandbox kept their solution from doing."""

from game.judge.running.process import Workplace

VERBS = {"read": "read", "write": "write to", "delete": "delete"}
LONGEST_PATH = 200  # characters that are shown


def what_was_blocked(workplace: Workplace, action: str, path: str, line: int | None) -> str:
    """Return two sentences on an attempt that failed, or "" if no sandbox here forbids it.

    `action` is "network", or else one of `VERBS`, which was to be done to the file at `path`.
    """
    where = f" on line {line}" if line else ""
    if action == "network" and workplace.blocks_network:
        return f"It tried to use the network{where}. A solution runs with no network."
    if action in VERBS and workplace.guards(path):
        tried = f"{VERBS[action]} {path[:LONGEST_PATH]}"
        return f"It tried to {tried}{where}. A solution may use only its own files."
    return ""
