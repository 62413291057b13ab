"""The code that the player has written in Write it, as code.json holds it.

It is kept by the name of each step, so every level that asks for a step finds the same code.
A screen gets the file with `services.save_file(CODE_FILE, WrittenCode())`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar

from msgspec import Meta

from game.puzzles.exercises import EXERCISES

CODE_FILE = "code.json"
MOST_SET_ASIDE = 20  # versions of one step; the oldest makes way for a new one


@dataclass(frozen=True)
class Version:
    """One text of a step's code, and the help that went into it."""

    text: str
    help: Annotated[int, Meta(ge=0, le=5)] = 0  # from 0 for none to 5 for the answer
    is_rewritten: bool = False  # whether it was started again from nothing
    is_being_ordered: bool = False  # whether its lines are being moved about, and not typed


@dataclass(frozen=True)
class StepCode:
    """All that is kept for one step."""

    present: Version | None = None  # None until the player changes the starter
    passed: str = ""  # the text that last passed, if any has
    set_aside: tuple[Version, ...] = ()  # what other text has replaced, latest first
    has_seen_demo: bool = False

    def setting_aside(self, version: Version) -> "StepCode":
        """Return this with a version first among those that can be brought back."""
        others = (each for each in self.set_aside if each != version)
        return replace(self, set_aside=(version, *others)[:MOST_SET_ASIDE])


@dataclass(frozen=True)
class WrittenCode:
    """The contents of code.json."""

    holds: ClassVar = "code"

    steps: dict[str, StepCode] = field(default_factory=dict)

    def of(self, step: str) -> StepCode:
        """Return what is kept for a step, which is empty if the player has not opened it."""
        return self.steps.get(step, StepCode())

    def changed(self, step: str, change: Callable[[StepCode], StepCode]) -> "WrittenCode":
        """Return this with a change made to one step."""
        return WrittenCode(self.steps | {step: change(self.of(step))})


def passed_code(written: WrittenCode) -> dict[str, str]:
    """Return the text that last passed, by the name of each step that has passed."""
    return {step: text for step in EXERCISES if (text := written.of(step).passed)}


def own_code(written: WrittenCode) -> dict[str, str]:
    """Return the code that later steps call, by the name of each step that has passed.

    That is the step's present text or, if nothing is written there, the text that last passed.
    """
    code = passed_code(written)
    for step in code:
        present = written.of(step).present
        if present and EXERCISES[step].is_written_in(present.text):
            code[step] = present.text
    return code
