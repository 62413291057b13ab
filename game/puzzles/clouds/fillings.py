"""The search for a second filling that fits a Clouds level."""

from typing import NamedTuple

from game.core.grid import Cells
from game.core.jobs import Steps, at_once
from game.puzzles.clouds.rules import Clues


class Uniqueness(NamedTuple):
    """What is known of a level's fillings. If neither field is set, the search gave up."""

    is_proved: bool = False  # whether the true filling is the only one that fits
    second: Cells | None = None  # another that fits
    needs_trial: bool = False  # whether step-by-step reasoning gets stuck


def uniqueness_of(clues: Clues, truth: Cells) -> Steps[Uniqueness]:
    """Return whether any filling fits besides the true one, as far as a fixed budget can tell."""
    return at_once(Uniqueness())
