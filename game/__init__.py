"""Distinct Islands. The names in `__all__` are the whole public Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.core.count import count_distinct
    from game.core.grid import Grid
    from game.core.rules import Rules

__all__ = ["Grid", "Rules", "count_distinct"]
__version__ = "1.0.0"

_HOMES = {"Grid": "grid", "Rules": "rules", "count_distinct": "count"}


def __getattr__(name: str) -> object:
    """Each is imported when first wanted, so that the window does not wait for it."""
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(f"game.core.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
