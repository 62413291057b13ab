"""What every kind of puzzle screen shares: hints, undo, the score at stake and saving."""

from abc import abstractmethod
from dataclasses import replace
from typing import Generic, TypeVar

from game.core.jobs import Steps
from game.kinds.table import kind_of
from game.play import scoring
from game.play.context import LevelContext
from game.play.hints import Hint
from game.play.outcome import Outcome
from game.play.rounds import Round
from game.scenes.level_header import level_header
from game.scenes.requests import Export, Instead, Play, Reveal, SeeAnswers, Work
from game.scenes.scene import IDLE_SLICE, Scene
from game.scenes.services import Services
from game.storage.reading import Reading
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.cues import Cue
from game.ui.frame import Frame
from game.ui.note_strip import NOTE_HEIGHT, note_strip
from game.ui.theme import BODY, GAP, ROW, SIDE
from game.ui.widgets import Kind, button, stars, undo_commands
from game.views.board import BoardView, raw_toggle

R = TypeVar("R", bound=Round)


class RoundScene(Scene, Generic[R]):
    name = "Puzzle"
    has_board = True
    is_judged_in_reveal = False  # so a commit makes no sound

    def __init__(self, services: Services, context: LevelContext, played: R) -> None:
        super().__init__(services)
        self.context = context
        self.level = context.level
        self.round = played
        self.in_play = self.level if context.kept else None
        self.board = BoardView(is_raw=self.level.raw)
        self._saved = played.record
        self._stored, self._is_stale = services.record_of(context), False  # as the file has it
        self._has_begun = False  # the first frame has enough to do
        self._page = played.hints_taken  # 0 is the intro

    @abstractmethod
    def draw_board(self, frame: Frame, box: Box) -> None: ...

    @abstractmethod
    def draw_side(self, frame: Frame, box: Box) -> None: ...

    @property
    def hint(self) -> Hint | None:
        """The hint on show."""
        hints = self.round.hints
        return hints[self._page - 1] if 0 < self._page <= len(hints) else None

    def tick(self, seconds: float) -> bool:
        """Hints are found while the player thinks, so that they are ready when wanted."""
        search, is_first_frame, self._has_begun = self.round.hint_search, not self._has_begun, True
        if search.is_done or is_first_frame or not search.advance(IDLE_SLICE):
            return False
        self._page = min(self._page, self.round.hints_taken)
        return True

    def resume(self) -> None:
        self._is_stale = self.services.record_of(self.context) != self._stored

    def catch_up(self) -> Request | None:
        """Another screen has shown the answer, or played this very level: take it from there."""
        return Instead(Play(self.context)) if self._is_stale else None

    def receive(self, reading: Reading, source: str) -> Request | None:
        if not self.context.run:
            return super().receive(reading, source)
        self.services.tell("Nothing can be opened during a run.")  # it might be this very board
        return None

    def draw(self, frame: Frame) -> None:
        body, _ = level_header(self, frame, self.context, Export(self.level))
        side = body.take_right(SIDE, GAP + 4)
        note = body.take_bottom(NOTE_HEIGHT, 8)
        stakes, tools = side.take_bottom(26, 8), side.take_bottom(ROW, GAP - 2)
        self.draw_board(frame, body)
        self.draw_side(frame, side)
        self._draw_tools(frame, tools)
        self._draw_stakes(frame, stakes)
        self._draw_note(frame, note)

    def _draw_tools(self, frame: Frame, row: Box) -> None:
        undo, redo = undo_commands(self.round.history)
        if self.has_board:
            kind: Kind = "chosen" if self.board.is_raw else "plain"
            button(frame, row.take_right(44, 6), raw_toggle(self.board), kind, name="raw")
        redo_place, undo_place = row.take_right(44, 6), row.take_right(44, 6)
        can = self.round.has_hint
        label = f"Hint  (−{scoring.HINT})" if can else "No more hints"
        button(frame, row, Command(label, self._take_hint, ("h",), can), name="hint")
        button(frame, undo_place, undo)
        button(frame, redo_place, redo)

    def _draw_stakes(self, frame: Frame, row: Box) -> None:
        worth, row = self.round.worth, row.inset(4, 0)
        if self.context.run:
            stars(frame, row.take_right(72), self.round.tries_left, "heart")
        else:
            stars(frame, row.take_right(72), scoring.stars(worth))
        best = self._saved.best
        text = f"Seen, so worth {worth}" if self.round.is_capped else f"Worth {worth} points"
        text += f"  ·  best {best}" if best else ""
        frame.text(text, row, BODY, frame.theme.muted)

    def _draw_note(self, frame: Frame, box: Box) -> None:
        if taken := self.round.hints_taken:
            pager = box.take_right(70, 4).middle(70, 32)
            earlier = Command(
                "Earlier note", lambda: self._turn(-1), ("[",), self._page > 0, "left"
            )
            later = Command(
                "Later note", lambda: self._turn(1), ("]",), self._page < taken, "right"
            )
            for place, command in zip(pager.columns(2, 6), (earlier, later), strict=True):
                button(frame, place, command)
        if hint := self.hint:
            note_strip(frame, box, hint.text, self.open, f"Hint {self._page}")
        elif self._page:
            note_strip(frame, box, "Looking for it again…", self.open, f"Hint {self._page}")
        else:
            note_strip(frame, box, self.level.intro, self.open)

    def _turn(self, pages: int) -> Request | None:
        self._page += pages
        return self.hint_changed()

    def _take_hint(self) -> Work:
        def steps() -> Steps[Request | None]:
            yield from self.round.take_hint()
            self._page = self.round.hints_taken
            self.services.sound(Cue.TAP)
            return self.hint_changed()

        return Work("Looking for a hint…", steps())

    def hint_changed(self) -> Request | None:
        """Called when another note comes on show."""
        return None

    def draw_show_me(self, frame: Frame, box: Box, kind: Kind = "plain") -> None:
        def give_up() -> Request | None:
            self.round.give_up()
            return self.conclude(self.round.outcome)

        # A guess can still earn three stars afterwards, so it needs no warning.
        at_stake = [self.in_play] if self.in_play and not kind_of(self.level).asks_for_count else []
        button(frame, box, Command("Show me", lambda: SeeAnswers(at_stake, give_up), ("s",)), kind)

    def conclude(self, outcome: Outcome | None) -> Request | None:
        """Save, and go to the reveal if there is an outcome to show."""
        levels, progress = self.context.pack.levels, self.services.progress
        was_complete = all(progress.stars([level]) for level in levels)
        self.autosave()
        if not self.is_judged_in_reveal:
            self.services.sound(Cue.RIGHT if outcome and outcome.solved else Cue.WRONG)
        if not outcome:
            return None
        completes = not was_complete and all(progress.stars([level]) for level in levels)
        context = self.context
        if run := context.run:
            lost = max(outcome.misses, not outcome.solved)
            context = replace(
                context, run=(run := run.after(outcome.score, lost, solved=outcome.solved))
            )
            progress.keep_run(run)
        reveal = Reveal(context, self.round, outcome, completes)
        return Instead(reveal) if outcome.ends_round else reveal

    def autosave(self) -> None:
        # Only changes are saved, so an idle copy of the game does not undo another's round.
        if self.context.kept and (record := self.round.record) != self._saved:
            self.services.progress.keep(self.level, record)
            self._saved, self._stored = record, self.services.record_of(self.context)
