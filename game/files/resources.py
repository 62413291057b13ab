"""Where the bundled levels, fonts and listings are, and the Python that runs a solution."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
AS_JUDGES_PYTHON = "--hold-a-solution"  # the argument that makes a stand-alone build that Python


def bundled(folder: str, *parts: str) -> Path:
    """A wheel holds `levels` and `assets` inside the package; a checkout holds them beside it."""
    root = PACKAGE if (PACKAGE / folder).is_dir() else PACKAGE.parent
    return root.joinpath(folder, *parts)
