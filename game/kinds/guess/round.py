"""The usual round: say how many distinct shapes there are."""

from dataclasses import replace
from functools import cached_property

from game.core.fit import Fit, best_fit
from game.core.level import Level
from game.core.solver import solve
from game.kinds.guess.diagnosis import Diagnosis, Tags, agrees, diagnose, mistagged
from game.play import scoring
from game.play.hints import Hint, guess_hints
from game.play.history import History
from game.play.outcome import Outcome
from game.play.record import Record
from game.play.rounds import Round


class GuessRound(Round):
    def __init__(
        self, level: Level, record: Record, tries: int = scoring.TRIES, *, free_checks: bool = False
    ) -> None:
        super().__init__(level, record, tries)
        self.truth = solve(level.grid, level.rules)
        self.free_checks = free_checks
        islands = range(len(self.truth.islands))
        saved = {island: tag for island, tag in record.tags if island in islands and tag >= 0}
        self.tags: History[Tags] = History(saved)
        self.diagnosis: Diagnosis | None = None
        if self.misses:
            self.diagnosis = diagnose(level, self.truth, self.misses[-1], saved)

    @cached_property
    def hints(self) -> list[Hint]:
        return guess_hints(self.level, self.truth)

    def _with_work(self, record: Record) -> Record:
        return replace(record, tags=tuple(sorted(self.tags.now.items())))

    @property
    def needs_tags(self) -> bool:
        """Once the answer is known, only the tags can show that the player sees it."""
        return self._record.seen

    @property
    def unused_tag(self) -> int:
        used = set(self.tags.now.values())
        return next(tag for tag in range(len(used) + 1) if tag not in used)

    def tag(self, islands: tuple[int, ...], tag: int | None) -> None:
        """Tag some islands as one move. None takes their tags off."""
        kept = {island: old for island, old in self.tags.now.items() if island not in islands}
        self.tags.push(kept if tag is None else kept | dict.fromkeys(islands, tag))

    def is_free_to_check(self, first: int, second: int) -> bool:
        return self.free_checks or (min(first, second), max(first, second)) in self._record.checks

    def pay_for_check(self, lifted: int, target: int) -> None:
        """Each pair is paid for once."""
        if not self.is_free_to_check(lifted, target):
            checks = (*self._record.checks, (min(lifted, target), max(lifted, target)))
            self._record = replace(self._record, checks=checks)

    def fit(self, lifted: int, target: int) -> Fit:
        return best_fit(self.truth.islands[lifted], self.truth.islands[target], self.level.rules)

    def guess(self, number: int) -> None:
        """A number that has already missed costs nothing more."""
        if number == self.truth.distinct:
            self._end(number, self.worth, self._costs(), solved=True)
        elif number not in self.misses:
            self.diagnosis = diagnose(self.level, self.truth, number, self.tags.now)
            self._miss(number)

    def give_up(self) -> None:
        answer = self.truth.distinct
        closest = min(self.misses, key=lambda miss: abs(miss - answer), default=None)
        score = 0 if closest is None else scoring.consolation(closest, answer)
        self._end(closest, score, "A few points for coming close." if score else "", solved=False)

    def _end(self, guess: int | None, score: int, remark: str, *, solved: bool) -> None:
        tags = self.tags.now
        tagged = len(tags) == len(self.truth.islands) and agrees(tags, self.truth.family_of)
        counts = tagged or not self.needs_tags
        if not counts and score > self._record.best:
            remark = "Not kept: a replay needs every family tagged correctly."
        diagnosis = self.diagnosis
        if not diagnosis and (pair := mistagged(tags, self.truth)):
            alike = tags[pair[0]] == tags[pair[1]]
            slip = "alike, but they differ" if alike else "differently, but they are twins"
            diagnosis = Diagnosis(None, f"You tagged these two {slip}.", pair)
        self.outcome = Outcome(
            self.level.grid, score, len(self.misses), solved, guess, remark, counts, diagnosis
        )
