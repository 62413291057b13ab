"""The hand-ins that a teacher has collected. They are kept as their codes, so none is ever lost."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from game.core.jobs import Steps, run_in_thread
from game.core.level import Pack
from game.core.words import counted
from game.homework.state.results import Results, Student, results_of
from game.storage.errors import BadInput
from game.storage.hand_in import Copy, HandIn, decode
from game.storage.inbox import Inbox
from game.storage.saves import SaveFile

RESULTS_FILE = "results.json"


@dataclass(frozen=True)
class SavedResults:
    codes: tuple[str, ...] = ()  # in the order of their arrival


class Collection:
    def __init__(self, file: SaveFile[SavedResults]) -> None:
        self._file = file
        self._read: dict[str, HandIn | None] = {}  # by code; None for one that cannot be read
        self.results: list[Results] = []  # as at the last `refresh`

    def refresh(self, packs: Sequence[Pack]) -> Steps[None]:
        codes = self._file.refresh().value.codes
        for done, code in enumerate(codes):
            if code not in self._read:
                self._read[code] = None
                with suppress(BadInput):
                    self._read[code], _ = decode(code)
                yield done / len(codes)
        self.results = yield from run_in_thread(partial(results_of, self._hand_ins(), packs), 1)

    def _hand_ins(self) -> list[HandIn]:
        return [hand_in for code in self._file.value.codes if (hand_in := self._read.get(code))]

    @property
    def unreadable(self) -> int:
        return len(self._file.value.codes) - len(self._hand_ins())

    def first_of(self, wanted: Sequence[Copy]) -> Results | None:
        """The first of these that has any results or, failing that, the last to be added to."""
        copies = {each.copy: each for each in self.results}
        choices = (*wanted, *(each.copy for each in self._hand_ins()[::-1]))
        return next((copies[copy] for copy in choices if copy in copies), None)

    def add(self, inbox: Inbox) -> None:
        found = dict(inbox.hand_ins)
        self._read |= found
        if found.keys() - self._file.value.codes:
            self._file.update(lambda old: SavedResults(tuple(dict.fromkeys((*old.codes, *found)))))

    def remove(self, students: Iterable[Student]) -> None:
        """With their earlier hand-ins, or those would count in their place."""
        unwanted = {hand_in for each in students for hand_in in each.hand_ins}
        gone = {code for code, hand_in in self._read.items() if hand_in in unwanted}
        self._file.update(lambda old: SavedResults(tuple(it for it in old.codes if it not in gone)))


def tally(inbox: Inbox, before: Sequence[Results], after: Sequence[Results]) -> str:
    """What became of each hand-in that was read. It names nobody."""
    known = {it for results in before for each in results.students for it in each.hand_ins}
    fresh = {hand_in for _, hand_in in inbox.hand_ins} - known
    new = later = 0
    for student in (each for results in after for each in results.students):
        if student.latest in fresh:
            is_known = not known.isdisjoint(student.hand_ins)
            new, later = new + (not is_known), later + is_known
    spare = len(inbox.hand_ins) - new - later
    parts = [
        counted(new, "new student") if new else "",
        f"{counted(later, 'later hand-in')} in place of an earlier" if later else "",
        f"{spare:,} repeated or out of date" if spare else "",
        f"{len(inbox.damaged):,} damaged" if inbox.damaged else "",
    ]
    return f"{', '.join(filter(None, parts))}."
