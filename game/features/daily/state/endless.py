"""An Endless run: boards that get harder, until three have been missed."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import ClassVar

from game.core.level import FIRST_SWITCHES, Level
from game.core.rules import Rules
from game.features.daily.state.log import Log, LoggedRun, Order, seed_of
from game.files.saves.progress import LIVES, EndlessScore, Progress
from game.files.saves.save_file import SaveFile
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.generator import TIERS
from game.puzzles.scoring import Outcome
from game.puzzles.table import GENERATED

ENDLESS_FILE = "endless.json"
SEED_WORDS = ("atoll", "coral", "harbour", "lagoon", "pebble", "puffin", "reef", "tide")
MAX_SEED = 40  # characters
BOARDS_PER_DIFFICULTY = 3
ONE_SWITCH, TWO_SWITCHES = 3, 12  # the boards from which the rules may change so much
SWITCH_CHANCE = 0.5


@dataclass(frozen=True)
class SavedEndless:
    holds: ClassVar = "the Endless run"

    seed: str = ""  # of the latest run
    log: Log = field(default_factory=Log)
    is_practice: bool = False  # its seed had been played before, so its answers may be known
    played: tuple[str, ...] = ()  # every seed so far
    runs: int = 0  # begun so far, which tells two with one seed apart
    is_recapped: bool = False  # the player has seen how it ended


def _as_copied(seed: str) -> str:
    """A class copies a seed from the board in any capitals and spacing."""
    return " ".join(seed.casefold().split())


class EndlessRun(LoggedRun):
    """The run that the file holds now."""

    keeps_boards = True

    def __init__(self, file: SaveFile[SavedEndless], progress: Progress) -> None:
        self._file, self._progress = file, progress
        self.seed, self.is_practice = file.value.seed, file.value.is_practice
        self._number = file.value.runs

    @classmethod
    def begin(
        cls, file: SaveFile[SavedEndless], progress: Progress, seed: str = ""
    ) -> "EndlessRun":
        """In place of the last. Without a seed, it gets one that has never been played."""
        # The number is fixed now, for the change may be made again on top of another window's.
        best, number = progress.best_run, file.refresh().value.runs + 1
        known = {*file.value.played, _as_copied(best.seed) if best else ""}
        while not seed:
            seed = f"{random.choice(SEED_WORDS)} {random.randrange(10_000, 100_000)}"
            seed = "" if seed in known else seed

        def change(saved: SavedEndless) -> SavedEndless:
            is_known = _as_copied(seed) in {*known, *saved.played}
            played = tuple(dict.fromkeys((*saved.played, _as_copied(seed))))
            return SavedEndless(seed, Log(), is_known, played, number)

        file.update(change)
        return cls(file, progress)

    @property
    def log(self) -> Log:
        return self._file.value.log

    def update(self, change: Callable[[Log], Log]) -> None:
        self._file.update(lambda it: replace(it, log=change(it.log)) if self._is_in(it) else it)

    @property
    def standing(self) -> EndlessScore:
        results = self.log.results
        cleared = sum(bool(result.stars) for result in results)
        lives = max(0, LIVES - sum(result.is_miss for result in results))
        return EndlessScore(self.seed, cleared, len(results), lives, self.log.score)

    @property
    def lives(self) -> int:
        return self.standing.lives

    def _is_in(self, saved: SavedEndless) -> bool:
        """Return whether this is the saved run. Another window may have begun one in its place."""
        return (saved.runs, saved.seed) == (self._number, self.seed)

    @property
    def _is_current(self) -> bool:
        return self._is_in(self._file.value)

    @property
    def is_over(self) -> bool:
        return not (self.seed and self.lives and self._is_current)

    @property
    def has_recap_waiting(self) -> bool:
        return not (self.lives or self._file.value.is_recapped)

    def mark_recapped(self) -> None:
        self._file.update(lambda it: replace(it, is_recapped=True) if self._is_in(it) else it)

    def whereabouts(self, board_index: int) -> str:
        return f"Endless  ·  Board {board_index + 1}  ·  {self.log.score:,} points"

    def sea_name(self, board_index: int) -> str:
        return f"{_as_copied(self.seed)}/{board_index // BOARDS_PER_DIFFICULTY}"

    def order(self, board_index: int) -> Order:
        """Each three boards are one of each kind, and a guess comes first."""
        seed, (three, place) = _as_copied(self.seed), divmod(board_index, len(GENERATED))
        kinds = [GENERATED[0], *Dice(f"{seed} kinds {three}").shuffled(GENERATED[1:])]
        dice = Dice(f"{seed} rules {board_index}")
        switches = dice.shuffled(FIRST_SWITCHES)[
            : (board_index >= ONE_SWITCH) + (board_index >= TWO_SWITCHES)
        ]
        rules = Rules(**{name: dice.chance(SWITCH_CHANCE) for name in switches})
        difficulty = min(len(TIERS), 1 + board_index // BOARDS_PER_DIFFICULTY)
        return Order(kinds[place], seed_of(f"endless {seed}/{board_index}"), difficulty, rules)

    def finish(self, board_index: int, level: Level, outcome: Outcome, mistake: str) -> bool:
        is_kept = super().finish(board_index, level, outcome, mistake) and self._is_current
        if is_kept and not self.is_practice:
            self._progress.keep_run(self.standing)
        return is_kept


def title_note(file: SaveFile[SavedEndless], progress: Progress) -> str:
    """Return a few words for the title screen: the board in hand, or else the best score."""
    run = EndlessRun(file, progress)
    if not run.is_over and run.log.results:
        return f"On board {len(run.log.results) + 1}"
    return f"Best {progress.best_run.score:,}" if progress.best_run else ""
