"""Understanding paths as people type them, and remembering the folders that they use."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from game.core.errors import BadInput
from game.files.paths import is_windows
from game.files.saves.save_file import SaveFile, Tell

LONGEST_PATH = 4096  # characters
QUOTE_PAIRS = ('""', "''", "“”", "‘’")
SHELL_ESCAPE = re.compile(r"\\(\W)")  # as in my\ level.json


@dataclass(frozen=True)
class RecentChoices:
    """The folders and the paper size that the player last chose, to be offered again."""

    opened_from: str = ""
    exported_to: str = ""
    paper: Literal["a4", "letter"] = "a4"


def recent_choices_file(data_folder: Path, tell: Tell) -> SaveFile[RecentChoices]:
    """Load and return the save file that holds the player's `RecentChoices`."""
    return SaveFile.load(data_folder / "habits.json", RecentChoices(), tell)


def starting_folder(remembered: str, data_folder: Path) -> Path:
    """Return the folder in which to open or export: `remembered` if it exists, or else Documents.

    If there is no Documents it is the home folder. A player who sets ISLANDS_HOME gets a folder
    inside that instead.
    """
    import platformdirs

    if os.path.isdir(remembered):  # noqa: PTH112 - Path.is_dir raises on some names
        return Path(remembered).absolute()
    if os.environ.get("ISLANDS_HOME"):
        return data_folder.absolute() / "exports"
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def typed_path(text: str, folder: Path) -> Path:
    """Return the path that a typed or pasted text means. A relative one starts from `folder`.

    It may have the quotes, escapes or file: prefix that a file manager, a terminal or a browser
    adds. Raises BadInput if it cannot be a path.
    """
    text = text.strip().strip("\u202a\u202c")  # Windows wraps a copied path in these
    if len(text) > 1 and text[0] + text[-1] in QUOTE_PAIRS:
        text = text[1:-1].replace("'\\''", "'")  # a shell's way to put ' inside quotes
    if not text:
        raise BadInput("Type the name of a file.")
    if text.lower().startswith("file:"):
        text = _path_in_address(text)
    # Path.expanduser raises on a name such as "~notes.txt".
    as_typed = folder / os.path.expanduser(text)  # noqa: PTH111
    if is_windows() or os.path.lexists(as_typed):
        return as_typed
    return folder / os.path.expanduser(SHELL_ESCAPE.sub(r"\1", text))  # noqa: PTH111


def _path_in_address(address: str) -> str:
    """Return the path in a file: address. A # or a ? in it is part of a file's name."""
    from urllib.request import url2pathname  # slow to import

    try:
        parts = urlsplit(address.replace("#", "%23").replace("?", "%3F"))
        host = "" if parts.netloc in ("", "localhost") else f"//{parts.netloc}"
        path = url2pathname(host + parts.path)
    except (OSError, ValueError):
        raise BadInput("That is not the address of a file on this computer.") from None
    if "\0" in path:
        raise BadInput("No file can have that name.")
    return path
