"""Working out who is who among the hand-ins for one copy of a pack, so that each has one row.

A course site's word is final: all that it put under one student is theirs, whatever they typed.
Without that, a student is known by the random id of their data folder and by the name they typed.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from game.core.words import first_few, numbers_padded
from game.features.homework.state.hand_in import HandIn
from game.features.homework.state.senders import Missing, Sender, Senders
from game.puzzles.attempt import Attempt

ACCENTS = re.compile("[\u0300-\u036f]")
MOST_OTHERS_NAMED = 3  # in a remark
MATCHED_BY_NAME = "This hand-in was not in their submission, and was matched to them by name."


@dataclass(frozen=True)
class Student:
    """One student's hand-ins for one copy of a pack."""

    hand_ins: tuple[HandIn, ...]  # the latest is last, and is the one that counts
    sender: Sender | None = None
    remark: str = ""  # for a teacher who wonders who this is

    @property
    def latest(self) -> HandIn:
        """The student's last hand-in, which is the one that counts."""
        return self.hand_ins[-1]

    @property
    def typed_name(self) -> str:
        """The name on the student's latest hand-in, or "(no name)" if that is empty."""
        return self.latest.name or "(no name)"

    @property
    def name(self) -> str:
        """The name that the course site or their folder gave, or else the one that they typed."""
        return self.sender.name if self.sender else self.typed_name


Row = Student | Missing


def attempts_in(row: Row) -> tuple[Attempt, ...]:
    """Return the attempts that count for a student, which are none if they have no hand-in."""
    return row.latest.attempts if isinstance(row, Student) else ()


def site_id_of(row: Row) -> str:
    """Return the id that a course site gave a student, or "" if none did."""
    return row.sender.id if row.sender else ""


def id_of(row: Row) -> str:
    """Return the course site's id for a student or, failing that, their data folder's, or ""."""
    return site_id_of(row) or (row.latest.student if isinstance(row, Student) else "")


def rows_of(
    hand_ins: Iterable[HandIn], senders: Senders, missing: Iterable[Missing]
) -> tuple[Row, ...]:
    """Return a row for each student, in order of name, with a remark wherever there is doubt."""
    sent_by: defaultdict[Sender, list[HandIn]] = defaultdict(list)
    students: list[Student] = []
    for person in _by_person(hand_ins):
        theirs = {sender for hand_in in person for sender in senders.get(hand_in, ())}
        for hand_in in person:
            # One that was pasted goes with the same person's others, if those have just one sender.
            for sender in senders.get(hand_in) or (theirs if len(theirs) == 1 else ()):
                sent_by[sender].append(hand_in)
        if len(theirs) != 1 and (loose := [each for each in person if not senders.get(each)]):
            students.append(Student(tuple(loose)))
    for sender, sent in sent_by.items():
        # A plain folder's name is less sure than a site's: two may both be called "late".
        people = [_oldest_first(sent)] if sender.id else _by_person(sent)
        students += [Student(tuple(person), sender) for person in people]
    rows = _with_latecomers_matched(
        students, [each for each in missing if each.sender not in sent_by]
    )
    return tuple(_with_remarks(sorted(rows, key=_order_of_names)))


def _oldest_first(hand_ins: Iterable[HandIn]) -> list[HandIn]:
    """Return the hand-ins in the order in which they were made, with none repeated."""
    return sorted(dict.fromkeys(hand_ins), key=lambda hand_in: (hand_in.time, hand_in.name))


def _by_person(hand_ins: Iterable[HandIn]) -> list[list[HandIn]]:
    """Return the hand-ins grouped by who made them, going only by what is in them.

    One data folder is one student, unless different names come from it. Then it is shared or was
    copied, and to let one name replace the other would lose a student.
    """
    # For each data folder, a list of hand-ins for each person who used it.
    folders: defaultdict[str, list[list[HandIn]]] = defaultdict(list)
    for hand_in in _oldest_first(hand_ins):
        people = folders[hand_in.student]
        for sent in people:
            if _is_respelling(sent[-1].name, hand_in.name):
                sent.append(hand_in)
                break
        else:
            people.append([hand_in])
    return [sent for people in folders.values() for sent in people]


def _with_latecomers_matched(students: list[Student], missing: list[Missing]) -> list[Row]:
    """Return all the rows, as one where a missing student has sent their hand-in some other way.

    They are matched by name, and only where no one else has that name.
    """
    namesakes: defaultdict[str, list[Row]] = defaultdict(list)
    all_rows: list[Row] = [*students, *missing]
    for row in all_rows:
        for spelling in _spellings_of(row.name):
            namesakes[spelling].append(row)
    rows = dict.fromkeys(all_rows)
    for same_name in namesakes.values():
        match sorted(same_name, key=lambda row: isinstance(row, Missing)):
            case [Student(sender=None) as student, Missing() as absent]:
                if student in rows and absent in rows:
                    del rows[student], rows[absent]
                    rows[Student(student.hand_ins, absent.sender, MATCHED_BY_NAME)] = None
    return list(rows)


def _spellings_of(name: str) -> set[str]:
    """Return a name's letters as they are, and as Canvas orders them: "lovelaceada"."""
    words = _plain_name(name).split()
    return {"".join(words), "".join([*words[-1:], *words[:-1]])}


def _order_of_names(row: Row) -> tuple[str, str, str]:
    """Return a key that sorts by name, with numbers in their natural order, and then by id."""
    return numbers_padded(_plain_name(row.name)), id_of(row), row.name


def _with_remarks(rows: list[Row]) -> list[Row]:
    """Return the rows, with a remark on each student whose name or hand-in needs a second look."""
    name_counts = Counter(_plain_name(row.name) for row in rows)
    by_data_folder: defaultdict[str, list[Student]] = defaultdict(list)
    for row in rows:
        if isinstance(row, Student):
            by_data_folder[row.latest.student].append(row)

    def with_remark(student: Student) -> Student:
        """Return a student with all that there is to say about them."""
        sharers = [each for each in by_data_folder[student.latest.student] if each is not student]
        sentences = [student.remark, _remark_on_sharing(student, sharers), _earlier_name(student)]
        remark = " ".join(filter(None, sentences))
        if not remark and name_counts[_plain_name(student.name)] > 1:
            who = "Another student has" if student.sender else "Another computer sent"
            remark = f"{who} this name too."
        return replace(student, remark=remark)

    return [with_remark(row) if isinstance(row, Student) else row for row in rows]


def _remark_on_sharing(student: Student, sharers: Sequence[Student]) -> str:
    """Return a remark on the others who handed in from a student's data folder, or "" if none."""
    names = [other.name for other in sharers if student.latest in other.hand_ins]
    if names:
        return f"The same code came from {first_few(names, MOST_OTHERS_NAMED)}."
    return "Another student handed in from this data folder too." if sharers else ""


def _earlier_name(student: Student) -> str:
    """Return a remark if a student has changed the name that they type, or else ""."""
    present_name = _plain_name(student.latest.name)
    other_names = [each.name for each in student.hand_ins if _plain_name(each.name) != present_name]
    return f"Handed in earlier as {other_names[-1]}." if other_names else ""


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
