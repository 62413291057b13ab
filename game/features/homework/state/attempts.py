"""Saving a student's first attempt at each level of a pack, and making hand-ins from them."""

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
ID_LETTERS = 10  # the length of a student's random id


@dataclass(frozen=True)
class SavedHomework:
    """The contents of homework.json."""

    holds: ClassVar = "homework attempts"

    attempts: dict[str, dict[str, Attempt]] = field(default_factory=dict)  # by pack, then level
    seen: frozenset[str] = frozenset()  # levels that were edited, taught or exported solved
    name: Name = ""
    student: Name = ""  # a random id, made at the first hand-in
    time: Time = 0  # when the last hand-in was made


class Homework:
    """A student's first attempts, and the name and id under which they hand them in."""

    def __init__(
        self, file: SaveFile[SavedHomework], progress: Progress, chapters: Iterable[Pack]
    ) -> None:
        """Refer to the saved attempts, which follow a level from one of `chapters` to another."""
        self._file = file
        self._progress = progress
        self._chapters = {chapter.identity: chapter for chapter in chapters}

    @property
    def name(self) -> str:
        """The name on the student's last hand-in, or "" if there has been none."""
        return self._file.value.name

    def attempts(self, pack: Pack) -> tuple[Attempt, ...]:
        """Return the first attempt at each level of a pack. An untried level has an empty one."""
        saved = self._file.value
        attempts = []
        for level in pack.levels:
            kept = saved.attempts.get(self._kept_under(saved, pack, level), {})
            attempt = kept.get(level.fingerprint, Attempt())
            if not attempt.is_over and self.has_seen(level):
                attempt = replace(attempt, was_seen=True)
            attempts.append(attempt)
        return tuple(attempts)

    def _kept_under(self, saved: SavedHomework, pack: Pack, level: Level) -> str:
        """Return the identity of the pack under which the attempt at a pack's level is saved.

        That is the pack's own, unless it is a chapter and the level was first tried in another.
        So an attempt follows its level when a release moves the level.
        """
        if pack.identity in self._chapters:
            for identity in (pack.identity, *self._chapters):
                if level.fingerprint in saved.attempts.get(identity, {}):
                    return identity
        return pack.identity

    def moved_from(self, pack: Pack) -> dict[str, list[str]]:
        """Return the names of levels that were tried in this chapter, and are now in another.

        They are listed by the name of that other chapter. A teacher's pack has none.
        """
        if pack.identity not in self._chapters:
            return {}
        kept = self._file.value.attempts.get(pack.identity, {})
        tried = {fingerprint for fingerprint, attempt in kept.items() if attempt.is_begun}
        gone = tried - {level.fingerprint for level in pack.levels}
        return {
            chapter.name: names
            for chapter in self._chapters.values()
            if (names := [level.name for level in chapter.levels if level.fingerprint in gone])
        }

    def has_seen(self, level: Level) -> bool:
        """Return whether the student has seen a level's answer, in a round or anywhere else."""
        record = self._progress.of(level)
        return record.seen or record.shown or level.fingerprint in self._file.value.seen

    def note_seen(self, levels: Iterable[Level]) -> None:
        """Record that these levels' answers were seen, since any may later be set as homework."""
        if new := {level.fingerprint for level in levels} - self._file.value.seen:
            self._file.update(lambda old: replace(old, seen=old.seen | new), is_work=False)

    def attempt_recorder(self, pack: Pack, level: Level) -> Callable[[Attempt], None]:
        """Return a function that a round calls with its attempt so far, to have it saved.

        Call this as the round opens. Once a first attempt is over, later rounds do not change it.
        """
        was_seen = self.has_seen(level)
        reported = Attempt()  # the latest that the round has reported
        saved_by_this_round: set[Attempt] = set()

        def change(old: SavedHomework) -> SavedHomework:
            """Return the save with the reported attempt added, unless another round ended it."""
            pack_name = self._kept_under(old, pack, level)
            levels = old.attempts.get(pack_name, {})
            so_far = levels.get(level.fingerprint, Attempt())
            if so_far.is_over and so_far not in saved_by_this_round:  # another round has ended it
                return old
            # Another window may have shown the answer since this round opened. Giving up shows it
            # too, which does not count, so this is asked only of a round that was solved.
            is_seen = was_seen or (reported.is_solved and level.fingerprint in old.seen)
            updated = so_far.continued(replace(reported, was_seen=is_seen))
            saved_by_this_round.add(updated)
            levels = levels | {level.fingerprint: updated}
            return replace(old, attempts=old.attempts | {pack_name: levels})

        def keep(attempt: Attempt) -> None:
            """Save the round's attempt so far, if it differs from the last one reported."""
            nonlocal reported
            if attempt != reported:
                reported = attempt
                self._file.update(change)

        return keep

    def hand_in(self, pack: Pack, name: str, now: int) -> HandIn:
        """Return a hand-in of the attempts at a pack, and remember the student's name.

        `now` is in seconds since 1970. Each hand-in is dated later than the last, even if the clock
        has been set back.
        """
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
