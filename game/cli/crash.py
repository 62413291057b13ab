"""Reporting an unexpected exception, to a player who may have no terminal to read it in."""

import ctypes
import os
import platform
import subprocess
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from game import __version__
from game.cli.console import note

TITLE = "Distinct Islands"
APPLESCRIPT = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv)\nend run"
ERROR_ICON = 0x10
DRIVERS_WITHOUT_DISPLAY = ("dummy", "offscreen")


def alert(message: str) -> None:
    """Print a message on standard error, and show it in a message box if there is a display."""
    note(message)
    if os.environ.get("SDL_VIDEODRIVER") in DRIVERS_WITHOUT_DISPLAY:
        return
    try:
        import pygame

        pygame.display.init()
        # With no display, SDL's box crashes.
        if pygame.display.get_driver() not in DRIVERS_WITHOUT_DISPLAY:
            pygame.display.message_box(TITLE, message, "error")
    except Exception:  # pygame itself may be what is broken
        _alert_without_pygame(message)


def _alert_without_pygame(message: str) -> None:
    """Show a message in the first of the desktop's own message boxes that is installed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, TITLE, ERROR_ICON)
        return
    for command in (
        ["osascript", "-e", APPLESCRIPT, TITLE, message],
        ["zenity", "--error", "--no-markup", f"--title={TITLE}", f"--text={message}"],
        ["kdialog", "--title", TITLE, "--error", message],
        ["xmessage", "-center", "-title", TITLE, message],
    ):
        with suppress(OSError, ValueError):
            subprocess.run(command, capture_output=True, check=False)
            return


def report_crash(error: BaseException, folder: Path) -> str:
    """Add an exception to crash.log in the data folder, and return what to tell the player."""
    import pygame  # `alert` must work without it

    log = folder / "crash.log"
    heading = (
        f"{datetime.now():%Y-%m-%d %H:%M:%S}  {TITLE} {__version__}, "
        f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}"
    )
    details = "".join(traceback.format_exception(error))
    sorry = "Something went wrong, and the game has to close."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{heading}\n{details}\n")
    except OSError as failure:
        return f"{sorry} {log} cannot be written ({failure.strerror}).\n{error!r}"
    return f"{sorry} All that was saved, and any draft, is kept.\nThe details are in {log}"
