"""Keep every entry of a damaged save that still fits the type that it is read as.

An entry that does not fit is left out, so a field takes its default and a list closes up. Where the
position in a list matters, the item's class has a `stand_in`: JSON data to take its place.
"""

import json
from contextlib import suppress
from enum import Enum, auto
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

Place = tuple[object, ...]  # the keys, and the positions counted from 1, that lead to an entry


class Gap(Enum):
    """A marker in leniently parsed JSON, where some of the text could not be parsed."""

    UNREADABLE = auto()  # stands for one entry
    CUT = auto()  # stands for all the rest of an object or a list that was cut short


class _Unusable(Exception):
    """Raised when no part of an entry can be kept."""


def salvage(data: object, expected: object, earlier: object = None) -> tuple[Any, list[Place]]:
    """Return what fits the `expected` type (None if nothing does), and the places left out.

    `earlier` is the same data as it was last read whole. It supplies whatever entries it can.
    """
    try:
        return _repaired(data, expected, earlier)
    except _Unusable:
        return None, [()]


def _fits(data: object, expected: object) -> bool:
    """Return whether some data is of the `expected` type, and could be written back as JSON."""
    try:
        json.dumps(data, allow_nan=False, ensure_ascii=False).encode()
        msgspec.convert(data, expected)
    except (ValueError, TypeError, RecursionError):
        return False
    return True


def _repaired(data: object, expected: object, earlier: object) -> tuple[object, list[Place]]:
    """Return one entry without its bad parts, and the places of those parts within it.

    If that fails, the `earlier` value or the type's `stand_in` takes its place. With neither, this
    raises _Unusable.
    """
    if _fits(data, expected):
        return data, []
    bare = _bare(expected)
    with suppress(_Unusable):
        kept, lost = _repaired_inside(data, bare, earlier)
        if _fits(kept, expected):
            return kept, lost
    if earlier is not None:
        return earlier, []
    if hasattr(bare, "stand_in") and data is not Gap.CUT:
        return bare.stand_in, [()]
    raise _Unusable


def _bare(expected: object) -> Any:
    """Return a type without its constraints, and without `| None`."""
    origin, arguments = get_origin(expected), get_args(expected)
    is_optional = origin in (Union, UnionType) and arguments[1:] == (NoneType,)
    return _bare(arguments[0]) if origin is Annotated or is_optional else expected


def _repaired_inside(data: object, bare: Any, earlier: object) -> tuple[object, list[Place]]:
    """Return a list, dict or record with each entry repaired, and the places left out.

    `bare` is the type that it should have. Any other sort of data raises _Unusable.
    """
    origin, arguments = get_origin(bare), get_args(bare)
    is_collection = origin in (list, set, frozenset) or ... in arguments  # as in tuple[int, ...]
    if isinstance(data, list) and is_collection:
        return _repaired_list(data, arguments[0], earlier if isinstance(earlier, list) else [])
    if isinstance(data, dict):
        known = earlier if isinstance(earlier, dict) else {}
        if origin is dict:
            key_type, value_type = arguments
            return _repaired_entries(data, key_type, dict.fromkeys(data, value_type), known)
        info = inspect.type_info(bare)
        if isinstance(info, inspect.DataclassType | inspect.StructType):
            required = {field.name for field in info.fields if field.required}
            return _repaired_record(data, bare, required, known)
    raise _Unusable


def _repaired_list(
    data: list[object], item_type: object, earlier: list[object]
) -> tuple[object, list[Place]]:
    """Return the items of a list that can be kept, and the places left out.

    The `earlier` list is returned whole instead, if it has at least as many items as are left.
    """
    items_left = sum(item is not Gap.CUT for item in data)
    if earlier and len(earlier) >= items_left:
        return earlier, []
    items = dict(enumerate(data, 1))
    types = dict.fromkeys(items, item_type)
    kept, lost = _repaired_entries(items, int, types, dict(enumerate(earlier, 1)))
    return list(kept.values()), lost


def _repaired_entries(
    data: dict[Any, object], key_type: object, types: dict[Any, object], earlier: dict[Any, object]
) -> tuple[dict[Any, object], list[Place]]:
    """Return the entries of a dict that can be kept, and the places left out.

    `types` gives the type of each key's value. Entries that are missing are taken from `earlier`.
    """
    kept = dict(earlier)
    lost: list[Place] = []
    for key, value in data.items():
        try:
            if not _fits(key, key_type):
                raise _Unusable
            kept[key], inner = _repaired(value, types.get(key, Any), earlier.get(key))
        except _Unusable:
            if value is not Gap.CUT:
                lost.append((key,))
            elif not earlier:
                lost.append((Gap.CUT,))
        else:
            lost += [(key, *place) for place in inner]
    return kept, lost


def _repaired_record(
    data: dict[str, object], record: type, required: set[str], earlier: dict[str, object]
) -> tuple[object, list[Place]]:
    """Return the fields that can be kept for the class `record`, and the places left out.

    `required` names the fields that have no default.
    """
    types = get_type_hints(record, include_extras=True)
    fields, lost = _repaired_entries(data, str, types, earlier)
    if hasattr(record, "stand_in") and not required <= fields.keys():
        fields |= record.stand_in
        lost += [(name,) for name in required - data.keys()]
    # A record is worth keeping without its label, but a number cannot be made up.
    blanks = {name: "" for name in required & data.keys() if _bare(types[name]) is str}
    kept = blanks | {name: fields[name] for name in required & fields.keys()}
    # The class may have checks of its own, which a field of the right type can still fail.
    for name, value in fields.items():
        if _fits(kept | {name: value}, record):
            kept[name] = value
        else:
            lost.append((name,))
    return kept, lost
