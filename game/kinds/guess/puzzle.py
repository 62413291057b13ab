"""A guess level: how many different island shapes?"""

from functools import partial

from game.core.words import counted
from game.kinds.guess.board import GuessBoard
from game.kinds.guess.demonstration import Demonstration
from game.kinds.guess.letter_tray import LetterTray
from game.kinds.guess.round import GuessRound
from game.kinds.guess.tool_panel import draw_tools
from game.play.context import LevelContext
from game.scenes.requests import Work
from game.scenes.round_scene import RoundScene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.cues import Cue
from game.ui.frame import Frame
from game.ui.number_pad import NumberPad
from game.ui.theme import BODY, GAP, PAD, ROW, SMALL, TITLE
from game.ui.widgets import Kind, button
from game.views.rules_note import RULES_HEIGHT, draw_rules

QUESTION_HEIGHT = 282


class GuessScene(RoundScene[GuessRound]):
    tips = (
        "Count the different shapes, not the islands. Type the number and press Enter.",
        "Click an island to tag it with the chosen letter; right-click to give it a new letter. "
        "Drag one to lay its ghost on another. Tags and ghosts are free.",
        "After a miss, sort the islands: twins share a letter. The digits 1 to 9 stand for A to I.",
        "The arrows move between islands, or move a lifted one.",
        "The wheel zooms. Drag the sea, or use Ctrl and the arrows, to look around.",
    )

    def __init__(self, services: Services, context: LevelContext, played: GuessRound) -> None:
        super().__init__(services, context, played)
        self.guess_board = GuessBoard(self.round, self.board, partial(services.sound, Cue.TAP))
        self._tray = LetterTray(self.guess_board)
        self._pad = NumberPad()
        self._missed: int | None = None  # the guess whose verdict is on show, on a crowded board
        is_first = (context.chapter, context.index) == (1, 0) and self.round.truth.islands
        self._demonstration = Demonstration(self.round.truth) if is_first else None

    def tick(self, seconds: float) -> bool:
        has_hints = super().tick(seconds)
        if not (shown := self._demonstration):
            return self.guess_board.tick(seconds) or has_hints
        shown.tick(seconds)
        if (
            shown.finished
            or self.guess_board.ghost
            or self.guess_board.cursor is not None
            or self.hint
            or self.round.is_sorting
        ):
            self._demonstration = None
        return True

    def hint_changed(self) -> Request | None:
        self.guess_board.hold(None)
        if self.hint and self.hint.pair:
            self.guess_board.board.camera.reset()
            if self.hint.overlaid:
                return self.guess_board.overlay(*self.hint.pair)
        return None

    def draw_board(self, frame: Frame, box: Box) -> None:
        def demonstrate() -> None:
            if self._demonstration and not self._demonstration.finished:
                self._demonstration.draw(frame, self.guess_board.board)

        self.guess_board.draw(frame, box, (self.hint and self.hint.pair) or (), demonstrate)

    def draw_side(self, frame: Frame, box: Box) -> None:
        if self.round.is_sorting:
            frame.panel(box)
            self._draw_sorting(frame, box.inset(PAD, PAD - 3))
            return
        panel = box.take_top(QUESTION_HEIGHT, GAP - 2)
        frame.panel(panel)
        if self._missed is not None and self._pad.value is None:
            self._draw_miss(frame, panel.inset(PAD), self._missed)
        else:
            self._draw_question(frame, panel.inset(PAD))
        frame.panel(box)
        draw_tools(frame, box.inset(PAD, PAD - 3), self.guess_board, self._tray)

    @property
    def _tries_left(self) -> str:
        nouns = ("life", "lives") if self.context.run else ("try", "tries")
        return f"{counted(self.round.tries_left, *nouns)} left."

    def _sorting_words(self) -> tuple[str, str]:
        played = self.round
        if not played.misses:
            return "Sort the islands", "You have seen this answer, so a number will not do."
        why = played.diagnosis.text if played.diagnosis else "Twins share a letter."
        if played.has_missed_a_sorting:
            return "Not sorted yet", f"{why} {self._tries_left}"
        return f"Not {played.misses[-1]}. Now sort them", f"{why} {self._tries_left}"

    def _draw_sorting(self, frame: Frame, box: Box) -> None:
        theme, played, untagged = frame.theme, self.round, self.round.untagged
        title, why = self._sorting_words()
        frame.paragraph(title, box.take_top(31, 2), TITLE, theme.bad if played.misses else None)
        frame.paragraph(why, box.take_top(54, 2), BODY.scaled(0.94))
        draw_rules(frame, box.take_top(RULES_HEIGHT, 8), self.level.rules)
        row = box.take_bottom(ROW - 6, 8)
        self.draw_show_me(frame, row.take_right(112, 8))
        rest = Command("The rest differ", played.tag_the_rest_apart, ("e",), bool(untagged))
        button(frame, row, rest, tip="Give each untagged island a letter of its own")
        letters = counted(len(set(played.tags.now.values())), "shape")
        label = f"Go to one of {len(untagged)} untagged" if untagged else f"Check: {letters}"
        check = Command(label, self._check_sorting, ("enter",))
        kind: Kind = "plain" if untagged or played.is_known_wrong else "primary"
        button(frame, box.take_bottom(ROW + 6, 10), check, kind, name="check")
        draw_tools(frame, box, self.guess_board, self._tray)

    def _check_sorting(self) -> Request | None:
        if self.round.untagged:
            self.guess_board.hold(None)
            self.guess_board.go_to_untagged()
            return None
        if self.round.is_known_wrong:
            self.services.tell("You have tried this sorting. Change a tag.")
            return None
        self.round.commit_sorting()
        return self._go_on()

    def _draw_question(self, frame: Frame, box: Box) -> None:
        theme, misses = frame.theme, self.round.misses
        frame.flow("How many different island shapes?", box, TITLE, gap=4)
        draw_rules(frame, box.take_top(RULES_HEIGHT, 10), self.level.rules)
        tried = box.take_bottom(24).moved(0, 8)
        action = box.take_bottom(ROW + 6, 8)
        self._pad.draw(frame, box)
        check = Command("Check my guess", self._check, ("enter",), self._pad.value is not None)
        button(frame, action, check, "primary")
        if misses:
            self.draw_show_me(frame, tried.take_right(84), "quiet")
            frame.text(f"Not {' or '.join(map(str, misses))}", tried, SMALL, theme.muted)
        elif self.round.needs_tags:
            frame.text(
                "Seen before: tag every island to score.", tried, SMALL, theme.accent, "centre"
            )
        else:
            frame.text("Type a number, or use − and +", tried, SMALL, theme.muted, "centre")

    def _draw_miss(self, frame: Frame, box: Box, guess: int) -> None:
        theme, played = frame.theme, self.round
        again = Command("Try again", self._try_again, ("enter",))
        left, right = box.take_bottom(ROW + 6, 8).columns(2, 8)
        button(frame, left, again, "primary")
        self.draw_show_me(frame, right)
        frame.offer(*self._pad.typing_commands())
        draw_rules(frame, box.take_bottom(RULES_HEIGHT, 4).moved(0, -4), self.level.rules)
        direction = "high" if guess > played.truth.distinct else "low"
        frame.flow(f"{guess} is too {direction}", box, TITLE, theme.bad)
        known = played.diagnosis if guess == played.misses[-1] else None
        frame.flow(f"{known.text if known else ''} {self._tries_left}".strip(), box, BODY)

    def _try_again(self) -> None:
        self._missed = None

    def _check(self) -> Request | None:
        if (guess := self._pad.value) is None:
            return None
        self.round.guess(guess)
        self._missed = guess
        self._pad.clear()
        return self._go_on()

    def _go_on(self) -> Request:
        reveal = self.conclude(self.round.outcome)
        return reveal or Work("Not right. Looking for why…", self.round.diagnose_last_miss())
