"""What every reveal shares: the playback, the result and the way on."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from game.core.grid import Grid
from game.core.jobs import Steps, portion
from game.core.level import Level
from game.core.rules import Rules
from game.core.search import ALGORITHMS, Algorithm
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.trace import Trace
from game.kinds.table import kind_of
from game.play.outcome import Outcome
from game.play.playback import Playback
from game.play.schedule import Moment, Schedule, reveal_schedule
from game.scenes.level_header import level_header
from game.scenes.requests import Back, Celebrate, Export, Instead, Play, PlayRun, Reveal, Work
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.cues import Cue
from game.ui.easing import during, pop
from game.ui.frame import Frame
from game.ui.note_strip import NOTE_HEIGHT, note_strip
from game.ui.theme import GAP, MARGIN, PAD, ROW, SIDE, SMALL, TITLE, Style, mix
from game.ui.widgets import button, button_row, choice
from game.views import timeline

FIGURE = Style("bold", 30)
STARS_APPEAR = 1.0  # seconds
RESULT_HEIGHT = 168


@dataclass(frozen=True)
class Replay:
    """All that a reveal needs which is slow to work out."""

    outcome: Outcome
    truth: Solution
    schedule: Schedule


def replay_of(request: Reveal) -> Steps[Replay]:
    rules = request.context.level.rules
    outcome = yield from portion(request.round.explained(request.outcome), 0, 0.4)
    truth = yield from portion(solve_in_steps(outcome.grid, rules), 0.4, 0.5)
    return Replay(
        outcome, truth, (yield from portion(_schedule(outcome.grid, rules, "dfs"), 0.5, 1))
    )


def _schedule(grid: Grid, rules: Rules, algorithm: Algorithm) -> Steps[Schedule]:
    trace = yield from portion(Trace.recorded(grid, rules.directions(), algorithm), 0, 0.95)
    return (yield from portion(reveal_schedule(trace), 0.95, 1))


class RevealScene(Scene):
    name = "Reveal"
    tips = (
        "The scan looks for new land. A flood fill collects that island, and its shape is filed: "
        "on its twin, or under a new letter.",
        "Dark blue cells are on the stack (DFS) or in the queue (BFS). Pale ones are finished.",
        "Afterwards, point at an island or a card to light its family. From the keyboard, Tab to "
        "the shelf and use the arrows.",
    )

    def __init__(self, services: Services, request: Reveal, replay: Replay) -> None:
        super().__init__(services)
        self.context = request.context
        self.level = request.context.level
        self.outcome = replay.outcome
        self.truth = replay.truth
        self.playback = Playback(replay.schedule, playing=True)
        self._completes_pack = request.completes_pack
        self._age = STARS_APPEAR if services.reduced_motion else 0.0

    @abstractmethod
    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        """Draw the search in `box`, and whatever goes between the result and the buttons."""

    @abstractmethod
    def caption(self, moment: Moment) -> tuple[str, str]:
        """A lead word and the text under the board."""

    @abstractmethod
    def verdict(self) -> str: ...

    @abstractmethod
    def figures(self, moment: Moment) -> dict[str, str]:
        """The numbers to show beside the score."""

    def extra_commands(self) -> list[Command]:
        return []

    def _switch(self, algorithm: Algorithm) -> Work | None:
        def steps() -> Steps[None]:
            schedule = yield from _schedule(self.outcome.grid, self.level.rules, algorithm)
            was_finished = self.playback.finished
            self.playback.reschedule(schedule)
            if was_finished:  # the end looks the same either way, so show it again
                self.playback.skip()
                self.playback.toggle()

        is_other = algorithm != self.playback.trace.algorithm
        return Work(f"Running {ALGORITHMS[algorithm]}…", steps()) if is_other else None

    def tick(self, seconds: float) -> bool:
        before = self.playback.moment.landed
        moved = self.playback.tick(seconds)
        moment = self.playback.moment
        if (landed := moment.landed) > before and not moment.flying:
            is_new = self.truth.families[self.truth.family_of[landed - 1]][0] == landed - 1
            self.services.sound(Cue.NEW if is_new else Cue.MATCH)
        return self.age_by(seconds) or moved

    def age_by(self, seconds: float) -> bool:
        """Whether the stars were still appearing."""
        self._age += seconds
        return self._age - seconds < STARS_APPEAR

    def draw(self, frame: Frame) -> None:
        moment, algorithm = self.playback.moment, self.playback.trace.algorithm
        shown = self.level
        if not kind_of(shown).asks_for_count:  # the task's words are untrue of the finished board
            shown = Level(self.outcome.grid, shown.title, shown.author, rules=shown.rules)
        export = Export(shown, algorithm, self._draw_slide)
        body, room = level_header(self, frame, self.context, export, room=112)
        choice(frame, room, ALGORITHMS, algorithm, self._switch)
        other: Algorithm = "bfs" if algorithm == "dfs" else "dfs"
        frame.offer(Command(f"Switch to {ALGORITHMS[other]}", lambda: self._switch(other), ("a",)))
        side = body.take_right(SIDE, GAP + 4)
        self._draw_buttons(frame, side)
        self._draw_result(frame, side.take_top(RESULT_HEIGHT, GAP), moment)
        bar = body.take_bottom(timeline.HEIGHT, 6)
        timeline.draw_timeline(frame, bar, self.playback, self.truth.family_of)
        lead, text = self.caption(moment)
        note_strip(frame, body.take_bottom(NOTE_HEIGHT, 6), text, self.open, lead)
        self.draw_stage(frame, body, side, moment)

    def _draw_slide(self, frame: Frame) -> None:
        """The present moment without its buttons."""
        body, moment = frame.area.inset(MARGIN), self.playback.moment
        frame.text(self.level.name, body.take_top(30, GAP), TITLE)
        side = body.take_right(SIDE, GAP + 4)
        self._draw_result(frame, side.take_top(RESULT_HEIGHT, GAP), moment)
        frame.paragraph(self.caption(moment)[1], body.take_bottom(NOTE_HEIGHT, 6), middle=True)
        self.draw_stage(frame, body, side, moment)

    def _draw_result(self, frame: Frame, box: Box, moment: Moment) -> None:
        theme, outcome = frame.theme, self.outcome
        frame.panel(box)
        inside = box.inset(PAD, PAD - 3)
        top = inside.take_top(30, 1)
        if outcome.ends_round:
            self._draw_stars(frame, top.take_right(84, 4))
        frame.text(self.verdict(), top, TITLE, theme.good if outcome.solved else theme.text)
        frame.paragraph(outcome.remark, inside.take_top(36, 3), SMALL, theme.muted)
        figures = self.figures(moment)
        if outcome.ends_round:
            figures["Score"] = str(outcome.score)
        places = inside.columns(len(figures), 6)
        for place, (label, figure) in zip(places, figures.items(), strict=True):
            frame.panel(place, theme.well, 9)
            frame.text(label, place.take_bottom(28), SMALL, theme.muted, "centre")
            frame.text(
                figure, place.moved(0, 4), FIGURE.scaled(min(1, 3.5 / len(figure))), None, "centre"
            )

    def _draw_stars(self, frame: Frame, box: Box) -> None:
        for number, place in enumerate(box.columns(3)):
            frame.icon("star", place.centre, 26, mix(frame.theme.raised, frame.theme.muted, 0.22))
            share = during(self._age / STARS_APPEAR, 0.2 * number, 0.2 * number + 0.45)
            if number < self.outcome.stars and share:
                frame.icon("star", place.centre, 26 * pop(share), frame.theme.gold)

    def _draw_buttons(self, frame: Frame, side: Box) -> None:
        label, request = self._way_on()
        onward = Command(label, lambda: request, ("enter",))
        button(frame, side.take_bottom(ROW + 6, 8), onward, "primary")
        others = self.extra_commands()
        if self.outcome.ends_round and not self.context.run:
            others.append(Command("Play again", lambda: Instead(Play(self.context)), ("r",)))
        if others:
            button_row(frame, side.take_bottom(ROW, GAP), others)

    def _way_on(self) -> tuple[str, Request]:
        context = self.context
        if not self.outcome.ends_round:
            return "Try again", Back()
        if run := context.run:
            following = replace(run, board=run.board + 1)
            return "Next board" if run.lives else "See the run", Instead(PlayRun(following))
        if context.is_series and context.kept and (self._completes_pack or not context.following):
            label = "End of the chapter" if context.chapter else "See the final score"
            return label, Instead(Celebrate(context))
        if context.following:
            return "Next level", Instead(Play(context.following))
        return "Done", Back()
