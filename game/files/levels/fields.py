"""Checking one JSON object against its fields in `schema.py`, with complaints in plain words."""

import json
import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec

from game.core.errors import BadInput, quoted, suggestion
from game.core.words import counted

Fields = TypeVar("Fields", bound=msgspec.Struct)

MOST_WARNINGS = 5  # about one object's unknown fields
SURROGATE = re.compile("[\ud800-\udfff]")
# The field named at the end of an error from msgspec, as in "... - at `$.ringed[0]`".
FIELD_IN_ERROR = re.compile(r"`(?:\$\.)?(\w+)[][0-9]*`$")


def read_fields(
    data: object, fields: type[Fields], notes: list[str], *, apart: Collection[str] = ()
) -> tuple[Fields, dict[str, Any]]:
    """Return a JSON object's known fields, checked, as a `fields`, and its unknown ones in a dict.

    Raises BadInput for a bad field, and adds a note about each unknown one. A null counts as a
    field left out. The fields named in `apart` are skipped, for the caller to read.
    """
    if not isinstance(data, dict):
        raise BadInput(f"it must be an object in {{ }}, not {described(data)}")
    names = fields.__struct_fields__
    known = {
        name: _with_only_text(name, data[name], notes)
        for name in names
        if name not in apart and data.get(name) is not None
    }
    try:
        checked = msgspec.convert(known, fields, strict=False)
    except msgspec.ValidationError as error:
        raise _plain_error(error, data, fields) from None
    for name, choices in _choices_by_field(fields).items():
        check_choice(name, getattr(checked, name), choices, _wanted_by_field(fields).get(name, ""))
    unknown = {key: data[key] for key in data if key not in names and key not in apart}
    _note_unknown_keys([key for key in unknown if key != "$schema"], [*names, *apart], notes)
    return checked, unknown


def check_choice(name: str, value: object, choices: Collection[str], wanted: str = "") -> None:
    """Raise BadInput unless the value of the field `name` is one of the choices.

    The error lists them, unless `wanted` sums them up.
    """
    if not isinstance(value, str) or value not in choices:
        did_you_mean = suggestion(value, choices) if isinstance(value, str) else ""
        advice = f"it must be {wanted}" if wanted else _listed(choices)
        raise BadInput(f'"{name}" cannot be {described(value)}{did_you_mean}; {advice}')


def _listed(choices: Collection[str]) -> str:
    """Return words that list a field's choices, leaving out the empty one."""
    return f"the choices are {', '.join(filter(None, choices))}"


def described(value: object) -> str:
    """Return a JSON value in a few words or characters, for an error message."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return quoted(json.dumps(value))[1:-1]  # cut short as text is, but with no quotation marks


def _with_only_text(name: str, value: object, notes: list[str]) -> object:
    """Return a field's value without any characters that are not text, adding a note if it had any.

    Fonts refuse a NUL, and UTF-8 refuses half of a surrogate pair.
    """
    if isinstance(value, str) and ("\0" in value or SURROGATE.search(value)):
        notes.append(f'"{name}" held characters that are not text; they were left out')
        return value.replace("\0", "").encode(errors="ignore").decode()
    return value


def _note_unknown_keys(unknown: list[str], known: list[str], notes: list[str]) -> None:
    """Add a note for each of the first few unknown keys, with the known key that it may mean."""
    for key in unknown[:MOST_WARNINGS]:
        notes.append(f"unknown key {quoted(key)}{suggestion(key, known)}")
    if len(unknown) > MOST_WARNINGS:
        notes.append(f"and {counted(len(unknown) - MOST_WARNINGS, 'more unknown key')}")


@cache
def _choices_by_field(fields: type[msgspec.Struct]) -> dict[str, list[str]]:
    """Return the allowed values of each field that takes them from a table, such as "trap"."""
    return {
        name: meta.extra_json_schema["enum"]
        for name, annotation in fields.__annotations__.items()
        for meta in getattr(annotation, "__metadata__", ())
        if "enum" in (meta.extra_json_schema or {})
    }


@cache
def _wanted_by_field(fields: type[msgspec.Struct]) -> dict[str, str]:
    """Return what each field must be, for those that have their own words for it."""
    return {
        name: meta.extra["wanted"]
        for name, annotation in fields.__annotations__.items()
        for meta in getattr(annotation, "__metadata__", ())
        if "wanted" in (meta.extra or {})
    }


def _plain_error(
    error: Exception, data: Mapping[str, Any], fields: type[msgspec.Struct]
) -> BadInput:
    """Return an error that says in plain words what msgspec found wrong with one field."""
    from msgspec import inspect  # only mistakes pay for the import

    name = FIELD_IN_ERROR.findall(str(error))[0]
    kind = inspect.type_info(fields.__annotations__[name])
    if isinstance(kind, inspect.Metadata):
        kind = kind.type
    if (value := data.get(name)) is None:
        choices = _choices_by_field(fields).get(name)
        if isinstance(kind, inspect.LiteralType):
            choices = list(map(str, kind.values))
        return BadInput(f'there is no "{name}"' + (f"; {_listed(choices)}" if choices else ""))
    if wanted := _wanted_by_field(fields).get(name):
        return BadInput(f'"{name}" must be {wanted}')
    match kind:
        case inspect.StrType(max_length=most) if isinstance(value, str):
            return BadInput(f'"{name}" has {len(value):,} characters; the limit is {most:,}')
        case inspect.ListType(max_length=most) if isinstance(value, list):
            return BadInput(f'"{name}" has {len(value):,} entries; it must have 1 to {most:,}')
        case inspect.VarTupleType(item_type=inspect.TupleType()):
            return BadInput(f'"{name}" must be a list of cells, each as [row, column]')
        case inspect.IntType(ge=least, le=most):
            wanted = f"a whole number from {least} to {most:,}" if least != most else str(most)
        case inspect.LiteralType(values=values):
            wanted = f"one of {', '.join(map(str, values))}"
        case inspect.BoolType():
            wanted = "true or false"
        case inspect.ListType():
            wanted = "a list in [ ]"
        case _:
            wanted = "text in quotes"
    return BadInput(f'"{name}" must be {wanted}, not {described(value)}')
