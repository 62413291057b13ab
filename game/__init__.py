"""Distinct Islands. The names in `__all__` are the whole public Python API."""

from game.core.count import count_distinct
from game.core.grid import Grid
from game.core.rules import Rules

__all__ = ["Grid", "Rules", "count_distinct"]
__version__ = "1.0.0"
