"""Showing a file or a folder outside the game."""

from pathlib import Path

from game.scenes.services import Services
from game.ui import clipboard
from game.ui.file_dialog import show_on_desktop


def show_outside(services: Services, path: Path) -> None:
    """Where no program can open it, the player still learns where it is."""
    if not show_on_desktop(path):
        copied = " The path has been copied." if clipboard.copy(str(path)) else ""
        services.tell(f"No program was found to open {path}.{copied}")
