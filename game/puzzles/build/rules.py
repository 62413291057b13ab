"""Build a key: the player puts a shape key together from parts, and an adversary tests it.

The parts say what a flood fill writes down as it goes, and how that is kept. A good key is equal
for two islands exactly when they are twins. Each time the player commits a key, the adversary looks
for two islands that it gets wrong, and shows them. The player wins with a key that survives. There
is no limit on tries, but each broken key after the first two costs points.
"""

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

# The type of a list of parts in a level file.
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
    """The task of a Build a key level: the `parts` on offer, and those `chosen` at the start."""

    kind = "build"
    always_in_fingerprint = ("algorithm", "parts", "chosen")

    algorithm: Algorithm = "dfs"
    parts: tuple[str, ...] = USUAL_PARTS
    chosen: tuple[str, ...] = ()

    @property
    def search(self) -> Search:
        """The search that the key is built for, with neighbours in the usual order."""
        return Search(self.algorithm)


class BuildFields(Struct, tag_field="kind", tag=Build.kind):
    """Assemble a shape key from the `parts` on offer, starting from those `chosen`."""

    algorithm: Algorithm = "dfs"
    parts: PartNames = USUAL_PARTS
    chosen: PartNames = ()


@dataclass(frozen=True)
class SavedBuild:
    """What a `BuildRound` in progress saves."""

    parts: tuple[str, ...] | None = None  # None while they are those that the level opens with
    refuted: tuple[tuple[str, ...], ...] = ()  # the parts of each key that has been broken


class BuildRound(Round):
    """A round of Build a key: the parts that are chosen, and the keys broken so far."""

    has_endless_tries = True

    def __init__(self, context: LevelContext, record: Record, task: Build) -> None:
        """Start a round with the level's first parts, or resume the key and refuted keys saved."""
        super().__init__(context, record)
        self.task = task
        self._first_parts = first_choice(task.parts, task.chosen)
        saved = unpacked(record, SavedBuild)
        # A save may have been edited, so only keys that this level can make are taken from it.
        parts = self._first_parts if saved.parts is None else frozenset(saved.parts)
        self.parts = History(parts if is_choice_among(parts, task.parts) else self._first_parts)
        refuted = map(frozenset, saved.refuted)
        self.refuted = [key for key in refuted if is_choice_among(key, task.parts)]
        self.refutation: Refutation | None = None  # of the last key in `refuted`
        self._causes: dict[Parts, str] = {}  # for each key broken since the round was opened
        self.revealed = self.recipe  # the key that the reveal shows at work
        self.survival = ""  # the reveal's sentence on whether that key survived
        self._survivor_search = Job(find_survivor(task.algorithm, task.parts, self.level.rules))

    @property
    def recipe(self) -> Recipe:
        """The key that the player's present choice of parts makes."""
        return Recipe(self.task.algorithm, self.parts.now)

    @property
    def history(self) -> History[Parts]:
        """The player's choices of parts, which can be undone and redone."""
        return self.parts

    @property
    def work(self) -> Mapping[str, object]:
        """The fields to save: the parts chosen, if they have changed, and the refuted keys."""
        parts = None if self.parts.now == self._first_parts else tuple(sorted(self.parts.now))
        refuted = tuple(tuple(sorted(key)) for key in self.refuted)
        return packed(SavedBuild(parts, refuted))

    @property
    def wrong_answers(self) -> list[Miss]:
        """Each refuted key's parts, with whether it split twins or joined shapes, if known."""
        return [Miss(_in_brief(parts), self._causes.get(parts, "")) for parts in self.refuted]

    @property
    def right_answer(self) -> str:
        """The parts of the player's key, joined by plus signs."""
        return _in_brief(self.parts.now)

    @property
    def extra_cost(self) -> int:
        """The points lost for keys that were refuted, beyond the free ones."""
        return scoring.REFUTATION_COST * max(0, len(self.refuted) - scoring.FREE_REFUTATIONS)

    def recall_refutation(self) -> Steps[None]:
        """Set `refutation` in a resumed round, by trying the last broken key again."""
        if self.refuted:
            last = Recipe(self.task.algorithm, self.refuted[-1])
            trial = yield from trial_of(last, self.level.rules)
            self.refutation = trial.refutation

    def commit(self) -> Steps[None]:
        """Have the adversary try the player's key, which either wins the round or is refuted.

        A key that has been refuted before costs nothing more.
        """
        trial = yield from trial_of(self.recipe, self.level.rules)
        if trial.refutation:
            parts = self.parts.now
            others = [key for key in self.refuted if key != parts]
            self.refuted = [*others, parts]
            self.refutation = trial.refutation
            self._causes[parts] = "key-splits" if trial.refutation.are_twins else "key-joins"
            return
        self.revealed = self.recipe
        self.survival = f"It survived {trial.survived}."
        broken_keys = counted(len(self.refuted), "broken key") if self.refuted else ""
        remark = self._remark_on_score(broken_keys)
        self.outcome = Outcome(
            self.level.grid, self.worth, misses=0, solved=True, remark=remark, cheer="Unbroken!"
        )

    def give_up(self) -> None:
        """End the round unsolved, with no points."""
        self.outcome = Outcome(self.level.grid, score=0, misses=0, solved=False)

    def find_survivor(self) -> Steps[Recipe | None]:
        """Return the simplest key of the level's parts that survives, or None if none is found."""
        return (yield from self._survivor_search.rest()).recipe

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        """Return the outcome. If the player gave up, first find a surviving key for the reveal."""
        if outcome.solved:
            return outcome
        recipe = yield from self.find_survivor()
        if not recipe:
            self.revealed = self.recipe
            self.survival = "No key that survives was found, so this is yours."
            return outcome
        self.revealed = recipe
        self.survival = f"One key that survives: {in_words(recipe.parts)}."
        return replace(outcome, remark="Here is one key that survives.")

    def find_hints(self) -> Steps[list[Hint]]:
        """Return a hint that outlines the simplest key that survives, and one that names it."""
        recipe = yield from self.find_survivor()
        if not recipe:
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
    """Return a key's parts as a hand-in lists them, such as "move + leave-mark + list"."""
    return " + ".join(name for name in LABELS if name in parts)
