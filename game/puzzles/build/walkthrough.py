"""Going over a Build a key level: each part of a key that survives, and why that key works."""

from dataclasses import replace

from game.core.jobs import Steps
from game.puzzles.attempt import Miss
from game.puzzles.build.adversary import Refutation, remark_on, trial_of
from game.puzzles.build.parts import (
    GROUPS,
    LABELS,
    MEANINGS,
    Parts,
    is_choice_among,
    toggled,
    writes_something,
)
from game.puzzles.build.recipe import LEAVE, Recipe
from game.puzzles.build.rules import BuildRound
from game.puzzles.walkthrough import Scene, Walkthrough

# Why a key that survives loses nothing, by the parts that see to it. The first that fits is given.
REASONS = (
    ({"row-offset", "column-offset"}, "The two offsets say exactly where each cell lies."),
    ({"blocked-mark"}, "Every look writes something, so the whole fill can be replayed."),
    (
        {"leave-mark"},
        f"Each {LEAVE} says when a cell is done, so every move starts from a known cell.",
    ),
    ({"depth"}, "The depth says which earlier cell each move was made from."),
)
ONE_OF_A_GROUP = frozenset(name for group in GROUPS if group.usual for name in group.labels)


class BuildWalkthrough(Walkthrough[BuildRound, Parts, Refutation]):
    """A Build a key level in the classroom. Its evidence is two islands that a key gets wrong."""

    goal = "Build a key that twins share, and only twins."
    advice = "Choose the key’s parts. Then check it, to look for two islands that it gets wrong."

    @property
    def pair(self) -> Refutation | None:
        """The two islands that broke the latest key to be broken, or None if none has been."""
        scenes = reversed(self._scenes.so_far)
        return next((scene.evidence for scene in scenes if scene.evidence), None)

    def check(self) -> Steps[None]:
        """Show whether the present key survives."""
        self.show((yield from self._judged(self.scene.moves)))

    def _judged(self, parts: Parts) -> Steps[Scene[Parts, Refutation]]:
        """Return the scene with two islands that break a key, or with why none can."""
        recipe = Recipe(self.round.task.algorithm, parts)
        trial = yield from trial_of(recipe, self.level.rules)
        if pair := trial.refutation:
            return Scene(parts, remark_on(pair, recipe), pair, is_right=False)
        reason = next((words for needed, words in REASONS if needed <= parts), "")
        words = f"{reason} The key survived {trial.survived}.".strip()
        return Scene(parts, words, is_right=True, is_last=True)

    def next_scene(self, scene: Scene[Parts, Refutation]) -> Steps[Scene[Parts, Refutation]]:
        """Return the verdict on a key that has had none, or else the key with one part changed."""
        parts = scene.moves
        if scene.is_right is None and writes_something(parts):
            return (yield from self._judged(parts))
        survivor = yield from self.round.find_survivor()
        if not survivor:
            words = "The game found no key that survives. You can still try your own."
            return Scene(parts, words, is_last=True)
        # A part that is one of a group goes by itself, when another of that group is chosen.
        if strays := parts - survivor.parts - ONE_OF_A_GROUP:
            names = " and ".join(f"“{LABELS[name]}”" for name in LABELS if name in strays)
            return Scene(parts - strays, f"Our key does without {names}, so drop that.")
        name = next(name for name in LABELS if name in survivor.parts - parts)
        return Scene(toggled(parts, name), f"Choose “{LABELS[name]}”. {MEANINGS[name]}.")

    def scene_of_miss(self, miss: Miss) -> Steps[Scene[Parts, Refutation] | None]:
        """Return the two islands that break the key in a hand-in, if this level can make it."""
        parts = frozenset(miss.said.split(" + "))
        if not (is_choice_among(parts, self.round.task.parts) and writes_something(parts)):
            return None
        scene = yield from self._judged(parts)
        words = f"Here is one key that was handed in. {scene.words}"
        return None if scene.is_right else replace(scene, words=words)
