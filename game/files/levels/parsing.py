"""From parsed JSON to a level or a pack."""

from dataclasses import replace
from itertools import islice
from typing import Any

from msgspec.structs import asdict

from game.core.errors import BadInput, quoted, suggestion, within
from game.core.grid import Grid
from game.core.level import DEFAULT_TASK, Level, Pack, Stage, Task
from game.core.rules import SLIDE_ONLY, Rules
from game.files.grids.cells import Context, Row, cells_in_string, grid_of
from game.files.levels.fields import Fields, check_choice, read_fields, shown
from game.files.levels.schema import (
    FORMAT,
    TASKS,
    LevelFields,
    PackFields,
    RulesFields,
    StageFields,
)
from game.files.limits import check_sides
from game.puzzles.table import KINDS, editing_of

SECTIONS = ("rules", "task", "stage")  # the keys of a level that hold objects
OWN_FIELDS = frozenset(("grid", "levels", "format", *SECTIONS))


def is_foreign(data: object) -> bool:
    """Whether JSON was written for some other program, such as a test's input and output."""
    if isinstance(data, dict):
        if OWN_FIELDS & data.keys():
            return False
        return not any(len(key) == 4 and suggestion(key, ["grid"]) for key in islice(data, 50))
    match data:
        case [[list(), *_], *_]:  # a list of grids, or a grid and its answer
            return True
        case [[str(row), str(), *_], *_]:
            return len(cells_in_string(row)) > 1
    return isinstance(data, list) and any(
        isinstance(it, dict) and is_foreign(it) for it in data[:1]
    )


def content_of(data: object, context: Context) -> Level | Pack:
    if isinstance(data, list) and data and isinstance(data[0], dict):
        data = {"levels": data}
    if isinstance(data, dict) and "levels" in data:
        return _pack(data, context)
    return _level(data, context)


def _pack(data: dict[str, Any], context: Context) -> Pack:
    _check_format(data)
    if "grid" in data:
        raise BadInput('it has both "grid" and "levels", so it is neither a level nor a pack')
    fields, unknown = read_fields(data, PackFields, context.notes)
    levels = []
    for number, entry in enumerate(fields.levels, 1):
        own = replace(context, notes=[])
        with within(f"level {number}"):
            levels.append(_level(entry, own))
        context.notes.extend(f"level {number}: {note}" for note in own.notes)
    return Pack(tuple(levels), fields.title, fields.author, fields.intro, fields.id, unknown)


def _level(data: object, context: Context) -> Level:
    if isinstance(data, list):
        data = {"grid": data}
    if not isinstance(data, dict):
        raise BadInput(f"a level must be an object or an array of rows, not {shown(data)}")
    _check_format(data)
    if data.get("grid") is None:
        slips = (key for key in islice(data, 50) if key != "grid" and suggestion(key, ["grid"]))
        slip = next((f" (is {quoted(key)} meant to be it?)" for key in slips), "")
        raise BadInput(f'there is no "grid"{slip}')
    fields, unknown = read_fields(data, LevelFields, context.notes, apart=SECTIONS)
    sections = _Sections(data, unknown, context.notes)
    level = Level(
        _grid(fields.grid, context),
        fields.title,
        fields.author,
        fields.intro,
        fields.hint,
        fields.lesson,
        fields.trap,
        sections.rules(),
        sections.task(),
        sections.stage(),
        unknown,
        fields.raw,
    )
    if fault := editing_of(level).fault():
        raise BadInput(fault)
    return level


def _check_format(data: dict[str, Any]) -> None:
    """Comes first, because a newer file may break any of the other rules."""
    number = data.get("format")
    if isinstance(number, int | float) and number > FORMAT:
        raise BadInput(
            f"it was made by a newer version of the game (format {shown(number)}; "
            f"this one reads format {FORMAT})"
        )


class _Sections:
    """The objects inside a level. Their unknown keys join the level's, under the object's name."""

    def __init__(self, data: dict[str, Any], unknown: dict[str, Any], notes: list[str]) -> None:
        self._data, self._unknown, self._notes = data, unknown, notes

    def rules(self) -> Rules:
        if self._data.get("rules") is None:
            return SLIDE_ONLY
        return Rules(**asdict(self._read("rules", RulesFields)))

    def stage(self) -> Stage | None:
        if self._data.get("stage") is None:
            return None
        fields = asdict(self._read("stage", StageFields))
        return Stage(mistake=fields.pop("key"), **fields)

    def task(self) -> Task:
        if (task := self._data.get("task")) is None:
            return DEFAULT_TASK
        if not isinstance(task, dict) or "kind" not in task:
            raise BadInput(f'"task" must be an object with a "kind": {" or ".join(TASKS)}')
        with within('"task"'):
            check_choice("kind", task["kind"], TASKS)
        fields = self._read("task", TASKS[task["kind"]], "kind")
        return KINDS[task["kind"]].task_type(**asdict(fields))

    def _read(self, name: str, fields: type[Fields], *apart: str) -> Fields:
        notes: list[str] = []
        with within(f'"{name}"'):
            checked, unknown = read_fields(self._data[name], fields, notes, apart=apart)
        self._notes.extend(f'"{name}": {note}' for note in notes)
        if unknown:
            self._unknown[name] = unknown
        return checked


def _grid(data: object, context: Context) -> Grid:
    if not isinstance(data, list):
        raise BadInput(f'"grid" must be a list of rows, not {shown(data)}')
    check_sides(len(data), 0, context.max_side)
    rows = [_row(row, number, context) for number, row in enumerate(data, 1)]
    # The format itself says that # is land, so only other symbols need a note.
    return grid_of(rows, context, name_land=not any("#" in row for row in rows))


def _row(row: object, number: int, context: Context) -> Row:
    if isinstance(row, str):
        return cells_in_string(row)
    if not isinstance(row, list):
        raise BadInput(f"row {number} must be a string or a list of cells, not {shown(row)}")
    check_sides(0, len(row), context.max_side)
    if len(row) == 1 and isinstance(row[0], str):
        return cells_in_string(row[0])
    return [
        str(cell) if isinstance(cell, int | float | str) and cell != "" else shown(cell)
        for cell in row
    ]
