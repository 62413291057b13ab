"""The fields of a level file and their allowed values, for both the reader and the JSON Schema.

The docstrings of these classes are published, as the descriptions in assets/level.schema.json.
"""

from functools import reduce
from operator import or_
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from game.core.grid import MAX_SIDE, Cell
from game.core.level import MAX_NAME, MAX_PACK, MAX_RINGED, MAX_TEXT, Panel, StepSize, View
from game.core.mistakes import MISTAKES
from game.core.rules import USUAL_ORDER
from game.core.search import Algorithm
from game.files.literals import LANGUAGES
from game.puzzles.field_types import NeighbourOrder, one_of
from game.puzzles.table import KINDS

FORMAT = 1  # the version of the level format

# These describe a grid in the JSON Schema. The reader checks grids with code of its own.
_SIDE_LIMITS = {"minItems": 1, "maxItems": MAX_SIDE}
_ROW_SCHEMA = {
    "anyOf": [
        {"type": "string", "pattern": "^([01]+|[#.]+)$", "maxLength": MAX_SIDE},
        {
            "type": "array",
            "items": {"enum": [0, 1, "0", "1", "#", ".", False, True]},
            **_SIDE_LIMITS,
        },
    ]
}
_GRID_SCHEMA = {"type": "array", "items": _ROW_SCHEMA, **_SIDE_LIMITS}

Format = Annotated[int, Meta(ge=1, le=FORMAT)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
MistakeName = Annotated[str, one_of(*MISTAKES, "")]
# A field's "wanted" is what an error message says that it must be.
_RINGED_WANTED = f"a list of at most {MAX_RINGED:,} cells, each as [row, column], counted from 0"
Ringed = Annotated[tuple[Cell, ...], Meta(max_length=MAX_RINGED, extra={"wanted": _RINGED_WANTED})]
_PANELS_WANTED = f"a list of any of {', '.join(get_args(Panel))}"
Panels = Annotated[tuple[Panel, ...] | None, Meta(extra={"wanted": _PANELS_WANTED})]
LanguageName = Annotated[str, one_of(*LANGUAGES, "")]
# For each kind that a file may name, the fields of its "task".
TASKS = {name: kind.fields for name, kind in KINDS.items() if kind.fields}
TaskFields: Any = reduce(or_, TASKS.values())  # the union of those types


class RulesFields(Struct):
    """Which islands match, and which cells join."""

    rotations: bool = False
    reflections: bool = False
    diagonals: bool = False


class StageFields(Struct):
    """How the classroom opens the level."""

    algorithm: Algorithm = "dfs"
    view: View = "code"
    step: StepSize = "line"
    caption: Text = ""
    key: MistakeName = ""
    order: NeighbourOrder = USUAL_ORDER
    ringed: Ringed = ()
    panels: Panels = None
    predict: Annotated[bool | None, Meta(extra={"wanted": "true or false"})] = None
    language: LanguageName = ""
    notes: Text = ""


class LevelFields(Struct):
    """One puzzle. The rows of its grid must be equally long."""

    grid: Annotated[Any, Meta(extra_json_schema=_GRID_SCHEMA)]
    format: Format = FORMAT
    title: Name = ""
    author: Name = ""
    intro: Text = ""
    hint: Text = ""
    lesson: Text = ""
    trap: MistakeName = ""
    raw: bool = False
    rules: RulesFields | None = None
    task: TaskFields | None = None
    stage: StageFields | None = None


_LEVEL_SCHEMA = {"anyOf": [{"$ref": "#/$defs/LevelFields"}, _GRID_SCHEMA]}


class PackFields(Struct):
    """Levels in the order of play."""

    levels: Annotated[
        list[Any],
        Meta(min_length=1, max_length=MAX_PACK, extra_json_schema={"items": _LEVEL_SCHEMA}),
    ]
    format: Format = FORMAT
    id: Name = ""
    title: Name = ""
    author: Name = ""
    intro: Text = ""


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema of a level or pack, which assets/level.schema.json holds."""
    (_, pack), definitions = msgspec.json.schema_components([LevelFields, PackFields])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Distinct Islands level or pack",
        "anyOf": [_LEVEL_SCHEMA, pack],
        "$defs": definitions,
    }
