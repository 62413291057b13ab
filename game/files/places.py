"""Paths as people type them, and where files usually are."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from game.core.errors import BadInput
from game.files.paths import is_windows
from game.files.saves.save_file import SaveFile, Tell

LONGEST_PATH = 4096
QUOTES = ('""', "''", "“”", "‘’")


@dataclass(frozen=True)
class RecentChoices:
    """Where the player last went, so that they need not find it again."""

    opened_from: str = ""
    exported_to: str = ""
    paper: Literal["a4", "letter"] = "a4"


def recent_choices_file(data_folder: Path, tell: Tell) -> SaveFile[RecentChoices]:
    return SaveFile.load(data_folder / "habits.json", RecentChoices(), tell)


def usual_folder(remembered: str, data_folder: Path) -> Path:
    """The one used last or, at first, Documents. A player who sets ISLANDS_HOME stays inside it."""
    import platformdirs

    if os.path.isdir(remembered):  # noqa: PTH112 - Path.is_dir raises on some names
        return Path(remembered).absolute()
    if os.environ.get("ISLANDS_HOME"):
        return data_folder.absolute() / "exports"
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def typed_path(text: str, folder: Path) -> Path:
    """A path as a file manager, a browser or a terminal copies it. A bare name is in `folder`."""
    text = text.strip().strip("\u202a\u202c")  # Windows wraps a copied path in these
    if len(text) > 1 and text[0] + text[-1] in QUOTES:
        text = text[1:-1].replace("'\\''", "'")
    if not text:
        raise BadInput("Type the name of a file.")
    if text.lower().startswith("file:"):
        text = _from_address(text)
    # Path.expanduser raises on a name such as "~notes.txt".
    as_typed = folder / os.path.expanduser(text)  # noqa: PTH111
    if is_windows() or os.path.lexists(as_typed):
        return as_typed
    return folder / os.path.expanduser(re.sub(r"\\(\W)", r"\1", text))  # noqa: PTH111


def _from_address(address: str) -> str:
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
