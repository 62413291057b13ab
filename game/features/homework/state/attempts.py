"""A student's first attempts at the levels of each pack, and who they hand them in as."""

import secrets
import string
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar

from game.core.level import Level, Pack
from game.features.homework.state.hand_in import LAST_TIME, HandIn, Name, Time, copy_of, tidy_name
from game.files.saves.progress import Progress
from game.files.saves.save_file import SaveFile
from game.puzzles.attempt import Attempt

HOMEWORK_FILE = "homework.json"
ID_LETTERS = 10


@dataclass(frozen=True)
class SavedHomework:
    holds: ClassVar = "homework attempts"

    attempts: dict[str, dict[str, Attempt]] = field(default_factory=dict)  # by pack, then level
    seen: frozenset[str] = frozenset()  # levels that were edited, taught or exported solved
    name: Name = ""
    student: Name = ""  # a random id, made at the first hand-in
    time: Time = 0  # of the last hand-in


class Homework:
    def __init__(self, file: SaveFile[SavedHomework], progress: Progress) -> None:
        self._file, self._progress = file, progress

    @property
    def name(self) -> str:
        return self._file.value.name

    def attempts(self, pack: Pack) -> tuple[Attempt, ...]:
        """One for each level, whether it has been tried or not."""
        kept = self._file.value.attempts.get(pack.identity, {})
        found = (kept.get(level.fingerprint, Attempt()) for level in pack.levels)
        return tuple(
            each if each.is_over else replace(each, was_seen=each.was_seen or self.has_seen(level))
            for level, each in zip(pack.levels, found, strict=True)
        )

    def has_seen(self, level: Level) -> bool:
        """Its answer, by any route."""
        record = self._progress.of(level)
        return record.seen or record.shown or level.fingerprint in self._file.value.seen

    def note_seen(self, levels: Iterable[Level]) -> None:
        """A level that costs no stars today may be tomorrow's homework."""
        if new := {level.fingerprint for level in levels} - self._file.value.seen:
            self._file.update(lambda old: replace(old, seen=old.seen | new), is_work=False)

    def follow(self, pack: Pack, level: Level) -> Callable[[Attempt], None]:
        """Call as a round opens. Returns a function to tell it to, which keeps only a first go."""
        pack_name, was_seen = pack.identity, self.has_seen(level)
        told, mine = Attempt(), set[Attempt]()

        def change(old: SavedHomework) -> SavedHomework:
            levels = old.attempts.get(pack_name, {})
            so_far = levels.get(level.fingerprint, Attempt())
            if so_far.is_over and so_far not in mine:  # another round has ended it
                return old
            # Another window may have shown it since. Giving up shows it too, but is no other route.
            is_seen = was_seen or (told.is_solved and level.fingerprint in old.seen)
            mine.add(new := so_far.continued(replace(told, was_seen=is_seen)))
            levels = levels | {level.fingerprint: new}
            return replace(old, attempts=old.attempts | {pack_name: levels})

        def keep(attempt: Attempt) -> None:
            nonlocal told
            if attempt != told:
                told = attempt
                self._file.update(change)

        return keep

    def hand_in(self, pack: Pack, name: str, now: int) -> HandIn:
        """Each is later than the last, even if the clock has been set back."""
        new_id = "".join(secrets.choice(string.ascii_lowercase) for _ in range(ID_LETTERS))
        self._file.update(
            lambda old: replace(
                old,
                name=tidy_name(name),
                student=old.student or new_id,
                time=min(max(now, old.time + 1), LAST_TIME),
            )
        )
        saved = self._file.value
        return HandIn(
            saved.name, saved.student, saved.time, pack.title, copy_of(pack), self.attempts(pack)
        )
