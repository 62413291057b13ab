"""A last message, for a player who may have no terminal to read it in."""

import ctypes
import os
import subprocess
import sys
from contextlib import suppress

from game.cli.console import note

TITLE = "Distinct Islands"
APPLESCRIPT = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv)\nend run"
ERROR_ICON = 0x10
UNSEEN = ("dummy", "offscreen")


def alert(message: str) -> None:
    note(message)
    if os.environ.get("SDL_VIDEODRIVER") in UNSEEN:
        return
    try:
        import pygame

        pygame.display.init()
        if pygame.display.get_driver() not in UNSEEN:  # with no display, SDL's box crashes
            pygame.display.message_box(TITLE, message, "error")
    except Exception:  # pygame itself may be what is broken
        _alert_without_pygame(message)


def _alert_without_pygame(message: str) -> None:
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
