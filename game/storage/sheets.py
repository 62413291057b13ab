"""Writing a table that a spreadsheet opens cleanly, with people's text kept as text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.storage.atomic import write_atomically
from game.storage.errors import BadInput, visible

Value = str | int | None

# Where lists are parted by semicolons, a spreadsheet starts a new cell after each one.
FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+@-])')


def write_sheet(path: Path, rows: Iterable[Sequence[Value]]) -> None:
    """As CSV, with the mark by which Excel knows UTF-8. Raises BadInput."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    try:
        write_atomically(path, text.getvalue().encode("utf-8-sig"))
    except OSError as error:
        raise BadInput(f"{path}: it cannot be written: {error.strerror}") from None


def _as_text(value: Value) -> Value:
    return FORMULA_START.sub(r"\1'", visible(value)) if isinstance(value, str) else value
