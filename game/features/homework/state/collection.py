"""Storing the hand-ins that a teacher has collected.

They are kept as their codes, so even one from a newer version of the game is not lost.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from game.core.errors import BadInput
from game.core.jobs import Steps, run_in_thread
from game.core.level import Pack
from game.features.homework.state.hand_in import DamagedHandIn, HandIn, PackCopy, decode
from game.features.homework.state.inbox import Inbox
from game.features.homework.state.results import Results, Student, results_of
from game.files.saves.save_file import SaveFile, Unsaved

RESULTS_FILE = "results.json"


@dataclass(frozen=True)
class SavedResults:
    """The contents of results.json."""

    holds: ClassVar = "hand-ins"

    codes: tuple[str, ...] = ()  # in the order of their arrival
    hides_names: bool = False  # as the teacher last chose, so that it can be set before a class


class Collection:
    """All the hand-ins that a teacher has collected, and the results worked out from them."""

    def __init__(self, file: SaveFile[SavedResults]) -> None:
        """Refer to the hand-ins saved in `file`. `results` is empty until `refresh` has run."""
        self._file = file
        # The hand-in in each code, or None for a code from a newer version of the game.
        self._decoded: dict[str, HandIn | None] = {}
        self.results: list[Results] = []  # as the last `refresh` worked them out

    def refresh(self, packs: Sequence[Pack]) -> Steps[None]:
        """Read the file again, leave out any damaged code, and work out `results`.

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
        self.results = yield from run_in_thread(partial(results_of, self._hand_ins(), packs), 1)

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
        return self._file.unsaved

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
        """Save the inbox's hand-ins, except those that are already in the collection."""
        found = dict(inbox.hand_ins)
        self._decoded |= found
        if found.keys() - self._file.value.codes:
            self._file.update(
                lambda old: replace(old, codes=tuple(dict.fromkeys((*old.codes, *found))))
            )

    def remove(self, students: Iterable[Student]) -> None:
        """Delete these students' hand-ins, and the earlier ones that would count instead."""
        unwanted = {hand_in for student in students for hand_in in student.hand_ins}
        gone = {code for code, hand_in in self._decoded.items() if hand_in in unwanted}
        self._file.update(partial(_without_codes, gone))


def _without_codes(codes: Container[str], saved: SavedResults) -> SavedResults:
    """Return the saved results with these codes removed."""
    return replace(saved, codes=tuple(code for code in saved.codes if code not in codes))


def tally(inbox: Inbox, before: Sequence[Results], shown: Results | None) -> str:
    """Return a sentence that counts what became of the inbox's hand-ins. It names nobody.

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
    return "; ".join(f"{count:,} {what}" for what, count in counts.items() if count) + "."
