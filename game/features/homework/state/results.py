"""Turning hand-ins into a class's results: a row for each student, for each copy of a pack."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from game.core.level import Level, Pack
from game.core.words import counted, numbers_padded
from game.features.homework.state.hand_in import HandIn, PackCopy, copy_of, mark_of
from game.puzzles.scoring import FULL_SCORE

ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Student:
    """One student's hand-ins for one copy of a pack."""

    hand_ins: tuple[HandIn, ...]  # the latest is last, and is the one that counts
    remark: str = ""  # for a teacher who wonders who this is

    @property
    def latest(self) -> HandIn:
        """The student's last hand-in, which is the one that counts."""
        return self.hand_ins[-1]

    @property
    def name(self) -> str:
        """The name on the student's latest hand-in, or "(no name)" if that is empty."""
        return self.latest.name or "(no name)"


@dataclass(frozen=True)
class Results:
    """A class's results for one copy of one pack."""

    copy: PackCopy
    title: str
    students: tuple[Student, ...]  # in order of name
    levels: tuple[Level | None, ...]  # None where the teacher's packs do not have it
    is_current: bool | None  # whether the teacher has this very copy; None if they lack the pack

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
        return f"{mean:,.0f} of {FULL_SCORE * len(self.levels):,} points on average"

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


def results_of(hand_ins: Iterable[HandIn], packs: Sequence[Pack] = ()) -> list[Results]:
    """Return the results for each copy of a pack, starting with the one that has most students.

    `packs` supply the levels. Where several could, the earlier pack is used.
    """
    by_copy: defaultdict[PackCopy, list[Student]] = defaultdict(list)
    for student in _students_of(hand_ins):
        by_copy[student.latest.copy].append(student)
    known = [(copy_of(pack), pack) for pack in packs]
    found = [_results_for_copy(copy, students, known) for copy, students in by_copy.items()]
    return sorted(found, key=lambda results: (-len(results.students), -results.time, results.copy))


def _results_for_copy(
    copy: PackCopy, students: list[Student], known: list[tuple[PackCopy, Pack]]
) -> Results:
    """Return these students' results for one copy of a pack. `known` is the teacher's packs."""
    in_order = _sorted_with_namesakes_marked(students)
    newest = max(in_order, key=lambda student: student.latest.time)
    teachers_copies = [other for other, _ in known if other.pack == copy.pack]
    is_current = copy in teachers_copies if teachers_copies else None
    return Results(copy, newest.latest.title, in_order, _levels_of(copy, known), is_current)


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


def _sorted_with_namesakes_marked(students: list[Student]) -> tuple[Student, ...]:
    """Return the students in order of name, with a remark on any who share a name."""

    def order(student: Student) -> tuple[str, str]:
        """Return a key that sorts by name, with numbers in their natural order, and then by id."""
        return numbers_padded(_plain_name(student.name)), student.latest.student

    name_counts = Counter(_plain_name(student.name) for student in students)
    marked = []
    for student in sorted(students, key=order):
        if name_counts[_plain_name(student.name)] > 1 and not student.remark:
            marked.append(Student(student.hand_ins, "Another computer sent this name too."))
        else:
            marked.append(student)
    return tuple(marked)


def _students_of(hand_ins: Iterable[HandIn]) -> list[Student]:
    """Return the hand-ins grouped by who sent them, separately for each copy of a pack.

    One data folder is one student, unless different names come from it. Then it is shared or was
    copied, and to let one name replace the other would lose a student.
    """
    oldest_first = sorted(dict.fromkeys(hand_ins), key=lambda hand_in: (hand_in.time, hand_in.name))
    # For each copy and data folder, a list of hand-ins for each person who used it.
    folders: defaultdict[tuple[PackCopy, str], list[list[HandIn]]] = defaultdict(list)
    for hand_in in oldest_first:
        people = folders[hand_in.copy, hand_in.student]
        for sent in people:
            if _is_respelling(sent[-1].name, hand_in.name):
                sent.append(hand_in)
                break
        else:
            people.append([hand_in])
    return [
        Student(tuple(sent), _remark(sent, is_shared=len(people) > 1))
        for people in folders.values()
        for sent in people
    ]


def _remark(hand_ins: list[HandIn], *, is_shared: bool) -> str:
    """Return a remark if a student shares a data folder or has changed their name, or else ""."""
    sentences = []
    if is_shared:
        sentences.append("Another name came from this data folder too.")
    present_name = _plain_name(hand_ins[-1].name)
    other_names = [
        hand_in.name for hand_in in hand_ins if _plain_name(hand_in.name) != present_name
    ]
    if other_names:
        sentences.append(f"Handed in earlier as {other_names[-1]}.")
    return " ".join(sentences)


def _is_respelling(first: str, second: str) -> bool:
    """Return whether one name has all the words of the other, as "Ada Lovelace" has of "ada".

    Names that differ by one letter do not count, since they may be Mario and Maria.
    """
    first_words = set(_plain_name(first).split())
    second_words = set(_plain_name(second).split())
    return first_words <= second_words or second_words <= first_words


def _plain_name(name: str) -> str:
    """Return a name without capitals, accents or punctuation, for comparing and sorting."""
    letters = ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    spaced = "".join(" " if unicodedata.category(c)[0] == "P" else c for c in letters)
    return " ".join(spaced.split()) or name
