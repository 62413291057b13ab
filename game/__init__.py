"""Distinct Islands. The names in `__all__` are the whole public Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.core.count import count_distinct
    from game.core.grid import Grid
    from game.core.rules import Rules

__all__ = ["Grid", "Rules", "count_distinct"]
__version__ = "2.0.0"

_MODULE_OF = {"Grid": "grid", "Rules": "rules", "count_distinct": "count"}


def __getattr__(name: str) -> object:
    """Return a public name, importing it when first wanted so that the window need not wait."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    return getattr(import_module(f"game.core.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
