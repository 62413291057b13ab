"""The log that is saved of a run, and what Today's voyage and Endless both do with it."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from game.core.errors import BadInput
from game.core.jobs import Job, Steps
from game.core.level import Level
from game.core.rules import SLIDE_ONLY, Rules
from game.files.levels.writer import dumps_compactly
from game.files.reader import read_text
from game.puzzles.generating.generator import GENERATOR_VERSION
from game.puzzles.scoring import FULL_SCORE, Outcome, Record, stars
from game.puzzles.table import generated

BOARDS_MADE_AHEAD = 2  # after the one in hand
FIRST_GENERATOR_WITH_CLOUDS = 3
LOST_RESULT = "This result was lost when the save was damaged."


@dataclass(frozen=True)
class Result:
    """How one board of a run ended."""

    # A damaged result keeps its place, or each later one would be taken for another board's.
    stand_in: ClassVar = {"score": 0, "mistake": LOST_RESULT}

    score: Annotated[int, Meta(ge=0, le=FULL_SCORE)]
    mistake: str = ""  # what went wrong, in words
    board: str = ""  # the text of its level file, if the run keeps its boards

    @property
    def stars(self) -> int:
        """The stars that the score earns, from 0 to 3."""
        return stars(self.score)

    @property
    def is_miss(self) -> bool:
        """Whether the board was missed. One whose result was lost has the benefit of the doubt."""
        return not self.stars and self.mistake != LOST_RESULT


@dataclass(frozen=True)
class Log:
    """What is saved of a run: each finished board's result, and the board in hand."""

    results: tuple[Result, ...] = ()
    # The board in hand is saved whole, so a new generator cannot change it under its round.
    board: str = ""
    hints: Annotated[int, Meta(ge=0, le=1000)] = 0  # taken on the board in hand
    work: dict[str, object] = field(default_factory=dict)  # the saved round on that board
    generator: int = GENERATOR_VERSION  # the version that the run began on

    @property
    def allows_clouds(self) -> bool:
        """Whether the run may have Clouds boards. One begun before they came keeps its kinds."""
        return self.generator >= FIRST_GENERATOR_WITH_CLOUDS

    @property
    def score(self) -> int:
        """The total points of the finished boards."""
        return sum(result.score for result in self.results)

    @property
    def stars(self) -> int:
        """The total stars of the finished boards."""
        return sum(result.stars for result in self.results)


class Recipe(NamedTuple):
    """Everything that the generator needs to make one board, the same on any machine."""

    kind: str
    seed: int
    difficulty: int
    rules: Rules = SLIDE_ONLY


def seed_of(text: str) -> int:
    """Return a seed for the generator, made from any text. It is the same on every machine."""
    return int(hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12], 16)


@lru_cache(maxsize=16)
def _generator_job(recipe: Recipe) -> Job[Level]:
    """Return the job that generates a board. Asking again gives the same job, part done or done."""
    return Job(generated(*recipe))


@lru_cache(maxsize=64)
def level_in(board: str) -> Level | None:
    """Return the level that a board's saved text holds, or None if the text is empty or damaged."""
    try:
        return read_text(board).levels[0] if board else None
    except BadInput:
        return None


class LoggedRun(ABC):
    """A run of boards whose log is in a file, which another window of the game may be changing."""

    keeps_boards = False  # whether each result holds its board, to be played again

    @property
    @abstractmethod
    def log(self) -> Log:
        """What the file holds of this run."""

    @abstractmethod
    def update(self, change: Callable[[Log], Log]) -> None:
        """Save the log that `change` makes from the one in the file."""

    @abstractmethod
    def recipe(self, board_index: int) -> Recipe | None:
        """Return what the generator needs to make a board, or None if the run has no such board."""

    def board_in_hand(self) -> Steps[tuple[int, Level]]:
        """Return the index and the level of the first unfinished board.

        If the log does not hold it yet, it is generated and saved.
        """
        board_index = len(self.log.results)
        if level := level_in(self.log.board):
            return board_index, level
        recipe = self.recipe(board_index)
        assert recipe, "nothing asks for a board once a run is over"
        level = yield from _generator_job(recipe).rest()

        def with_board(log: Log) -> Log:
            """Return the log with the new board in it, unless it already holds one."""
            # Another window may have saved the board first.
            return log if level_in(log.board) else replace(log, board=dumps_compactly(level))

        self._update_board(board_index, with_board)
        return board_index, level

    def prepare(self, seconds: float) -> None:
        """Spend about `seconds` generating the next board that will be needed, if one is unmade."""
        in_hand = len(self.log.results)
        first_needed = in_hand + 1 if self.log.board else in_hand
        for board_index in range(first_needed, in_hand + 1 + BOARDS_MADE_AHEAD):
            recipe = self.recipe(board_index)
            if recipe and not _generator_job(recipe).is_done:
                _generator_job(recipe).advance(seconds)
                return

    def record(self, board_index: int) -> Record:
        """Return the saved hints and work for a board. It is empty unless that board is in hand."""
        log = self.log
        if board_index != len(log.results):
            return Record()
        return Record(hints=log.hints, work=log.work)

    def keep(self, board_index: int, record: Record) -> None:
        """Save the hints and work of a round in progress on the board in hand.

        A round that has ended is left for `finish`, which saves it in one go.
        """

        def with_round(log: Log) -> Log:
            """Return the log with the round's work, and the higher of the two counts of hints."""
            return replace(log, hints=max(log.hints, record.hints), work=dict(record.work))

        if not record.seen:
            self._update_board(board_index, with_round)

    def finish(self, board_index: int, level: Level, outcome: Outcome, mistake: str) -> bool:
        """Save a board's result, and return whether the log now holds that result.

        It does not if another window finished the board first, in a different way.
        """
        board = dumps_compactly(level) if self.keeps_boards else ""
        result = Result(outcome.score, mistake, board)
        self._update_board(
            board_index, lambda log: Log((*log.results, result), generator=log.generator)
        )
        results = self.log.results
        return board_index < len(results) and results[board_index] == result

    def _update_board(self, board_index: int, change: Callable[[Log], Log]) -> None:
        """Apply `change` to the log, but only if this board is still the one in hand.

        So a board that is already finished, perhaps in another window, keeps its result.
        """
        self.update(lambda log: change(log) if len(log.results) == board_index else log)
