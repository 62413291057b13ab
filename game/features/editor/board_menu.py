"""The editor's commands that act on the whole board."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from game.core.grid import Grid, inverted
from game.core.jobs import Steps
from game.core.level import Level, Pack
from game.features.editor.dialogs import SizeDialog
from game.features.editor.state.editing import Editing
from game.puzzles.generating.generator import TIERS, generate_in_steps
from game.screens.requests import SeeAnswers, Work
from game.screens.screen import Dialog
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.dialogs import Menu


@dataclass(frozen=True)
class BoardMenu:
    editing: Editing
    campaign: Sequence[Pack]
    open: Callable[[Dialog], None]
    anchor: Box

    @property
    def button(self) -> Command:
        return Command("Board", lambda: self._drop(self.commands), icon="down")

    @property
    def commands(self) -> list[Command]:
        grid, redraw = self.editing.grid, self.editing.redraw
        return [
            Command("Size…", self.open_size, ("s",)),
            Command("Trim to the land", self.editing.trim, ("t",)),
            Command("Invert", lambda: redraw(inverted(grid)), ("i",)),
            Command("Clear", lambda: redraw(Grid.blank(grid.height, grid.width)), ("x",)),
            Command("Generate a board…", self._drop_tiers, ("g",)),
            Command("Copy a built-in level…", self._drop_chapters, ("l",)),
        ]

    def open_size(self) -> None:
        self.open(SizeDialog(self.editing))

    def _drop(self, commands: list[Command]) -> None:
        self.open(Menu(self.anchor, commands))

    def _drop_tiers(self) -> None:
        self._drop(
            [Command(f"Difficulty {n}", partial(self._generate, n), (str(n),)) for n in TIERS]
        )

    def _generate(self, difficulty: int) -> Work:
        def steps() -> Steps[None]:
            seed, rules = random.getrandbits(32), self.editing.level.rules
            made = yield from generate_in_steps(seed, difficulty, rules=rules)
            self.editing.reframe(made.grid, trap=made.trap)

        return Work("Making a board…", steps())

    def _drop_chapters(self) -> None:
        if self.campaign:
            self._drop([Command(it.name, partial(self._drop_levels, it)) for it in self.campaign])

    def _drop_levels(self, chapter: Pack) -> None:
        self._drop([Command(it.name, partial(self._copy, it)) for it in chapter.levels])

    def _copy(self, level: Level) -> SeeAnswers:
        return SeeAnswers((level,), partial(self.editing.take_in, level))
