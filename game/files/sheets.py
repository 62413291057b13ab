"""Writing a table that a spreadsheet opens cleanly, with people's text kept as text."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from game.core.errors import BadInput, visible
from game.files.atomic import write_atomically
from game.files.paths import check_name

Value = str | int | None

# Where lists are parted by semicolons, a spreadsheet starts a new cell after each one.
FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+@-])')
JOINERS = "\u200c\u200d"  # unseen, but part of the spelling of Persian and Indic names
MONTHS = "january february march april may june july august september october november december"
MONTH = "|".join(f"{each[:3]}(?:{each[3:]})?" for each in MONTHS.split())
# What a spreadsheet would take for a number, a date, a time or a truth.
NOT_KEPT = re.compile(
    r"[\W\d]*\d[\W\d]*(e[+-]?\d+|[ap]m?)?|true|false|#[a-z/0]+[!?]?"
    rf"|[\W\d]*({MONTH}|sept)[\W\d]*(?<=\d)",
    re.I,
)


def kept_as_text(name: str) -> str:
    """A student number such as 007 would lose its zeros, and "May 5" become a date."""
    return f"'{name}" if NOT_KEPT.fullmatch(name) else name


def check_sheet(path: Path, is_own_header: Callable[[list[str]], bool], *, force: bool) -> None:
    """Raise BadInput unless a command may write its sheet here.

    Without `force`, it may replace only an empty file or an earlier sheet of its own.
    """
    check_name(path)
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some names
        raise BadInput(f"{path}: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise BadInput(f"{path}: there is no folder {path.parent} to make it in")
    if not force and os.path.exists(path) and not _is_own_sheet(path, is_own_header):  # noqa: PTH110
        raise BadInput(
            f"{path}: it already exists, and is not an earlier sheet from this command, or has "
            "been added to. Choose another name, or replace it with --force."
        )


def _is_own_sheet(path: Path, is_own_header: Callable[[list[str]], bool]) -> bool:
    """Return whether a file is empty, or has this header and no row longer or shorter than it."""
    if not path.is_file():  # opening a pipe would wait for ever
        return False
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = filter(None, csv.reader(file))
            header = next(rows, None)
            return not header or (
                is_own_header(header) and all(len(row) == len(header) for row in rows)
            )
    except (UnicodeDecodeError, csv.Error):
        return False
    except OSError as error:
        raise BadInput(f"{path}: it exists, and cannot be read: {error.strerror}") from None


def write_sheet(path: Path, rows: Iterable[Sequence[Value]]) -> None:
    """As CSV, with the mark by which Excel knows UTF-8. Raises BadInput."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    try:
        write_atomically(path, text.getvalue().encode("utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None


def _as_text(value: Value) -> Value:
    if not isinstance(value, str):
        return value
    shown = "".join(c if c in JOINERS else visible(c) for c in value)
    return FORMULA_START.sub(r"\1'", shown)
