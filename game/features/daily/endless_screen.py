"""The screen of Endless: the boards of a run so far, its score, and the mistakes that were made."""

from functools import lru_cache, partial

from game.core.words import counted
from game.drawing.chart import draw_boat, draw_island_in, draw_way, grown_island
from game.drawing.cheers import SPARKS_SECONDS, draw_sparks
from game.drawing.level_cards import CARD_TITLE, card_places, draw_level_thumbnail
from game.features.daily.state.endless import ENDLESS_FILE, MAX_SEED, EndlessRun, SavedEndless
from game.features.daily.state.log import Result, level_in
from game.puzzles.context import LevelContext
from game.puzzles.generating.generator import GENERATOR_VERSION
from game.puzzles.table import KINDS, kind_of
from game.screens.requests import Play, PlayNextBoard
from game.screens.screen import IDLE_SLICE, Screen
from game.screens.services import Services
from game.widgets.backdrop import veil_with_sea
from game.widgets.box import Box
from game.widgets.buttons import button, button_row, stars
from game.widgets.controls import Command, Control, Request, Topic
from game.widgets.dialogs import NameDialog, Question
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.seas import at_sea
from game.widgets.theme import (
    BODY,
    BUTTON,
    GAP,
    HUGE,
    MAIN_BUTTON_HEIGHT,
    PAD,
    PANEL_ROUND,
    ROW,
    SIDE_WIDTH,
    SMALL,
    TITLE,
    mix,
)

COLUMNS = 4
FEWEST_CARDS = 12  # boards that are yet to come make up the number
MISSES_LISTED = 3


