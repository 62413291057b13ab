"""From a heap of hand-ins to a class's results: a row for each student, for each copy of a pack."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from game.core.level import Level, Pack
from game.core.words import counted, numbers_padded
from game.features.homework.state.hand_in import Copy, HandIn, copy_of, mark_of
from game.puzzles.scoring import FULL

ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class Student:
    hand_ins: tuple[HandIn, ...]  # the latest is last, and is the one that counts
    remark: str = ""  # for a teacher who wonders who this is

    @property
    def latest(self) -> HandIn:
        return self.hand_ins[-1]

    @property
    def name(self) -> str:
        return self.latest.name or "(no name)"


@dataclass(frozen=True)
class Results:
    copy: Copy
    title: str
    students: tuple[Student, ...]  # by name
    levels: tuple[Level | None, ...]  # None where the teacher's packs do not have it
    is_current: bool | None  # whether it is the pack as the teacher has it now, if they have it

    @cached_property
    def time(self) -> int:
        return max(each.latest.time for each in self.students)

    @property
    def name(self) -> str:
        return self.title.strip() or "Untitled pack"

    @cached_property
    def average(self) -> str:
        mean = sum(each.latest.points for each in self.students) / len(self.students)
        return f"{mean:,.0f} of {FULL * len(self.levels):,} points on average"

    def level_name(self, index: int) -> str:
        title = level.title.strip() if (level := self.levels[index]) else ""
        return f"Level {index + 1}" + f", {title}" * bool(title)

    def described_beside(self, other: "Results") -> str:
        """Such as "2 students, for an older copy of Week 3"."""
        which = "an older copy" if self.is_current is False else "another copy"
        pack = (
            f"{which} of “{self.name}”" if self.copy.pack == other.copy.pack else f"“{self.name}”"
        )
        return f"{counted(len(self.students), 'student')}, for {pack}"


def results_of(hand_ins: Iterable[HandIn], packs: Sequence[Pack] = ()) -> list[Results]:
    """The commonest copy comes first. `packs` supply the levels, and the best ones come first."""
    by_copy: defaultdict[Copy, list[Student]] = defaultdict(list)
    for student in _students_of(hand_ins):
        by_copy[student.latest.copy].append(student)
    known = [(copy_of(pack), pack) for pack in packs]
    found = [_results(copy, students, known) for copy, students in by_copy.items()]
    return sorted(found, key=lambda each: (-len(each.students), -each.time, each.copy))


def _results(copy: Copy, students: list[Student], known: list[tuple[Copy, Pack]]) -> Results:
    own = [each for each, _ in known if each.pack == copy.pack]
    sources = [pack for each, pack in known if each in own or each.levels == copy.levels]
    levels = {mark_of(level): level for pack in sources[::-1] for level in pack.levels}
    exact = next((pack.levels for each, pack in known if each == copy), ())  # marks may clash
    names = Counter(_plain(each.name) for each in students)
    students.sort(key=lambda each: (numbers_padded(_plain(each.name)), each.latest.student))
    for at, each in enumerate(students):
        if names[_plain(each.name)] > 1 and not each.remark:
            students[at] = Student(each.hand_ins, "Another computer sent this name too.")
    return Results(
        copy,
        max(students, key=lambda each: each.latest.time).latest.title,
        tuple(students),
        exact or tuple(map(levels.get, copy.levels)),
        copy in own if own else None,
    )


def _students_of(hand_ins: Iterable[HandIn]) -> list[Student]:
    """One data folder is one student, unless different names come from it.

    Then it is shared or was copied, and to let one replace the other would lose a student.
    """
    folders: defaultdict[tuple[Copy, str], list[list[HandIn]]] = defaultdict(list)
    for hand_in in sorted(dict.fromkeys(hand_ins), key=lambda each: (each.time, each.name)):
        people = folders[hand_in.copy, hand_in.student]
        if same := next((it for it in people if _is_respelling(it[-1].name, hand_in.name)), None):
            same.append(hand_in)
        else:
            people.append([hand_in])
    return [
        Student(tuple(own), _remark(own, is_shared=len(people) > 1))
        for people in folders.values()
        for own in people
    ]


def _remark(own: list[HandIn], *, is_shared: bool) -> str:
    earlier = [each.name for each in own if _plain(each.name) != _plain(own[-1].name)]
    shared = ["Another name came from this data folder too."] * is_shared
    return " ".join(shared + [f"Handed in earlier as {name}." for name in earlier[-1:]])


def _is_respelling(first: str, second: str) -> bool:
    """As "ada" is of "Ada Lovelace". One letter's difference may be Mario and Maria."""
    one, other = set(_plain(first).split()), set(_plain(second).split())
    return one <= other or other <= one


def _plain(name: str) -> str:
    """Without capitals, accents or punctuation."""
    letters = ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    spaced = "".join(" " if unicodedata.category(c)[0] == "P" else c for c in letters)
    return " ".join(spaced.split()) or name
