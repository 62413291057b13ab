"""Endless: the boards of a run so far, and at its end the mistakes that were made."""

from functools import lru_cache, partial

from game.core.words import counted
from game.drawing.chart import draw_boat, draw_island_in, draw_way, grown_island
from game.drawing.cheers import SPARKS_SECONDS, draw_sparks
from game.drawing.level_cards import CARD_TITLE, card_places, level_thumbnail
from game.features.daily.state.endless import ENDLESS_FILE, MAX_SEED, EndlessRun, SavedEndless
from game.features.daily.state.log import Result, level_in
from game.puzzles.context import LevelContext
from game.puzzles.generating.generator import GENERATOR_VERSION
from game.puzzles.table import GENERATED, KINDS, kind_of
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
    FOOT,
    GAP,
    HUGE,
    PAD,
    PANEL_ROUND,
    ROW,
    SIDE,
    SMALL,
    TITLE,
    mix,
)

COLUMNS, LEAST_CARDS = 4, 12


class EndlessScreen(Screen):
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
        super().__init__(services)
        self._file = services.save_file(ENDLESS_FILE, SavedEndless())
        self._cards = Scroller("boards")
        self._sparks_began: float | None = None
        self._followed: int | None = None
        self._take_up()
        self._first: Request | None = None
        if not self.run.has_recap_waiting:
            self._first = self._begin() if self.run.is_over else PlayNextBoard(self.run)

    def _take_up(self) -> None:
        """The run as the file has it now."""
        self.run = EndlessRun(self._file.refresh(), self.services.progress)
        self.sea_name = self.run.sea_name(len(self.run.log.results))

    def catch_up(self) -> Request | None:
        """It opens on a board, with this screen behind."""
        first, self._first = self._first, None
        return first

    def resume(self) -> None:
        self._take_up()

    def tick(self, seconds: float) -> bool:
        if not self.run.is_over:
            self.run.prepare(IDLE_SLICE)
        elif self.run.has_recap_waiting:
            self.run.mark_recapped()
        return False

    def _sail(self) -> PlayNextBoard | None:
        self._take_up()
        return None if self.run.is_over else PlayNextBoard(self.run)

    def _begin(self, seed: str = "") -> PlayNextBoard:
        self._sparks_began = None
        self.run = EndlessRun.begin(self._file, self.services.progress, seed)
        return PlayNextBoard(self.run)

    def _begin_another(self, seed: str = "") -> Request | None:
        self._take_up()
        if self.run.is_over or not self.run.log.results:
            return self._begin(seed)
        end = Command("Start a new run", partial(self._begin, seed))
        text = "It cannot be taken up again afterwards."
        self.open(Question("End this run?", text, [end], "Keep it"))
        return None

    def _ask_for_seed(self) -> None:
        self.open(NameDialog("Play this seed", self.run.seed, MAX_SEED, self._begin_another))

    def draw(self, frame: Frame) -> None:
        more = [Command("Type a seed…", self._ask_for_seed, ("s",))]
        body, _ = self.header(frame, "Endless", f"Seed “{self.run.seed}”", more=more)
        side = body.take_right(SIDE, GAP + 4)
        self._draw_boards(frame, body.inset(0, 4))
        frame.panel(side, radius=PANEL_ROUND)
        inside = side.inset(PAD)
        self._draw_buttons(frame, inside)
        self._draw_score(frame, inside)
        self._draw_tally(frame, inside.take_top(58, 2).inset(0, 4))
        self._draw_mistakes(frame, inside)

    def _draw_buttons(self, frame: Frame, box: Box) -> None:
        run = self.run.standing
        how = f"{counted(run.score, 'point')}, {counted(run.cleared, 'board')} on seed “{run.seed}”"
        result = f"Distinct Islands, Endless: {how}"
        copy = Command(
            "Copy the result", lambda: self.services.copy(result, "the result"), ("ctrl+c",)
        )
        if self.run.is_over:
            onward, others = Command("New run", self._begin_another, ("enter", "n")), [copy]
        else:
            onward = Command("Sail on", self._sail, ("enter",))
            others = [copy, Command("New run", self._begin_another, ("n",))]
        button(frame, box.take_bottom(FOOT, 8), onward, "primary", style=BUTTON)
        button_row(frame, box.take_bottom(ROW - 4, 8), others)

    def _draw_score(self, frame: Frame, box: Box) -> None:
        theme, run, best = frame.theme, self.run.standing, self.services.progress.best_run
        is_best = (
            not self.run.is_practice and best and (best.seed, best.score) == (run.seed, run.score)
        )
        title = "Your run" if run.lives else "A new best!" if is_best else "Out of lives"
        row = box.take_top(30)
        stars(frame, row.take_right(78), run.lives, "heart")
        frame.text(title, row, TITLE, theme.good if is_best and not run.lives else None)
        row = box.take_top(56)
        score = frame.text(f"{run.score:,}", row, HUGE, theme.accent)
        row.take_left(score.w, 10)
        frame.text("points", row.moved(0, 10), BODY)
        if self.run.is_practice:
            frame.flow(
                "You have played this seed before, so it is practice.", box, SMALL, theme.muted, 2
            )
        if best and not is_best:
            frame.flow(
                f"Your best is {best.score:,}, from {counted(best.cleared, 'board')}.",
                box,
                SMALL,
                theme.muted,
            )
        if is_best and not run.lives:
            self._sparks_began = frame.now if self._sparks_began is None else self._sparks_began
            draw_sparks(frame, score.centre, 170, frame.motion(self._sparks_began, SPARKS_SECONDS))

    def _draw_tally(self, frame: Frame, box: Box) -> None:
        """How many of each kind were cleared."""
        labelled = [
            (self._label_of(board_index, it), it)
            for board_index, it in enumerate(self.run.log.results)
        ]
        for kind, place in zip(GENERATED, box.columns(len(GENERATED), 6), strict=True):
            own = [result for label, result in labelled if label == KINDS[kind].label]
            frame.panel(place, mix(frame.theme.panel, frame.theme.raised, 0.6), 8)
            upper, lower = place.inset(2, 5).rows(2)
            frame.text(
                f"{sum(bool(it.stars) for it in own)} of {len(own)}",
                upper,
                CARD_TITLE,
                align="centre",
            )
            frame.text(KINDS[kind].label, lower, SMALL, frame.theme.muted, "centre")

    def _draw_mistakes(self, frame: Frame, box: Box) -> None:
        box.take_top(10)
        missed = [
            (board_index, it) for board_index, it in enumerate(self.run.log.results) if not it.stars
        ][-3:]
        if not missed:
            words = "No miss yet. The boards get harder, and after the third the rules may change."
            frame.flow(words, box, BODY, frame.theme.muted)
        for number, (board_index, result) in enumerate(missed):
            room = box.inset().take_top(box.h / (len(missed) - number) - 8)
            title = f"Board {board_index + 1}: {self._label_of(board_index, result)}"
            frame.text(title, room.take_top(20), CARD_TITLE, frame.theme.bad)
            box.take_top(20 + frame.paragraph(result.mistake, room, SMALL), 8)

    def _label_of(self, board_index: int, result: Result | None) -> str:
        return (
            _label_in(result.board if result else "")
            or KINDS[self.run.order(board_index).kind].label
        )

    def _draw_boards(self, frame: Frame, box: Box) -> None:
        results, is_over = self.run.log.results, self.run.is_over
        count = max(LEAST_CARDS, len(results) + (not is_over))
        height = (box.h - 2 * GAP) / 3 - (16 if count > LEAST_CARDS else 0)
        for board_index, place in card_places(frame, box, self._cards, count, COLUMNS, height):
            if (board_index + 1) % COLUMNS and board_index + 1 < count:
                x, y = place.centre[0], place.centre[1] - 12
                way = (x + place.w * 0.3, y), (x + place.w * 0.7 + GAP, y)
                draw_way(frame, *way, 2 if board_index < len(results) else 0)
            if board_index < len(results):
                self._draw_board(frame, place, board_index, results[board_index])
            else:
                self._draw_uncharted(
                    frame, place, board_index, is_next=board_index == len(results) and not is_over
                )
        if self._followed != len(results):
            self._followed, frame.again = len(results), True
            top = len(results) // COLUMNS * (height + GAP)
            self._cards.reveal(top, top + height + GAP)

    def _draw_board(self, frame: Frame, box: Box, board_index: int, result: Result) -> None:
        theme, level, name = frame.theme, level_in(result.board), f"board {board_index}"
        if level:
            frame.add(
                Control(name, box, partial(Play, LevelContext.alone(level, kept=False)), radius=13)
            )
        frame.panel(box, mix(theme.panel, theme.text, 0.08 * frame.is_hot(name)))
        if not result.stars:
            frame.outline(box, theme.bad)
        inside = box.inset(7)
        row = inside.take_bottom(22, 4).inset(3, 0)
        if result.stars:
            stars(frame, row.take_right(48), result.stars)
        else:
            frame.icon("cross", row.take_right(18).centre, 18, theme.bad)
        frame.text(f"{board_index + 1}  {self._label_of(board_index, result)}", row, SMALL)
        if level:
            with frame.themed(at_sea(theme, self.run.sea_name(board_index))):
                level_thumbnail(frame, inside, level)

    def _draw_uncharted(self, frame: Frame, box: Box, board_index: int, *, is_next: bool) -> None:
        """A board to come is only an island in the haze."""
        theme, shape = frame.theme, grown_island(f"{self.run.seed}/{board_index}")
        label, sea = box.inset().take_bottom(34), box.inset(0, 14).moved(0, -12)
        draw_island_in(frame, sea.inset(34, 18), shape, self.run.sea_name(board_index), 22)
        if is_next:
            frame.add(Control("next board", box, self._sail, tab_stop=False))
            draw_boat(frame, (box.x + 30, sea.bottom - 8), 58)
        else:
            veil_with_sea(frame, sea, 0.72)
        words = f"{board_index + 1}  {self._label_of(board_index, None)}"
        frame.text(
            words,
            label,
            CARD_TITLE if is_next else SMALL,
            theme.accent if is_next else theme.muted,
            "centre",
        )


@lru_cache(maxsize=1024)
def _label_in(board: str) -> str:
    return kind_of(level).label if (level := level_in(board)) else ""
