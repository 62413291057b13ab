"""A level, and a pack of levels."""

import hashlib
from collections.abc import Collection, Mapping, Set
from dataclasses import MISSING, Field, dataclass, field, fields, is_dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.rules import SLIDE_ONLY, USUAL_ORDER, Rules
from game.core.search import Algorithm
from game.core.words import WAYS

MAX_NAME = 200  # characters in a title or an author
MAX_TEXT = 2000  # characters in any other text
MAX_PACK = 1000  # levels
MAX_RINGED = 1000  # islands on a stage
# The switches that every fingerprint and Endless seed is made from. A new one must not join them.
FIRST_SWITCHES = ("rotations", "reflections", "diagonals")

StepSize = Literal["line", "cell", "island"]
View = Literal["board", "fill", "offsets", "shapes", "hashing", "code", "compare", "cost", "puzzle"]
Panel = Literal["code", "ask", "cost", "waiting", "offsets", "shapes", "keys", "order"]


class Search(NamedTuple):
    """A search: depth-first or breadth-first, and the order in which it tries neighbours."""

    algorithm: Algorithm
    order: str = USUAL_ORDER  # in which it tries a cell's neighbours

    def ways(self, rules: Rules = SLIDE_ONLY) -> str:
        """Return the order in words, such as "right, down, left, up"."""
        return ", ".join(WAYS[way] for way in rules.directions(self.order))

    @property
    def stage(self) -> "Stage":
        """The stage on which the classroom numbers the cells as this search finds them."""
        return Stage(self.algorithm, "fill", "cell", order=self.order)


def _fingerprint_words(record: Any, always: Collection[str] = ()) -> list[str]:
    """Return the words that a dataclass adds to a fingerprint.

    A field that has no default, or is named in `always`, gives its value. Any other gives
    `name=value`, and nothing while it is at its default, so adding one changes no fingerprint.
    """
    words = []
    for each in fields(record):
        value, default = getattr(record, each.name), _default_of(each)
        if each.name in always or default is MISSING:
            words.append(str(_plain(value)))
        elif value != default:
            words.append(f"{each.name}={_plain(value)!r}")
    return words


def _default_of(each: Field[object]) -> object:
    """Return a dataclass field's default value, or MISSING if it has none."""
    return each.default if each.default_factory is MISSING else each.default_factory()


def _plain(value: object) -> object:
    """Return a value in a form whose text depends on no class's name and no set's order."""
    # The commonest types come first, since a task may list every cell of a large board.
    if isinstance(value, int):
        return value
    if isinstance(value, (tuple, list)):
        return tuple(map(_plain, value))
    if is_dataclass(value):
        return _fingerprint_words(value)
    if isinstance(value, Mapping):
        return sorted(map(_plain, value.items()), key=repr)
    if isinstance(value, Set):
        return sorted(map(_plain, value), key=repr)
    return value


@dataclass(frozen=True)
class Task:
    """What a level asks of the player. Each kind in `game.puzzles` has a subclass."""

    kind: ClassVar[str]  # its name in a file, and in the table of kinds
    # The fields that players' saves spell out even at their defaults. Never add to a kind's list.
    always_in_fingerprint: ClassVar[tuple[str, ...]] = ()

    @property
    def search(self) -> Search | None:
        """The search that the task is about, or None if the player may choose either."""
        return None

    @property
    def hidden(self) -> Cells:
        """The cells that the player may not see until the level is solved."""
        return frozenset()

    @property
    def fingerprint(self) -> str:
        """Text that differs between any two tasks, and stays the same if the class gains a field.

        A new field needs a default, which must never change afterwards.
        """
        return " ".join((self.kind, *_fingerprint_words(self, self.always_in_fingerprint)))


@dataclass(frozen=True)
class Guess(Task):
    """Say how many distinct shapes there are. It is the task of a level that names none."""

    kind = "guess"

    @property
    def fingerprint(self) -> str:
        """An empty text, since the board and the rules are enough to identify a plain guess."""
        return super().fingerprint.removeprefix(self.kind).strip()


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
    predict: bool | None = None  # whether it asks which cell is next; None leaves that to the view
    language: str = ""  # the language of its code, or "" for the teacher's usual one
    notes: str = ""  # what the teacher asks and listens for; `core/notes.py` finds the questions


@dataclass(frozen=True)
class Level:
    """One puzzle: a board, its rules, its task and the words around it."""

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
    unknown: Mapping[str, object] = field(default_factory=dict, hash=False)  # extra fields
    raw: bool = False  # it opens as 0s and 1s, with no coastline

    @property
    def name(self) -> str:
        """The title, or a stand-in where there is none."""
        return self.title.strip() or "Untitled"

    @property
    def is_stop(self) -> bool:
        """Whether this is only a stop in a lesson: it has a stage, and names no task."""
        return self.stage is not None and not self.names_a_task

    @property
    def names_a_task(self) -> bool:
        """Whether it asks for something other than the number of distinct shapes."""
        return self.task != DEFAULT_TASK

    @cached_property
    def visible_grid(self) -> Grid:
        """The board as the player may see it, with water in place of every hidden cell."""
        return self.grid.painted(self.task.hidden, land=False) if self.task.hidden else self.grid

    @cached_property
    def fingerprint(self) -> str:
        """A hash that identifies the puzzle, whatever its words.

        Saves rely on it never changing.
        """
        switches = "".join(str(int(getattr(self.rules, name))) for name in FIRST_SWITCHES)
        later = _fingerprint_words(replace(self.rules, **dict.fromkeys(FIRST_SWITCHES, False)))
        parts = [str(self.grid), " ".join((switches, *later))]
        parts += filter(None, [self.task.fingerprint])
        return hashlib.sha256("|".join(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Pack:
    """Some levels that are played or taught in order."""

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
        """Whether any of its levels has a stage, and so is meant for the classroom."""
        return any(level.stage for level in self.levels)

    @cached_property
    def identity(self) -> str:
        """A hash of its id, or else its title and author, which an edited copy shares."""
        named = self.title.strip() and f"{self.title}\n{self.author}"
        text = self.id or named or " ".join(level.fingerprint for level in self.levels)
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

    @property
    def sea_name(self) -> str:
        """The text from which its sea is chosen. Every copy of a pack gets the same sea."""
        return self.id or self.title or next((level.name for level in self.levels), self.name)


class Detail(IntEnum):
    """How much of the algorithm a reveal shows. Each adds to the one before."""

    OFFSETS = 1  # each cell shows its offset
    WAITING = 2  # the stack or the queue is shown
    KEY = 3  # the key is written out
    SET = 4  # the set lists its keys


@dataclass(frozen=True)
class Chapter(Pack):
    """A pack that is part of the campaign, with its own look on the map."""

    detail: Detail = Detail.SET
    is_optional: bool = False
    own_sea_name: str = ""
    island: Grid | None = None  # its shape on the map
    ends_in_program: bool = False  # whether its levels add up to a program of the player's own
    # By the title of a level in another chapter, the title of the level here that it leads to.
    offered_after: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def sea_name(self) -> str:
        """The text from which its sea is chosen: `own_sea_name` if set, or else as for a pack."""
        return self.own_sea_name or super().sea_name


def stage_of(level: Level) -> Stage:
    """Return how the classroom opens a level: with its own stage, or else the usual one."""
    return level.stage or Stage(step="cell")


def levels_in(content: Level | Pack) -> tuple[Level, ...]:
    """Return a pack's levels, or a single level by itself."""
    return content.levels if isinstance(content, Pack) else (content,)
