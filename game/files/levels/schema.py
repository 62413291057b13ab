"""The fields of a level file and their values. Validation and the JSON Schema share them."""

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

FORMAT = 1


_LINE = {"minItems": 1, "maxItems": MAX_SIDE}
_ROW = {
    "anyOf": [
        {"type": "string", "pattern": "^([01]+|[#.]+)$", "maxLength": MAX_SIDE},
        {"type": "array", "items": {"enum": [0, 1, "0", "1", "#", ".", False, True]}, **_LINE},
    ]
}
_GRID = {"type": "array", "items": _ROW, **_LINE}

Format = Annotated[int, Meta(ge=1, le=FORMAT)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
MistakeName = Annotated[str, one_of(*MISTAKES, "")]
_CELLS = f"a list of at most {MAX_RINGED:,} cells, each as [row, column], counted from 0"
Ringed = Annotated[tuple[Cell, ...], Meta(max_length=MAX_RINGED, extra={"wanted": _CELLS})]
_PANELS = f"a list of any of {', '.join(get_args(Panel))}"
Panels = Annotated[tuple[Panel, ...] | None, Meta(extra={"wanted": _PANELS})]
LanguageName = Annotated[str, one_of(*LANGUAGES, "")]
TASKS = {name: kind.fields for name, kind in KINDS.items() if kind.fields}
TaskFields: Any = reduce(or_, TASKS.values())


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


class LevelFields(Struct):
    """One puzzle. The rows of its grid must be equally long."""

    grid: Annotated[Any, Meta(extra_json_schema=_GRID)]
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


_LEVEL = {"anyOf": [{"$ref": "#/$defs/LevelFields"}, _GRID]}


class PackFields(Struct):
    """Levels in the order of play."""

    levels: Annotated[
        list[Any], Meta(min_length=1, max_length=MAX_PACK, extra_json_schema={"items": _LEVEL})
    ]
    format: Format = FORMAT
    id: Name = ""
    title: Name = ""
    author: Name = ""
    intro: Text = ""


def json_schema() -> dict[str, Any]:
    """What assets/level.schema.json holds."""
    (_, pack), definitions = msgspec.json.schema_components([LevelFields, PackFields])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Distinct Islands level or pack",
        "anyOf": [_LEVEL, pack],
        "$defs": definitions,
    }
