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
    """The Board menu, whose commands resize, invert, clear, generate or replace the board."""

    editing: Editing
    campaign: Sequence[Pack]
    open: Callable[[Dialog], None]  # shows a dialog over the editor
    anchor: Box  # where the menu's button is

    @property
    def button(self) -> Command:
        """The command that opens this menu."""
        return Command("Board", lambda: self._open_menu(self.commands), icon="down")

    @property
    def commands(self) -> list[Command]:
        """The menu's entries, whose shortcuts also work while it is closed."""
        grid, set_grid = self.editing.grid, self.editing.set_grid
        return [
            Command("Size…", self.open_size, ("s",)),
            Command("Trim to the land", self.editing.trim, ("t",)),
            Command("Invert", lambda: set_grid(inverted(grid)), ("i",)),
            Command("Clear", lambda: set_grid(Grid.blank(grid.height, grid.width)), ("x",)),
            Command("Generate a board…", self._list_difficulties, ("g",)),
            Command("Copy a built-in level…", self._list_chapters, ("l",)),
        ]

    def open_size(self) -> None:
        """Open the dialog for resizing the board."""
        self.open(SizeDialog(self.editing))

    def _open_menu(self, commands: list[Command]) -> None:
        """Show a menu of these commands beside this menu's button."""
        self.open(Menu(self.anchor, commands))

    def _list_difficulties(self) -> None:
        """Open a menu of the difficulties at which a board can be generated."""
        self._open_menu(
            [Command(f"Difficulty {n}", partial(self._generate, n), (str(n),)) for n in TIERS]
        )

    def _generate(self, difficulty: int) -> Work:
        """Return the work of replacing the board and its trap with a random new pair."""

        def steps() -> Steps[None]:
            """Generate a random board under the level's rules, and put it and its trap in place."""
            seed = random.getrandbits(32)
            made = yield from generate_in_steps(seed, difficulty, rules=self.editing.level.rules)
            self.editing.replace_board(made.grid, trap=made.trap)

        return Work("Making a board…", steps())

    def _list_chapters(self) -> None:
        """Open a menu of the campaign's chapters, each of which leads to a menu of its levels."""
        commands = [
            Command(chapter.name, partial(self._list_levels, chapter)) for chapter in self.campaign
        ]
        if commands:
            self._open_menu(commands)

    def _list_levels(self, chapter: Pack) -> None:
        """Open a menu of a chapter's levels, for choosing one to copy."""
        commands = [Command(level.name, partial(self._copy, level)) for level in chapter.levels]
        self._open_menu(commands)

    def _copy(self, level: Level) -> SeeAnswers:
        """Return a request to copy a level into the editor, after a warning that this spoils it."""
        return SeeAnswers((level,), partial(self.editing.import_level, level))
