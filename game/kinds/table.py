"""The one table of kinds. Any layer may look here: it needs no pygame."""

from typing import Any

from game.core.level import Level
from game.kinds.build.kind import BuildKind
from game.kinds.fool.kind import FoolKind
from game.kinds.guess.kind import GuessKind
from game.kinds.kind import Kind
from game.kinds.steer.kind import SteerKind
from game.kinds.terraform.kind import TerraformKind
from game.kinds.trace.kind import TraceKind

_TABLE: tuple[type[Kind[Any, Any]], ...] = (
    GuessKind,
    TerraformKind,
    FoolKind,
    TraceKind,
    SteerKind,
    BuildKind,
)

KINDS = {kind.task_type.kind: kind for kind in _TABLE}


def kind_of(level: Level) -> Kind[Any, Any]:
    return KINDS[level.task.kind](level)
