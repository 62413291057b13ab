"""Guess: the player says how many distinct shapes there are, or sorts the islands by shape."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from string import ascii_letters

from game.core.fit import Fit, best_fit
from game.core.grid import MAX_SIDE
from game.core.history import History
from game.core.jobs import Steps
from game.core.solver import Solution, group
from game.puzzles.attempt import Miss
from game.puzzles.context import LevelContext
from game.puzzles.guess.diagnosis import (
    Tags,
    agrees,
    cause_of,
    diagnose,
    diagnose_sorting,
    mistagged,
)
from game.puzzles.guess.hints import guess_hints
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Diagnosis, Outcome, Record

MOST_TAGS = MAX_SIDE * MAX_SIDE
MOST_SORTED = 30  # islands; with more, every try is a number
LETTERS = ascii_letters.swapcase()


@dataclass(frozen=True)
class SavedGuess:
    checks: tuple[tuple[int, int], ...] = ()  # pairs of islands checked for a fee
    tags: tuple[tuple[int, int], ...] = ()  # island and tag
    sortings: tuple[tuple[int, ...], ...] = ()  # each wrong one, as `Solution.family_of` would be


class GuessRound(Round):
    def __init__(
        self,
        context: LevelContext,
        record: Record,
        truth: Solution,
        centres: list[tuple[float, float]],
    ) -> None:
        super().__init__(context, record)
        self.truth = truth
        self.centres = centres  # of each island, for the arrow keys
        self._free_checks = context.chapter == 1
        saved, islands = unpacked(record, SavedGuess), range(len(truth.islands))
        self.tags: History[Tags] = History(
            {
                island: tag
                for island, tag in saved.tags
                if island in islands and 0 <= tag < MOST_TAGS
            }
        )
        self._checks = saved.checks
        self._sortings = tuple(each for each in saved.sortings if len(each) == len(islands))
        self.diagnosis: Diagnosis | None = None  # of the last miss
        self._diagnosed: dict[str, Miss] = {}  # by what was said
        last_tags = dict(enumerate(self._sortings[-1])) if self._sortings else self.tags.now
        self._undiagnosed = (self.misses[-1], last_tags) if self.misses else None

    @property
    def history(self) -> History[Tags]:
        return self.tags

    @property
    def work(self) -> Mapping[str, object]:
        return packed(
            SavedGuess(self._checks, tuple(sorted(self.tags.now.items())), self._sortings)
        )

    @property
    def wrong_answers(self) -> list[Miss]:
        numbers = self.misses[: max(0, len(self.misses) - len(self._sortings))]
        answers = [*map(str, numbers), *map(_in_letters, self._sortings)]
        return [self._diagnosed.get(said, Miss(said)) for said in answers]

    @property
    def right_answer(self) -> str:
        return _in_letters(self._sorting) if self.is_sorting else str(self.truth.distinct)

    def find_hints(self) -> Steps[list[Hint]]:
        return guess_hints(self.level, self.truth)

    @property
    def _hints_paid(self) -> int:
        return super()._hints_paid + len(self._checks)

    @property
    def needs_tags(self) -> bool:
        """Once the answer is known, only the tags can show that the player sees it."""
        return self._record.seen or self._record.shown

    @property
    def is_capped(self) -> bool:
        return False

    @property
    def is_sorting(self) -> bool:
        """Whether this try is a sorting. A number is worth one try, and only an unseen one."""
        return 0 < len(self.truth.islands) <= MOST_SORTED and bool(self.misses or self.needs_tags)

    @property
    def untagged(self) -> list[int]:
        return [island for island in range(len(self.truth.islands)) if island not in self.tags.now]

    @property
    def has_missed_a_sorting(self) -> bool:
        return bool(self._sortings)

    @property
    def is_known_wrong(self) -> bool:
        """Whether this very sorting has missed, under any letters."""
        return not self.untagged and self._sorting in self._sortings

    @property
    def _sorting(self) -> tuple[int, ...]:
        islands = self.truth.islands
        return group(islands, map(self.tags.now.get, range(len(islands)))).family_of

    @property
    def unused_tag(self) -> int:
        used = set(self.tags.now.values())
        return next(tag for tag in range(len(used) + 1) if tag not in used)

    def tag(self, islands: tuple[int, ...], tag: int | None) -> None:
        """Tag some islands as one move. None takes their tags off."""
        kept = {island: old for island, old in self.tags.now.items() if island not in islands}
        self.tags.push(kept if tag is None else kept | dict.fromkeys(islands, tag))

    def tag_the_rest_apart(self) -> None:
        """A new letter for each island that has none, as one move."""
        unused = (tag for tag in count() if tag not in self.tags.now.values())
        self.tags.push({**self.tags.now, **dict(zip(self.untagged, unused, strict=False))})

    def is_free_to_check(self, first: int, second: int) -> bool:
        return self._free_checks or (min(first, second), max(first, second)) in self._checks

    def pay_for_check(self, lifted: int, target: int) -> None:
        """Each pair is paid for once."""
        if not self.is_free_to_check(lifted, target):
            self._checks += ((min(lifted, target), max(lifted, target)),)

    def fit(self, lifted: int, target: int) -> Steps[Fit]:
        return best_fit(self.truth.islands[lifted], self.truth.islands[target], self.level.rules)

    def guess(self, number: int) -> None:
        """A number that has already missed costs nothing more."""
        if number == self.truth.distinct:
            self._end(self.worth, self._costs(), f"You said {number:,}. Right!")
        elif number not in self.misses:
            self.diagnosis, self._undiagnosed = None, (number, self.tags.now)
            self._miss(number)

    def commit_sorting(self) -> None:
        """Every island has a tag by now. A sorting that has already missed costs nothing more."""
        if self._sorting == self.truth.family_of:
            self._end(self.worth, self._costs(), "Sorted. Right!")
        elif not self.is_known_wrong:
            number = len(set(self._sorting))
            self._sortings += (self._sorting,)
            self.diagnosis, self._undiagnosed = None, (number, self.tags.now)
            self._miss(number)

    def diagnose_last_miss(self) -> Steps[None]:
        """Apart from `guess`, so that stopping it cannot take the miss back."""
        if self._undiagnosed:
            number, tags = self._undiagnosed
            if self._sortings:
                self.diagnosis = yield from diagnose_sorting(self.level, self.truth, tags)
            else:
                self.diagnosis = yield from diagnose(self.level, self.truth, number, tags)
            self._undiagnosed = None
            if found := self.diagnosis:
                said = self.wrong_answers[-1].said
                cells = tuple(self.truth.first_cells[island] for island in found.islands[:2])
                self._diagnosed[said] = Miss(said, cause_of(found, tags), cells)

    def give_up(self) -> None:
        answer = self.truth.distinct
        closest = min(self.misses, key=lambda miss: abs(miss - answer), default=None)
        said = (
            "You said" if len(self.misses) == 1 and not self._sortings else "Your closest count was"
        )
        self._end(self._consolation(answer), "" if closest is None else f"{said} {closest:,}.")

    def last_miss(self) -> Steps[str]:
        yield from self.diagnose_last_miss()
        said = f"You said {self.misses[-1]:,}, not {self.truth.distinct:,}." if self.misses else ""
        return f"{said} {self.diagnosis.text}" if self.diagnosis else said

    def _end(self, score: int, remark: str, cheer: str = "") -> None:
        """Only a round that is solved has a cheer."""
        tags = self.tags.now
        tagged = len(tags) == len(self.truth.islands) and agrees(tags, self.truth.family_of)
        counts = tagged or not self.needs_tags
        if not counts and score > self._record.best:
            remark = "Not kept: a replay needs every family tagged correctly."
        self.outcome = Outcome(
            self.level.grid,
            score,
            len(self.misses),
            bool(cheer),
            remark,
            cheer,
            truth=self.truth,
            counts=counts,
        )

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        yield from self.diagnose_last_miss()
        diagnosis, tags = self.diagnosis, self.tags.now
        if not diagnosis and (pair := mistagged(tags, self.truth)):
            alike = tags[pair[0]] == tags[pair[1]]
            slip = "alike, but they differ" if alike else "differently, but they are twins"
            diagnosis = Diagnosis(None, f"You tagged these two {slip}.", pair)
        return replace(outcome, diagnosis=diagnosis)


def _in_letters(sorting: tuple[int, ...]) -> str:
    """Such as "sorting ABAC", with a letter for each island, in reading order."""
    return "sorting " + "".join(LETTERS[family % len(LETTERS)] for family in sorting)
