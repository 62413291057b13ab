"""Where the bundled levels, fonts and listings are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


def bundled(folder: str, *parts: str) -> Path:
    """A wheel holds `levels` and `assets` inside the package; a checkout holds them beside it."""
    root = PACKAGE if (PACKAGE / folder).is_dir() else PACKAGE.parent
    return root.joinpath(folder, *parts)
