"""The half of a kind that draws: its two screens, and its part of the editor's form."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from game.core.grid import Grid
from game.core.jobs import Steps
from game.puzzles.context import LevelContext
from game.puzzles.kind import R, T
from game.puzzles.reports import Review, Tone
from game.screens.requests import Reveal
from game.screens.screen import Scene
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.dialogs import Menu
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import Colour, Theme

FORM_LINE = 32


@dataclass(frozen=True)
class Form(Generic[T]):
    task: T
    review: Review | None  # None while it is being worked out
    change: Callable[[T, str], None]  # changes in a row under one name are undone together
    open_menu: Callable[[Menu], None]
    tell: Callable[[str], None]
    scroller: Scroller  # for a form that may not fit
    grid: Grid
    place_flags: Command  # takes up the editor's tool for that
    is_placing_flags: bool


@dataclass(frozen=True)
class Screens(Generic[T, R]):
    puzzle: Callable[[Services, LevelContext, R], Scene]
    reveal: Callable[[Services, Reveal], Steps[Scene]]
    form: Callable[[Frame, Box, Form[T]], None]


def colour_of(tone: Tone, theme: Theme) -> Colour:
    return {"good": theme.good, "bad": theme.bad, "unsure": theme.muted}[tone]
