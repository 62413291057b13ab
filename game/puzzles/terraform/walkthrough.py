"""Going over a Terraform level: what each flip does to the islands, and then the count."""

from game.core.grid import Cell, Cells
from game.core.jobs import Steps
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.words import counted
from game.puzzles.flip_walkthrough import FlipWalkthrough
from game.puzzles.terraform.rules import TerraformRound
from game.puzzles.walkthrough import Scene


class TerraformWalkthrough(FlipWalkthrough[TerraformRound, Solution]):
    """A Terraform level in the classroom. Its evidence is the islands, grouped into families."""

    @property
    def goal(self) -> str:
        """The number of shapes to make."""
        return f"Make exactly {counted(self.round.task.target, 'distinct shape')}."

    def _solved(self, flips: Cells) -> Steps[Solution]:
        """Return the islands and the families of the board with some flips."""
        return solve_in_steps(self.level.grid.flipped(flips), self.level.rules)

    def judged(self, flips: Cells) -> Steps[Scene[Cells, Solution]]:
        """Return the scene that counts the shapes, and sets them against the target."""
        truth = yield from self._solved(flips)
        wins = yield from self.round.wins(self.level.grid.flipped(flips), truth.distinct)
        words = (
            f"Twins share a letter. This board has {counted(len(truth.islands), 'island')} and "
            f"{counted(truth.distinct, 'shape')}, "
        )
        words += (
            "which is the target." if wins else f"but the target is {self.round.task.target:,}."
        )
        if wins and len(flips) > self.round.par:
            words += f" It can also be done in {counted(self.round.par, 'flip')}."
        return Scene(flips, words, truth, is_right=wins, is_last=wins)

    def scene_of_flip(self, flips: Cells, missing: Cells) -> Steps[Scene[Cells, Solution]]:
        """Return the scene that makes one flip, and says what becomes of the islands beside it."""
        cell = min(missing)
        before = yield from self._solved(flips)
        after = yield from self._solved(flips | {cell})
        is_sunk = self.level.grid.is_land(cell)
        pieces = self._islands_beside(cell, after if is_sunk else before)
        if is_sunk:
            effects = ["Its island is gone.", "Its island loses a cell."]
            effects.append(f"That cuts its island into {len(pieces)}.")
        else:
            effects = ["That makes a new island.", "Its island gains a cell."]
            effects.append(f"That joins {len(pieces)} islands into one.")
        sentences = [f"{'Sink' if is_sunk else 'Raise'} the ringed cell."]
        sentences.append(effects[min(2, len(pieces))])
        if changed := pieces if is_sunk else {after.island_at[cell]}:
            have_twins = [len(after.families[after.family_of[it]]) > 1 for it in changed]
            sentences.append(_about_twins(have_twins))
        sentences.append(f"Shapes: {before.distinct:,} before, and {after.distinct:,} now.")
        return Scene(flips | {cell}, " ".join(sentences), after, frozenset({cell}))

    def _islands_beside(self, cell: Cell, truth: Solution) -> set[int]:
        """Return the numbers of the islands that touch a cell of water."""
        beside = ((cell[0] + r, cell[1] + c) for r, c in self.level.rules.directions())
        return {truth.island_at[each] for each in beside if each in truth.island_at}


def _about_twins(have_twins: list[bool]) -> str:
    """Return a sentence on whether the island that a flip leaves, or each piece, has a twin."""
    if len(have_twins) == 1:
        return f"It now has {'a' if any(have_twins) else 'no'} twin."
    which = "Every" if all(have_twins) else "Not every" if any(have_twins) else "No"
    return f"{which} piece has a twin."
