"""A class's results in words: each attempt, the commonest mistakes, and the rows of a sheet."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from game.core.words import counted
from game.features.homework.state.results import Results, Student
from game.files.sheets import Value, kept_as_text
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.table import CAUSES

TOTALS = ("Name", "Id", "Handed in", "Points", "Solved", "Right first time", "Hints", "Seen before")
POINTS = ": points"  # after a level's name
DETAILS = ("result", "answers", "mistakes", "hints", "seen before")


def standing_of(attempt: Attempt) -> str:
    if attempt.is_solved:
        return "right first time" if attempt.is_right_first_time else "right after a miss"
    return "not solved" if attempt.is_over else "begun" if attempt.is_begun else "not tried"


def deed_of(miss: Miss) -> str:
    """Completes "11 of 30 ..."."""
    return CAUSES.get(miss.cause) or f"answered {miss.said}"


def deeds_of(attempt: Attempt) -> str:
    return ", and ".join(
        dict.fromkeys(CAUSES[it.cause] for it in attempt.misses if it.cause in CAUSES)
    )


def answers_of(attempt: Attempt) -> str:
    right = [f"{attempt.answer} (right)"] * attempt.is_solved
    return ", then ".join([*(f"{miss.said} (wrong)" for miss in attempt.misses), *right])


def story_of(attempt: Attempt) -> str:
    """All of it, in a few short sentences."""
    sentences = [
        answers_of(attempt) and f"Tried {answers_of(attempt)}",
        deeds_of(attempt),
        "" if attempt.is_solved else standing_of(attempt),
        counted(attempt.hints, "hint") if attempt.hints else "",
        "had seen the answer elsewhere" * attempt.was_seen,
    ]
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)


@dataclass(frozen=True)
class CommonMistake:
    headline: str  # such as "11 of 30 counted mirror images as the same."
    made_at: frozenset[tuple[int, int]]  # each student and level, by their places
    where: str  # such as "9 of them on level 3, Mirrors"
    level: int  # where most made it
    example: Miss  # the likeliest there

    @property
    def students(self) -> int:
        return len({student for student, _ in self.made_at})


def common_mistakes(results: Results) -> list[CommonMistake]:
    """One with a cause is counted over the whole pack, and a bare wrong answer level by level."""
    made: defaultdict[object, dict[tuple[int, int], Miss]] = defaultdict(dict)
    for row, student in enumerate(results.students):
        for level, attempt in enumerate(student.latest.attempts):
            for miss in [each for each in attempt.misses if each.cause] or attempt.misses:
                made[miss.cause or (level, miss.said)].setdefault((row, level), miss)
    found = [_summed_up(misses, results) for misses in made.values()]
    return sorted(found, key=lambda it: (-it.students, -len(it.made_at), it.level, it.headline))


def _summed_up(misses: dict[tuple[int, int], Miss], results: Results) -> CommonMistake:
    levels = Counter(level for _, level in misses)
    worst = min(levels, key=lambda level: (-levels[level], level))
    there = [miss for (_, level), miss in misses.items() if level == worst]
    islands = Counter(miss.islands for miss in there).most_common(1)[0][0]
    example, students = replace(there[0], islands=islands), len({row for row, _ in misses})
    headline = f"{students:,} of {len(results.students):,} {deed_of(example)}."
    share = "On" if len(there) == students else f"{len(there):,} of them on"
    where = f"{share} level{results.level_name(worst).removeprefix('Level')}"
    return CommonMistake(headline, frozenset(misses), where, worst, example)


def sheet_of(results: Results) -> list[list[Value]]:
    """What a mark book needs comes first: the totals, and then each level's points."""
    levels = [results.level_name(index) for index in range(len(results.levels))]
    return [[*_header_for(levels)], *map(_row_of, results.students)]


def _header_for(levels: list[str]) -> list[str]:
    points = (f"{level}{POINTS}" for level in levels)
    details = (f"{level}: {detail}" for level in levels for detail in DETAILS)
    return [*TOTALS, *points, "Remark", *details]


def is_header_of_sheet(header: list[str]) -> bool:
    """Return whether this is the first row of a sheet that `sheet_of` made, for any pack."""
    levels = [each.removesuffix(POINTS) for each in header if each.endswith(POINTS)]
    return header == _header_for(levels)


def when(seconds: int) -> str:
    """In the teacher's own time zone."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _row_of(student: Student) -> list[Value]:
    hand_in = student.latest
    attempts = hand_in.attempts
    row: list[Value] = [
        kept_as_text(student.name),
        hand_in.student,
        when(hand_in.time),
        hand_in.points,
    ]
    row += [
        sum(each.is_solved for each in attempts),
        sum(each.is_right_first_time for each in attempts),
        sum(each.hints for each in attempts),
        sum(each.was_seen for each in attempts),
    ]
    row += [*(each.points for each in attempts), student.remark]
    for each in attempts:
        seen = "yes" if each.was_seen else ""
        row += [standing_of(each), answers_of(each), deeds_of(each), each.hints, seen]
    return row
