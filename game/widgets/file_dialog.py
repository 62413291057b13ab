"""The system's file dialog and file manager. Each runs in a process of its own.

A dialog in the game's process would stop the window. A folder's name is only ever an argument or an
environment variable, never part of a script.
"""

import os
import subprocess
import sys
from pathlib import Path
from shutil import which
from threading import Thread
from typing import Literal

import pygame

Wanted = Literal["file", "code", "hand-ins", "folder"]

TITLES = {
    "file": "Open a level or a pack",
    "code": "Open a solution",
    "hand-ins": "Open hand-ins",
    "folder": "Choose a folder",
}
APPLESCRIPT = """on run argv
  activate
  set place to POSIX file (item 2 of argv)
  POSIX path of (choose {wanted} with prompt (item 1 of argv) default location place)
end run"""
POWERSHELL = (
    "$ErrorActionPreference = 'Stop'; try {{ "
    "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); "
    "Add-Type -AssemblyName System.Windows.Forms; "
    "$d = New-Object Windows.Forms.{0}; $d.{1} = $env:ISLANDS_DIALOG_FOLDER; "
    "$owner = New-Object Windows.Forms.Form -Property @{{TopMost = $true}}; "
    "if ($d.ShowDialog($owner) -eq 'OK') {{ [Console]::Write($d.{2}) }} else {{ exit 1 }} "
    "}} catch {{ exit 2 }}"
)
# For POWERSHELL: the dialog's class, its property for where to start, and the one for the choice.
WINDOWS_DIALOGS = {
    "file": ("OpenFileDialog", "InitialDirectory", "FileName"),
    "folder": ("FolderBrowserDialog", "SelectedPath", "SelectedPath"),
}
CANCELLED = 1  # the exit status of every system's dialog when it is cancelled
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # stops Windows from opening a console


def has_desktop() -> bool:
    """Return whether the game's window is on a real desktop, and not on a dummy display."""
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def dialog_command(wanted: Wanted, folder: Path) -> list[str] | None:
    """Return the command line of this system's file dialog, starting in `folder`.

    `wanted` sets its title, and whether it picks a folder or a file. Returns None if there is no
    desktop, or no program to show a dialog.
    """
    title = TITLES[wanted]
    start = str(folder.absolute())
    wanted = "folder" if wanted == "folder" else "file"
    if not has_desktop():
        return None
    if sys.platform == "darwin" and (program := which("osascript")):
        return [program, "-e", APPLESCRIPT.format(wanted=wanted), title, start]
    if sys.platform == "win32" and (program := which("powershell")):
        script = POWERSHELL.format(*WINDOWS_DIALOGS[wanted])
        return [program, "-NoProfile", "-STA", "-Command", script]
    if program := which("zenity"):
        flags = ["--directory"] if wanted == "folder" else []
        return [program, "--file-selection", f"--title={title}", f"--filename={start}/", *flags]
    if program := which("kdialog"):
        mode = "--getexistingdirectory" if wanted == "folder" else "--getopenfilename"
        return [program, "--title", title, mode, start]
    return None


class FileDialog:
    """The system's dialog for choosing a file or a folder.

    Open it, then poll it until it is no longer open. If it fails, `is_available` becomes False.
    """

    def __init__(self, wanted: Wanted, folder: Path) -> None:
        """Prepare a dialog for what is `wanted`, without showing it, and set `is_available`.

        `folder` serves only for that check, since `open` is told where to start.
        """
        self._wanted: Wanted = wanted
        self._process: subprocess.Popen[bytes] | None = None
        self._took_keyboard = False
        self.is_available = dialog_command(wanted, folder) is not None

    @property
    def is_open(self) -> bool:
        return self._process is not None

    def open(self, folder: Path) -> None:
        """Show the dialog, starting in a folder, unless it is open already."""
        if self._process:
            return
        if not (command := dialog_command(self._wanted, folder)):
            return
        self._took_keyboard = False
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "ISLANDS_DIALOG_FOLDER": str(folder.absolute())},
                creationflags=NO_CONSOLE,
            )
        except (OSError, ValueError):
            self.is_available = False

    def poll(self) -> Path | None:
        """Return the chosen path, once, or None if the dialog is still open or gave no path."""
        if not (process := self._process):
            return None
        if process.poll() is None:
            if not pygame.key.get_focused():
                self._took_keyboard = True
            return None
        self._process = None
        chosen = process.communicate()[0].rstrip(b"\r\n")
        if chosen and not process.returncode:
            return Path(os.fsdecode(chosen))
        # Most dialogs fail with the same status as a cancel, but then they never take the keyboard.
        self.is_available = process.returncode == CANCELLED and self._took_keyboard
        return None

    def close(self) -> None:
        """Dismiss the dialog by ending its process, if it is open. No choice comes of it."""
        if process := self._process:
            self._process = None
            with process:
                process.kill()


def show_on_desktop(path: Path) -> bool:
    """Open a file or a folder in its usual program, and return whether there was a way to."""
    if not has_desktop():
        return False
    try:
        if sys.platform == "win32":
            os.startfile(path.absolute())
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            process = subprocess.Popen(
                [opener, path.absolute()],
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                start_new_session=True,
            )
            Thread(target=process.wait, daemon=True).start()
    except OSError:
        return False
    return True
