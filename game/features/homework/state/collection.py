"""The hand-ins that a teacher has collected. They are kept as their codes, so none is ever lost."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from game.core.errors import BadInput
from game.core.jobs import Steps, run_in_thread
from game.core.level import Pack
from game.features.homework.state.hand_in import Copy, Damaged, HandIn, decode
from game.features.homework.state.inbox import Inbox
from game.features.homework.state.results import Results, Student, results_of
from game.files.saves.save_file import SaveFile, Unsaved

RESULTS_FILE = "results.json"


@dataclass(frozen=True)
class SavedResults:
    holds: ClassVar = "hand-ins"

    codes: tuple[str, ...] = ()  # in the order of their arrival
    hides_names: bool = False  # as the teacher last chose, so that it can be set before a class


class Collection:
    def __init__(self, file: SaveFile[SavedResults]) -> None:
        self._file = file
        self._read: dict[str, HandIn | None] = {}  # by code; None for one from a newer version
        self.results: list[Results] = []  # as at the last `refresh`

    def refresh(self, packs: Sequence[Pack]) -> Steps[None]:
        """Read the file again, leave out any damaged code, and work out the results."""
        codes = self._file.refresh().value.codes
        damaged: dict[int, str] = {}  # by position, counted from 1
        for done, code in enumerate(codes):
            if code not in self._read:
                try:
                    self._read[code], _ = decode(code)
                except Damaged:
                    damaged[done + 1] = code
                except BadInput:
                    self._read[code] = None
                yield done / len(codes)
        if damaged:
            places = [("codes", position) for position in damaged]
            self._file.leave_out(places, partial(_without, set(damaged.values())))
        self.results = yield from run_in_thread(partial(results_of, self._hand_ins(), packs), 1)

    def _hand_ins(self) -> list[HandIn]:
        return [hand_in for code in self._file.value.codes if (hand_in := self._read.get(code))]

    @property
    def too_new(self) -> int:
        """How many of the saved hand-ins were made by a newer version of the game."""
        return sum(self._read.get(code, True) is None for code in self._file.value.codes)

    @property
    def unsaved(self) -> Unsaved | None:
        return self._file.unsaved

    def first_of(self, wanted: Sequence[Copy]) -> Results | None:
        """The first of these that has any results or, failing that, the last to be added to."""
        copies = {each.copy: each for each in self.results}
        choices = (*wanted, *(each.copy for each in self._hand_ins()[::-1]))
        return next((copies[copy] for copy in choices if copy in copies), None)

    @property
    def hides_names(self) -> bool:
        return self._file.value.hides_names

    def remember(self, *, hides_names: bool) -> None:
        self._file.update(partial(replace, hides_names=hides_names))

    def add(self, inbox: Inbox) -> None:
        found = dict(inbox.hand_ins)
        self._read |= found
        if found.keys() - self._file.value.codes:
            self._file.update(
                lambda old: replace(old, codes=tuple(dict.fromkeys((*old.codes, *found))))
            )

    def remove(self, students: Iterable[Student]) -> None:
        """With their earlier hand-ins, or those would count in their place."""
        unwanted = {hand_in for each in students for hand_in in each.hand_ins}
        gone = {code for code, hand_in in self._read.items() if hand_in in unwanted}
        self._file.update(partial(_without, gone))


def _without(codes: Container[str], saved: SavedResults) -> SavedResults:
    return replace(saved, codes=tuple(code for code in saved.codes if code not in codes))


def tally(inbox: Inbox, before: Sequence[Results], shown: Results | None) -> str:
    """What became of each hand-in that was read. It names nobody."""
    known = {it for results in before for each in results.students for it in each.hand_ins}
    given = [hand_in for _, hand_in in inbox.hand_ins if shown and hand_in.copy == shown.copy]
    fresh = set(given) - known
    students = [each for each in (shown.students if shown else ()) if each.latest in fresh]
    new = sum(known.isdisjoint(each.hand_ins) for each in students)
    counts = {
        f"new {'student' if new == 1 else 'students'}": new,
        "in place of an earlier hand-in": len(students) - new,
        "repeated or out of date": len(given) - len(students),
        "for another pack or copy, kept apart": len(inbox.hand_ins) - len(given),
        "damaged": len(inbox.damaged),
    }
    return f"{'; '.join(f'{count:,} {what}' for what, count in counts.items() if count)}."
