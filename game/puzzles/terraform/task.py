"""A Terraform task, and its fields in a file."""

from dataclasses import dataclass

from msgspec import Struct

from game.core.level import Task
from game.puzzles.field_types import Count


@dataclass(frozen=True)
class Terraform(Task):
    kind = "terraform"

    target: int
    flips: int


class TerraformFields(Struct, tag_field="kind", tag=Terraform.kind):
    """Flip cells until the board holds `target` distinct shapes. `flips` is par."""

    target: Count
    flips: Count
