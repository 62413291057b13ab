"""A level, and a pack of levels."""

import hashlib
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from game.core.grid import Cell, Grid
from game.core.rules import SLIDE_ONLY, USUAL_ORDER, Rules
from game.core.search import Algorithm
from game.core.words import WAYS

MAX_NAME = 200  # characters in a title or an author
MAX_TEXT = 2000  # characters in any other text
MAX_PACK = 1000  # levels
MAX_RINGED = 1000  # islands on a stage

StepSize = Literal["line", "cell", "island"]
View = Literal["board", "fill", "offsets", "shapes", "code", "compare", "cost"]
Panel = Literal["code", "ask", "cost", "waiting", "offsets", "shapes", "keys", "order"]


class Search(NamedTuple):
    algorithm: Algorithm
    order: str = USUAL_ORDER  # in which it tries a cell's neighbours

    def ways(self, rules: Rules = SLIDE_ONLY) -> str:
        """Such as "right, down, left, up"."""
        return ", ".join(WAYS[way] for way in rules.directions(self.order))

    @property
    def stage(self) -> "Stage":
        """For the classroom to number the cells as this search finds them."""
        return Stage(self.algorithm, "fill", "cell", order=self.order)


@dataclass(frozen=True)
class Task:
    """What a level asks of the player. Each kind in `game.kinds` has a subclass."""

    kind: ClassVar[str]  # its name in a file, and in the table of kinds

    @property
    def fingerprint(self) -> str:
        """Every field counts, so that two different tasks never share their progress."""
        return " ".join(map(str, (self.kind, *astuple(self))))


@dataclass(frozen=True)
class Guess(Task):
    """Say how many distinct shapes there are. It is the task of a level that names none."""

    kind = "guess"

    @property
    def fingerprint(self) -> str:
        return ""


DEFAULT_TASK = Guess()


@dataclass(frozen=True)
class Stage:
    """How the classroom opens a level that is a stop in a lesson."""

    algorithm: Algorithm = "dfs"
    view: View = "code"
    step: StepSize = "line"
    caption: str = ""
    mistake: str = ""  # a mistaken solver's name, or nothing; a file calls it "key"
    order: str = USUAL_ORDER
    ringed: tuple[Cell, ...] = ()  # a cell of each island that is pointed out
    panels: tuple[Panel, ...] | None = None  # None leaves them to the view
    predict: bool | None = None  # and this too
    language: str = ""  # of its code; with none, the teacher's usual one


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
    task: Task = DEFAULT_TASK
    stage: Stage | None = None
    unknown: Mapping[str, object] = field(default_factory=dict, hash=False)  # kept for saving
    raw: bool = False  # it opens as 0s and 1s, with no coastline

    @property
    def name(self) -> str:
        """The title, or a stand-in where there is none."""
        return self.title.strip() or "Untitled"

    @cached_property
    def fingerprint(self) -> str:
        """Identifies the puzzle, whatever it is called. Saves depend on this never changing."""
        switches = (self.rules.rotations, self.rules.reflections, self.rules.diagonals)
        parts = [str(self.grid), "".join(str(int(switch)) for switch in switches)]
        parts += filter(None, [self.task.fingerprint])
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

    @property
    def is_lesson(self) -> bool:
        return any(level.stage for level in self.levels)

    @cached_property
    def identity(self) -> str:
        """The same for every copy that has an id or a title, whatever its levels."""
        named = self.title.strip() and f"{self.title}\n{self.author}"
        text = self.id or named or " ".join(level.fingerprint for level in self.levels)
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

    @property
    def waters(self) -> str:
        """Names the sea that it is played in. Every copy of a pack gets the same one."""
        return self.id or self.title or next((level.name for level in self.levels), self.name)


class Detail(IntEnum):
    """How much of the algorithm a reveal shows. Each adds to the one before."""

    OFFSETS = 1  # on the cells
    WAITING = 2  # the stack or the queue
    KEY = 3  # written out
    SET = 4  # the keys in it


@dataclass(frozen=True)
class Chapter(Pack):
    """A pack of the campaign."""

    detail: Detail = Detail.SET
    is_optional: bool = False
    own_waters: str = ""
    island: Grid | None = None  # its shape on the map

    @property
    def waters(self) -> str:
        return self.own_waters or super().waters


def stage_of(level: Level) -> Stage:
    """How the classroom opens any level, a stop or not."""
    return level.stage or Stage(step="cell")


def levels_in(content: Level | Pack) -> tuple[Level, ...]:
    return content.levels if isinstance(content, Pack) else (content,)
