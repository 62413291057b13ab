"""A level, and a pack of levels."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from game.core.grid import Grid
from game.core.rules import SLIDE_ONLY, USUAL_ORDER, Rules
from game.core.search import Algorithm

MAX_NAME = 200  # characters in a title or an author
MAX_TEXT = 2000  # characters in any other text
MAX_PACK = 1000  # levels

StepSize = Literal["line", "cell", "island"]
View = Literal["board", "fill", "offsets", "shapes", "code", "compare", "cost"]


@dataclass(frozen=True)
class Terraform:
    """Flip cells until the board holds `target` distinct shapes. `flips` is par."""

    target: int
    flips: int


@dataclass(frozen=True)
class Fool:
    """Draw islands that the mistaken solver named `bot` counts wrongly."""

    bot: str


@dataclass(frozen=True)
class Stage:
    """How the classroom opens a level that is a stop in a lesson."""

    algorithm: Algorithm = "dfs"
    view: View = "code"
    step: StepSize = "line"
    caption: str = ""
    mistake: str = ""  # a mistaken solver's name, or nothing; a file calls it "key"
    order: str = USUAL_ORDER


@dataclass(frozen=True)
class Level:
    grid: Grid
    title: str = ""
    author: str = ""
    intro: str = ""
    hint: str = ""
    takeaway: str = ""  # read after the reveal; a file calls it "lesson"
    trap: str = ""
    rules: Rules = SLIDE_ONLY
    task: Terraform | Fool | None = None  # None asks for a guess
    stage: Stage | None = None
    unknown: Mapping[str, object] = field(default_factory=dict, hash=False)  # kept for saving

    @property
    def name(self) -> str:
        """The title, or a stand-in where there is none."""
        return self.title.strip() or "Untitled"

    @cached_property
    def fingerprint(self) -> str:
        """Identifies the puzzle, whatever it is called. Saves depend on this never changing."""
        switches = (self.rules.rotations, self.rules.reflections, self.rules.diagonals)
        parts = [str(self.grid), "".join(str(int(switch)) for switch in switches)]
        match self.task:
            case Terraform(target, flips):
                parts.append(f"terraform {target} {flips}")
            case Fool(bot):
                parts.append(f"fool {bot}")
        return hashlib.sha256("|".join(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Pack:
    levels: tuple[Level, ...]
    title: str = ""
    author: str = ""
    intro: str = ""
    id: str = ""  # stays the same from copy to copy, so that a newer one replaces an older
    unknown: Mapping[str, object] = field(default_factory=dict, hash=False)

    @property
    def name(self) -> str:
        """The title, or a stand-in where there is none."""
        return self.title.strip() or "Untitled pack"
