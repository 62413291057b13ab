"""Opening the window for `islands`, `play`, `edit` and `demo`."""

from __future__ import annotations

import gc
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli import BAD_INPUT
from game.core.errors import BadInput

if TYPE_CHECKING:
    from game.app.window import Window
    from game.files.reading import Reading

CRASHED = 70
CANNOT_START = (
    "The game cannot start. Some of its files may be missing or damaged: "
    "unpack or install it again, and keep its folder whole."
)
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


def open_window(
    mode: str, reading: Reading | None, new_file: Path | None = None, dropped: Sequence[Path] = ()
) -> int:
    """Run the game until its window closes, and return the exit status.

    `mode` is "title", "play", "edit" or "demo". `reading` is what to open, `new_file` is a file for
    the editor to create, and `dropped` files are read as if dropped on the window.
    """
    try:
        window = _new_window()
    except Exception as error:
        from game.cli.crash import alert

        if isinstance(error, BadInput):
            alert(str(error))
            return BAD_INPUT
        alert(f"{CANNOT_START}\n{type(error).__name__}: {error}")
        return CRASHED
    from game.app.loop import App
    from game.files.saves.save_file import data_folder

    folder = data_folder()
    try:
        app = App(window, folder)
        try:
            if mode != "title":
                from game.app.router import first_request

                app.carry_out(first_request(mode, reading, new_file, app.services))
            if dropped:
                app.drop(list(dropped))
            app.run()
        finally:
            app.stack.close_all()  # after a crash or Ctrl+C, screens still keep their work
    except Exception as error:
        from game.cli.crash import alert, report_crash

        alert(report_crash(error, folder))
        return CRASHED
    return 0


def _new_window() -> Window:
    """Import the game, and then open its window and return it."""
    gc.disable()  # importing makes no garbage
    try:
        load_pygame()
        import game.app.loop  # noqa: F401 - the slow part, which no empty window should wait for
        from game.app.idle import postpone_full_collections
        from game.app.window import Window

        postpone_full_collections()
    finally:
        gc.enable()
    return Window()
