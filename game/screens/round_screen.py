"""What the puzzle screens with a board and a panel share: hints, undo and the stars at stake."""

from abc import abstractmethod

from game.core.jobs import Steps, finish
from game.core.words import counted
from game.drawing.board import BoardView, raw_toggle
from game.files.reading import Reading
from game.puzzles import scoring
from game.puzzles.context import LevelContext
from game.puzzles.round import Hint
from game.puzzles.scoring import Outcome
from game.screens.base_round_screen import BaseRoundScreen, R
from game.screens.introduced import introduced_by
from game.screens.level_header import level_header
from game.screens.requests import Export, Instead, Reveal, SeeAnswers, Work
from game.screens.screen import IDLE_SLICE
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.buttons import ButtonLook, button, stars, undo_commands
from game.widgets.controls import Command, Request
from game.widgets.frame import Frame
from game.widgets.note_strip import NOTE_HEIGHT, note_strip
from game.widgets.theme import (
    BUTTON,
    GAP,
    MAIN_BUTTON_HEIGHT,
    PAD,
    PANEL_ROUND,
    ROW,
    SIDE_WIDTH,
    SMALL,
    Style,
)

STARS_STYLE = Style("bold", 14)
DIGITS_BUTTON_WIDTH = 190
BARE_PANEL_HEIGHT = 232


