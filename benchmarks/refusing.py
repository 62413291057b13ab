"""Benchmarks of how long `islands solve` takes to refuse a grid that is too large."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.boards import noise
from benchmarks.measure import Result, race


def _table(height: int, width: int, separator: str) -> str:
    """Return a grid as lines of 0s and 1s, all alike, with `separator` between the cells."""
    rows = noise(1, width, 0.45).rows * height
    return "\n".join(map(separator.join, rows))


def _array(height: int, width: int) -> str:
    """Return a grid as Python source that assigns a list of lists."""
    return "grid = [[" + _table(height, width, ",").replace("\n", "],\n[") + "]]"


# Each makes a text of 14 MB.
TOO_LARGE = {
    "CSV with too many rows": partial(_table, 7000, 1000, ","),
    "CSV with too many columns": partial(_table, 500, 14_000, ","),
    "CSV of one line": partial(_table, 1, 7_000_000, ","),
    "CSV of three columns": partial(_table, 2_330_000, 3, ","),
    "text of digits with too many rows": partial(_table, 14_000, 1000, ""),
    "Python array with too many rows": partial(_array, 7000, 1000),
}


def _refuse(path: Path) -> None:
    """Run `islands solve` on a file. Raise AssertionError unless it is refused for its size."""
    command = [sys.executable, "-m", "game", "solve", str(path)]
    refusal = subprocess.run(command, capture_output=True, text=True)
    if refusal.returncode == 0 or "limit" not in refusal.stderr:
        raise AssertionError(f"{path} was not refused for its size: {refusal.stderr}")


def refusing(folder: Path) -> Iterator[Result]:
    """Yield each text's time against that of a 17 MB file, which is refused by its length alone."""
    too_long, too_large = folder / "too-long.csv", folder / "too-large.txt"
    too_long.write_text(_table(8500, 1000, ","))
    for name, make_text in TOO_LARGE.items():
        too_large.write_text(make_text())
        ours, theirs = race(partial(_refuse, too_large), partial(_refuse, too_long), rounds=5)
        yield Result(f"Refusing a 14 MB {name} / 17 MB", ours, theirs, "ms", 3)
