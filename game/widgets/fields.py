"""Dataclasses that are quick to define, for the code that the first frame waits for."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False)
def with_fields(cls: type[T]) -> type[T]:
    """Only `__init__` is written, since each method is compiled at import. mypy keeps it frozen."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or one would be made, slowly, from the signature
    return dataclass(eq=False, repr=False)(cls)
