"""Storing the hand-ins that a teacher has collected.

They are kept as their codes, so even one from a newer version of the game is not lost. Their
senders are kept in a second file, so that every release can still read and write the first.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar

from game.core.errors import BadInput
from game.core.jobs import Steps, run_in_thread
from game.core.level import Pack
from game.core.words import counted
from game.features.homework.state.hand_in import DamagedHandIn, HandIn, PackCopy, decode
from game.features.homework.state.inbox import Inbox
from game.features.homework.state.results import Results, results_of
from game.features.homework.state.rows import Row, Student
from game.features.homework.state.senders import Missing, Sender
from game.files.saves.save_file import SaveFile, Unsaved

RESULTS_FILE = "results.json"
SENDERS_FILE = "senders.json"


@dataclass(frozen=True)
class SavedResults:
    """The contents of results.json."""

    holds: ClassVar = "hand-ins"

    codes: tuple[str, ...] = ()  # in the order of their arrival
    hides_names: bool = False  # as the teacher last chose, so that it can be set before a class


@dataclass(frozen=True)
class SavedSenders:
    """The contents of senders.json."""

    holds: ClassVar = "students’ names"

    by_code: dict[str, tuple[Sender, ...]] = field(default_factory=dict)
    missing: tuple[Missing, ...] = ()


class Collection:
    """All the hand-ins that a teacher has collected, and the results worked out from them."""

    def __init__(self, file: SaveFile[SavedResults], senders: SaveFile[SavedSenders]) -> None:
        """Refer to the saved hand-ins and senders. `results` is empty until `refresh` has run."""
        self._file = file
        self._senders = senders
        # The hand-in in each code, or None for a code from a newer version of the game.
        self._decoded: dict[str, HandIn | None] = {}
        self.results: list[Results] = []  # as the last `refresh` worked them out

    def refresh(self, packs: Sequence[Pack]) -> Steps[None]:
        """Read the files again, leave out any damaged code, and work out `results`.

        `packs` are the teacher's packs, which supply the levels that the hand-ins are about.
        """
        codes = self._file.refresh().value.codes
        damaged: dict[int, str] = {}  # by position, counted from 1
        for done, code in enumerate(codes):
            if code not in self._decoded:
                try:
                    self._decoded[code], _ = decode(code)
                except DamagedHandIn:
                    damaged[done + 1] = code
                except BadInput:
                    self._decoded[code] = None
                yield done / len(codes)
        if damaged:
            places = [("codes", position) for position in damaged]
            self._file.leave_out(places, partial(_without_codes, set(damaged.values())))
        saved = self._senders.refresh().value
        senders = {
            hand_in: senders
            for code, senders in saved.by_code.items()
            if (hand_in := self._decoded.get(code))
        }
        work_out = partial(results_of, self._hand_ins(), packs, senders, saved.missing)
        self.results = yield from run_in_thread(work_out, 1)

    def _hand_ins(self) -> list[HandIn]:
        """Return the saved hand-ins that have been decoded, in the order of their arrival."""
        return [hand_in for code in self._file.value.codes if (hand_in := self._decoded.get(code))]

    @property
    def too_new(self) -> int:
        """How many of the saved hand-ins were made by a newer version of the game."""
        codes = self._file.value.codes
        return sum(code in self._decoded and self._decoded[code] is None for code in codes)

    @property
    def unsaved(self) -> Unsaved | None:
        """What could not be saved and why, or None if all is saved."""
        return self._file.unsaved or self._senders.unsaved

    def results_to_show(self, wanted: Sequence[PackCopy]) -> Results | None:
        """Return the results for the first `wanted` copy of a pack that has any.

        Failing that, return the results that were last added to, or None if there are none at all.
        """
        results_by_copy = {results.copy: results for results in self.results}
        latest_first = [hand_in.copy for hand_in in reversed(self._hand_ins())]
        for copy in (*wanted, *latest_first):
            if copy in results_by_copy:
                return results_by_copy[copy]
        return None

    @property
    def hides_names(self) -> bool:
        """Whether the teacher has chosen to hide the students' names."""
        return self._file.value.hides_names

    def remember(self, *, hides_names: bool) -> None:
        """Save the teacher's choice of whether to hide the students' names."""
        self._file.update(partial(replace, hides_names=hides_names))

    def add(self, inbox: Inbox) -> None:
        """Save the inbox's hand-ins, except those that are already here, and who sent them.

        A sender with no hand-in is counted with the pack that most of the others handed in.
        """
        # The commonest pack's go last, since the screen opens on the pack last added to.
        copies = inbox.copies
        found = dict(sorted(inbox.hand_ins, key=lambda pair: pair[1].copy == copies[0]))
        self._decoded |= found
        if found.keys() - self._file.value.codes:
            self._file.update(
                lambda old: replace(old, codes=tuple(dict.fromkeys((*old.codes, *found))))
            )
        if inbox.submitted and found:
            senders = inbox.senders
            by_code = {
                code: tuple(senders[each]) for code, each in found.items() if each in senders
            }
            news = SavedSenders(by_code, tuple(inbox.missing(copies[0])))
            self._senders.update(partial(_with_senders, news))

    def remove(self, results: Results, rows: Sequence[Row]) -> None:
        """Delete some rows of these results, with the earlier hand-ins that would count instead.

        A code that another student sent too is kept for them. Once a pack has no hand-in left, the
        rows with none go as well.
        """
        leaving = set(rows)
        staying = [student for student in results.students if student not in leaving]
        still_sent = {hand_in for student in staying for hand_in in student.hand_ins}
        unsent = {
            (hand_in, row.sender)
            for row in rows
            if isinstance(row, Student)
            for hand_in in row.hand_ins
        }
        unwanted = {hand_in for hand_in, _ in unsent} - still_sent
        gone = {code for code, hand_in in self._decoded.items() if hand_in in unwanted}
        absent = {row.sender for row in rows}

        def without_them(saved: SavedSenders) -> SavedSenders:
            """Return the saved senders, with no trace of the rows that are deleted."""
            by_code = {
                code: tuple(
                    sender for sender in senders if (self._decoded.get(code), sender) not in unsent
                )
                for code, senders in saved.by_code.items()
                if code not in gone
            }
            missing = [
                each
                for each in saved.missing
                if each.copy != results.copy or (staying and each.sender not in absent)
            ]
            return SavedSenders(by_code, tuple(missing))

        self._file.update(partial(_without_codes, gone))
        if without_them(self._senders.value) != self._senders.value:
            self._senders.update(without_them)


