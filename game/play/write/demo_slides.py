"""What each demo says and shows. A *demo* shows a new idea at work, before the step that needs it.

A demo is a few *slides*, one for each click. They show values, and none of a step's code.
"""

from typing import NamedTuple

from game.core.grid import Cell


class Slide(NamedTuple):
    """One click of a demo."""

    words: str
    # The values in each of the demo's panels, in order. A value that begins with * is lit.
    panels: tuple[tuple[str, ...], ...]
    marked: tuple[Cell, ...] = ()
    ringed: Cell | None = None
    keys: tuple[int, ...] = ()  # the number of each island's key, for as many as have one
    board: str = ""  # in place of the demo's own


class Demo(NamedTuple):
    """A board, the titles of the panels beside it, and the slides that are shown on them."""

    title: str
    board: str  # as `Grid.parse` reads it
    panel_titles: tuple[str, ...]
    slides: tuple[Slide, ...]


DEMOS: dict[str, Demo] = {}
