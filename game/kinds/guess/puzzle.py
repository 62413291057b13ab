"""A guess level: how many different island shapes?"""

from functools import partial

from game.core.words import counted
from game.kinds.guess.board import GuessBoard
from game.kinds.guess.demonstration import Demonstration
from game.kinds.guess.round import GuessRound
from game.kinds.guess.tool_panel import draw_tool_panel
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
from game.ui.widgets import button, button_row
from game.views.rules_note import RULES_HEIGHT, draw_rules

QUESTION_HEIGHT = 282


class GuessScene(RoundScene[GuessRound]):
    tips = (
        "Count the different shapes, not the islands. Type the number and press Enter.",
        "Click an island to tag it with the chosen letter; right-click to give it a new letter. "
        "Drag one to lay its ghost on another. Tags and ghosts are free.",
        "The arrows move between islands, or move a lifted one.",
        "The wheel zooms. Drag the sea, or use Ctrl and the arrows, to look around.",
    )

    def __init__(self, services: Services, context: LevelContext, played: GuessRound) -> None:
        super().__init__(services, context, played)
        self.guess_board = GuessBoard(self.round, partial(services.sound, Cue.TAP))
        self._pad = NumberPad()
        self._missed: int | None = None  # the guess whose verdict is on show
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
        panel = box.take_top(QUESTION_HEIGHT, GAP - 2)
        frame.panel(panel)
        if self._missed is not None and self._pad.value is None:
            self._draw_miss(frame, panel.inset(PAD), self._missed)
        else:
            self._draw_question(frame, panel.inset(PAD))
        draw_tool_panel(frame, box, self.guess_board)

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
            button(frame, tried.take_right(84), self.show_me(), "quiet", style=SMALL)
            frame.text(f"Not {' or '.join(map(str, misses))}", tried, SMALL, theme.muted)
        else:
            frame.text("Type a number, or use − and +", tried, SMALL, theme.muted, "centre")

    def _draw_miss(self, frame: Frame, box: Box, guess: int) -> None:
        theme, played = frame.theme, self.round
        again = Command("Try again", self._try_again, ("enter",))
        button_row(frame, box.take_bottom(ROW + 6, 8), [again, self.show_me()], again)
        frame.offer(*self._pad.typing_commands())
        draw_rules(frame, box.take_bottom(RULES_HEIGHT, 4).moved(0, -4), self.level.rules)
        direction = "high" if guess > played.truth.distinct else "low"
        frame.flow(f"{guess} is too {direction}", box, TITLE, theme.bad)
        nouns = ("life", "lives") if self.context.run else ("try", "tries")
        left = f"{counted(played.tries_left, *nouns)} left."
        known = played.diagnosis if guess == played.misses[-1] else None
        frame.flow(f"{known.text} {left}" if known else left, box, BODY)

    def _try_again(self) -> None:
        self._missed = None

    def _check(self) -> Request | None:
        if (guess := self._pad.value) is None:
            return None
        self.round.guess(guess)
        self._missed = guess
        self._pad.clear()
        reveal = self.conclude(self.round.outcome)
        return reveal or Work("Not right. Looking for why…", self.round.diagnose_last_miss())