def _with_senders(news: SavedSenders, saved: SavedSenders) -> SavedSenders:
    """Return the saved senders with more added. A missing student's latest submission counts."""
    by_code = {
        code: tuple(dict.fromkeys((*saved.by_code.get(code, ()), *senders)))
        for code, senders in news.by_code.items()
    }
    missing = {(each.sender, each.copy): each for each in (*saved.missing, *news.missing)}
    return SavedSenders(saved.by_code | by_code, tuple(missing.values()))


def _without_codes(codes: Container[str], saved: SavedResults) -> SavedResults:
    """Return the saved results with these codes removed."""
    return replace(saved, codes=tuple(code for code in saved.codes if code not in codes))


def tally(inbox: Inbox, before: Sequence[Results], shown: Results | None) -> str:
    """Return words that count what became of the inbox's hand-ins. It names nobody.

    An example is "2 new students; 1 damaged." `before` is all the results before the inbox was
    added, and `shown` is those now on screen.
    """
    known = {
        hand_in
        for results in before
        for student in results.students
        for hand_in in student.hand_ins
    }
    given = [hand_in for _, hand_in in inbox.hand_ins if shown and hand_in.copy == shown.copy]
    fresh = set(given) - known
    all_students = shown.students if shown else ()
    students = [student for student in all_students if student.latest in fresh]
    new = sum(known.isdisjoint(student.hand_ins) for student in students)
    counts = {
        f"new {'student' if new == 1 else 'students'}": new,
        "in place of an earlier hand-in": len(students) - new,
        "repeated or out of date": len(given) - len(students),
        "for another pack or copy, kept apart": len(inbox.hand_ins) - len(given),
        "damaged": len(inbox.damaged),
    }
    words = "; ".join(f"{count:,} {what}" for what, count in counts.items() if count) + "."
    if missing := sum(row.sender in inbox.submitted for row in (shown.missing if shown else ())):
        words += f" {counted(missing, 'student')} sent no hand-in for this pack."
    return words
