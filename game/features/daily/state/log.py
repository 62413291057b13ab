"""What is saved of a trip, and what today's voyage and Endless both do with it."""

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
from game.puzzles.scoring import FULL, Outcome, Record, stars
from game.puzzles.table import generated

MADE_AHEAD = 2  # boards, after the one in hand
LOST = "This result was lost when the save was damaged."


@dataclass(frozen=True)
class Result:
    # A damaged result keeps its place, or each later one would be taken for another board's.
    stand_in: ClassVar = {"score": 0, "mistake": LOST}

    score: Annotated[int, Meta(ge=0, le=FULL)]
    mistake: str = ""
    board: str = ""  # as a level's file, where a recap wants it

    @property
    def stars(self) -> int:
        return stars(self.score)

    @property
    def is_miss(self) -> bool:
        """Whether the board was missed. One whose result was lost has the benefit of the doubt."""
        return not self.stars and self.mistake != LOST


@dataclass(frozen=True)
class Log:
    results: tuple[Result, ...] = ()
    # The board in hand is saved whole, so a new generator cannot change it under its round.
    board: str = ""
    hints: Annotated[int, Meta(ge=0, le=1000)] = 0
    work: dict[str, object] = field(default_factory=dict)
    generator: int = GENERATOR_VERSION  # the version that it began on

    @property
    def score(self) -> int:
        return sum(result.score for result in self.results)

    @property
    def stars(self) -> int:
        return sum(result.stars for result in self.results)


class Order(NamedTuple):
    """All that decides a generated board."""

    kind: str
    seed: int
    difficulty: int
    rules: Rules = SLIDE_ONLY


def seed_of(text: str) -> int:
    return int(hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12], 16)


@lru_cache(maxsize=16)
def _making(order: Order) -> Job[Level]:
    return Job(generated(*order))


@lru_cache(maxsize=64)
def level_in(board: str) -> Level | None:
    """None where a save has none, or has been damaged there."""
    try:
        return read_text(board).levels[0] if board else None
    except BadInput:
        return None


class LoggedRun(ABC):
    """A `Run` whose log is in a file, which another copy of the game may be changing."""

    keeps_boards = False

    @property
    @abstractmethod
    def log(self) -> Log: ...

    @abstractmethod
    def update(self, change: Callable[[Log], Log]) -> None: ...

    @abstractmethod
    def order(self, board_index: int) -> Order | None:
        """None past the end."""

    def board_in_hand(self) -> Steps[tuple[int, Level]]:
        board_index = len(self.log.results)
        if level := level_in(self.log.board):
            return board_index, level
        order = self.order(board_index)
        assert order, "nothing asks for a board once a trip is over"
        level = yield from _making(order).rest()
        self._update_board(
            board_index,
            lambda log: replace(
                log, board=log.board if level_in(log.board) else dumps_compactly(level)
            ),
        )
        return board_index, level

    def prepare(self, seconds: float) -> None:
        first = len(self.log.results)
        orders = filter(
            None, map(self.order, range(first + bool(self.log.board), first + 1 + MADE_AHEAD))
        )
        if job := next((job for job in map(_making, orders) if not job.is_done), None):
            job.advance(seconds)

    def record(self, board_index: int) -> Record:
        log = self.log
        return (
            Record(hints=log.hints, work=log.work) if board_index == len(log.results) else Record()
        )

    def keep(self, board_index: int, record: Record) -> None:
        if not record.seen:  # or the round has ended, which is for `finish` to save in one go
            self._update_board(
                board_index,
                lambda log: replace(
                    log, hints=max(log.hints, record.hints), work=dict(record.work)
                ),
            )

    def finish(self, board_index: int, level: Level, outcome: Outcome, mistake: str) -> bool:
        result = Result(outcome.score, mistake, dumps_compactly(level) if self.keeps_boards else "")
        self._update_board(
            board_index, lambda log: Log((*log.results, result), generator=log.generator)
        )
        return self.log.results[board_index : board_index + 1] == (result,)

    def _update_board(self, board_index: int, change: Callable[[Log], Log]) -> None:
        """A board that is already finished, perhaps in another window, keeps its result."""
        self.update(lambda log: change(log) if len(log.results) == board_index else log)
