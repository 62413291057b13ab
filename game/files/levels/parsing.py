"""Turning parsed JSON into a level or a pack, and refusing any that breaks the format."""

from dataclasses import replace
from itertools import islice
from typing import Any

from msgspec.structs import asdict

from game.core.errors import BadInput, quoted, suggestion, within
from game.core.grid import Grid
from game.core.level import DEFAULT_TASK, Level, Pack, Stage, Task
from game.core.rules import SLIDE_ONLY, Rules
from game.files.grids.cells import Context, Row, cells_in_string, grid_of
from game.files.levels.fields import Fields, check_choice, described, read_fields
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
OWN_FIELDS = frozenset(("grid", "levels", "format", *SECTIONS))  # any of these marks JSON as ours
MOST_KEYS_COMPARED = 50  # with "grid", in search of a misspelling


def is_foreign(data: object) -> bool:
    """Return whether JSON was written for some other program, such as a test's input and output."""
    if isinstance(data, dict):
        if OWN_FIELDS & data.keys():
            return False
        keys = islice(data, MOST_KEYS_COMPARED)
        has_misspelt_grid = any(len(key) == 4 and suggestion(key, ["grid"]) for key in keys)
        return not has_misspelt_grid
    match data:
        case [[list(), *_], *_]:  # a list of grids, or a grid and its answer
            return True
        case [[str(row), str(), *_], *_]:  # a list of grids, unless each string is one cell
            return len(cells_in_string(row)) > 1
        case [dict(first), *_]:
            return is_foreign(first)
    return False


def content_of(data: object, context: Context) -> Level | Pack:
    """Return the level or pack that parsed JSON describes. Raises BadInput.

    A list of objects is a pack, and any other list is a grid.
    """
    if isinstance(data, list) and data and isinstance(data[0], dict):
        data = {"levels": data}
    if isinstance(data, dict) and "levels" in data:
        return _read_pack(data, context)
    return _read_level(data, context)


def _read_pack(data: dict[str, Any], context: Context) -> Pack:
    """Return the pack in a JSON object that has "levels". Raises BadInput."""
    _check_format(data)
    if "grid" in data:
        raise BadInput('it has both "grid" and "levels", so it is neither a level nor a pack')
    fields, unknown = read_fields(data, PackFields, context.notes)
    levels = []
    for number, entry in enumerate(fields.levels, 1):
        level_context = replace(context, notes=[])
        with within(f"level {number}"):
            levels.append(_read_level(entry, level_context))
        context.notes.extend(f"level {number}: {note}" for note in level_context.notes)
    return Pack(tuple(levels), fields.title, fields.author, fields.intro, fields.id, unknown)


def _read_level(data: object, context: Context) -> Level:
    """Return the level in a JSON object, or in a bare list of rows. Raises BadInput."""
    if isinstance(data, list):
        data = {"grid": data}
    if not isinstance(data, dict):
        raise BadInput(f"a level must be an object or an array of rows, not {described(data)}")
    _check_format(data)
    if data.get("grid") is None:
        for key in islice(data, MOST_KEYS_COMPARED):
            if key != "grid" and suggestion(key, ["grid"]):
                raise BadInput(f'there is no "grid" (is {quoted(key)} meant to be it?)')
        raise BadInput('there is no "grid"')
    fields, unknown = read_fields(data, LevelFields, context.notes, apart=SECTIONS)
    sections = _Sections(data, unknown, context.notes)
    task = sections.task()
    if task.hidden and "?" in str(fields.grid):
        raise BadInput('"grid" holds "?", but must be the true board: "task" says what is hidden')
    level = Level(
        _read_grid(fields.grid, context),
        fields.title,
        fields.author,
        fields.intro,
        fields.hint,
        fields.lesson,
        fields.trap,
        sections.rules(),
        task,
        sections.stage(),
        unknown,
        fields.raw,
    )
    editing = editing_of(level)
    if fault := editing.fault():
        raise BadInput(fault)
    return editing.playable  # with any rules that its task always has


