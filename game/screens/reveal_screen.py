"""What every reveal shares: the playback, the result and the way on."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.core.grid import Grid
from game.core.jobs import Steps, at_once, scale_progress
from game.core.level import Search
from game.core.replay.playback import Playback
from game.core.replay.schedule import Moment, Schedule, reveal_schedule
from game.core.rules import Rules
from game.core.search import ALGORITHMS, Algorithm
from game.core.solver import Solution
from game.core.stepwise import solve_in_steps
from game.core.trace import Trace
from game.core.words import counted
from game.drawing import timeline
from game.drawing.cheers import (
    RIGHT_ANSWER_SECONDS,
    STAR_SHINES,
    STARS_SECONDS,
    draw_right_answer,
    draw_stars_won,
)
from game.puzzles.scoring import Outcome
from game.puzzles.table import playing_of
from game.screens.introduced import introduced_by
from game.screens.level_header import PLAYBACK_KEYS, TAKE_IT_AWAY, level_header
from game.screens.requests import (
    Back,
    Celebrate,
    Export,
    Instead,
    Play,
    PlayNextBoard,
    Reveal,
    Work,
)
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Cue, Services
from game.widgets.box import Box, Point
from game.widgets.buttons import button, button_row, choice, stars
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.note_strip import Page
from game.widgets.theme import (
    BODY,
    BUTTON,
    GAP,
    HEADING,
    MAIN_BUTTON_HEIGHT,
    MARGIN,
    PAD,
    PANEL_ROUND,
    ROW,
    SIDE_WIDTH,
    SMALL,
    TITLE,
)

VERDICT_HEIGHT, SCORE_HEIGHT, REMARK_HEIGHT = 30, 26, 54
BOARD_TITLE_HEIGHT = 24
TALLEST_TAKEAWAY = 84


@dataclass(frozen=True)
class Replay:
    """Everything that a reveal needs and that is slow to work out."""

    outcome: Outcome
    truth: Solution
    schedule: Schedule


def replay_of(services: Services, request: Reveal) -> Steps[Replay]:
    """Return the explained outcome, the true solution and the timed search for a reveal."""
    level = request.context.level
    outcome = yield from scale_progress(request.round.explained(request.outcome), 0, 0.4)
    solving = at_once(outcome.truth) if outcome.truth else solve_in_steps(outcome.grid, level.rules)
    truth = yield from scale_progress(solving, 0.4, 0.5)
    search = level.task.search or Search(services.settings.value.algorithm)
    schedule = yield from scale_progress(
        schedule_of(outcome.grid, level.rules, search, truth), 0.5, 1
    )
    return Replay(outcome, truth, schedule)


def schedule_of(grid: Grid, rules: Rules, search: Search, truth: Solution) -> Steps[Schedule]:
    """Record a search, and return its schedule.

    The first island and the first twin are taken slowly enough to read.
    """
    recording = Trace.recorded(grid, rules.directions(search.order), search.algorithm)
    trace = yield from scale_progress(recording, 0, 0.95)
    twins = (family[1] for family in truth.families if len(family) > 1)
    examples = {0, min(twins, default=0)} if truth.islands else ()
    return (yield from scale_progress(reveal_schedule(trace, examples), 0.95, 1))


class RevealScreen(Screen):
    """The base of every reveal: it plays the search, shows the score and offers the way on."""

    name = "Reveal"
    holds_verdict = False  # whether even the buttons hide the result until the search decides it
    topics: Sequence[Topic] = (
        Topic(
            "Follow the search",
            "The scan looks for new land, and a flood fill collects that island. Its cells’ "
            "offsets from the first are its key. Dark blue cells are waiting to be finished. "
            "Pale ones are done.",
            "a",
        ),
        Topic("Play it back", keys=PLAYBACK_KEYS),
        Topic(
            "Find the twins",
            "Afterwards, point at an island or a card to light its family. From the keyboard, Tab "
            "to the set and use the arrows.",
        ),
        Topic("Go on", keys="enter c r m"),
        TAKE_IT_AWAY,
    )

    def __init__(self, services: Services, request: Reveal, replay: Replay) -> None:
        """Set up the reveal of a round's outcome, with its recorded search already playing."""
        super().__init__(services)
        self.context = request.context
        self.level = request.context.level
        self.sea_name = request.context.sea_name
        self.outcome = replay.outcome
        self.truth = replay.truth
        self._tags_by_island = [self.outcome.tags.get(each, each) for each in self.truth.family_of]
        self.playback = Playback(replay.schedule, playing=True)
        self._introduced = introduced_by(services, request.context)
        self._completes_pack = request.completes_pack
        self._offer = services.offered_after(self.context) if self.outcome.solved else None
        self.decided_at = len(replay.schedule.trace) - 1  # the step at which the remark shows
        self._scored_for: float | None = None  # seconds since the score first showed

    @abstractmethod
    def draw_stage(self, frame: Frame, box: Box, side: Box, moment: Moment) -> None:
        """Draw the search in `box`. `side` is the room left on the panel, under the verdict."""

    @abstractmethod
    def commentary(self, moment: Moment) -> str:
        """Return the words to show under the verdict until the remark takes their place."""

    @abstractmethod
    def verdict(self, moment: Moment) -> str:
        """Return the headline for a moment, such as "Not this time"."""

    def extra_commands(self) -> list[Command]:
        """Return any buttons that a kind adds beside "Play again"."""
        return []

    def _switch(self, algorithm: Algorithm) -> Work | None:
        """Return the work of replaying with an algorithm, or None if it is already on show."""

        def steps() -> Steps[None]:
            """Record the other search, carry the replay over to it, and save it as the setting."""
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
        """Advance the replay and the stars, with their sounds, and return whether either moved.

        While the replay is still, a run's next boards are prepared.
        """
        before = self.playback.moment
        moved = self.advance_replay(seconds)
        if cue := self.cue_between(before, self.playback.moment):
            self.services.sound(cue)
        if self.context.run and not self.playback.playing:
            self.context.run.prepare(IDLE_SLICE)
        if self._scored_for is None:
            return moved
        earlier, self._scored_for = self._scored_for, self._scored_for + seconds
        if self.outcome.stars == 3 and earlier <= STARS_SECONDS * STAR_SHINES < self._scored_for:
            self.services.sound(Cue.STAR)
        lasts = STARS_SECONDS if self.outcome.stars == 3 else RIGHT_ANSWER_SECONDS
        return moved or (earlier < lasts and not self.services.reduced_motion)

    def advance_replay(self, seconds: float) -> bool:
        """Advance the replay by some seconds, and return whether it moved."""
        return self.playback.tick(seconds)

    def cue_between(self, before: Moment, now: Moment) -> Cue | None:
        """Return the sound for an island that landed between two moments, or None if none did."""
        if now.landed <= before.landed or now.flying:
            return None
        is_new = self.truth.families[self.truth.family_of[now.landed - 1]][0] == now.landed - 1
        return Cue.NEW if is_new else Cue.MATCH

    def draw(self, frame: Frame) -> None:
        """Draw the replay with its timeline, and the panel with the verdict, score and buttons."""
        moment, algorithm = self.playback.moment, self.playback.trace.algorithm
        if self._scored_for is None and self._shows_result(moment):
            self._scored_for = 0
        shown = playing_of(self.level).as_finished(self.outcome.grid)
        export = Export(shown, algorithm, self._draw_slide)
        body, _ = level_header(self, frame, self.context, export, introduced=self._introduced)
        side = body.take_right(SIDE_WIDTH, GAP + 4)
        bar = body.take_bottom(timeline.PLAIN_HEIGHT, 8)
        if not self.level.task.search:
            self._draw_search_switch(frame, bar)
        timeline.draw_plain_timeline(frame, bar, self.playback, self._tags_by_island)
        frame.panel(side, radius=PANEL_ROUND)
        inside, middle = side.inset(PAD - 4), body.centre
        self._draw_buttons(frame, inside)
        score = self._draw_words(frame, inside, moment)
        self._draw_board_title(frame, body)
        self.draw_stage(frame, body, inside, moment)
        if score:
            self._draw_award(frame, score, middle)

    def _shows_result(self, moment: Moment) -> bool:
        """Return whether the score is on show. Only a reveal that `holds_verdict` keeps it back."""
        return not self.holds_verdict or moment.step >= self.decided_at

    def _draw_award(self, frame: Frame, box: Box, middle: Point) -> None:
        """Draw the stars being won in `box`. A tick, or else the third star, grows at `middle`."""
        seconds = STARS_SECONDS if frame.reduced_motion else self._scored_for or 0
        if self.outcome.solved and self.outcome.stars < 3:
            draw_right_answer(frame, middle, seconds / RIGHT_ANSWER_SECONDS)
        draw_stars_won(frame, box, self.outcome.stars, seconds / STARS_SECONDS, middle)

    def _draw_board_title(self, frame: Frame, box: Box) -> None:
        """Draw any words that say whose board this is, taking their room from the top of `box`."""
        if title := self.outcome.board_title:
            frame.text(title, box.take_top(BOARD_TITLE_HEIGHT, 2), HEADING, align="centre")

    def _draw_search_switch(self, frame: Frame, bar: Box) -> None:
        """Draw the choice of DFS or BFS at the right of `bar`, once both have been explained.

        Until then there is only its shortcut, which names neither.
        """
        algorithm = self.playback.trace.algorithm
        other: Algorithm = "bfs" if algorithm == "dfs" else "dfs"
        label = "Fill in another order"
        if self._introduced.both_searches:
            choice(frame, bar.take_right(112, 8), ALGORITHMS, algorithm, self._switch)
            label = f"Switch to {ALGORITHMS[other]}"
        frame.offer(Command(label, lambda: self._switch(other), ("a",)))

    def _draw_slide(self, frame: Frame) -> None:
        """Draw the present moment without its buttons, for exporting as a picture."""
        body, moment = frame.area.inset(MARGIN), self.playback.moment
        frame.text(self.level.name, body.take_top(30, GAP), TITLE)
        side = body.take_right(SIDE_WIDTH, GAP + 4)
        frame.panel(side)
        inside = side.inset(PAD - 4)
        if score := self._draw_words(frame, inside, moment):
            stars(frame, score, self.outcome.stars)
        self._draw_board_title(frame, body)
        self.draw_stage(frame, body, inside, moment)

    def _draw_words(self, frame: Frame, box: Box, moment: Moment) -> Box | None:
        """Draw the verdict, score and takeaway, taking their room from `box`.

        Returns the box for the stars, or None if no score is on show.
        """
        theme, outcome = frame.theme, self.outcome
        verdict = self.verdict(moment)
        score = None
        is_lost = outcome.ends_round and outcome.misses and not outcome.solved
        colour = theme.bad if is_lost else theme.text
        if verdict == outcome.cheer:
            colour = theme.good
        headline = box.take_top(VERDICT_HEIGHT + 1, 2).inset(4, 0)
        run = self.context.run
        if is_lost and run and run.lives is not None:
            stars(frame, headline.take_right(78), run.lives, "heart")
        frame.paragraph(verdict, headline, TITLE, colour)
        if outcome.ends_round and self._shows_result(moment):
            row = box.take_top(SCORE_HEIGHT, 2).inset(4, 0)
            score = row.take_left(80, 10)
            frame.text(counted(outcome.score, "point"), row, HEADING)
        words = self.commentary(moment) if moment.step < self.decided_at else outcome.remark
        frame.paragraph(words, box.take_top(REMARK_HEIGHT).inset(4, 0), SMALL, theme.muted)
        if outcome.ends_round and (takeaway := self.level.takeaway.strip()):
            self._draw_takeaway(frame, box, takeaway)
        return score

    def _draw_takeaway(self, frame: Frame, box: Box, text: str) -> None:
        """Draw the level's closing words at the foot of `box`, with "Read all" if need be."""
        width = box.w - 8
        if frame.height_of(text, width, SMALL) > TALLEST_TAKEAWAY:
            read = Command("Read all", lambda: self.open(Page("Takeaway", text)))
            button(frame, box.take_bottom(26, 2), read, "quiet")
        height = min(TALLEST_TAKEAWAY, frame.height_of(text, width))
        frame.paragraph(text, box.take_bottom(height, 8).inset(4, 0), BODY)

    def _draw_buttons(self, frame: Frame, side: Box) -> None:
        """Draw the buttons that lead on from the reveal, at the bottom of the panel."""
        if self.holds_verdict and self._scored_for is None:
            skip = Command("Skip to the result", self.playback.skip, ("enter",))
            button(frame, side.take_bottom(MAIN_BUTTON_HEIGHT, 8), skip)
            return
        label, request = self._way_on()
        onward = Command(label, lambda: request, ("enter",))
        button(frame, side.take_bottom(MAIN_BUTTON_HEIGHT, 8), onward, "primary", style=BUTTON)
        if offer := self._offer:
            # It opens on top, so that leaving it comes back here, to the next level's button.
            label = f"{offer.pack.name}: {offer.level.name}"
            write = Command(label, lambda: Play(offer), ("c",), icon="code")
            button(frame, side.take_bottom(ROW - 6, 8), write)
        others = self.extra_commands()
        if self.outcome.ends_round and not self.context.run:
            others.append(Command("Play again", lambda: Instead(Play(self.context)), ("r",)))
        frame.offer(*others)
        if others and (self._introduced.basics or not self.outcome.solved):
            button_row(frame, side.take_bottom(ROW - 6, 10), others)

    def _way_on(self) -> tuple[str, Request]:
        """Return the label and the request of the main button, such as "Next level"."""
        context = self.context
        if not self.outcome.ends_round:
            return "Try again", Back()
        if run := context.run:
            return (
                ("See how it went", Back())
                if run.is_over
                else ("Next board", Instead(PlayNextBoard(run)))
            )
        if context.is_series and context.kept and (self._completes_pack or not context.following):
            label = "End of the chapter" if context.chapter else "See the final score"
            return label, Instead(Celebrate(context))
        if context.following:
            return "Next level", Instead(Play(context.following))
        return "Done", Back()
