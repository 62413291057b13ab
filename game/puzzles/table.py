"""The one table of kinds. Any layer may look here: it needs no pygame."""

from typing import Any

from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import SLIDE_ONLY, Rules
from game.puzzles.build.kind import BuildKind
from game.puzzles.fool.kind import FoolKind
from game.puzzles.guess.kind import GuessKind
from game.puzzles.kind import Kind
from game.puzzles.steer.kind import SteerKind
from game.puzzles.terraform.kind import TerraformKind
from game.puzzles.trace.kind import TraceKind

_TABLE: tuple[type[Kind[Any, Any]], ...] = (
    GuessKind,
    TerraformKind,
    FoolKind,
    TraceKind,
    SteerKind,
    BuildKind,
)

KINDS = {kind.task_type.kind: kind for kind in _TABLE}
CAUSES = {name: deed for kind in _TABLE for name, deed in kind.causes.items()}
GENERATED: tuple[str, ...] = tuple(name for name, kind in KINDS.items() if kind.is_generated)


def kind_of(level: Level) -> Kind[Any, Any]:
    return KINDS[level.task.kind](level)


def generated(kind: str, seed: int, difficulty: int, rules: Rules = SLIDE_ONLY) -> Steps[Level]:
    """The level of a kind in `GENERATED` for a seed. A kind that takes no rules ignores them."""
    return KINDS[kind].generate(seed, difficulty, rules)
