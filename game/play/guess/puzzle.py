"""The screen of a Guess level, its opening demonstration, and its form in the editor."""

from functools import partial
from string import digits

from game.core.fit import best_fit
from game.core.jobs import Steps, finish
from game.core.level import Guess
from game.core.rules import SLIDE_ONLY
from game.core.solver import Solution
from game.core.words import counted
from game.drawing.board import CROSS_COLOUR, TICK_COLOUR, BoardView
from game.drawing.rules_note import draw_rules
from game.play.form import Form
from game.play.guess.board import GHOST_ALPHA, GuessBoard
from game.play.guess.tool_panel import LetterTray, draw_example_sorting, draw_tools
from game.puzzles.context import LevelContext
from game.puzzles.guess.rules import GuessRound
from game.screens.level_header import STUCK, TAKE_IT_AWAY
from game.screens.requests import Work
from game.screens.round_screen import RoundScreen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.buttons import ButtonLook, button
from game.widgets.controls import Command, Request, Topic
from game.widgets.easing import during, smooth
from game.widgets.frame import Frame
from game.widgets.number_pad import NumberPad
from game.widgets.theme import BODY, HEADING, SMALL, TITLE, WHITE

SLIDE_SECONDS = 3.6  # for one slide of the demonstration
SHOWINGS = 3  # how often the demonstration repeats
PAD_HEIGHT = 54  # of the number pad, and of the example that takes its place in a sorting
HOW_TO_SORT = "Give a letter to each island with a question mark."
NO_NUMBER_NOW = "A number will not do now. Tag the islands instead."