def _check_format(data: dict[str, Any]) -> None:
    """Raise BadInput if the data is of a newer format than this version reads.

    This is checked first, because a newer file may break any of the other rules.
    """
    number = data.get("format")
    if isinstance(number, int | float) and number > FORMAT:
        raise BadInput(
            f"it was made by a newer version of the game (format {described(number)}; "
            f"this one reads format {FORMAT})"
        )


class _Sections:
    """A reader of the objects inside a level: its rules, its task and its stage.

    Their unknown keys are added to the level's `unknown`, under the section's name.
    """

    def __init__(self, data: dict[str, Any], unknown: dict[str, Any], notes: list[str]) -> None:
        """Prepare to read a level's JSON, `data`. Reading adds to `unknown` and to `notes`."""
        self._data = data
        self._unknown = unknown
        self._notes = notes

    def rules(self) -> Rules:
        """Return the level's rules, or the usual ones if it gives none."""
        if self._data.get("rules") is None:
            return SLIDE_ONLY
        return Rules(**asdict(self._read("rules", RulesFields)))

    def stage(self) -> Stage | None:
        """Return how the classroom opens the level, or None if the level does not say."""
        if (stage := self._data.get("stage")) is None:
            return None
        match stage:  # JSON has no text of several lines, so people type a list of them
            case {"notes": list(lines)} if all(isinstance(line, str) for line in lines):
                self._data = self._data | {"stage": stage | {"notes": "\n".join(lines)}}
        fields = asdict(self._read("stage", StageFields))
        if fields["view"] == "hashing" and fields["key"]:
            raise BadInput(
                '"stage": the hashing view uses the right key, so it cannot have a "key"'
            )
        return Stage(mistake=fields.pop("key"), **fields)

    def task(self) -> Task:
        """Return the level's task, or the default task if it gives none."""
        if (task := self._data.get("task")) is None:
            return DEFAULT_TASK
        if not isinstance(task, dict) or "kind" not in task:
            raise BadInput(f'"task" must be an object with a "kind": {" or ".join(TASKS)}')
        with within('"task"'):
            check_choice("kind", task["kind"], TASKS)
        fields = self._read("task", TASKS[task["kind"]], "kind")
        return KINDS[task["kind"]].task_type(**asdict(fields))

    def _read(self, name: str, fields: type[Fields], *apart: str) -> Fields:
        """Return the checked fields of the section `name`, skipping the keys in `apart`."""
        notes: list[str] = []
        outside = [key for key in fields.__struct_fields__ if key in self._unknown]
        advice = [f'move "{key}" inside "{name}"' for key in outside]
        try:
            checked, unknown = read_fields(self._data[name], fields, notes, apart=apart)
        except BadInput as error:
            raise BadInput("; ".join([f'"{name}": {error}', *advice])) from None
        self._notes.extend(advice)
        self._notes.extend(f'"{name}": {note}' for note in notes)
        if unknown:
            self._unknown[name] = unknown
        return checked


def _read_grid(data: object, context: Context) -> Grid:
    """Return the grid in a level's list of rows. Raises BadInput."""
    if not isinstance(data, list):
        raise BadInput(f'"grid" must be a list of rows, not {described(data)}')
    check_sides(len(data), 0, context.max_side)
    rows = [_read_row(row, number, context) for number, row in enumerate(data, 1)]
    # The format itself says that # is land, so only other symbols need a note.
    return grid_of(rows, context, name_land=not any("#" in row for row in rows))


def _read_row(row: object, number: int, context: Context) -> Row:
    """Return the symbols in one row, which is a string or a list. Errors call it row `number`."""
    if isinstance(row, str):
        return cells_in_string(row)
    if not isinstance(row, list):
        raise BadInput(f"row {number} must be a string or a list of cells, not {described(row)}")
    check_sides(0, len(row), context.max_side)
    if len(row) == 1 and isinstance(row[0], str):
        return cells_in_string(row[0])
    return [
        str(cell) if isinstance(cell, int | float | str) and cell != "" else described(cell)
        for cell in row
    ]
