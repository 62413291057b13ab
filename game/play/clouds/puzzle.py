"""The screen of a Clouds level: pencil in the hidden land, watch it tested, and count the shapes."""

from dataclasses import dataclass
from functools import partial
from math import ceil

from game.core.jobs import Steps
from game.drawing.board import HALO_ON_DARK, HALO_ON_LIGHT
from game.drawing.rules_note import draw_rules
from game.play.clouds.board import CloudsBoard
from game.play.clouds.panel import draw_search, draw_total
from game.play.clouds.pencil import Pencil
from game.puzzles.clouds.hints import CloudsHint
from game.puzzles.clouds.round import CloudsRound
from game.puzzles.clouds.rules import Marks, land_in
from game.puzzles.clouds.verdict import Verdict
from game.puzzles.context import LevelContext
from game.screens.level_header import STUCK, TAKE_IT_AWAY
from game.screens.requests import Work
from game.screens.round_screen import RoundScreen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.number_pad import NumberPad
from game.widgets.theme import BODY, TITLE, Colour

SECONDS_A_CELL = 0.16  # while the search runs over the player's land
LONGEST_SEARCH = 3.5  # seconds
WIND_SECONDS = 1.5  # for the clouds to blow away
WORDS_HEIGHT = 60  # of the lines under the panel's title
RULE = (
    "A search numbered each island’s cells as it found them. Each 1 is the first in reading order."
)


@dataclass
class Trial:
    """The showing of a verdict: the search runs, and the clouds blow away if the land fits."""

    verdict: Verdict
    marks: Marks  # those that were committed
    time: float = 0  # seconds since it began

    @property
    def search_seconds(self) -> float:
        """How long the search takes."""
        return min(LONGEST_SEARCH, SECONDS_A_CELL * (len(self.verdict.found) + 1))

    @property
    def is_searching(self) -> bool:
        return self.time < self.search_seconds

    @property
    def cells_found(self) -> int:
        """How many cells the search has numbered so far."""
        return ceil(len(self.verdict.found) * min(1, self.time / self.search_seconds))

    @property
    def blown(self) -> float:
        """How far the clouds have got in blowing away, from 0 to 1."""
        if self.verdict.fault or self.is_searching:
            return 0
        return min(1, (self.time - self.search_seconds) / WIND_SECONDS)


