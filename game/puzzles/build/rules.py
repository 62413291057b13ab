"""Build a key: the player puts a shape key together from parts, and an adversary tests it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from msgspec import Meta, Struct

from game.core.history import History
from game.core.jobs import Job, Steps
from game.core.level import Search, Task
from game.core.search import Algorithm
from game.core.words import counted
from game.puzzles import scoring
from game.puzzles.attempt import Miss
from game.puzzles.build.adversary import Refutation, find_survivor, trial_of
from game.puzzles.build.parts import (
    LABELS,
    MARKS,
    SEPARATORS,
    WRITTEN,
    Parts,
    first_choice,
    in_words,
    is_choice_among,
)
from game.puzzles.build.recipe import POSES_TRIED, Recipe
from game.puzzles.context import LevelContext
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Outcome, Record

USUAL_PARTS = ("move", "depth", "symbol", "leave-mark", "list", "set", "count")

PartNames = Annotated[
    tuple[str, ...],
    Meta(
        max_length=len(LABELS),
        extra={"wanted": f"a list of names among {', '.join(LABELS)}"},
        extra_json_schema={"items": {"enum": list(LABELS)}},
    ),
]

CAUSES = {
    "key-joins": "built a key that two different shapes share",
    "key-splits": "built a key that tells twins apart",
}


@dataclass(frozen=True)
class Build(Task):
    kind = "build"
    always_in_fingerprint = ("algorithm", "parts", "chosen")

    algorithm: Algorithm = "dfs"
    parts: tuple[str, ...] = USUAL_PARTS
    chosen: tuple[str, ...] = ()

    @property
    def search(self) -> Search:
        return Search(self.algorithm)


class BuildFields(Struct, tag_field="kind", tag=Build.kind):
    """Assemble a shape key from the `parts` on offer, starting from those `chosen`."""

    algorithm: Algorithm = "dfs"
    parts: PartNames = USUAL_PARTS
    chosen: PartNames = ()


@dataclass(frozen=True)
class SavedBuild:
    parts: tuple[str, ...] | None = None
    refuted: tuple[tuple[str, ...], ...] = ()  # the parts of each key that has fallen


class BuildRound(Round):
    has_endless_tries = True

    def __init__(self, context: LevelContext, record: Record, task: Build) -> None:
        super().__init__(context, record)
        self.task, self._first = task, first_choice(task.parts, task.chosen)
        saved = unpacked(record, SavedBuild)
        parts = self._first if saved.parts is None else frozenset(saved.parts)
        refuted = map(frozenset, saved.refuted)
        self.parts = History(parts if is_choice_among(parts, task.parts) else self._first)
        self.refuted = [each for each in refuted if is_choice_among(each, task.parts)]
        self.refutation: Refutation | None = None  # of the last of those
        self._causes: dict[Parts, str] = {}
        self.revealed = self.recipe  # the key that the reveal shows at work
        self.survival = ""  # what that key survived, in a sentence
        self._survivor = Job(find_survivor(task.algorithm, task.parts, self.level.rules))

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.task.algorithm, self.parts.now)

    @property
    def history(self) -> History[Parts]:
        return self.parts

    @property
    def work(self) -> Mapping[str, object]:
        parts = None if self.parts.now == self._first else tuple(sorted(self.parts.now))
        return packed(SavedBuild(parts, tuple(tuple(sorted(each)) for each in self.refuted)))

    @property
    def wrong_answers(self) -> list[Miss]:
        return [Miss(_in_brief(parts), self._causes.get(parts, "")) for parts in self.refuted]

    @property
    def right_answer(self) -> str:
        return _in_brief(self.parts.now)

    @property
    def extra_cost(self) -> int:
        return scoring.REFUTATION * max(0, len(self.refuted) - scoring.FREE_REFUTATIONS)

    def recall_refutation(self) -> Steps[None]:
        if self.refuted:
            last = Recipe(self.task.algorithm, self.refuted[-1])
            self.refutation = (yield from trial_of(last, self.level.rules)).refutation

    def commit(self) -> Steps[None]:
        """A key that has already fallen costs nothing more."""
        trial = yield from trial_of(self.recipe, self.level.rules)
        if trial.refutation:
            earlier = [each for each in self.refuted if each != self.parts.now]
            self.refuted, self.refutation = [*earlier, self.parts.now], trial.refutation
            self._causes[self.parts.now] = (
                "key-splits" if trial.refutation.are_twins else "key-joins"
            )
            return
        self.revealed, self.survival = self.recipe, f"It survived {trial.survived}."
        costs = counted(len(self.refuted), "broken key") if self.refuted else ""
        self.outcome = Outcome(
            self.level.grid, self.worth, 0, True, self._costs(costs), "Unbroken!"
        )

    def give_up(self) -> None:
        self.outcome = Outcome(self.level.grid, 0, 0, False)

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        if outcome.solved:
            return outcome
        if not (recipe := (yield from self._survivor.rest()).recipe):
            self.revealed = self.recipe
            self.survival = "No key that survives was found, so this is yours."
            return outcome
        self.revealed, self.survival = recipe, f"One key that survives: {in_words(recipe.parts)}."
        return replace(outcome, remark="Here is one key that survives.")

    def find_hints(self) -> Steps[list[Hint]]:
        if not (recipe := (yield from self._survivor.rest()).recipe):
            return []
        uses = [f"writes {counted(len(recipe.parts & WRITTEN.labels.keys()), 'thing')} for a cell"]
        for group, noun in ((MARKS, "mark"), (SEPARATORS, "separator")):
            if count := len(recipe.parts & group.labels.keys()):
                uses.append(f"uses {counted(count, noun)}")
        if recipe.parts & POSES_TRIED.keys():
            uses.append("tries more than one pose")
        return [
            Hint(f"The simplest key that survives here {', and '.join(uses)}."),
            Hint(f"One that survives: {in_words(recipe.parts)}.", is_answer=True),
        ]


def _in_brief(parts: Parts) -> str:
    return " + ".join(name for name in LABELS if name in parts)
