"""Guess: the player says how many distinct shapes a board holds.

The first try is a number. After a miss, or on a replay, a number could be found by trial or from
memory, so the player must sort the islands instead: tag each with a letter, giving twins the same
one. The game tags the obvious ones. A board with too many islands to sort takes a number every
time. There are three tries. Tags are free, but a hint costs points, and so does having the game
compare two islands.
"""

from collections.abc import Iterator, Mapping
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
from game.puzzles.counting_hints import counting_hints
from game.puzzles.guess.diagnosis import (
    Tags,
    cause_of,
    diagnose_guess,
    diagnose_sorting,
    mistagged_pair,
    tags_agree,
)
from game.puzzles.guess.head_start import head_start
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Diagnosis, Outcome, Record

MOST_TAGS = MAX_SIDE * MAX_SIDE  # no board has more islands than this
MOST_ISLANDS_TO_SORT = 30  # with more, every try is a number
# The most islands that a sorting leaves to the player. A replay can earn three stars, so asks more.
LEFT_AFTER_A_MISS = 6
LEFT_IN_A_REPLAY = 12
LETTERS = ascii_letters.swapcase()  # A to Z, and then a to z


@dataclass(frozen=True)
class SavedGuess:
    """What a `GuessRound` in progress saves. Islands are numbered in reading order."""

    checks: tuple[tuple[int, int], ...] = ()  # each pair of islands that the player paid to compare
    tags: tuple[tuple[int, int], ...] = ()  # each tagged island, and its tag
    sortings: tuple[tuple[int, ...], ...] = ()  # each wrong sorting, like a `Solution.family_of`
    given: tuple[int, ...] = ()  # the islands that the game tagged for the player


