"""Keeping the good parts of a damaged level or pack, of which the game holds the only copy."""

import json
from collections.abc import Iterator
from dataclasses import replace
from statistics import mode
from typing import Any

from game.core.errors import BadInput
from game.core.level import Level, Pack
from game.files.levels.parsing import SECTIONS
from game.files.levels.writer import from_data
from game.puzzles.salvage import Gap, Place

PUZZLE_FIELDS = ("grid", "rules", "task")
ANY_LEVEL = {"grid": ["1"]}  # to try a pack's own fields with

Fields = dict[Any, Any]


def salvage_pack(data: object) -> tuple[Pack | None, list[Place]]:
    """Return a pack without its bad entries (None if no level is left), and their places.

    A level with a bad board, rule or task is left out whole, since it would be another puzzle.
    """
    if not isinstance(data, dict) or not isinstance(entries := data.get("levels"), list):
        return None, [()]
    pack, lost = _with_good_fields({"levels": [ANY_LEVEL]}, data)
    levels = []
    for number, entry in enumerate(entries, 1):
        # A level with a gap may have had rules or a task there.
        is_whole = isinstance(entry, dict) and not any(isinstance(key, Gap) for key in entry)
        puzzle = {name: entry[name] for name in PUZZLE_FIELDS if name in entry} if is_whole else {}
        level, inside = _with_good_fields(puzzle, entry) if puzzle else (None, [])
        if isinstance(level, Level):
            levels.append(level)
            lost += [("levels", number, *place) for place in inside]
        else:
            lost.append((Gap.CUT,) if entry is Gap.CUT else ("levels", number))
    if not isinstance(pack, Pack) or not levels:
        return None, [()]
    return replace(pack, levels=tuple(levels)), lost


def salvage_level(data: object, spare_rows: object = None) -> tuple[Level | None, list[Place]]:
    """Return an author's level without its bad entries, and their places.

    A bad row becomes water. If no row is good `spare_rows` are tried, and then the level is None.
    """
    if not isinstance(data, dict):
        return None, [()]
    if isinstance(level := _content_of(data), Level):
        return level, []
    rows, lost = _with_bad_rows_as_water(data.get("grid"))
    if not rows:
        rows, lost = _with_bad_rows_as_water(spare_rows)[0], [("grid",)]
    level, others = _with_good_fields({"grid": rows}, data)
    return (level, lost + others) if isinstance(level, Level) else (None, [()])


def _with_bad_rows_as_water(data: object) -> tuple[list[str], list[Place]]:
    rows = dict(enumerate(data, 1)) if isinstance(data, list) else {}
    good = {at: row for at, row in rows.items() if isinstance(row, str) and not row.strip("01")}
    if not good:
        return [], []
    width = mode(map(len, good.values()))
    good = {at: row for at, row in good.items() if len(row) == width}
    kept = [good.get(at, "0" * width) for at, row in rows.items() if row is not Gap.CUT]
    return kept, [("grid", Gap.CUT if rows[at] is Gap.CUT else at) for at in rows if at not in good]


def _with_good_fields(needed: Fields, data: Fields) -> tuple[Level | Pack | None, list[Place]]:
    """Return `needed` with each other field of `data` that the reader accepts, and the rest."""
    if content := _content_of(data | needed):
        return content, []
    if not (content := _content_of(needed)):
        return None, []
    kept = dict(needed)
    lost: list[Place] = []
    # Whether another field is allowed may depend on the rules and the task.
    for name in sorted(data, key=lambda name: name not in PUZZLE_FIELDS):
        if name in needed:
            continue
        for value, missing in _whole_then_parts(name, data[name]):
            if larger := _content_of(kept | {name: value}):
                content, kept[name] = larger, value
                lost += missing
                break
        else:
            lost.append((name,))
    return content, lost


def _whole_then_parts(name: object, value: object) -> Iterator[tuple[object, list[Place]]]:
    """Yield a field's value and then, for a section, the same without each of its entries."""
    yield value, []
    if name in SECTIONS and isinstance(value, dict):
        for left_out in value:
            yield {key: value[key] for key in value if key != left_out}, [(name, left_out)]


def _content_of(data: Fields) -> Level | Pack | None:
    try:
        json.dumps(data)  # the reader would keep a gap in a field that it does not know
        return from_data(data)
    except (BadInput, TypeError, ValueError, RecursionError):
        return None
