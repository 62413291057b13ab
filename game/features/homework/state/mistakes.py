"""The mistakes that a class made, commonest first."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from game.features.homework.state.results import Results
from game.features.homework.state.words import deed_of
from game.puzzles.attempt import Miss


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
