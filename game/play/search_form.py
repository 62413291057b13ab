"""The editor's choices for any task that names a search."""

from dataclasses import replace
from functools import partial

from game.core.level import Search
from game.core.rules import SIDES
from game.core.search import ALGORITHMS
from game.core.words import ARROWS, WAYS
from game.play.form import FORM_LINE, Form
from game.puzzles.kind import T
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.theme import SMALL


def draw_search_form(frame: Frame, box: Box, form: Form[T], search: Search) -> None:
    def change(new: Search) -> None:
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
