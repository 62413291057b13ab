"""Going over a step of Write it: its worked answer, a piece at a time."""

from game.core.grid import Grid
from game.core.jobs import Steps, at_once
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY
from game.core.words import counted
from game.puzzles.attempt import Miss
from game.puzzles.walkthrough import Scene, Walkthrough
from game.puzzles.write.rules import WriteRound


class WriteWalkthrough(Walkthrough[WriteRound, str, Grid]):
    """A step of Write it in the classroom. Its moves are the code, which is never saved.

    Its evidence is a board on which some code goes wrong.
    """

    @property
    def advice(self) -> str:
        """All else that the class must know about the function."""
        return self.round.exercise.detail

    @property
    def goal(self) -> str:
        """What the function must do."""
        return self.round.exercise.ask

    def type(self, code: str) -> None:
        """Show code that has been typed. One step back takes away a whole spell of typing."""
        if not self.scene.words:
            self.back()
        self.show(Scene(code))

    def next_scene(self, scene: Scene[str, Grid]) -> Steps[Scene[str, Grid]]:
        """Return the worked answer as far as the first piece that the code on show lacks."""
        steps = self.round.exercise.worked_steps
        lacking = (step for step in steps if not scene.moves.startswith(step.code))
        step = next(lacking, steps[-1])
        return at_once(Scene(step.code, step.words, is_last=step is steps[-1]))

    def scene_of_miss(self, miss: Miss) -> Steps[Scene[str, Grid] | None]:
        """Return a board that a wrong key miscounts, or else None. A hand-in holds no code."""
        bot = BOTS.get(miss.cause)
        if not (bot and bot.flaw):
            return at_once(None)
        count = counted(bot.solve(bot.flaw.example, SLIDE_ONLY).distinct, "shape")
        words = f"With that key, {bot.belief}, so it finds {count} here. {bot.flaw.fix}"
        return at_once(Scene(self.scene.moves, words, bot.flaw.example, is_right=False))
