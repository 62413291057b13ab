"""Going over a Fool the bot level: the two islands of the smallest trick, and their keys."""

from game.core.grid import Cells, Grid
from game.core.jobs import Steps
from game.core.mistakes import confused_pair
from game.core.stepwise import islands_in_steps, solve_in_steps
from game.core.words import counted
from game.puzzles.flip_walkthrough import FlipWalkthrough
from game.puzzles.fool.rules import FoolRound
from game.puzzles.walkthrough import Scene


class FoolWalkthrough(FlipWalkthrough[FoolRound, None]):
    """A Fool the bot level in the classroom. The bot's keys are always on show, as in play."""

    goal = "Draw a board that the bot miscounts."
    advice = "Drag to draw land. Start on land to rub it out."

    @property
    def board(self) -> Grid:
        """The class's drawing or, if there is none, the smallest board that fools the bot."""
        flaw = self.round.bot.flaw
        return flaw.example if flaw and not self.scene.moves else super().board

    def judged(self, flips: Cells) -> Steps[Scene[Cells, None]]:
        """Return the scene that sets the bot's count against the true one."""
        grid, bot = self.level.grid.flipped(flips), self.round.bot
        truth = yield from solve_in_steps(grid, self.level.rules)
        belief = yield from bot.solve_in_steps(grid, self.level.rules)
        counts = f"The bot counts {counted(belief.distinct, 'shape')}"
        pair = confused_pair(truth, belief)
        if not (pair and (yield from self.round.wins(grid, truth.distinct))):
            words = f"{counts}, which is right. It believes that {bot.belief}."
            return Scene(flips, words, is_right=False)
        assert bot.flaw
        first, second = pair
        are_twins = truth.family_of[first] == truth.family_of[second]
        why = "Twins have different keys" if are_twins else "Two different shapes have one key"
        words = f"{why}. {counts}, not {truth.distinct:,}. To mend it: {bot.flaw.fix}"
        return Scene(flips, words, is_right=True, is_last=True)

    def scene_of_flip(self, flips: Cells, missing: Cells) -> Steps[Scene[Cells, None]]:
        """Return the scene that draws the next island of the trick, or what is left of it."""
        trick = self.level.grid.flipped(flips | missing)
        islands = yield from islands_in_steps(trick, self.level.rules)
        island = next(each for each in islands if each & missing)
        if missing <= island:
            words = "Draw a second island that its key gets wrong. Compare the two keys."
        else:
            words = (
                f"The bot believes that {self.round.bot.belief}. Draw one island, and see its key."
            )
        return Scene(flips | island, words)
