"""Levels and packs as JSON that is pleasant to read and to edit by hand."""

import json
import re
from dataclasses import asdict
from functools import partial
from typing import Any

from game.core.errors import quoted, within
from game.core.jobs import Steps, run_in_thread
from game.core.level import DEFAULT_TASK, Level, Pack, Stage
from game.core.rules import SLIDE_ONLY
from game.files.grids.cells import Context
from game.files.levels import json_text
from game.files.levels.parsing import SECTIONS, content_of
from game.files.levels.schema import FORMAT
from game.files.limits import check_text_size

SPREAD_CELL = re.compile(r"\[\n +(\d+),\n +(\d+)\n +\]")  # no JSON string holds a line break
FILE_NAMES = {"takeaway": "lesson", "mistake": "key"}  # where format 1 has another word
# Left out where they say nothing, for a release that does not know them would warn of each.
LATER_STAGE_FIELDS = ("ringed", "panels", "predict", "language")


def to_data(content: Level | Pack) -> dict[str, Any]:
    """Plain JSON data, without the fields that hold their defaults."""
    if isinstance(content, Level):
        return {"format": FORMAT, **_level_data(content)}
    data = {"format": FORMAT, **_texts(content, "id", "title", "author", "intro")}
    return data | dict(content.unknown) | {"levels": [*map(_level_data, content.levels)]}


def from_data(data: object) -> Level | Pack:
    """The reverse of `to_data`. Raises BadInput."""
    return content_of(data, Context())


def dumps(content: Level | Pack) -> str:
    """The text of a file, one grid row a line. Raises BadInput if the reader would refuse it."""
    text = json.dumps(to_data(content), ensure_ascii=False, indent=2)
    return _checked(SPREAD_CELL.sub(r"[\1, \2]", text) + "\n", content)


def file_bytes(content: Level | Pack) -> Steps[bytes]:
    """The same as steps of a job, for a pack may run to megabytes. Raises BadInput."""
    if isinstance(content, Level):
        return dumps(content).encode()
    return (yield from run_in_thread(partial(dumps, content))).encode()


def dumps_compactly(content: Level | Pack) -> str:
    """The same without any spacing."""
    text = json.dumps(to_data(content), ensure_ascii=False, separators=(",", ":"))
    return _checked(text, content)


def _checked(text: str, content: Level | Pack) -> str:
    text = text.encode(errors="backslashreplace").decode()  # JSON's own escape for a surrogate
    with within(quoted(content.name)):
        check_text_size(text)
        from_data(json_text.whole(text))
    return text


def _level_data(level: Level) -> dict[str, Any]:
    data = _as_in_files(_texts(level, "title", "author", "intro", "hint", "takeaway", "trap"))
    if level.raw:
        data["raw"] = True
    if level.rules != SLIDE_ONLY or "rules" in level.unknown:
        data["rules"] = asdict(level.rules)
    if level.task != DEFAULT_TASK:
        data["task"] = {"kind": level.task.kind, **asdict(level.task)}
    if level.stage:
        data["stage"] = _stage_data(level.stage)
    for key, value in level.unknown.items():
        if key not in SECTIONS:
            data.setdefault(key, value)
        elif key in data and isinstance(value, dict):
            data[key] |= {inner: value[inner] for inner in value if inner not in data[key]}
    return data | {"grid": list(level.grid.rows)}


def _stage_data(stage: Stage) -> dict[str, Any]:
    unsaid = [name for name in LATER_STAGE_FIELDS if getattr(stage, name) == getattr(Stage, name)]
    return _as_in_files({name: it for name, it in asdict(stage).items() if name not in unsaid})


def _texts(content: Level | Pack, *names: str) -> dict[str, Any]:
    return {name: text for name in names if (text := getattr(content, name))}


def _as_in_files(data: dict[str, Any]) -> dict[str, Any]:
    return {FILE_NAMES.get(name, name): value for name, value in data.items()}
