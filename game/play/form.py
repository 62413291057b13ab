"""What a kind's form in the editor is given, and the parts that several forms share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

from game.core.grid import Grid
from game.core.level import Search
from game.core.rules import SIDES
from game.core.search import ALGORITHMS
from game.core.words import ARROWS, WAYS
from game.puzzles.kind import T
from game.puzzles.reports import Review, Tone
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command
from game.widgets.dialogs import Menu
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import SMALL, Colour, Theme

FORM_LINE = 32


@dataclass(frozen=True)
class Form(Generic[T]):
    """What the editor lends to a kind's form: the task, and the ways to change it."""

    task: T
    review: Review | None  # None while it is being worked out
    change: Callable[[T, str], None]  # changes in a row under one name are undone together
    open_menu: Callable[[Menu], None]
    tell: Callable[[str], None]
    scroller: Scroller  # for a form that may not fit
    grid: Grid
    tool: Command  # takes up the tool that this kind adds to the editor, or puts it down
    is_tool_in_hand: bool


def colour_of(tone: Tone, theme: Theme) -> Colour:
    """Return the theme's colour for good, bad or uncertain news."""
    return {"good": theme.good, "bad": theme.bad, "unsure": theme.muted}[tone]


def draw_search_form(frame: Frame, box: Box, form: Form[T], search: Search) -> None:
    """Draw the choice of DFS or BFS, and the arrows that set the order of the neighbours."""

    def change(new: Search) -> None:
        """Give the task being edited this search's algorithm and order."""
        form.change(replace(form.task, **new._asdict()), "")

    row = box.take_top(FORM_LINE, 4)
    choice(
        frame,
        row.take_left(104, 12),
        ALGORITHMS,
        search.algorithm,
        lambda other: change(search._replace(algorithm=other)),
        SMALL,
    )
    for place, letter in zip(row.columns(4, 4), search.order, strict=True):
        first = search._replace(order=letter + search.order.replace(letter, ""))
        name = f"Try {WAYS[SIDES[letter]]} first"
        button(frame, place, Command(ARROWS[SIDES[letter]], partial(change, first)), name=name)
    frame.text(
        "Click an arrow to have it tried first.",
        box.take_top(18, 6),
        SMALL,
        frame.theme.muted,
        "right",
    )