class GuessScreen(RoundScreen[GuessRound]):
    """The screen on which the player says how many shapes there are, or sorts the islands."""

    warns_before_show_me = False  # sorting the islands can still earn three stars afterwards
    topics = (
        Topic(
            "Answer",
            "Type the number of different shapes. After a miss, sort the islands instead: twins "
            "share a letter, and 1 to 9 stand for A to I.",
            "enter + - ctrl+a",
        ),
        Topic(
            "Tag islands",
            "A click ticks an island off, or gives it the letter that you have chosen. A "
            "right-click gives a new letter. The arrows choose an island. Tags are free.",
            "space n t , . ctrl+z ctrl+y",
        ),
        Topic(
            "Compare two",
            "Drag an island, or lift it and use the arrows, to lay its ghost on another.",
            "l r f c escape",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def __init__(self, services: Services, context: LevelContext, played: GuessRound) -> None:
        """Set up the board, the letters and the number pad, and the first level's demonstration."""
        super().__init__(services, context, played)
        self.guess_board = GuessBoard(self.round, self.board, partial(services.sound, Cue.TAP))
        self._tray = LetterTray(self.guess_board)
        self._pad = NumberPad()
        self._missed: int | None = None  # the guess whose verdict is on show, on a crowded board
        is_first = (context.chapter, context.index) == (1, 0) and self.round.truth.islands
        self._demonstration = Demonstration(self.round.truth) if is_first else None
        if self.round.is_sorting:
            self.guess_board.begin_sorting()

    @property
    def is_bare(self) -> bool:
        """Whether the panel is bare, which also ends once the player tags or compares islands."""
        board = self.guess_board
        is_in_use = board.is_tagging or board.ghost or board.cursor is not None
        return super().is_bare and not is_in_use

    @property
    def intro(self) -> str:
        """How to sort the islands, or else the level's intro once any demonstration is over."""
        played = self.round
        if not played.is_sorting:
            return "" if self._demonstration else super().intro
        if not played.untagged:
            return "Every island has a letter. Twins must share one, and no others may."
        return f"Some are tagged to start you off. {HOW_TO_SORT}" if played.given else HOW_TO_SORT

    @property
    def stake(self) -> str:
        """What a wrong answer costs. Before a first number, it warns that there is no second."""
        played = self.round
        if played.tries > 1 and played.can_be_sorted and not played.is_sorting:
            return f"{played.tries} tries: one number, and then sorting."
        return super().stake

    @property
    def tries_in_words(self) -> str:
        """The tries that are left. In a sorting it says so, lest they invite another number."""
        played = self.round
        return f"{played.tries_left} tries to sort" if played.is_sorting else super().tries_in_words

    def tick(self, seconds: float) -> bool:
        """Advance the ghost, and the demonstration until the player starts to act.

        Return whether the screen must be drawn again.
        """
        has_hints = super().tick(seconds)
        if not (shown := self._demonstration):
            return self.guess_board.tick(seconds) or has_hints
        is_still = self.services.reduced_motion  # so it shows one fit, until the player acts
        shown.tick(0 if is_still else seconds)
        if (
            shown.finished
            or self.guess_board.ghost
            or self.guess_board.cursor is not None
            or self.guess_board.ticked
            or self.hint
            or (is_still and (self.round.tags.now or self._pad.value is not None))
            or self.round.is_sorting
        ):
            self._demonstration = None
        return has_hints or not (is_still and self._demonstration)

    def hint_changed(self) -> Request | None:
        """Put the ghost away, and bring the whole board into view if the new hint is about a pair.

        Return the work of laying one island on the other if the hint calls for that, or else None.
        """
        self.guess_board.hold(None)
        if self.hint and self.hint.pair:
            self.guess_board.board.camera.reset()
            if self.hint.overlaid:
                return self.guess_board.overlay(*self.hint.pair)
        return None

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw the board with its tags and ghost, the hint's islands, and any demonstration."""

        def demonstrate() -> None:
            """Draw the first level's demonstration over the board, if it is running."""
            if self._demonstration and not self._demonstration.finished:
                self._demonstration.draw(frame, self.guess_board.board)

        self.guess_board.draw(frame, box, (self.hint and self.hint.pair) or (), demonstrate)

    @property
    def _miss_on_show(self) -> int | None:
        """The number that was just guessed wrongly, until the player types another, or None."""
        return self._missed if self._pad.value is None else None

    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the question or the verdict on a miss, the rules, and the tagging or ghost tools."""
        theme, played = frame.theme, self.round
        title, why = self._title_and_reason()
        is_bad = played.misses and (played.is_sorting or self._miss_on_show is not None)
        frame.flow(title, box, TITLE.scaled(0.94), theme.bad if is_bad else None, gap=4)
        if why:
            box.take_top(frame.paragraph(why, box.inset().take_top(56), BODY.scaled(0.94)), 6)
        if not self.is_bare:
            draw_rules(frame, box, self.level.rules)
        if played.is_sorting and not self.guess_board.ghost:
            # Once the player starts to tag, `draw_tools` gives the digits their letters instead.
            explain = partial(self.services.tell, NO_NUMBER_NOW)
            frame.offer(Command("No number", explain, tuple(digits), listed=False))
            rest = Command(
                "Tag the rest as all different",
                played.tag_the_rest_apart,
                ("ctrl+a",),
                bool(played.untagged),
            )
            tip = "Give each untagged island a letter of its own"
            button(frame, box.take_bottom(30, 6), rest, tip=tip)
        draw_tools(frame, box, self.guess_board, self._tray)

    def _title_and_reason(self) -> tuple[str, str]:
        """Return the panel's title, which asks or gives a verdict, and the line under it."""
        played = self.round
        known = played.diagnosis.text if played.diagnosis else ""
        if played.is_sorting and not played.misses:
            return "Sort the islands", "You have seen this answer, so a number will not do."
        if played.is_sorting:
            first = f"Not {played.misses[-1]}. Now sort them"
            return "Not sorted yet" if played.has_missed_a_sorting else first, known
        if (guess := self._miss_on_show) is not None:
            direction = "high" if guess > played.truth.distinct else "low"
            return f"{guess} is too {direction}", known if guess == played.misses[-1] else ""
        seen = "Seen before: tag every island to score." if played.needs_tags else ""
        tried = f"Not {' or '.join(map(str, played.misses))}" if played.misses else seen
        return "How many different island shapes?", tried

    def draw_foot(self, frame: Frame, box: Box) -> None:
        """Draw the number pad and its button or, in a sorting, an example and the check."""
        played = self.round
        if played.is_sorting:
            untagged, shapes = played.untagged, counted(len(set(played.tags.now.values())), "shape")
            label = f"{len(untagged)} left to tag" if untagged else f"Check: {shapes}"
            kind: ButtonLook = "plain" if untagged or played.is_known_wrong else "primary"
            check = Command(label, self._check_sorting, ("enter",))
            self.draw_answer_button(frame, box, check, kind, is_stuck=True)
            if not self.guess_board.ghost:
                draw_example_sorting(frame, box.take_bottom(PAD_HEIGHT, 8))
            return
        check = Command(
            "Check my guess", self._check_guess, ("enter",), self._pad.value is not None
        )
        self.draw_answer_button(frame, box, check, is_stuck=bool(played.misses))
        self._pad.draw(frame, box.take_bottom(PAD_HEIGHT, 8))

    def _check_sorting(self) -> Request | None:
        """Judge the player's tags, and return the work that explains a miss or opens the reveal.

        Return None instead if this sorting has been tried, or after going to an island that has no
        tag.
        """
        if self.round.untagged:
            self.guess_board.hold(None)
            self.guess_board.go_to_untagged()
            return None
        if self.round.is_known_wrong:
            self.services.tell("You have tried this sorting. Change a tag.")
            return None
        self.round.commit_sorting()
        return self._after_answer()

    def _check_guess(self) -> Request | None:
        """Judge the typed number, and return the work that explains a miss or opens the reveal.

        Return None if no number has been typed.
        """
        if (guess := self._pad.value) is None:
            return None
        self.round.guess(guess)
        self._missed = guess
        self._pad.clear()
        return self._after_answer()

    def _after_answer(self) -> Request:
        """Save the round, and return the work of explaining a miss and opening any reveal."""
        reveal = self.conclude(self.round.outcome)

        def steps() -> Steps[Request | None]:
            """Diagnose any miss and start any sorting. Return the reveal's request, if any."""
            yield from self.round.diagnose_last_miss()
            yield from self.round.give_head_start()
            if self.round.is_sorting and not self.round.has_missed_a_sorting:
                self.guess_board.begin_sorting()
            return reveal

        return Work("Not right. Looking for why…", steps(), lambda: reveal)


class Demonstration:
    """The first level's animation, which slides an island onto its twin and onto another."""

    def __init__(self, truth: Solution) -> None:
        """Fit an island of the largest family on a twin and on another shape, if there are any."""
        twins = max(truth.families, key=len)
        strangers = [family[0] for family in truth.families if family is not twins]
        self._lifted = truth.islands[twins[0]]
        targets = (truth.islands[island] for island in (*twins[1:2], *strangers[:1]))
        self._fits = [finish(best_fit(self._lifted, target, SLIDE_ONLY)) for target in targets]
        self._time = 0.0

    @property
    def finished(self) -> bool:
        """Whether every slide has been shown `SHOWINGS` times."""
        return self._time >= SLIDE_SECONDS * len(self._fits) * SHOWINGS

    def tick(self, seconds: float) -> None:
        """Move the animation on by some seconds."""
        self._time += seconds

    def draw(self, frame: Frame, board: BoardView) -> None:
        """Draw the sliding island and, once it has landed, a label that says if it fits."""
        number, share = (0, 1) if frame.reduced_motion else divmod(self._time / SLIDE_SECONDS, 1)
        fit = self._fits[int(number) % len(self._fits)]
        (from_r, from_c), (to_r, to_c) = min(self._lifted), min(fit.cells)
        travel = smooth(during(share, 0.15, 0.5))
        slide = ((to_r - from_r) * travel, (to_c - from_c) * travel)
        board.stamp(frame, self._lifted, WHITE, slide, round(GHOST_ALPHA * during(share, 0, 0.12)))
        board.outline(frame, self._lifted, frame.theme.text, slide)
        if share < 0.52:
            return
        board.crosses(frame, fit.differing)
        text = "No fit: a different shape" if fit.differing else "It fits: the same shape"
        top_cell = board.camera.box_of(min(fit.cells | fit.differing))
        view = board.camera.view.inset(8)
        flag = Box(top_cell.x, max(view.y, top_cell.y - 42), frame.width_of(text, HEADING) + 28, 34)
        flag.x = min(flag.x, view.right - flag.w)
        frame.panel(flag, CROSS_COLOUR if fit.differing else TICK_COLOUR, 17)
        frame.text(text, flag, HEADING, WHITE, "centre")


def draw_form(frame: Frame, box: Box, form: Form[Guess]) -> None:
    """Draw Guess's part of the editor, which has nothing to set."""
    about = "The player says how many distinct shapes the board holds."
    frame.flow(about, box, SMALL, frame.theme.muted)
