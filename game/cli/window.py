"""Opening the window for `islands`, `play`, `edit` and `demo`."""

from __future__ import annotations

import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING

from game.storage.errors import BadInput

if TYPE_CHECKING:
    from game.storage.reading import Reading

CRASHED = 70
WRONG_PYGAME = (
    "This game needs pygame-ce, but the original pygame is installed over it. To mend that, run\n"
    "  python -m pip uninstall -y pygame pygame-ce\n"
    "  python -m pip install pygame-ce"
)


def load_pygame() -> None:
    """Import pygame without its banner, and make sure that it is the right one."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    if not getattr(pygame, "IS_CE", False):
        raise BadInput(WRONG_PYGAME)


def open_window(mode: str, reading: Reading | None, new_file: Path | None = None) -> int:
    gc.disable()  # importing makes no garbage
    try:
        load_pygame()
        from game.app.loop import App
        from game.app.memory import postpone_full_collections
        from game.app.window import Window
        from game.storage.saves import data_folder

        postpone_full_collections()
    finally:
        gc.enable()

    folder, window = data_folder(), Window()
    try:
        app = App(window, folder)
        try:
            if mode != "title":
                from game.app.opening import first_request

                app.carry_out(first_request(mode, reading, new_file, app.services))
            app.run()
        finally:
            app.stack.close_all()  # after a crash or Ctrl+C, screens still keep their work
    except Exception as error:
        from game.app.crash import report_crash, show_last_words
        from game.cli.console import note

        note(message := report_crash(error, folder))
        show_last_words(message)
        return CRASHED
    return 0
