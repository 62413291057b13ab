"""An order, which says what to export and where. The export screen and command each make one."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from game.core.level import Level, Pack, levels_in
from game.core.rules import USUAL_ORDER
from game.core.search import Algorithm
from game.files.levels.writer import given_away_as_text
from game.files.paths import check_name
from game.files.saves.settings import TextSize, ThemeName

if TYPE_CHECKING:  # a worksheet has no need of pygame
    from game.widgets.frame import Frame

Paper = Literal["a4", "letter"]
SUFFIXES = (".png", ".gif", ".pdf", ".json")
PICTURE_SUFFIXES = (".png", ".gif")  # the formats that hold only one level


@dataclass(frozen=True)
class NewSet:
    """A set of levels that is still to be generated, as part of the export."""

    seed: int
    difficulty: int
    count: int
    neighbours: str = USUAL_ORDER  # the order in which tracing questions try neighbours


@dataclass(frozen=True)
class ExportOrder:
    """What to export, the file to write it to, and every option that a format has."""

    content: Level | Pack | NewSet
    path: Path  # its suffix chooses the format
    overwrite: bool = False
    theme: ThemeName = "dark"
    algorithm: Algorithm | None = None  # None for a stop's own, or else DFS
    solved: bool = False  # whether a PNG shows the solution
    draw_screen: "Callable[[Frame], None] | None" = None  # a screen for a PNG to show instead
    paper: Paper = "a4"
    tracing: bool = False  # whether a worksheet has questions that trace a search by hand
    notes: bool = False  # whether a PDF is the teacher's notes, and not a worksheet
    title: str | None = None  # in place of the content's own
    language: str = ""  # the programming language to show, if no stop names one
    text_size: TextSize = "normal"  # of a stop's animation

    @property
    def suffix(self) -> str:
        """The path's suffix in lower case, such as ".png"."""
        return self.path.suffix.lower()

    @property
    def files(self) -> list[Path]:
        """The files that the order writes: `path` and, for a worksheet, its answer key."""
        if self.suffix == ".pdf" and not self.notes:
            return [self.path, self.path.with_stem(f"{self.path.stem}-key")]
        return [self.path]

    @property
    def levels_given_away(self) -> tuple[Level, ...]:
        """The existing levels whose answers the export shows.

        A solved picture shows answers, and so do an animation, a worksheet's answer key and the
        teacher's notes. A level file shows any hidden cells.
        """
        if isinstance(self.content, NewSet):
            return ()
        if self.suffix == ".json":
            return given_away_as_text(self.content)
        shows_answers = self.suffix in (".gif", ".pdf") or (self.suffix == ".png" and self.solved)
        return levels_in(self.content) if shows_answers else ()

    def files_in_the_way(self) -> list[Path]:
        """Return those of the order's files that already exist.

        Raises BadInput for a name that no file can have.
        """
        check_name(self.path)
        return [path for path in self.files if os.path.lexists(path)]
