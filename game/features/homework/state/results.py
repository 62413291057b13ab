"""Turning hand-ins into a class's results: a row for each student, for each copy of a pack."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from game.core.level import Level, Pack
from game.core.words import counted
from game.features.homework.state.hand_in import HandIn, PackCopy, copy_of, mark_of
from game.features.homework.state.rows import Row, Student, rows_of
from game.features.homework.state.senders import Missing, Senders
from game.puzzles.scoring import FULL_SCORE


@dataclass(frozen=True)
class Results:
    """A class's results for one copy of one pack."""

    copy: PackCopy
    title: str
    rows: tuple[Row, ...]  # one for each student, in order of name
    levels: tuple[Level | None, ...]  # None where the teacher's packs do not have it
    is_current: bool | None  # whether the teacher has this very copy; None if they lack the pack

    @cached_property
    def students(self) -> list[Student]:
        """The students who have handed in. Averages and mistakes are worked out from them alone."""
        return [row for row in self.rows if isinstance(row, Student)]

    @cached_property
    def missing(self) -> list[Missing]:
        """The students who sent something, but no hand-in for this copy of the pack."""
        return [row for row in self.rows if isinstance(row, Missing)]

    @property
    def full_score(self) -> int:
        """The most points that a student can get."""
        return FULL_SCORE * len(self.levels)

    @cached_property
    def time(self) -> int:
        """When the latest hand-in was made, in seconds since 1970."""
        return max(student.latest.time for student in self.students)

    @property
    def name(self) -> str:
        """The pack's title, or "Untitled pack" if it has none."""
        return self.title.strip() or "Untitled pack"

    @cached_property
    def average(self) -> str:
        """The class's mean score in words, such as "240 of 400 points on average"."""
        mean = sum(student.latest.points for student in self.students) / len(self.students)
        return f"{mean:,.0f} of {self.full_score:,} points on average"

    def level_name(self, index: int) -> str:
        """Return a name such as "Level 3, Mirrors", or "Level 3" if its title is not known."""
        level = self.levels[index]
        title = level.title.strip() if level else ""
        return f"Level {index + 1}, {title}" if title else f"Level {index + 1}"

    def described_beside(self, other: "Results") -> str:
        """Return words that tell these results from `other`, which are the ones on show.

        An example is "2 students, for an older copy of “Week 3”".
        """
        pack = f"“{self.name}”"
        if self.copy.pack == other.copy.pack:
            which = "an older copy" if self.is_current is False else "another copy"
            pack = f"{which} of {pack}"
        return f"{counted(len(self.students), 'student')}, for {pack}"


def results_of(
    hand_ins: Iterable[HandIn],
    packs: Sequence[Pack] = (),
    senders: Senders | None = None,
    missing: Sequence[Missing] = (),
) -> list[Results]:
    """Return the results for each copy of a pack, starting with the one that most handed in.

    `packs` supply the levels. Where several could, the earlier pack is used. `senders` and
    `missing` are what is known from the students' submissions.
    """
    by_copy: defaultdict[PackCopy, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        by_copy[hand_in.copy].append(hand_in)
    known = [(copy_of(pack), pack) for pack in packs]
    found = []
    for copy, handed_in in by_copy.items():
        rows = rows_of(handed_in, senders or {}, [each for each in missing if each.copy == copy])
        newest = max(handed_in, key=lambda hand_in: (hand_in.time, hand_in.title))
        teachers_copies = [other for other, _ in known if other.pack == copy.pack]
        is_current = copy in teachers_copies if teachers_copies else None
        found.append(Results(copy, newest.title, rows, _levels_of(copy, known), is_current))
    return sorted(found, key=lambda results: (-len(results.students), -results.time, results.copy))


def _levels_of(copy: PackCopy, known: list[tuple[PackCopy, Pack]]) -> tuple[Level | None, ...]:
    """Return the levels of a copy of a pack, with None for each that no `known` pack supplies."""
    for other, pack in known:
        if other == copy:  # this is surest, since two levels may have the same mark
            return pack.levels
    level_by_mark: dict[str, Level] = {}
    for other, pack in reversed(known):  # so that the first pack has the last word
        if other.pack == copy.pack or other.levels == copy.levels:
            level_by_mark |= {mark_of(level): level for level in pack.levels}
    return tuple(level_by_mark.get(mark) for mark in copy.levels)
