"""Going over a Clouds level: the steps of reasoning, the search that tests them, and the count."""

from dataclasses import replace
from typing import NamedTuple

from game.core.grid import Cells, Grid
from game.core.jobs import Steps, at_once
from game.core.words import counted
from game.puzzles.attempt import Miss
from game.puzzles.clouds import verdict
from game.puzzles.clouds.hints import hint_for
from game.puzzles.clouds.round import MISCOUNT, CloudsRound
from game.puzzles.clouds.rules import LAND_MARK, Marks, land_in
from game.puzzles.clouds.verdict import Verdict, verdict_on
from game.puzzles.walkthrough import Scene, Walkthrough

TWINS = "Twins have the same numbers in the same places."
# Why each sort of wrong filling fails.
WHY_NOT = {
    verdict.WRONG_TOTAL: "The total is a clue too, and it must come out exactly.",
    verdict.TOO_SOON: "The search must find more land before it gets there.",
    verdict.TOO_LATE: "The search found land that is not there before it got that far.",
    verdict.CUT_OFF: "Every number must be joined by land to its island’s 1.",
    verdict.OTHER_SEARCH: "That land would suit the other search, but not this one.",
}


class Sky(NamedTuple):
    """What a scene shows besides the marks."""

    named: Cells = frozenset()  # the numbers that its reason speaks of
    verdict: Verdict | None = None  # a search of the pencilled land
    is_clear: bool = False  # whether the land has been found, so that the clouds are gone
    is_counted: bool = False  # whether the islands show their families


class CloudsWalkthrough(Walkthrough[CloudsRound, Marks, Sky]):
    """A Clouds level in the classroom. Its steps are the hints, which go on from any marks."""

    advice = "Each number says when the search found that cell. Click a cloud to pencil in land."

    @property
    def sky(self) -> Sky:
        """What the present scene shows besides the marks."""
        return self.scene.evidence or Sky()

    @property
    def goal(self) -> str:
        """The part of the puzzle that the class has reached."""
        if self.sky.is_clear:
            return "How many different island shapes?"
        return "Find the hidden land, and then count the shapes."

    @property
    def board(self) -> Grid:
        """The board with only the land that has been pencilled, until the clouds have gone."""
        if self.sky.is_clear:
            return self.level.grid
        return self.round.clues.filled(land_in(self.scene.moves))

    def check(self) -> Steps[None]:
        """Show whether the pencilled land fits."""
        self.show((yield from self._judged(self.scene.moves)))

    def guess(self, number: int) -> None:
        """Show whether a number of shapes is right."""
        marks = self.scene.moves
        if number == self.round.truth.distinct:
            self.show(replace(self._counted(marks), is_right=True))
        else:
            self.show(Scene(marks, f"It is not {number:,}. {TWINS}", self.sky, is_right=False))

    def _judged(self, marks: Marks) -> Steps[Scene[Marks, Sky]]:
        """Return the scene that runs the search over some marks. If they fit, the clouds go."""
        judged = yield from verdict_on(self.round.clues, land_in(marks))
        if judged.fault:
            return Scene(marks, judged.fault, Sky(verdict=judged), is_right=False)
        words = "The search gives every cell its number, and the total agrees."
        if judged.filling != self.round.true_filling:
            words += " That land fits too, but this is the level’s own."
        return Scene(marks, f"{words} Now count the shapes.", Sky(is_clear=True), is_right=True)

    def _counted(self, marks: Marks) -> Scene[Marks, Sky]:
        """Return the last scene, in which the islands show their families."""
        truth = self.round.truth
        words = (
            f"{TWINS} This sea has {counted(len(truth.islands), 'island')}, and "
            f"{counted(truth.distinct, 'different shape')}."
        )
        return Scene(marks, words, Sky(is_clear=True, is_counted=True), is_last=True)

    def next_scene(self, scene: Scene[Marks, Sky]) -> Steps[Scene[Marks, Sky]]:
        """Return a wrong mark put right, the next step of reasoning, the verdict or the count."""
        marks, played = scene.moves, self.round
        if self.sky.is_clear:
            return self._counted(marks)
        if len(land_in(marks)) == played.clues.hidden_land:
            judged = yield from self._judged(marks)
            if judged.is_right:
                return judged
        hint, settled = yield from hint_for(played.clues, marks, played.numbers)
        return Scene({**marks, **settled}, hint.text, Sky(hint.evidence), hint.cells)

    def scene_of_miss(self, miss: Miss) -> Steps[Scene[Marks, Sky] | None]:
        """Return a scene that rings the number that went wrong. A hand-in holds no filling.

        A class that only miscounted had found the land, so their scene has no clouds.
        """
        if miss.cause == MISCOUNT:
            marks = dict.fromkeys(self.round.true_filling, LAND_MARK)
            words = f"One answer found this land, but counted {miss.said}. {TWINS}"
            return at_once(Scene(marks, words, Sky(is_clear=True), is_right=False))
        if miss.cause not in WHY_NOT:
            return at_once(None)
        words = f"One answer had {miss.said}. {WHY_NOT[miss.cause]}"
        named = frozenset(miss.islands).intersection(self.round.clues.numbers)
        return at_once(Scene(self.scene.moves, words, Sky(named), is_right=False))
