"""Writing levels and packs as JSON that is pleasant to read and to edit by hand."""

import json
import re
from dataclasses import asdict
from functools import partial
from typing import Any

from game.core.errors import quoted, within
from game.core.jobs import Steps, run_in_thread
from game.core.level import DEFAULT_TASK, Level, Pack, Stage, levels_in
from game.core.rules import SLIDE_ONLY
from game.files.grids.cells import Context
from game.files.levels import json_text
from game.files.levels.parsing import SECTIONS, content_of
from game.files.levels.schema import FORMAT
from game.files.limits import check_text_size

# A [row, column] that `json` has spread over four lines. It cannot match inside a string, since no
# JSON string holds a line break.
SPREAD_CELL = re.compile(r"\[\n +(\d+),\n +(\d+)\n +\]")
# Up to eight cells of one row, each on a line of its own.
CELLS_OF_A_ROW = re.compile(
    r"""
    \[ (?P<row> \d+ ) ,\ \d+ \]
    (?: ,\n\ + \[ (?P=row) ,\ \d+ \] ){1,7}
    """,
    re.VERBOSE,
)
KEYS_IN_FILES = {"takeaway": "lesson", "mistake": "key"}  # fields that files call by another name


def to_data(content: Level | Pack) -> dict[str, Any]:
    """Return a level or pack as plain JSON data, without empty texts or unused sections."""
    if isinstance(content, Level):
        return {"format": FORMAT, **_level_data(content)}
    data = {"format": FORMAT, **_filled_texts(content, "id", "title", "author", "intro")}
    return data | dict(content.unknown) | {"levels": list(map(_level_data, content.levels))}


def from_data(data: object) -> Level | Pack:
    """Return the level or pack in plain JSON data, as `to_data` makes it. Raises BadInput."""
    return content_of(data, Context())


def dumps(content: Level | Pack) -> str:
    """Return the text of a level's or pack's file, with one row of a grid on each line.

    In a list of cells, those of one row share a line.
    Raises BadInput if the reader would refuse that text.
    """
    text = json.dumps(to_data(content), ensure_ascii=False, indent=2)
    text = SPREAD_CELL.sub(r"[\1, \2]", text)
    text = CELLS_OF_A_ROW.sub(lambda cells: " ".join(cells[0].split()), text)
    return _checked_json(text + "\n", content)


def given_away_as_text(content: Level | Pack) -> tuple[Level, ...]:
    """Return the levels whose answers anyone can read in a file's text: those that hide cells."""
    return tuple(level for level in levels_in(content) if level.task.hidden)


def file_bytes(content: Level | Pack) -> Steps[bytes]:
    """Return the bytes of a level's or pack's file. Raises BadInput if the reader would refuse it.

    A pack may run to megabytes, so it is turned into text in a thread.
    """
    if isinstance(content, Level):
        return dumps(content).encode()
    return (yield from run_in_thread(partial(dumps, content))).encode()


def dumps_compactly(content: Level | Pack) -> str:
    """Return a level or pack as JSON with no spacing. Raises BadInput as `dumps` does."""
    text = json.dumps(to_data(content), ensure_ascii=False, separators=(",", ":"))
    return _checked_json(text, content)


def _checked_json(text: str, content: Level | Pack) -> str:
    """Return JSON text, made safe for UTF-8, after checking that it can be read back.

    Raises BadInput, naming `content`, if it cannot.
    """
    text = text.encode(errors="backslashreplace").decode()  # JSON's own escape for a surrogate
    with within(quoted(content.name)):
        check_text_size(text)
        from_data(json_text.parse_whole(text))
    return text


def _level_data(level: Level) -> dict[str, Any]:
    """Return one level as JSON data with no "format", and with its grid last."""
    data = _with_file_keys(
        _filled_texts(level, "title", "author", "intro", "hint", "takeaway", "trap")
    )
    if level.raw:
        data["raw"] = True
    if level.rules != SLIDE_ONLY or "rules" in level.unknown:
        data["rules"] = asdict(level.rules)
    if level.task != DEFAULT_TASK:
        data["task"] = {"kind": level.task.kind, **asdict(level.task)}
    if level.stage:
        data["stage"] = _stage_data(level.stage)
    # Unknown keys are written back where they were found, but never in place of a known one.
    for key, value in level.unknown.items():
        if key not in SECTIONS:
            data.setdefault(key, value)
        elif key in data and isinstance(value, dict):
            data[key] |= {inner: value[inner] for inner in value if inner not in data[key]}
    return data | {"grid": list(level.grid.rows)}


def _stage_data(stage: Stage) -> dict[str, Any]:
    """Return the JSON data for a level's "stage", without the fields that hold their defaults."""
    defaults = asdict(Stage())
    return _with_file_keys(
        {name: value for name, value in asdict(stage).items() if value != defaults[name]}
    )


def _filled_texts(content: Level | Pack, *names: str) -> dict[str, Any]:
    """Return the named text fields of a level or pack, leaving out the empty ones."""
    return {name: text for name in names if (text := getattr(content, name))}


def _with_file_keys(data: dict[str, Any]) -> dict[str, Any]:
    """Return the same data, with each field under the key that files use for it."""
    return {KEYS_IN_FILES.get(name, name): value for name, value in data.items()}
