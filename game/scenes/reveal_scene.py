"""What every reveal shares: the playback, the result and the way on."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from game.core.jobs import Steps
from game.core.level import Level, Search
from game.core.search import ALGORITHMS, Algorithm
from game.core.words import counted
from game.kinds.table import kind_of
from game.play.playback import Playback
from game.play.schedule import Moment
from game.scenes.level_header import level_header
from game.scenes.replay import Replay, schedule_of
from game.scenes.requests import Back, Celebrate, Export, Instead, Play, PlayRun, Reveal, Work
from game.scenes.scene import Scene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.cues import Cue
from game.ui.easing import during, pop
from game.ui.frame import Frame
from game.ui.note_strip import Page
from game.ui.theme import BODY, GAP, HEADING, MARGIN, PAD, ROW, SIDE, SMALL, TITLE, mix
from game.ui.widgets import button, button_row, choice
from game.views import timeline

STARS_APPEAR = 1.0  # seconds
VERDICT_HEIGHT, REMARK_HEIGHT = 30, 58
MOST_TAKEAWAY = 84  # design units


class RevealScene(Scene):
    name = "Reveal"
    holds_verdict = False  # so that not even the buttons tell, until it is decided
    tips: Sequence[str] = (
        "The scan looks for new land, and a flood fill collects that island. Its cells’ offsets "
        "from the first are its key. The set keeps one of each key.",
        "Dark blue cells are on the stack (DFS) or in the queue (BFS). Pale ones are finished.",
        "Afterwards, point at an island or a card to light its family. From the keyboard, Tab to "
        "the set and use the arrows.",
    )

    def __init__(self, services: Services, request: Reveal, replay: Replay) -> None:
        super().__init__(services)
        self.context = request.context
        self.level = request.context.level
        self.outcome = replay.outcome
        self.truth = replay.truth
        self.playback = Playback(replay.schedule, playing=True)
        self._completes_pack = request.completes_pack
        self.decided_at = len(replay.schedule.trace) - 1  # the step at which the score shows
        self._scored_for: float | None = None  # seconds since the count landed

    @abstractmethod
    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        """Draw the search in `box`. `side` is the room on the panel, under the verdict."""

    @abstractmethod
    def commentary(self, moment: Moment) -> str:
        """What stands under the verdict until the score does."""

    @abstractmethod
    def verdict(self, moment: Moment) -> str: ...

    def extra_commands(self) -> list[Command]:
        return []

    def _switch(self, algorithm: Algorithm) -> Work | None:
        def steps() -> Steps[None]:
            grid, rules = self.outcome.grid, self.level.rules
            schedule = yield from schedule_of(grid, rules, Search(algorithm), self.truth)
            was_finished = self.playback.finished
            self.playback.reschedule(schedule)
            self.decided_at = len(schedule.trace) - 1
            if was_finished:  # the end looks the same either way, so show it again
                self.playback.skip()
                self.playback.toggle()
            self.services.settings.update(lambda old: replace(old, algorithm=algorithm))

        is_other = algorithm != self.playback.trace.algorithm
        return Work(f"Running {ALGORITHMS[algorithm]}…", steps()) if is_other else None

    def tick(self, seconds: float) -> bool:
        before = self.playback.moment
        moved = self.playback.tick(seconds)
        if cue := self.cue_between(before, self.playback.moment):
            self.services.sound(cue)
        if self._scored_for is None:
            return moved
        self._scored_for += seconds
        return moved or self._scored_for - seconds < STARS_APPEAR

    def cue_between(self, before: Moment, now: Moment) -> Cue | None:
        if now.landed <= before.landed or now.flying:
            return None
        is_new = self.truth.families[self.truth.family_of[now.landed - 1]][0] == now.landed - 1
        return Cue.NEW if is_new else Cue.MATCH

    def draw(self, frame: Frame) -> None:
        moment, algorithm = self.playback.moment, self.playback.trace.algorithm
        if self._scored_for is None and moment.step >= self.decided_at:
            self._scored_for = STARS_APPEAR if frame.reduced_motion else 0
        kind, shown = kind_of(self.level), self.level
        if not kind.asks_for_count:  # the task's words are untrue of the finished board
            stage = kind.search.stage if kind.search else None
            shown = Level(
                self.outcome.grid, shown.title, shown.author, rules=shown.rules, stage=stage
            )
        body, _ = level_header(
            self, frame, self.context, Export(shown, algorithm, self._draw_slide)
        )
        side = body.take_right(SIDE, GAP + 4)
        bar = body.take_bottom(timeline.PLAIN_HEIGHT, 8)
        if not kind.search:
            choice(frame, bar.take_right(112, 8), ALGORITHMS, algorithm, self._switch)
            other: Algorithm = "bfs" if algorithm == "dfs" else "dfs"
            switch = Command(f"Switch to {ALGORITHMS[other]}", lambda: self._switch(other), ("a",))
            frame.offer(switch)
        timeline.draw_plain_timeline(frame, bar, self.playback, self.truth.family_of)
        frame.panel(side)
        inside = side.inset(PAD - 4)
        self._draw_buttons(frame, inside)
        self._draw_words(frame, inside, moment)
        self.draw_stage(frame, body, inside, moment)

    def _draw_slide(self, frame: Frame) -> None:
        """The present moment without its buttons."""
        body, moment = frame.area.inset(MARGIN), self.playback.moment
        frame.text(self.level.name, body.take_top(30, GAP), TITLE)
        side = body.take_right(SIDE, GAP + 4)
        frame.panel(side)
        inside = side.inset(PAD - 4)
        self._draw_words(frame, inside, moment)
        self.draw_stage(frame, body, inside, moment)

    def _draw_words(self, frame: Frame, box: Box, moment: Moment) -> None:
        """The verdict at the top and the takeaway at the bottom. They take their room."""
        theme, outcome, verdict = frame.theme, self.outcome, self.verdict(moment)
        colour = theme.good if verdict == outcome.cheer else theme.text
        frame.paragraph(verdict, box.take_top(VERDICT_HEIGHT + 1, 2).inset(4, 0), TITLE, colour)
        under = box.take_top(REMARK_HEIGHT, 4).inset(4, 0)
        if self._scored_for is None or moment.step < self.decided_at:
            frame.paragraph(self.commentary(moment), under, SMALL, theme.muted)
        else:
            if outcome.ends_round:
                row = under.take_top(26)
                self._draw_stars(frame, row.take_left(80, 10), self._scored_for)
                frame.text(counted(outcome.score, "point"), row, HEADING)
            frame.paragraph(outcome.remark, under.inset(0, -1).moved(0, 2), SMALL, theme.muted)
        if outcome.ends_round and (takeaway := self.level.takeaway.strip()):
            self._draw_takeaway(frame, box, takeaway)

    def _draw_takeaway(self, frame: Frame, box: Box, text: str) -> None:
        width = box.w - 8
        if frame.height_of(text, width, SMALL) > MOST_TAKEAWAY:
            read = Command("Read all", lambda: self.open(Page("Takeaway", text)))
            button(frame, box.take_bottom(26, 2), read, "quiet")
        height = min(MOST_TAKEAWAY, frame.height_of(text, width))
        frame.paragraph(text, box.take_bottom(height, 8).inset(4, 0), BODY)

    def _draw_stars(self, frame: Frame, box: Box, age: float) -> None:
        for number, place in enumerate(box.columns(3)):
            frame.icon("star", place.centre, 26, mix(frame.theme.raised, frame.theme.muted, 0.22))
            share = during(age / STARS_APPEAR, 0.2 * number, 0.2 * number + 0.45)
            if number < self.outcome.stars and share:
                frame.icon("star", place.centre, 26 * pop(share), frame.theme.gold)

    def _draw_buttons(self, frame: Frame, side: Box) -> None:
        if self.holds_verdict and self._scored_for is None:
            skip = Command("Skip to the result", self.playback.skip, ("enter",))
            button(frame, side.take_bottom(ROW + 6, 8), skip)
            return
        label, request = self._way_on()
        onward = Command(label, lambda: request, ("enter",))
        button(frame, side.take_bottom(ROW + 6, 8), onward, "primary")
        others = self.extra_commands()
        if self.outcome.ends_round and not self.context.run:
            others.append(Command("Play again", lambda: Instead(Play(self.context)), ("r",)))
        if others:
            button_row(frame, side.take_bottom(ROW - 6, 10), others)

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
