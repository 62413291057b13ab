"""The screen of a Clouds level: pencil in the hidden land, see it tested, and count the shapes."""

from dataclasses import dataclass
from functools import partial
from math import ceil

from game.core.jobs import Steps
from game.core.words import counted
from game.drawing.board import halo_colour
from game.drawing.clouds import draw_clouds, draw_numbers
from game.drawing.rules_note import draw_rules
from game.play.clouds.board import CloudsBoard
from game.play.clouds.panel import draw_search, draw_total
from game.play.clouds.pencil import Pencil
from game.puzzles.clouds.hints import CloudsHint
from game.puzzles.clouds.round import CloudsRound
from game.puzzles.clouds.rules import Marks, land_in
from game.puzzles.clouds.verdict import Verdict
from game.puzzles.clouds.walkthrough import TWINS
from game.puzzles.context import LevelContext
from game.puzzles.scoring import Outcome
from game.screens.level_header import STUCK, TAKE_IT_AWAY
from game.screens.requests import Work
from game.screens.round_screen import RoundScreen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.buttons import ButtonLook
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.number_pad import NumberPad
from game.widgets.theme import BODY, TITLE, Colour

SECONDS_A_CELL = 0.16  # while the search runs over the player's land
LONGEST_SEARCH = 3.5  # seconds
WIND_SECONDS = 1.5  # for the clouds to blow away
WORDS_HEIGHT = 60  # of the lines under the panel's title
RULE = (
    "Each number says when the search found that cell. "
    "An island’s 1 is the leftmost cell of its top row."
)
QUESTION = "How many different island shapes?"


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
    note_height = 62  # a hint's reason may take three lines
    topics = (
        Topic(
            "Pencil in the hidden cells",
            "Click or drag for land, and right-click for water. The arrows choose a cell. Type a "
            "number to note it, or drag from a given number to count on. A blank cell is water.",
            "space . delete n x ctrl+z ctrl+y",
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
        self._reveal: Request | None = None  # waits here while a loss is explained

    @property
    def _is_searching(self) -> bool:
        """Whether the search is running over the player's land, so its verdict is not yet told."""
        return bool(self._trial and self._trial.is_searching)

    @property
    def _is_counting(self) -> bool:
        """Whether the player is being asked for the number of shapes."""
        return self.round.is_clear and not (self._is_searching or self._is_showing_answer)

    @property
    def _is_showing_answer(self) -> bool:
        """Whether the round is lost, and the true land is on show before the reveal."""
        outcome = self.round.outcome
        return bool(outcome and not outcome.solved and not self._trial)

    @property
    def _can_pencil(self) -> bool:
        """Whether the marks may be changed."""
        return not (self.round.is_clear or self.round.outcome or self._is_searching)

    @property
    def intro(self) -> str:
        """The level's intro, until the clouds that it speaks of have gone. It is never empty."""
        if self._is_counting or self._is_showing_answer:
            return "Every land cell now shows its number."
        return self.level.intro or "A cloud with no mark counts as water."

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
            if not trial.verdict.fault:
                self._page = 0  # the latest hint was about the clouds
        if trial.blown == 1:
            self._trial = None

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the clouded board or the clear one, with any search, hint and cursor on it."""
        marks = self._pencil.marks
        if self._trial and self._trial.marks != marks:
            self._trial = None
        if self._is_counting or self._is_showing_answer:
            self._draw_clear_board(frame, box)
            return
        trial = self._trial
        found = trial.verdict.found[: trial.cells_found] if trial else []
        press = self._pencil.press if self._can_pencil else None
        with self._clouds_board.drawn(frame, box, marks, found, press):
            if not trial:
                self._draw_hint(frame)
            elif trial.is_searching and found:
                self.board.ring(frame, found[-1].cell, frame.theme.text)
            elif found and (miss := trial.verdict.miss) and miss.islands:
                self._clouds_board.draw_disagreement(frame, found[-1])
            if self._can_pencil:
                self._pencil.draw_cursor(frame)

    def _draw_clear_board(self, frame: Frame, box: Box) -> None:
        """Draw the true board with all its numbers, under whatever is left of the clouds.

        After a loss, the clouds are faint, and the cells that the player had wrong are crossed.
        """
        board, level, hidden = self.board, self.level, self.level.task.hidden
        unpaint = partial(board.layer.paint_only, ())
        with board.drawn(frame, box, level.grid, level.rules, paint=unpaint):
            if trial := self._trial:
                draw_clouds(frame, board, hidden, trial.marks, trial.blown)
            elif self._is_showing_answer:
                draw_clouds(frame, board, hidden, thin=hidden)
                self._clouds_board.draw_crosses(frame, self.round.wrong_cells)
            draw_numbers(frame, board, self.round.numbers)
            self._draw_hint(frame)

    def _draw_hint(self, frame: Frame) -> None:
        """Ring the cells that the hint on show is about, and the numbers that its reason names."""
        if not isinstance(hint := self.hint, CloudsHint):
            return
        if self._can_pencil:
            self._clouds_board.ring_cells(frame, hint.cells)
        else:
            self.board.outline(frame, hint.cells, halo_colour(frame.theme))
        self._clouds_board.ring_numbers(frame, hint.evidence)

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
        if not self._is_showing_answer:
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
        if self._is_showing_answer:
            return "What the clouds hid", self._words_on_answer, None
        if not played.is_clear:
            return "Find the hidden land", RULE, None
        if played.wrong_counts:
            title = f"Not {' or '.join(map(str, played.wrong_counts))}"
            return title, f"{TWINS} {QUESTION}", frame.theme.bad
        if played.filling != played.true_filling:
            return "Your land fits too", f"But count this, the level’s own. {QUESTION}", None
        return "Your land fits!", QUESTION, frame.theme.good

    @property
    def _words_on_answer(self) -> str:
        """What the panel says beside the true land, once the round is lost."""
        played = self.round
        if played.is_clear:
            shapes = counted(played.truth.distinct, "different shape")
            return f"Your land fitted. This sea has {shapes}. {TWINS}"
        crosses = " A cross marks each cell that you had wrong." if played.wrong_cells else ""
        return f"Follow the search from each 1, to see how every number fits.{crosses}"

    def _draw_stakes(self, frame: Frame, box: Box) -> None:
        """Draw the stars and the tries, except while they would give the search's verdict away."""
        if not (self._is_searching or self.round.outcome):
            super()._draw_stakes(frame, box)

    def _draw_tools(self, frame: Frame, row: Box) -> None:
        """Draw the hint's button, Undo and Redo, unless the search is running or play is over."""
        if not (self._is_searching or self.round.outcome):
            super()._draw_tools(frame, row)

    def draw_foot(self, frame: Frame, box: Box) -> None:
        """Draw the one button that goes on from here, and the number pad once it is needed."""
        played = self.round
        is_stuck = bool(played.misses or played.hints_taken)
        if self._trial and self._is_searching:
            to_the_end = partial(self._move_trial_to, self._trial, self._trial.search_seconds)
            skip = Command("Skip", to_the_end, ("enter", "space", "end"))
            self.draw_answer_button(frame, box, skip, "plain", is_stuck=False)
        elif played.outcome and self._trial:
            see = Command("See the answer", self._put_verdict_away, ("enter",))
            self.draw_answer_button(frame, box, see, is_stuck=False)
        elif played.outcome:
            go_on = Command("Go on to the shapes", lambda: self._reveal, ("enter",))
            self.draw_answer_button(frame, box, go_on, is_stuck=False)
        elif played.is_clear:
            check = Command("Check my guess", self._guess, ("enter",), self._pad.value is not None)
            self.draw_answer_button(frame, box, check, is_stuck=is_stuck)
            self._pad.draw(frame, box.take_bottom(54, 8))
        else:
            self._draw_run_button(frame, box, is_stuck=is_stuck)

    def _draw_run_button(self, frame: Frame, box: Box, *, is_stuck: bool) -> None:
        """Draw the button that commits the land. It stands out once the total is right."""
        pencilled, hidden = len(self.round.filling), self.round.clues.hidden_land
        can_run = bool(pencilled or not hidden) and not frame.input_state.drag
        run = Command(
            "Run the search", lambda: Work("Searching…", self._commit()), ("enter",), can_run
        )
        is_ready = pencilled == hidden and not self.round.is_known_wrong
        look: ButtonLook = "primary" if is_ready else "plain"
        self.draw_answer_button(frame, box, run, look, is_stuck=is_stuck)

    def _put_verdict_away(self) -> None:
        """Stop showing the last search of the player's land."""
        self._trial = None

    def conclude(self, outcome: Outcome | None) -> Request | None:
        """Save the round, and return a win's reveal. A loss's waits until the true land is seen."""
        self._reveal = super().conclude(outcome)
        if outcome and not outcome.solved:
            self._trial = None
            self._page = 0
            return None
        return self._reveal

    def _commit(self) -> Steps[None]:
        """Judge the pencilled land and save the result, and then begin to show the search."""
        played = self.round
        if played.is_known_wrong:
            self.services.tell("You have tried this land, so it costs nothing.")
        verdict = yield from played.commit()
        self.conclude(played.outcome)
        self._trial = Trial(verdict, played.marks.now)
        if self.services.reduced_motion:
            self._move_trial_to(self._trial, float("inf"))

    def _guess(self) -> Request | None:
        """Judge the typed number, and return the request for the reveal if it wins."""
        if (number := self._pad.value) is None:
            return None
        self.round.guess(number)
        self._pad.clear()
        outcome = self.round.outcome
        self.services.sound(Cue.RIGHT if outcome and outcome.solved else Cue.WRONG)
        return self.conclude(outcome)

    def _take_hint(self) -> Work | None:
        """Return the work of taking a hint, or None after saying that the land is right."""
        if self.round.needs_only_a_commit:
            self.services.tell("Your land is right, so this hint is free: run the search.")
            return None
        return super()._take_hint()

    def hint_changed(self) -> None:
        """Put any verdict away, and bring the cells of the new hint into view."""
        if not self.round.outcome:
            self._trial = None
        if self.hint and self.hint.cells:
            self.board.camera.follow(min(self.hint.cells))