class CloudsScreen(RoundScreen[CloudsRound]):
    """The screen on which the player works out what the clouds hide, and then counts the shapes."""

    is_judged_in_reveal = True  # its own sounds wait until the search has been seen to run
    topics = (
        Topic(
            "Pencil in the hidden cells",
            "Click or drag for land, and right-click for water. The arrows choose a cell. Type a "
            "number to note it, or drag from a given number to count on. A blank cell is water.",
            "space . delete x ctrl+z ctrl+y",
        ),
        Topic(
            "Answer",
            "Run the search over your land. If every number and the total agree, the clouds blow "
            "away, and you type the number of different shapes.",
            "enter + -",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def __init__(self, services: Services, context: LevelContext, played: CloudsRound) -> None:
        """Set up the board, the pencil and the number pad, for either part of the round."""
        super().__init__(services, context, played)
        self._clouds_board = CloudsBoard(played.clues, self.board)
        self._pencil = Pencil(played, self.board, partial(services.sound, Cue.TAP))
        self._pad = NumberPad()
        self._trial: Trial | None = None
        self._reveal: Request | None = None  # waits here while the last miss is shown

    @property
    def _is_searching(self) -> bool:
        """Whether the search is running over the player's land, so its verdict is not yet told."""
        return bool(self._trial and self._trial.is_searching)

    @property
    def _is_counting(self) -> bool:
        """Whether the player is being asked for the number of shapes."""
        return self.round.is_clear and not self._is_searching

    @property
    def _can_pencil(self) -> bool:
        """Whether the marks may be changed."""
        return not (self.round.is_clear or self.round.outcome or self._is_searching)

    @property
    def start_over(self) -> Command:
        """The command that rubs out every mark, as one move that can be undone."""
        marks = self.round.marks
        is_of_use = self._can_pencil and bool(marks.now)
        return Command("Start over", partial(marks.push, {}), ("x",), is_of_use, "bin")

    def tick(self, seconds: float) -> bool:
        """Advance the search or the wind, and return whether the screen must be drawn again."""
        has_hints = super().tick(seconds)
        trial = self._trial
        if not trial or (trial.verdict.fault and not trial.is_searching):
            return has_hints
        self._move_trial_to(trial, trial.time + seconds)
        return True

    def _move_trial_to(self, trial: Trial, time: float) -> None:
        """Set a trial's time. Sound its verdict as the search ends, and drop it after the wind."""
        was_searching = trial.is_searching
        trial.time = time
        if was_searching and not trial.is_searching:
            self.services.sound(Cue.WRONG if trial.verdict.fault else Cue.MATCH)
        if trial.blown == 1:
            self._trial = None

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the clouded board or the clear one, with any search, hint and cursor on it."""
        played, marks = self.round, self._pencil.marks
        if self._trial and self._trial.marks != marks:
            self._trial = None
        trial = self._trial
        if played.is_clear and not trial:
            with self.board.drawn(frame, box, self.level.grid, self.level.rules):
                self._draw_hint(frame)
            return
        found = trial.verdict.found[: trial.cells_found] if trial else []
        press = self._pencil.press if self._can_pencil else None
        with self._clouds_board.drawn(frame, box, marks, found, press, trial.blown if trial else 0):
            if not trial:
                self._draw_hint(frame)
            elif trial.is_searching and found:
                self.board.ring(frame, found[-1].cell, frame.theme.text)
            elif trial.verdict.wronged and found:
                self._clouds_board.draw_disagreement(frame, found[-1])
            if self._can_pencil:
                self._pencil.draw_cursor(frame)

    def _draw_hint(self, frame: Frame) -> None:
        """Ring the cells that the hint on show is about, and the numbers that its reason names."""
        if not isinstance(hint := self.hint, CloudsHint):
            return
        self.board.outline(
            frame, hint.cells, HALO_ON_DARK if frame.theme.is_dark else HALO_ON_LIGHT
        )
        side = self.board.camera.cell
        for cell in hint.evidence:
            ring = self.board.camera.box_of(cell).inset(side * 0.13)
            frame.outline(ring, HALO_ON_LIGHT, side, max(2, side * 0.06))

    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the task or the verdict and, under the clouds, the search, total and pencil."""
        title, words, colour = self._message(frame)
        frame.flow(title, box, TITLE.scaled(0.94), colour, gap=4)
        frame.paragraph(words, box.take_top(WORDS_HEIGHT, 6), BODY.scaled(0.94))
        if self._is_counting:
            draw_rules(frame, box, self.level.rules)
            return
        clues = self.round.clues
        draw_search(frame, box, clues.task.search)
        draw_total(frame, box, len(land_in(self._pencil.marks)), clues.hidden_land)
        if self._can_pencil:
            self._pencil.draw_tools(frame, box)

    def _message(self, frame: Frame) -> tuple[str, str, Colour | None]:
        """Return the panel's title, the words under it, and the title's colour."""
        played, trial = self.round, self._trial
        if self._is_searching:
            return "Searching your land…", "Will it give each cell the number that it shows?", None
        if trial and trial.verdict.fault:
            return "That does not fit", trial.verdict.fault, frame.theme.bad
        if not played.is_clear:
            return "Find the hidden land", RULE, None
        question = "How many different island shapes?"
        if played.wrong_counts:
            return question, f"Not {' or '.join(map(str, played.wrong_counts))}.", None
        if played.filling != played.true_filling:
            return question, "Your land fits, but so does this, the level’s own. Count this.", None
        return question, "Your land fits, and the clouds have gone.", None

    def draw_foot(self, frame: Frame, box: Box) -> None:
        """Draw the one button that goes on from here, and the number pad once it is needed."""
        played = self.round
        is_stuck = bool(played.misses or played.hints_taken)
        if self._trial and self._is_searching:
            to_the_end = partial(self._move_trial_to, self._trial, self._trial.search_seconds)
            skip = Command("Skip", to_the_end, ("enter", "space"))
            self.draw_answer_button(frame, box, skip, "plain", is_stuck=False)
        elif played.outcome:
            see = Command("See the answer", lambda: self._reveal, ("enter",))
            self.draw_answer_button(frame, box, see, is_stuck=False)
        elif played.is_clear:
            check = Command("Check my guess", self._guess, ("enter",), self._pad.value is not None)
            self.draw_answer_button(frame, box, check, is_stuck=is_stuck)
            self._pad.draw(frame, box.take_bottom(54, 8))
        else:
            pencilled, hidden = len(played.filling), played.clues.hidden_land
            work = partial(Work, "Searching…")
            run = Command(
                "Run the search",
                lambda: work(self._commit()),
                ("enter",),
                bool(pencilled or not hidden),
            )
            is_ready = pencilled == hidden and not played.is_known_wrong
            look = "primary" if is_ready else "plain"
            self.draw_answer_button(frame, box, run, look, is_stuck=is_stuck)

    def _commit(self) -> Steps[None]:
        """Judge the pencilled land and save the result, and then begin to show the search."""
        played = self.round
        if played.is_known_wrong:
            self.services.tell("You have tried this land, so it costs nothing.")
        verdict = yield from played.commit()
        self._reveal = self.conclude(played.outcome)
        self._trial = Trial(verdict, played.marks.now)
        if self.services.reduced_motion:
            self._move_trial_to(self._trial, float("inf"))

    def _guess(self) -> Request | None:
        """Judge the typed number, and return the request for the reveal if the round is over."""
        if (number := self._pad.value) is None:
            return None
        self.round.guess(number)
        self._pad.clear()
        outcome = self.round.outcome
        self.services.sound(Cue.RIGHT if outcome and outcome.solved else Cue.WRONG)
        return self.conclude(outcome)

    def hint_changed(self) -> None:
        """Put any verdict away, and bring the cells of the new hint into view."""
        if not self.round.outcome:
            self._trial = None
        if self.hint and self.hint.cells:
            self.board.camera.follow(min(self.hint.cells))
