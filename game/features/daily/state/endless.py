"""The rules and the save of Endless, whose boards get harder until three have been missed."""

import random
from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from typing import ClassVar

from game.core.level import FIRST_SWITCHES, Level
from game.core.rules import Rules
from game.features.daily.state.log import Log, LoggedRun, Recipe, seed_of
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
# From each of these boards on, one more of the rules may be switched on.
NEW_RULE_BOARDS = (3, 12)
SWITCH_CHANCE = 0.5  # that a rule which may be switched on is


@dataclass(frozen=True)
class SavedEndless:
    """The save file's contents: the latest run, and the seeds of all the earlier ones."""

    holds: ClassVar = "the Endless run"

    seed: str = ""  # of the latest run
    log: Log = field(default_factory=Log)
    is_practice: bool = False  # its seed had been played before, so its answers may be known
    played: tuple[str, ...] = ()  # every seed so far
    runs: int = 0  # how many have been begun, which tells apart two runs with one seed
    is_recapped: bool = False  # the player has seen how it ended


def _normalised(seed: str) -> str:
    """Return a seed in small letters with single spaces, however a class has copied it down."""
    return " ".join(seed.casefold().split())


def _new_seed(known: Container[str]) -> str:
    """Return a random seed, such as "reef 12345", that is not among those `known`."""
    while True:
        seed = f"{random.choice(SEED_WORDS)} {random.randrange(10_000, 100_000)}"
        if seed not in known:
            return seed


class EndlessRun(LoggedRun):
    """The Endless run that the save file holds when this object is made."""

    keeps_boards = True

    def __init__(self, file: SaveFile[SavedEndless], progress: Progress) -> None:
        """Refer to the run that the save file holds now. `begin` starts a new one."""
        self._file, self._progress = file, progress
        self.seed = file.value.seed
        self.is_practice = file.value.is_practice
        self._number = file.value.runs

    @classmethod
    def begin(
        cls, file: SaveFile[SavedEndless], progress: Progress, seed: str = ""
    ) -> "EndlessRun":
        """Save a new run in place of the last, and return it.

        Without a seed, it gets one that has never been played. A seed that has makes it practice.
        """
        # The number is fixed now, for the change may be made again on top of another window's.
        number = file.refresh().value.runs + 1
        best = progress.best_run
        known = {*file.value.played, _normalised(best.seed) if best else ""}
        seed = seed or _new_seed(known)

        def change(saved: SavedEndless) -> SavedEndless:
            """Return a save that holds the new run, as practice if its seed has been played."""
            is_known = _normalised(seed) in {*known, *saved.played}
            played = tuple(dict.fromkeys((*saved.played, _normalised(seed))))
            return SavedEndless(seed, Log(), is_known, played, number)

        file.update(change)
        return cls(file, progress)

    @property
    def log(self) -> Log:
        """The log of the run that the save file holds."""
        return self._file.value.log

    def update(self, change: Callable[[Log], Log]) -> None:
        """Apply `change` to the log and save it, unless another run has replaced this one."""
        self._update_saved(lambda saved: replace(saved, log=change(saved.log)))

    def _update_saved(self, change: Callable[[SavedEndless], SavedEndless]) -> None:
        """Apply `change` to the save, unless it now holds another run than this one."""
        self._file.update(lambda saved: change(saved) if self._is_in(saved) else saved)

    @property
    def standing(self) -> EndlessScore:
        """How the run stands so far: its boards cleared, lives left and score."""
        results = self.log.results
        cleared = sum(bool(result.stars) for result in results)
        lives = max(0, LIVES - sum(result.is_miss for result in results))
        return EndlessScore(self.seed, cleared, len(results), lives, self.log.score)

    @property
    def lives(self) -> int:
        """The lives that are left. Each miss costs one."""
        return self.standing.lives

    def _is_in(self, saved: SavedEndless) -> bool:
        """Return whether this is the saved run. Another window may have begun one in its place."""
        return (saved.runs, saved.seed) == (self._number, self.seed)

    @property
    def _is_current(self) -> bool:
        """Whether the save file still holds this run."""
        return self._is_in(self._file.value)

    @property
    def is_over(self) -> bool:
        """Whether it has no board to play: it was never begun, has no lives, or was replaced."""
        return not (self.seed and self.lives and self._is_current)

    @property
    def has_recap_waiting(self) -> bool:
        """Whether the run is out of lives, and the player has not yet seen its summary."""
        return not (self.lives or self._file.value.is_recapped)

    def mark_recapped(self) -> None:
        """Save that the player has seen the summary of how this run ended."""
        self._update_saved(lambda saved: replace(saved, is_recapped=True))

    def whereabouts(self, board_index: int) -> str:
        """Return the heading for a board, such as "Endless  ·  Board 4  ·  270 points"."""
        return f"Endless  ·  Board {board_index + 1}  ·  {self.log.score:,} points"

    def sea_name(self, board_index: int) -> str:
        """Return the text from which a board's sea is chosen. It changes every three boards."""
        return f"{_normalised(self.seed)}/{board_index // BOARDS_PER_DIFFICULTY}"

    @property
    def kinds(self) -> list[str]:
        """The kinds of board that this run has, of which the first is the plain guess."""
        return [kind for kind in GENERATED if kind != "clouds" or self.log.allows_clouds]

    def recipe(self, board_index: int) -> Recipe:
        """Return what the generator needs to make a board: its kind, seed, difficulty and rules.

        The boards come in groups that have one of each kind, with a guess first. So no kind comes
        twice running.
        """
        seed = _normalised(self.seed)
        group, place = divmod(board_index, len(self.kinds))
        first, *others = self.kinds
        kinds = [first, *Dice(f"{seed} kinds {group}").shuffled(others)]
        dice = Dice(f"{seed} rules {board_index}")
        most_switches = sum(board_index >= start for start in NEW_RULE_BOARDS)
        switches = dice.shuffled(FIRST_SWITCHES)[:most_switches]
        rules = Rules(**{name: dice.chance(SWITCH_CHANCE) for name in switches})
        difficulty = min(len(TIERS), 1 + board_index // BOARDS_PER_DIFFICULTY)
        return Recipe(kinds[place], seed_of(f"endless {seed}/{board_index}"), difficulty, rules)

    def finish(self, board_index: int, level: Level, outcome: Outcome, mistake: str) -> bool:
        """Save a board's result, and any new best score. Return whether the result was kept.

        `mistake` says in words what went wrong, if anything. A practice run sets no best score.
        """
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
