"""The table of kinds, and the functions that look up a level's kind in it."""

from typing import Any

from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import SLIDE_ONLY, Rules
from game.puzzles.build.kind import BUILD
from game.puzzles.clouds.kind import CLOUDS
from game.puzzles.fool.kind import FOOL
from game.puzzles.guess.kind import GUESS
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.steer.kind import STEER
from game.puzzles.terraform.kind import TERRAFORM
from game.puzzles.trace.kind import TRACE
from game.puzzles.write.kind import WRITE

KINDS = {
    kind.task_type.kind: kind
    for kind in (GUESS, CLOUDS, TERRAFORM, FOOL, TRACE, STEER, BUILD, WRITE)
}
# For each cause of a miss in any kind, words that complete "11 of 30 ...".
CAUSES = {name: deed for kind in KINDS.values() for name, deed in kind.causes.items()}
_GENERATORS = {name: kind.generate for name, kind in KINDS.items() if kind.generate}
GENERATED = tuple(_GENERATORS)  # the names of the kinds that have a generator


def kind_of(level: Level) -> Kind:
    """Return the kind that a level's task belongs to."""
    return KINDS[level.task.kind]


def playing_of(level: Level) -> TaskPlaying[Any]:
    """Return the part that knows how this level is played."""
    return kind_of(level).playing(level)


def editing_of(level: Level) -> TaskEditing[Any]:
    """Return the part that knows how this level is edited and checked."""
    return kind_of(level).editing(level)


def printing_of(level: Level) -> TaskPrinting[Any]:
    """Return the part that knows how this level is exported."""
    return kind_of(level).printing(level)


def caption_of(level: Level) -> str:
    """Return the kind's name for a level's card, or "" where the usual question is asked."""
    kind = kind_of(level)
    return kind.label if kind.playing.has_caption else ""


def generated(kind: str, seed: int, difficulty: int, rules: Rules = SLIDE_ONLY) -> Steps[Level]:
    """Return the level that a kind in `GENERATED` makes for a seed. Some kinds ignore `rules`."""
    if kind not in _GENERATORS:
        raise ValueError(f"the generator makes no {KINDS[kind].label} levels")
    return _GENERATORS[kind](seed, difficulty, rules)
