"""What can be done to a stage that is more than a picture."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.grid import Cell
from game.widgets.controls import Command


class StageActions(NamedTuple):
    copy_code: Command
    choose_language: Callable[[str], None]
    flip_cell: Callable[[Cell], None]
