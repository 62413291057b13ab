"""What every screen on which a level is played shares: its round, saved and reported."""

from collections.abc import Callable
from typing import Generic, TypeVar

from game.puzzles.attempt import Attempt
from game.puzzles.context import LevelContext
from game.puzzles.round import Round
from game.screens.requests import Instead, Play
from game.screens.screen import Screen
from game.screens.services import Services
from game.widgets.controls import Request

R = TypeVar("R", bound=Round)


class BaseRoundScreen(Screen, Generic[R]):
    """A screen that holds a round, saves it, and reports it as homework. It draws nothing."""

    name = "Puzzle"

    def __init__(self, services: Services, context: LevelContext, played: R) -> None:
        """Set up the screen for the round `played`, new or resumed."""
        super().__init__(services)
        self.context = context
        self.level = context.level
        self.round = played
        self.sea_name = context.sea_name
        self.in_play = self.level if context.kept and not context.run else None
        self._saved = played.record
        self._stored = services.record_of(context)  # the record as the file has it
        self._is_stale = False  # whether another screen has changed that
        self.report_attempt: Callable[[Attempt], None] | None = None  # is told of each change

    def resume(self) -> None:
        """Note whether the screen that has just closed changed this level's saved record."""
        self._is_stale = self.services.record_of(self.context) != self._stored

    def catch_up(self) -> Request | None:
        """Return the request to reopen the level if its saved record has changed, or else None.

        It changes when another screen shows the level's answer, or plays it.
        """
        return Instead(Play(self.context)) if self._is_stale else None

    def autosave(self) -> None:
        """Save the round if it has changed and is to be kept, and tell any `report_attempt`."""
        # Only changes are saved, so an idle copy of the game does not undo another's round.
        if self.context.kept and (record := self.round.record) != self._saved:
            self.services.keep(self.context, record)
            self._saved, self._stored = record, self.services.record_of(self.context)
        if self.report_attempt:
            self.report_attempt(self.round.attempt)
