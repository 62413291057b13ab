"""What happens after an exception that nobody expected."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

import pygame

from game import __version__
from game.app.window import TITLE


def report_crash(error: BaseException, folder: Path) -> str:
    """Add to crash.log, and return what to tell the player."""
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
