"""What to export and where to. The screen and the command both fill one in."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from game.core.level import Level, Pack, levels_in
from game.core.rules import USUAL_ORDER
from game.core.search import Algorithm
from game.files.paths import check_name
from game.files.saves.settings import TextSize, ThemeName

if TYPE_CHECKING:  # a worksheet has no need of pygame
    from game.widgets.frame import Frame

Paper = Literal["a4", "letter"]
SUFFIXES = (".png", ".gif", ".pdf", ".json")
PICTURES = (".png", ".gif")  # these hold one level


@dataclass(frozen=True)
class NewSet:
    """Levels that are still to be generated."""

    seed: int
    difficulty: int
    count: int
    neighbours: str = USUAL_ORDER  # the order that tracing questions try them in


@dataclass(frozen=True)
class ExportOrder:
    content: Level | Pack | NewSet
    path: Path  # its suffix is the format
    overwrite: bool = False
    theme: ThemeName = "dark"
    algorithm: Algorithm | None = None  # None for a stop's own, or else DFS
    solved: bool = False
    draw_screen: "Callable[[Frame], None] | None" = None  # pictured in place of the level
    paper: Paper = "a4"
    tracing: bool = False
    title: str | None = None  # in place of the content's own
    language: str = ""  # for stops that name none
    text_size: TextSize = "normal"  # of a stop's animation

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def files(self) -> list[Path]:
        """A worksheet's answer key is a second file."""
        if self.suffix == ".pdf":
            return [self.path, self.path.with_stem(f"{self.path.stem}-key")]
        return [self.path]

    @property
    def levels_given_away(self) -> tuple[Level, ...]:
        """An animation and a worksheet's answer key show answers too."""
        is_solved = self.suffix in (".gif", ".pdf") or (self.suffix == ".png" and self.solved)
        return levels_in(self.content) if is_solved and not isinstance(self.content, NewSet) else ()

    def files_in_the_way(self) -> list[Path]:
        """Raises BadInput for a name that no file can have."""
        check_name(self.path)
        return [path for path in self.files if os.path.lexists(path)]
