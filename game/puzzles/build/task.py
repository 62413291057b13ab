"""A Build a key task, and its fields in a file."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from game.core.level import Task
from game.core.search import Algorithm
from game.puzzles.build.parts import LABELS

USUAL_PARTS = ("move", "depth", "symbol", "leave-mark", "list", "set", "count")

PartNames = Annotated[
    tuple[str, ...],
    Meta(
        max_length=len(LABELS),
        extra={"wanted": f"a list of names among {', '.join(LABELS)}"},
        extra_json_schema={"items": {"enum": list(LABELS)}},
    ),
]


@dataclass(frozen=True)
class Build(Task):
    kind = "build"
    always_in_fingerprint = ("algorithm", "parts", "chosen")

    algorithm: Algorithm = "dfs"
    parts: tuple[str, ...] = USUAL_PARTS
    chosen: tuple[str, ...] = ()


class BuildFields(Struct, tag_field="kind", tag=Build.kind):
    """Assemble a shape key from the `parts` on offer, starting from those `chosen`."""

    algorithm: Algorithm = "dfs"
    parts: PartNames = USUAL_PARTS
    chosen: PartNames = ()