class GuessRound(Round):
    """A round of Guess: the player's tags, numbers and sortings, and why the last one missed."""

    def __init__(
        self,
        context: LevelContext,
        record: Record,
        truth: Solution,
        centres: list[tuple[float, float]],
    ) -> None:
        """Start a round, or resume the tags, checks and wrong sortings that `record` holds.

        `truth` is the solved board, and `centres` has the row and column of each island's middle.
        """
        super().__init__(context, record)
        self.truth = truth
        self.centres = centres  # of each island, for the arrow keys
        self._free_checks = context.chapter == 1
        saved = unpacked(record, SavedGuess)
        islands = range(len(truth.islands))
        self.tags: History[Tags] = History(
            {
                island: tag
                for island, tag in saved.tags
                if island in islands and 0 <= tag < MOST_TAGS
            }
        )
        self._checks = saved.checks
        self._missed_sortings = tuple(
            sorting for sorting in saved.sortings if len(sorting) == len(islands)
        )
        self.diagnosis: Diagnosis | None = None  # of the last miss
        self._diagnosed: dict[str, Miss] = {}  # each miss whose cause is known, by its `said`
        self.given = saved.given
        last_tags = self._own_tags
        if self._missed_sortings:
            last_tags = dict(enumerate(self._missed_sortings[-1]))
        # The number and the tags of the last miss, until `diagnose_last_miss` has looked at them.
        self._undiagnosed = (self.misses[-1], last_tags) if self.misses else None

    @property
    def history(self) -> History[Tags]:
        """The player's tags after each move, which can be undone and redone."""
        return self.tags

    @property
    def work(self) -> Mapping[str, object]:
        """The fields to save: the paid checks, the tags, the wrong sortings and the head start."""
        tags = tuple(sorted(self.tags.now.items()))
        return packed(SavedGuess(self._checks, tags, self._missed_sortings, self.given))

    @property
    def wrong_answers(self) -> list[Miss]:
        """The wrong numbers and then the wrong sortings, each with its cause if known."""
        # A sorting is among `misses` too, as its number of shapes. The plain numbers come first.
        numbers = self.misses[: max(0, len(self.misses) - len(self._missed_sortings))]
        answers = [*map(str, numbers), *map(_in_letters, self._missed_sortings)]
        return [self._diagnosed.get(said, Miss(said)) for said in answers]

    @property
    def right_answer(self) -> str:
        """The player's sorting in letters if one was asked for, or else the number of shapes."""
        return _in_letters(self._sorting) if self.is_sorting else str(self.truth.distinct)

    def find_hints(self) -> Steps[list[Hint]]:
        """Return up to three hints: a tally of islands, a pair to look at, and their overlay."""
        return counting_hints(self.level, self.truth)

    @property
    def _hints_paid(self) -> int:
        """The number of hints taken, plus the paid checks of a pair, which cost the same."""
        return super()._hints_paid + len(self._checks)

    @property
    def needs_tags(self) -> bool:
        """Whether a score counts only if every island is rightly tagged.

        That is so once the player has seen the answer, since they could just repeat the number.
        """
        return self._record.seen or self._record.shown

    @property
    def is_capped(self) -> bool:
        """Always False, since a replay of a guess is made to need tags instead."""
        return False

    @property
    def is_sorting(self) -> bool:
        """Whether this try must be a sorting of the islands, rather than a number.

        It must after a miss or on a replay, if the board `can_be_sorted`.
        """
        return self.can_be_sorted and bool(self.misses or self.needs_tags)

    @property
    def can_be_sorted(self) -> bool:
        """Whether the board has some islands, and not too many to sort."""
        return 0 < len(self.truth.islands) <= MOST_ISLANDS_TO_SORT

    @property
    def untagged(self) -> list[int]:
        """The numbers of the islands that have no tag."""
        return [island for island in range(len(self.truth.islands)) if island not in self.tags.now]

    @property
    def _own_tags(self) -> Tags:
        """The tags of the islands that the game did not tag for the player."""
        return {island: tag for island, tag in self.tags.now.items() if island not in self.given}

    @property
    def has_missed_a_sorting(self) -> bool:
        return bool(self._missed_sortings)

    @property
    def is_known_wrong(self) -> bool:
        """Whether the present sorting has already missed, even with other letters."""
        return not self.untagged and self._sorting in self._missed_sortings

    @property
    def _sorting(self) -> tuple[int, ...]:
        """For each island, the number of the family that the player's tags put it in."""
        islands = self.truth.islands
        return group(islands, map(self.tags.now.get, range(len(islands)))).family_of

    @property
    def unused_tag(self) -> int:
        """The lowest tag that no island has."""
        return next(self._unused_tags())

    def _unused_tags(self) -> Iterator[int]:
        """Return an endless run of the tags that no island has, lowest first."""
        used = set(self.tags.now.values())
        return (tag for tag in count() if tag not in used)

    def tag(self, islands: tuple[int, ...], tag: int | None) -> None:
        """Give some islands a tag, as one move. A tag of None takes their tags off."""
        kept = {island: old for island, old in self.tags.now.items() if island not in islands}
        self.tags.push(kept if tag is None else kept | dict.fromkeys(islands, tag))

    def tag_the_rest_apart(self) -> None:
        """Give each untagged island a new tag of its own, as one move."""
        new_tags = dict(zip(self.untagged, self._unused_tags(), strict=False))
        self.tags.push({**self.tags.now, **new_tags})

    def give_head_start(self) -> Steps[None]:
        """Tag the obvious islands, once in a sorting. Undo does not go back past this."""
        if self.is_sorting and not self.given and not self.outcome:
            leaving = LEFT_IN_A_REPLAY if self.needs_tags else LEFT_AFTER_A_MISS
            given = yield from head_start(self.level, self.truth, self.tags.now, leaving)
            if given:
                self.given = tuple(given)
                self.tags = History({**self.tags.now, **given})

    def is_free_to_check(self, first: int, second: int) -> bool:
        """Return whether comparing two islands is free: in chapter 1, or if already paid for."""
        return self._free_checks or (min(first, second), max(first, second)) in self._checks

    def pay_for_check(self, lifted: int, target: int) -> None:
        """Charge the player for having two islands compared, unless that pair is free to check."""
        if not self.is_free_to_check(lifted, target):
            self._checks += ((min(lifted, target), max(lifted, target)),)

    def fit(self, lifted: int, target: int) -> Steps[Fit]:
        """Return the best way to lay island number `lifted` over island number `target`."""
        return best_fit(self.truth.islands[lifted], self.truth.islands[target], self.level.rules)

    def guess(self, number: int) -> None:
        """Play a number as the answer, which wins or is a miss. A repeated miss costs nothing."""
        if number == self.truth.distinct:
            self._end(self.worth, self._remark_on_score(), f"You said {number:,}. Right!")
        elif number not in self.misses:
            self._count_miss(number)

    def commit_sorting(self) -> None:
        """Play the tags as the answer, which wins or is a miss. A repeated miss costs nothing.

        Every island must have a tag.
        """
        if self._sorting == self.truth.family_of:
            self._end(self.worth, self._remark_on_score(), "Sorted. Right!")
        elif not self.is_known_wrong:
            self._missed_sortings += (self._sorting,)
            self._count_miss(len(set(self._sorting)))

    def _count_miss(self, number: int) -> None:
        """Count a wrong answer of `number` shapes, and keep it for `diagnose_last_miss`."""
        self.diagnosis = None
        self._undiagnosed = (number, self.tags.now)
        super()._count_miss(number)

    def diagnose_last_miss(self) -> Steps[None]:
        """Work out the likely cause of the latest miss, if not yet done, and set `diagnosis`.

        This is kept apart from `guess`, so that stopping the job cannot take the miss back.
        """
        if self._undiagnosed:
            number, tags = self._undiagnosed
            if self._missed_sortings:
                self.diagnosis = yield from diagnose_sorting(self.level, self.truth, tags)
            else:
                self.diagnosis = yield from diagnose_guess(self.level, self.truth, number, tags)
            self._undiagnosed = None
            if diagnosis := self.diagnosis:
                said = self.wrong_answers[-1].said
                cells = tuple(self.truth.first_cells[island] for island in diagnosis.islands[:2])
                self._diagnosed[said] = Miss(said, cause_of(diagnosis, tags), cells)

    def give_up(self) -> None:
        """End the round unsolved, with any points for a near miss and a remark on the closest."""
        answer = self.truth.distinct
        closest = min(self.misses, key=lambda miss: abs(miss - answer), default=None)
        if closest is None:
            remark = ""
        elif len(self.misses) == 1 and not self._missed_sortings:
            remark = f"You said {closest:,}."
        else:
            remark = f"Your closest count was {closest:,}."
        self._end(self._consolation(answer, self.misses), remark)

    def last_miss(self) -> Steps[str]:
        """Return the last wrong count beside the right one, with any diagnosis, or "" if none."""
        yield from self.diagnose_last_miss()
        said = f"You said {self.misses[-1]:,}, not {self.truth.distinct:,}." if self.misses else ""
        return f"{said} {self.diagnosis.text}" if self.diagnosis else said

    def _end(self, score: int, remark: str, cheer: str = "") -> None:
        """End the round by setting its outcome. It is solved if there is a `cheer`, or headline.

        A replay's score counts only if every island is tagged correctly, where the round
        `needs_tags`.
        """
        is_sorted = not self.untagged and tags_agree(self.tags.now, self.truth.family_of)
        counts = is_sorted or not self.needs_tags
        if not counts and score > self._record.best:
            remark = "Not kept: a replay needs every family tagged correctly."
        self.outcome = Outcome(
            self.level.grid,
            score,
            misses=len(self.misses),
            solved=bool(cheer),
            remark=remark,
            cheer=cheer,
            truth=self.truth,
            counts=counts,
        )

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        """Return the outcome with a diagnosis of the last miss, or else of any wrong tags.

        With no miss, tags that are all one letter were a way of counting, and are not called wrong.
        Right tags are passed on, so that the reveal keeps the player's letters.
        """
        yield from self.diagnose_last_miss()
        diagnosis = self.diagnosis
        tags = self.tags.now
        only_counted = not self.misses and len(set(tags.values())) == 1
        if not diagnosis and not only_counted and (pair := mistagged_pair(tags, self.truth)):
            alike = tags[pair[0]] == tags[pair[1]]
            slip = "alike, but they differ" if alike else "differently, but they are twins"
            diagnosis = Diagnosis(None, f"You tagged these two {slip}.", pair)
        return replace(outcome, diagnosis=diagnosis, tags=self._tags_by_family())

    def _tags_by_family(self) -> dict[int, int]:
        """Return a tag for each family: the player's own, or else one that they did not use.

        The result is empty if any of the player's tags is wrong.
        """
        tags, family_of = self.tags.now, self.truth.family_of
        if not tags or not tags_agree(tags, family_of):
            return {}
        given = {family_of[island]: tag for island, tag in tags.items()}
        others = (family for family in range(self.truth.distinct) if family not in given)
        return given | dict(zip(others, self._unused_tags(), strict=False))


def _in_letters(sorting: tuple[int, ...]) -> str:
    """Return a sorting as text, such as "sorting ABAC": a letter an island, in reading order."""
    return "sorting " + "".join(LETTERS[family % len(LETTERS)] for family in sorting)