class RoundScreen(BaseRoundScreen[R]):
    """The base of every puzzle screen that has a board, and a panel beside it.

    A kind supplies the board, the panel and the answer button.
    """

    has_board = True
    note_height = NOTE_HEIGHT
    warns_before_show_me = True
    is_judged_in_reveal = False  # if so, answering makes no right or wrong sound

    def __init__(self, services: Services, context: LevelContext, played: R) -> None:
        """Set up the screen for the round `played`, new or resumed, at its latest hint if any."""
        super().__init__(services, context, played)
        self.board = BoardView(is_raw=self.level.raw)
        self.introduced = introduced_by(services, context)
        self._has_begun = False  # the first frame has enough to do
        self._page = played.hints_taken  # which note is on show: 0 is the intro, 1 the first hint

    @abstractmethod
    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the board that the player works on."""

    @abstractmethod
    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the top of the panel: what is asked, and whatever helps to answer it."""

    @abstractmethod
    def draw_foot(self, frame: Frame, box: Box) -> None:
        """Draw the controls for answering, taking their room from the bottom of `box`."""

    @property
    def stake(self) -> str:
        """A sentence that tells the player what a wrong answer costs."""
        run, left = self.context.run, self.round.tries_left
        if run:
            return "You have one try." if run.lives is None else "A miss costs a life."
        if left == 1:
            return "Last try. A miss shows the answer."
        costs_a_star = self.round.would_lose_a_star(scoring.MISS_COST)
        return f"{self.tries_in_words}." + (" A miss costs a star." if costs_a_star else "")

    @property
    def tries_in_words(self) -> str:
        """The words that begin `stake` while there are several tries left."""
        return f"{self.round.tries_left} tries left"

    @property
    def is_bare(self) -> bool:
        """Whether the panel has only the question and the answer.

        That is so on the very first level, until the player misses or takes a hint.
        """
        return not (self.introduced.basics or self.round.misses or self.round.hints_taken)

    @property
    def intro(self) -> str:
        """The words under the board while no hint is on show."""
        return self.level.intro

    @property
    def start_over(self) -> Command | None:
        """The command that clears the player's moves, or None if the kind has none.

        It replaces Redo's button.
        """
        return None

    @property
    def hint(self) -> Hint | None:
        """The hint on show under the board, or None while the level's intro is."""
        hints = self.round.hints
        return hints[self._page - 1] if 0 < self._page <= len(hints) else None

    def tick(self, seconds: float) -> bool:
        """Work out the hints, and then a run's next board, while the player thinks.

        Return True only when the hints have just been worked out, so that the screen is drawn
        again.
        """
        search = self.round.hint_search
        is_first_frame = not self._has_begun
        self._has_begun = True
        if search.is_done and self.context.run:
            self.context.run.prepare(IDLE_SLICE)
        if search.is_done or is_first_frame or not search.advance(IDLE_SLICE):
            return False
        self._page = min(self._page, self.round.hints_taken)
        return True

    def receive(self, reading: Reading, source: str) -> Request | None:
        """Return the request to preview pasted or opened levels.

        In a run, refuse and return None.
        """
        if not self.context.run:
            return super().receive(reading, source)
        self.services.tell("Nothing can be opened during this puzzle.")  # it might be this one
        return None

    def draw(self, frame: Frame) -> None:
        """Draw the header, the board with its note, and the side panel with stakes and buttons."""
        body = self._draw_header(frame)
        side = body.take_right(SIDE_WIDTH, GAP + 4)
        note = body.take_bottom(self.note_height, 4)
        self.draw_board(frame, body)
        if self.is_bare:
            side = side.middle(side.w, BARE_PANEL_HEIGHT)
        frame.panel(side, radius=PANEL_ROUND)
        inside = side.inset(PAD)
        self.draw_foot(frame, inside)
        frame.offer(self._hint_command, *undo_commands(self.round.history))
        if self.is_bare:
            self.draw_side(frame, inside)
        else:
            tools, stakes = inside.take_bottom(ROW - 2, 8), inside.take_bottom(40, 8)
            self.draw_side(frame, inside)
            self._draw_stakes(frame, stakes)
            self._draw_tools(frame, tools)
        self._draw_note(frame, note)

    def _draw_header(self, frame: Frame) -> Box:
        """Draw the top bar, with any button for the 0s and 1s, and return the box under it."""
        has_digits = self.has_board and (self.introduced.digits or self.board.is_raw)
        room = DIGITS_BUTTON_WIDTH if has_digits else 0
        export = Export(self.level)
        body, place = level_header(self, frame, self.context, export, room, self.introduced)
        if has_digits:
            button(frame, place, raw_toggle(self.board), name="raw")
        return body

    @property
    def _hint_command(self) -> Command:
        """The command that takes the next hint. Its label says if that would cost a star."""
        has_hint = self.round.has_hint
        label = "Hint" if has_hint else "No more hints"
        if has_hint and self.round.would_lose_a_star(scoring.HINT_COST):
            label = "Hint (costs a star)"
        return Command(label, self._take_hint, ("h",), has_hint)

    def _draw_tools(self, frame: Frame, row: Box) -> None:
        """Draw the hint's button and, once there is a move, Undo and either Redo or Start over."""
        undo, redo = undo_commands(self.round.history)
        other = self.start_over or redo
        frame.offer(other)
        has_moved = undo.enabled or redo.enabled or other.enabled
        pair = row.take_right(78, 6) if has_moved else None
        button(frame, row, self._hint_command, name="hint")
        if pair:
            for place, command in zip(pair.columns(2, 6), (undo, other), strict=True):
                button(frame, place, command)

    def _draw_stakes(self, frame: Frame, box: Box) -> None:
        """Draw the stars that a right answer would earn, and any best, over the `stake` line.

        That line is in the warning colour once there has been a miss. In a run with lives, it ends
        with a heart for each life that is left.
        """
        theme, run = frame.theme, self.context.run
        count, best = scoring.stars(self.round.worth), self._saved.stars
        upper, lower = box.rows(2)
        stars(frame, upper.take_right(60), count)
        if run and run.lives is not None:
            stars(frame, lower.take_right(60), run.lives, "heart")
        text = f"{'Seen, so' if self.round.is_capped else 'Playing for'} {counted(count, 'star')}"
        frame.text(text + (f"  ·  best {best}" if best else ""), upper, STARS_STYLE)
        frame.text(self.stake, lower, SMALL, theme.bad if self.round.misses else theme.muted)

    def _draw_note(self, frame: Frame, box: Box) -> None:
        """Draw the intro or a hint under the board, with arrows once any hint has been taken."""
        if taken := self.round.hints_taken:
            pager = box.take_right(70, 4).middle(70, 32)
            earlier = Command(
                "Earlier note", lambda: self._turn_note(-1), ("[",), self._page > 0, "left"
            )
            later = Command(
                "Later note", lambda: self._turn_note(1), ("]",), self._page < taken, "right"
            )
            for place, command in zip(pager.columns(2, 6), (earlier, later), strict=True):
                button(frame, place, command)
        if hint := self.hint:
            note_strip(frame, box, hint.text, self.open, f"Hint {self._page}")
        elif self._page:
            note_strip(frame, box, "Looking for it again…", self.open, f"Hint {self._page}")
        else:
            note_strip(frame, box, self.intro, self.open)

    def _turn_note(self, pages: int) -> Request | None:
        """Show the note that is `pages` later, or earlier if negative, than the present one.

        Return any request that `hint_changed` makes.
        """
        self._page += pages
        return self.hint_changed()

    def _take_hint(self) -> Work | None:
        """Return the work of finding the next hint, paying for it and showing it."""

        def steps() -> Steps[Request | None]:
            """Take the next hint and show it, and return any request that `hint_changed` makes."""
            yield from self.round.take_hint()
            self._page = self.round.hints_taken
            self.services.sound(Cue.TAP)
            return self.hint_changed()

        return Work("Looking for a hint…", steps())

    def hint_changed(self) -> Request | None:
        """React to another note coming on show, and return any request. By default, return None."""
        return None

    def draw_answer_button(
        self,
        frame: Frame,
        box: Box,
        answer: Command,
        kind: ButtonLook = "primary",
        *,
        is_stuck: bool,
    ) -> None:
        """Draw the main button at the bottom of `box`, beside "Show me" if the player is stuck."""
        row = box.take_bottom(MAIN_BUTTON_HEIGHT, 8)
        if is_stuck:
            self.draw_show_me(frame, row.take_right(88, 6))
        button(frame, row, answer, kind, style=BUTTON)

    def draw_show_me(self, frame: Frame, box: Box) -> None:
        """Draw the button that gives up the round and shows the answer."""

        def give_up() -> Request | None:
            """End the round unsolved, save it, and return the request for the reveal."""
            self.round.give_up()
            return self.conclude(self.round.outcome)

        at_stake = [self.in_play] if self.in_play and self.warns_before_show_me else []
        show = Command("Show me", lambda: SeeAnswers(at_stake, give_up), ("s",))
        button(frame, box, show, cost="(no stars)", tip="Give up, and see the answer  (S)")

    def conclude(self, outcome: Outcome | None) -> Request | None:
        """Save the round after an answer, and return the request for the reveal of `outcome`.

        With no outcome, play goes on and the result is None. An outcome that ends the round is
        reported to any run, and its reveal replaces this screen. The sound for right or wrong is
        played here, unless the reveal gives the verdict.
        """
        levels, progress = self.context.pack.levels, self.services.progress
        was_complete = progress.has_solved(levels)
        self.autosave()
        if not self.is_judged_in_reveal:
            self.services.sound(Cue.RIGHT if outcome and outcome.solved else Cue.WRONG)
        if not outcome:
            return None
        completes = not was_complete and progress.has_solved(levels)
        if (run := self.context.run) and outcome.ends_round:
            mistake = "" if outcome.solved else finish(self.round.last_miss())  # a small board
            if not run.finish(self.context.board_index, self.level, outcome, mistake):
                self.services.tell("Another window has played this board, so that result stands.")
        reveal = Reveal(self.context, self.round, outcome, completes)
        return Instead(reveal) if outcome.ends_round else reveal
