"""The reveal of a guess, which offers a similar board after a miss."""

from game.core.jobs import Steps
from game.puzzles.context import LevelContext
from game.puzzles.generating.generator import difficulty_of, generate_in_steps
from game.screens.requests import Play, Reveal, Work
from game.screens.services import Services
from game.screens.solver_reveal import SolverReveal, open_solver_reveal
from game.widgets.controls import Command


class GuessReveal(SolverReveal):
    """The usual reveal, with a "More like this" button for a player who missed."""

    _practised = 0  # how many similar boards have been made

    def extra_commands(self) -> list[Command]:
        """Return the "More like this" button after any miss or a lost round, and otherwise none."""
        if self.outcome.misses or not self.outcome.solved:
            return [
                Command("More like this", lambda: Work("Making a board…", self._practise()), ("m",))
            ]
        return []

    def _practise(self) -> Steps[Play]:
        """Return a request to play a new board that sets the same trap."""
        level, diagnosis = self.level, self.outcome.diagnosis
        self._practised += 1
        seed = int(level.fingerprint[:10], 16) + self._practised
        trap = diagnosis.mistake.name if diagnosis and diagnosis.mistake else level.trap
        difficulty = difficulty_of(self.truth.islands)
        similar = yield from generate_in_steps(seed, difficulty, rules=level.rules, trap=trap)
        return Play(LevelContext.alone(similar, kept=False))


def open_guess_reveal(services: Services, request: Reveal) -> Steps[SolverReveal]:
    """Return the reveal of a guess, once its search has been recorded."""
    return open_solver_reveal(services, request, reveal_type=GuessReveal)
