"""The reveal: the flood fill finds each island, and the shelf shows which ones match."""

from game.core.generator import difficulty_of, generate_in_steps
from game.core.jobs import Steps
from game.core.words import counted
from game.kinds.table import kind_of
from game.play.context import LevelContext
from game.play.narration import commentary
from game.play.schedule import Moment
from game.scenes.requests import Play, Reveal, Work
from game.scenes.reveal_scene import Replay, RevealScene, replay_of
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command
from game.ui.frame import Frame
from game.ui.theme import SMALL
from game.views.rules_note import RULES_HEIGHT, draw_rules
from game.views.search_animation import SearchAnimation
from game.views.shelf import families_among

PRELUDE = 3.2  # seconds spent on the islands behind a miss


def open_solver_reveal(services: Services, request: Reveal) -> Steps[Scene]:
    return SolverReveal(services, request, (yield from replay_of(request)))


class SolverReveal(RevealScene):
    def __init__(self, services: Services, request: Reveal, replay: Replay) -> None:
        super().__init__(services, request, replay)
        self._animation = SearchAnimation(self.truth, self.level.rules)
        diagnosis = self.outcome.diagnosis
        self._concerned = diagnosis.islands if diagnosis else ()
        self._prelude = PRELUDE if self._concerned else 0
        self._practised = 0

    def tick(self, seconds: float) -> bool:
        waiting = self._prelude > 0 and self.playback.playing and not self.playback.time
        self._prelude = self._prelude - seconds if waiting else 0
        if not waiting:
            return super().tick(seconds)
        return self.age_by(seconds)

    def verdict(self) -> str:
        if self.outcome.solved:
            return self.outcome.cheer
        if not self.outcome.ends_round:
            return "Not yet"
        if self.context.run and not self.context.run.lives:
            return "Out of lives"
        return "Not this time" if self.outcome.misses else "The answer"

    def figures(self, moment: Moment) -> dict[str, str]:
        shapes = str(families_among(self.truth, moment.landed))
        claim = dict([self.outcome.claim]) if self.outcome.claim else {}
        return claim | {"Shapes" if moment.is_last else "So far": shapes}

    def caption(self, moment: Moment) -> tuple[str, str]:
        if self.outcome.diagnosis and self._concerned and not self.playback.time:
            return "Look here", self.outcome.diagnosis.text
        if moment.is_last and self.outcome.ends_round and self.level.takeaway.strip():
            return "Takeaway", self.level.takeaway
        return "", commentary(moment, self.truth, self.level.rules)

    def extra_commands(self) -> list[Command]:
        missed = self.outcome.misses or not self.outcome.solved
        if missed and kind_of(self.level).asks_for_count and not self.context.run:
            return [
                Command("More like this", lambda: Work("Making a board…", self._practise()), ("m",))
            ]
        return []

    def _practise(self) -> Steps[Play]:
        """A fresh board that sets the same trap."""
        level, diagnosis = self.level, self.outcome.diagnosis
        self._practised += 1
        seed = int(level.fingerprint[:10], 16) + self._practised
        trap = diagnosis.mistake.name if diagnosis and diagnosis.mistake else level.trap
        difficulty = difficulty_of(self.truth.islands)
        similar = yield from generate_in_steps(seed, difficulty, rules=level.rules, trap=trap)
        return Play(LevelContext.alone(similar, kept=False))

    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        animation, theme = self._animation, frame.theme
        spotlit = () if self.playback.time else self._concerned
        with animation.board_drawn(frame, box, moment, spotlit=spotlit):
            animation.board.flips(frame, self.level.grid, self.outcome.flips)
        frame.panel(side)
        inside = side.inset(12, 10)
        heading = inside.take_top(20, 6).inset(4, 0)
        frame.text("Shelf of shapes", heading, SMALL, theme.muted)
        frame.text(counted(moment.landed, "island"), heading, SMALL, theme.muted, "right")
        draw_rules(frame, inside.take_bottom(RULES_HEIGHT, 6).inset(4, 0), self.level.rules)
        animation.draw_shelf(frame, inside, moment)
        animation.draw_flights(frame, moment)
