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

PUZZLE_FIELDS = ("grid", "rules", "task")  # those that decide a level's answer
ANY_LEVEL = {"grid": ["1"]}  # stands in for the levels while a pack's own fields are tried

Fields = dict[Any, Any]  # a JSON object, in which any key or value may be a `Gap`


def salvage_pack(data: object) -> tuple[Pack | None, list[Place]]:
    """Return a pack without its bad entries (None if no level is left), and their places.

    A level with a bad board, rule or task is left out whole, since it would be another puzzle.
    """
    if not isinstance(data, dict) or not isinstance(entries := data.get("levels"), list):
        return None, [()]
    pack, lost = _with_good_fields({"levels": [ANY_LEVEL]}, data)
    levels = []
    for number, entry in enumerate(entries, 1):
        level, lost_in_level = _salvage_entry(entry)
        if isinstance(level, Level):
            levels.append(level)
            lost += [("levels", number, *place) for place in lost_in_level]
        else:
            lost.append((Gap.CUT,) if entry is Gap.CUT else ("levels", number))
    if not isinstance(pack, Pack) or not levels:
        return None, [()]
    return replace(pack, levels=tuple(levels)), lost


def _salvage_entry(entry: object) -> tuple[Level | Pack | None, list[Place]]:
    """Return one level of a pack and the places left out, or None if its puzzle is in doubt."""
    # A level with a gap may have had rules or a task there.
    if not isinstance(entry, dict) or any(isinstance(key, Gap) for key in entry):
        return None, []
    puzzle = {name: entry[name] for name in PUZZLE_FIELDS if name in entry}
    return _with_good_fields(puzzle, entry) if puzzle else (None, [])


def salvage_level(data: object, spare_rows: object = None) -> tuple[Level | None, list[Place]]:
    """Return an author's level without its bad entries, and their places.

    A bad row becomes water. If no row is good `spare_rows` are tried, and then the level is None.
    """
    if not isinstance(data, dict):
        return None, [()]
    if isinstance(level := _content_or_none(data), Level):
        return level, []
    rows, lost = _with_bad_rows_as_water(data.get("grid"))
    if not rows:
        rows, _ = _with_bad_rows_as_water(spare_rows)
        lost = [("grid",)]
    level, lost_fields = _with_good_fields({"grid": rows}, data)
    return (level, lost + lost_fields) if isinstance(level, Level) else (None, [()])


def _with_bad_rows_as_water(data: object) -> tuple[list[str], list[Place]]:
    """Return a grid's rows with each bad one made water, and the places of the bad ones.

    A good row holds only 0 and 1, and has the commonest length. With no good row, both are empty.
    """
    rows = data if isinstance(data, list) else []

    def is_digits(row: object) -> bool:
        """Return whether a row is a string with no characters but 0 and 1."""
        return isinstance(row, str) and not row.strip("01")

    widths = [len(row) for row in rows if is_digits(row)]
    if not widths:
        return [], []
    width = mode(widths)
    kept = []
    lost: list[Place] = []
    for number, row in enumerate(rows, 1):
        if row is Gap.CUT:
            lost.append(("grid", Gap.CUT))
        elif is_digits(row) and len(row) == width:
            kept.append(row)
        else:
            kept.append("0" * width)
            lost.append(("grid", number))
    return kept, lost


def _with_good_fields(needed: Fields, data: Fields) -> tuple[Level | Pack | None, list[Place]]:
    """Return the level or pack made of `needed` and each other good field of `data`.

    Also return the places that were left out. If even `needed` is refused, return (None, []).
    """
    if content := _content_or_none(data | needed):
        return content, []
    if not (content := _content_or_none(needed)):
        return None, []
    kept = dict(needed)
    lost: list[Place] = []
    # Whether another field is allowed may depend on the rules and the task.
    for name in sorted(data, key=lambda name: name not in PUZZLE_FIELDS):
        if name in needed:
            continue
        for value, missing in _values_to_try(name, data[name]):
            if larger := _content_or_none(kept | {name: value}):
                content = larger
                kept[name] = value
                lost += missing
                break
        else:
            lost.append((name,))
    return content, lost


def _values_to_try(name: object, value: object) -> Iterator[tuple[object, list[Place]]]:
    """Yield the values to try for a field, each with the places that it leaves out.

    The whole value comes first. A section is then tried without each of its entries in turn.
    """
    yield value, []
    if name in SECTIONS and isinstance(value, dict):
        for left_out in value:
            yield {key: value[key] for key in value if key != left_out}, [(name, left_out)]


def _content_or_none(data: Fields) -> Level | Pack | None:
    """Return the level or pack in JSON data, or None if it has a gap or the reader refuses it."""
    try:
        json.dumps(data)  # the reader would keep a gap in a field that it does not know
        return from_data(data)
    except (BadInput, TypeError, ValueError, RecursionError):
        return None
