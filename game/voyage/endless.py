"""Endless: choose a seed and start a run, or see how the last one went."""

import random

from game.core.generator import GENERATOR_VERSION
from game.core.words import counted
from game.play.context import LIVES, Run
from game.scenes.requests import PlayRun
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.frame import Frame
from game.ui.text_field import TextField
from game.ui.theme import BODY, GAP, HEADING, HUGE, ROW, SMALL, TITLE
from game.ui.widgets import button, stars

SEED_WORDS = ("atoll", "coral", "harbour", "lagoon", "pebble", "puffin", "reef", "tide")


def fresh_seed() -> str:
    return f"{random.choice(SEED_WORDS)} {random.randrange(100, 1000)}"


class EndlessScene(Scene):
    name = "Endless"
    tips = (
        "A wrong guess costs a life. Hints cost points, as they always do.",
        "The same seed gives the same boards. Capitals and spacing do not matter.",
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._seed = TextField("seed", fresh_seed(), limit=40, placeholder="Any word or number")
        self._seed.buffer.select_all()
        self._ended: Run | None = None
        self._best_before = services.progress.best_run

    def answer(self, request: Request) -> bool:
        if not isinstance(request, PlayRun):
            return False
        if request.run.board == 0:
            self._best_before = self.services.progress.best_run
        self._ended = None if request.run.lives else request.run
        return self._ended is not None

    def draw(self, frame: Frame) -> None:
        body, _ = self.header(frame, "Endless")
        left, right = body.middle(860, 400).moved(0, -20).columns(2, GAP + 4)
        self._draw_start(frame, left)
        best = self.services.progress.best_run
        is_new_best = self._ended and best != self._best_before
        if self._ended and not is_new_best:
            upper, right = right.rows(2, GAP + 4)
            self._draw_run(frame, upper, "Your last run", self._ended)
        self._draw_run(frame, right, "A new best!" if is_new_best else "Best run", best)

    def _draw_start(self, frame: Frame, box: Box) -> None:
        frame.panel(box)
        inside = box.inset(28)
        top = inside.take_top(32, 10)
        stars(frame, top.take_right(90), LIVES, "heart")
        frame.text("How far can you sail?", top, TITLE)
        frame.flow(
            "New boards, harder and harder. Each wrong guess costs one of your three lives.",
            inside,
            gap=26,
        )
        frame.flow("Seed", inside, HEADING, gap=8)
        row = inside.take_top(ROW + 4, 8)
        another = Command("Another seed", lambda: self._seed.show(fresh_seed()), icon="turn")
        another_place = row.take_right(ROW + 4, 8)
        self._seed.draw(frame, row, BODY.scaled(1.15))
        button(frame, another_place, another)
        frame.flow(
            f"The same seed gives a whole class the same boards (generator {GENERATOR_VERSION}).",
            inside,
            SMALL,
            frame.theme.muted,
        )
        seed = self._seed.text.strip()
        start = Command("Start a run", lambda: PlayRun(Run(seed)), ("enter",), bool(seed))
        button(frame, inside.take_bottom(ROW + 10), start, "primary")
        frame.first_focus = "seed"

    def _draw_run(self, frame: Frame, box: Box, title: str, run: Run | None) -> None:
        theme = frame.theme
        frame.panel(box)
        inside = box.inset(24, 16).middle(box.w, 160)
        frame.text(title, inside.take_top(28), HEADING, theme.muted, "centre")
        frame.text(
            f"{run.score:,}" if run else "–", inside.take_top(62), HUGE, theme.accent, "centre"
        )
        if not run:
            frame.text("No run yet.", inside.take_top(24), BODY, theme.muted, "centre")
            return
        summary = f"{counted(run.cleared, 'board')} on seed “{run.seed}”"
        frame.text(summary, inside.take_top(24, 8), BODY, align="centre")
        result = f"Distinct Islands, Endless: {counted(run.score, 'point')}, {summary}"
        copy = Command("Copy", lambda: self.services.copy(result, "the result"), icon="copy")
        button(frame, inside.middle(110, 34), copy, "quiet", name=f"copy {title}")