class EndlessScreen(Screen):
    """A screen that sums up the latest Endless run, and lies behind each of its boards."""

    name = "Endless"
    topics = (
        Topic(
            "Sail",
            "Each board has one try, and a miss costs a life. A run waits while you are away.",
            "enter n",
        ),
        Topic("Learn from it", "Choose a finished board to play it again, for no score.", "ctrl+c"),
        Topic(
            "Race a friend",
            f"The same seed gives the same boards, on generator {GENERATOR_VERSION}. "
            "One that you have played before cannot raise your best.",
            "s",
        ),
    )

    def __init__(self, services: Services) -> None:
        """Load the saved run and get ready to play it, or save a new run if it is over.

        If the player has yet to see how the last run ended, the screen opens on that instead.
        """
        super().__init__(services)
        self._file = services.save_file(ENDLESS_FILE, SavedEndless())
        self._cards = Scroller("boards")
        self._sparks_began: float | None = None
        self._scrolled_to: int | None = None  # the index of the board that was last scrolled to
        self._reload_run()
        self._opening_request: Request | None = None
        if not self.run.has_recap_waiting:
            self._opening_request = self._begin() if self.run.is_over else PlayNextBoard(self.run)

    def _reload_run(self) -> None:
        """Reread the save file, and show the run that it holds now."""
        self.run = EndlessRun(self._file.refresh(), self.services.progress)
        self.sea_name = self.run.sea_name(len(self.run.log.results))

    def catch_up(self) -> Request | None:
        """Return the request to play a board, the first time only, so that Endless opens on one.

        Return None after that, or if the player has yet to see how the last run ended.
        """
        request = self._opening_request
        self._opening_request = None
        return request

    def resume(self) -> None:
        """Load the run again, since a board may have been played."""
        self._reload_run()

    def tick(self, seconds: float) -> bool:
        """Generate the coming boards or, if the run has ended, save that its summary was seen.

        Always return False, since neither needs drawing.
        """
        if not self.run.is_over:
            self.run.prepare(IDLE_SLICE)
        elif self.run.has_recap_waiting:
            self.run.mark_recapped()
        return False

    def _sail(self) -> PlayNextBoard | None:
        """Return the request to play the run's next board, or None if the run is over."""
        self._reload_run()
        return None if self.run.is_over else PlayNextBoard(self.run)

    def _begin(self, seed: str = "") -> PlayNextBoard:
        """Start a run on this seed, or on a new one, and return the request to play it."""
        self._sparks_began = None
        self.run = EndlessRun.begin(self._file, self.services.progress, seed)
        return PlayNextBoard(self.run)

    def _begin_another(self, seed: str = "") -> Request | None:
        """Start a new run from `seed`, or a fresh one for "", and return the request to play it.

        If that would end a run that is under way, ask first, and return None.
        """
        self._reload_run()
        if self.run.is_over or not self.run.log.results:
            return self._begin(seed)
        end = Command("Start a new run", partial(self._begin, seed))
        text = "It cannot be taken up again afterwards."
        self.open(Question("End this run?", text, [end], "Keep it"))
        return None

    def _ask_for_seed(self) -> None:
        """Open a dialog in which the player types the seed for a new run."""
        self.open(NameDialog("Play this seed", self.run.seed, MAX_SEED, self._begin_another))

    def draw(self, frame: Frame) -> None:
        """Draw the run's boards, and a side panel with its score, its mistakes and the buttons."""
        more = [Command("Type a seed…", self._ask_for_seed, ("s",))]
        body, _ = self.header(frame, "Endless", f"Seed “{self.run.seed}”", more=more)
        side = body.take_right(SIDE_WIDTH, GAP + 4)
        self._draw_boards(frame, body.inset(0, 4))
        frame.panel(side, radius=PANEL_ROUND)
        inside = side.inset(PAD)
        self._draw_buttons(frame, inside)
        self._draw_score(frame, inside)
        self._draw_tally(frame, inside.take_top(62, 2).inset(0, 4))
        self._draw_mistakes(frame, inside)

    def _draw_buttons(self, frame: Frame, box: Box) -> None:
        """Draw the buttons to sail on, start a new run and copy the result, low in `box`."""
        standing = self.run.standing
        result = (
            f"Distinct Islands, Endless: {counted(standing.score, 'point')}, "
            f"{counted(standing.cleared, 'board')} on seed “{standing.seed}”"
        )
        copy_result = partial(self.services.copy, result, "the result")
        copy = Command("Copy the result", copy_result, ("ctrl+c",))
        if self.run.is_over:
            onward = Command("New run", self._begin_another, ("enter", "n"))
            others = [copy]
        else:
            onward = Command("Sail on", self._sail, ("enter",))
            others = [copy, Command("New run", self._begin_another, ("n",))]
        button(frame, box.take_bottom(MAIN_BUTTON_HEIGHT, 8), onward, "primary", style=BUTTON)
        button_row(frame, box.take_bottom(ROW - 4, 8), others)

    def _draw_score(self, frame: Frame, box: Box) -> None:
        """Draw the run's lives and points, and how it compares with the player's best."""
        theme = frame.theme
        standing = self.run.standing
        best = self.services.progress.best_run
        equals_best = best and (best.seed, best.score) == (standing.seed, standing.score)
        is_best = equals_best and not self.run.is_practice
        has_ended_as_best = is_best and not standing.lives
        row = box.take_top(30)
        stars(frame, row.take_right(78), standing.lives, "heart")
        if has_ended_as_best:
            frame.text("A new best!", row, TITLE, theme.good)
        else:
            frame.text("Your run" if standing.lives else "Out of lives", row, TITLE)
        row = box.take_top(56)
        score = frame.text(f"{standing.score:,}", row, HUGE, theme.accent)
        row.take_left(score.w, 10)
        frame.text("points", row.moved(0, 10), BODY)
        if self.run.is_practice:
            words = "You have played this seed before, so it is practice."
            frame.flow(words, box, SMALL, theme.muted, 2)
        if best and not is_best:
            words = f"Your best is {best.score:,}, from {counted(best.cleared, 'board')}."
            frame.flow(words, box, SMALL, theme.muted)
        if has_ended_as_best:
            if self._sparks_began is None:
                self._sparks_began = frame.now
            draw_sparks(frame, score.centre, 170, frame.motion(self._sparks_began, SPARKS_SECONDS))

    def _draw_tally(self, frame: Frame, box: Box) -> None:
        """Draw, for each kind of board, how many were cleared out of those played."""
        labelled = [
            (self._kind_label(board_index, result), result)
            for board_index, result in enumerate(self.run.log.results)
        ]
        places = [place for row in box.rows(2, 4) for place in row.columns(2, 4)]
        for kind, place in zip(self.run.kinds, places, strict=False):
            results = [result for label, result in labelled if label == KINDS[kind].label]
            cleared = sum(bool(result.stars) for result in results)
            frame.panel(place, mix(frame.theme.panel, frame.theme.raised, 0.6), 8)
            line = place.inset(7, 0)
            frame.text(KINDS[kind].label, line, SMALL, frame.theme.muted)
            frame.text(f"{cleared} of {len(results)}", line, SMALL, align="right")

    def _draw_mistakes(self, frame: Frame, box: Box) -> None:
        """Draw the last few boards that were missed, each with what went wrong."""
        box.take_top(10)
        results = self.run.log.results
        missed = [board_index for board_index, result in enumerate(results) if not result.stars]
        listed = missed[-MISSES_LISTED:]
        if not listed:
            words = "No miss yet. The boards get harder, and after the third the rules may change."
            frame.flow(words, box, BODY, frame.theme.muted)
        for number, board_index in enumerate(listed):
            result = results[board_index]
            room = box.inset().take_top(box.h / (len(listed) - number) - 8)
            title = f"Board {board_index + 1}: {self._kind_label(board_index, result)}"
            frame.text(title, room.take_top(20), CARD_TITLE, frame.theme.bad)
            box.take_top(20 + frame.paragraph(result.mistake, room, SMALL), 8)

    def _kind_label(self, board_index: int, result: Result | None) -> str:
        """Return the label of a board's kind, such as "Steer".

        It comes from the board that `result` has saved or, failing that, from the run's seed.
        """
        saved_label = _saved_kind_label(result.board) if result else ""
        return saved_label or KINDS[self.run.recipe(board_index).kind].label

    def _draw_boards(self, frame: Frame, box: Box) -> None:
        """Draw a card for each board of the run, and scroll to the next when one is finished."""
        results = self.run.log.results
        is_over = self.run.is_over
        count = max(FEWEST_CARDS, len(results) if is_over else len(results) + 1)
        height = (box.h - 2 * GAP) / 3
        if count > FEWEST_CARDS:
            height -= 16  # so that part of a fourth row shows
        for board_index, place in card_places(frame, box, self._cards, count, COLUMNS, height):
            is_finished = board_index < len(results)
            if (board_index + 1) % COLUMNS and board_index + 1 < count:  # a card is to its right
                x, y = place.centre[0], place.centre[1] - 12
                start, end = (x + place.w * 0.3, y), (x + place.w * 0.7 + GAP, y)
                draw_way(frame, start, end, 2 if is_finished else 0)
            if is_finished:
                self._draw_finished_board(frame, place, board_index, results[board_index])
            else:
                is_next = board_index == len(results) and not is_over
                self._draw_coming_board(frame, place, board_index, is_next=is_next)
        if self._scrolled_to != len(results):
            self._scrolled_to = len(results)
            top = len(results) // COLUMNS * (height + GAP)
            self._cards.reveal(top, top + height + GAP)
            frame.needs_redraw = True

    def _draw_finished_board(
        self, frame: Frame, box: Box, board_index: int, result: Result
    ) -> None:
        """Draw a finished board's card, with its stars or a cross. A click replays it, unscored."""
        theme = frame.theme
        level = level_in(result.board)
        name = f"board {board_index}"
        if level:
            play = partial(Play, LevelContext.alone(level, kept=False))
            frame.add(Control(name, box, play, radius=13))
        frame.panel(box, mix(theme.panel, theme.text, 0.08 * frame.is_hovered(name)))
        if not result.stars:
            frame.outline(box, theme.bad)
        inside = box.inset(7)
        row = inside.take_bottom(22, 4).inset(3, 0)
        if result.stars:
            stars(frame, row.take_right(48), result.stars)
        else:
            frame.icon("cross", row.take_right(18).centre, 18, theme.bad)
        frame.text(f"{board_index + 1}  {self._kind_label(board_index, result)}", row, SMALL)
        if level:
            with frame.themed(at_sea(theme, self.run.sea_name(board_index))):
                draw_level_thumbnail(frame, inside, level)

    def _draw_coming_board(
        self, frame: Frame, box: Box, board_index: int, *, is_next: bool
    ) -> None:
        """Draw an unplayed board as an island. The next has the boat, and later ones are hazy."""
        theme = frame.theme
        shape = grown_island(f"{self.run.seed}/{board_index}")
        label = box.inset().take_bottom(34)
        sea = box.inset(0, 14).moved(0, -12)
        draw_island_in(frame, sea.inset(34, 18), shape, self.run.sea_name(board_index), 22)
        if is_next:
            frame.add(Control("next board", box, self._sail, tab_stop=False))
            draw_boat(frame, (box.x + 30, sea.bottom - 8), 58)
        else:
            veil_with_sea(frame, sea, 0.72)
        words = f"{board_index + 1}  {self._kind_label(board_index, None)}"
        style, ink = (CARD_TITLE, theme.accent) if is_next else (SMALL, theme.muted)
        frame.text(words, label, style, ink, "centre")


@lru_cache(maxsize=1024)
def _saved_kind_label(board: str) -> str:
    """Return the label of the kind of level in a board's saved text, or "" if it is unreadable."""
    level = level_in(board)
    return kind_of(level).label if level else ""
