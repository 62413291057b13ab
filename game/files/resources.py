"""Finding the files that come with the game: its levels, fonts and listings."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# Given this argument, a stand-alone build acts as the Python in which the judge runs a solution.
RUN_AS_PYTHON_OPTION = "--hold-a-solution"


def bundled(folder: str, *parts: str) -> Path:
    """Return the path of a file that comes with the game, in the `folder` "levels" or "assets".

    A wheel holds those folders inside the package, and a checkout holds them beside it.
    """
    root = PACKAGE if (PACKAGE / folder).is_dir() else PACKAGE.parent
    return root.joinpath(folder, *parts)
