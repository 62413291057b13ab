"""Putting a class's results into words: each attempt, and the commonest mistakes."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import mode

from game.core.level import Level
from game.core.words import counted
from game.features.homework.state.results import Results
from game.features.homework.state.rows import attempts_in
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.table import CAUSES, kind_of


def outcome_in_words(attempt: Attempt) -> str:
    """Return how an attempt went, such as "right first time", "begun" or "not tried"."""
    if attempt.is_solved:
        return "right first time" if attempt.is_right_first_time else "right after a miss"
    if attempt.is_over:
        return "not solved"
    return "begun" if attempt.is_begun else "not tried"


def _miss_in_words(miss: Miss) -> str:
    """Return what a student did wrong, in words that complete "11 of 30 ..."."""
    return CAUSES.get(miss.cause) or f"answered {miss.said}"


def causes_in_words(attempt: Attempt) -> str:
    """Return the known causes of an attempt's misses in words, or "" if none is known."""
    causes = [CAUSES[miss.cause] for miss in attempt.misses if miss.cause in CAUSES]
    return ", and ".join(dict.fromkeys(causes))


def _own_wording(level: Level | None) -> Callable[[Attempt], str] | None:
    """Return how a level's kind words an attempt, or None if it does so in the usual way."""
    return kind_of(level).attempt_in_words if level else None


def answers_in_words(attempt: Attempt, level: Level | None) -> str:
    """Return an attempt's answers in order, such as "2 (wrong), then 3 (right)", or "".

    `level` is None if this computer does not have it.
    """
    if in_words := _own_wording(level):
        return in_words(attempt)
    answers = [f"{miss.said} (wrong)" for miss in attempt.misses]
    if attempt.is_solved:
        answers.append(f"{attempt.answer} (right)")
    return ", then ".join(answers)


def describe_attempt(attempt: Attempt, level: Level | None) -> str:
    """Return a few short sentences that give the answers, mistakes and hints at a level."""
    sentences = []
    if answers := answers_in_words(attempt, level):
        sentences.append(f"Tried {answers}")
    if causes := causes_in_words(attempt):
        sentences.append(causes)
    if not attempt.is_solved:
        sentences.append(outcome_in_words(attempt))
    if attempt.hints and not _own_wording(level):
        sentences.append(counted(attempt.hints, "hint"))
    if attempt.was_seen:
        sentences.append("had seen the answer elsewhere")
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in sentences)


@dataclass(frozen=True)
class CommonMistake:
    """One mistake, with who in the class made it and where."""

    headline: str  # such as "11 of 30 counted mirror images as the same."
    made_at: frozenset[tuple[int, int]]  # the index of a row and of a level, for each time
    where: str  # such as "9 of them on level 3, Mirrors"
    level: int  # the index of the level on which most students made it
    example: Miss  # a miss on that level, with the islands that most students got wrong

    @property
    def students(self) -> int:
        """How many different students made the mistake."""
        return len({student for student, _ in self.made_at})


def common_mistakes(results: Results) -> list[CommonMistake]:
    """Return the class's mistakes, starting with the one that most students made.

    A mistake with a known cause is counted over the whole pack. A wrong answer with none is counted
    level by level.
    """
    # For each mistake, the first miss that shows it, by the index of the row and of the level.
    made: defaultdict[object, dict[tuple[int, int], Miss]] = defaultdict(dict)
    for row, student in enumerate(results.rows):
        for level, attempt in enumerate(attempts_in(student)):
            explained = [miss for miss in attempt.misses if miss.cause]
            for miss in explained or attempt.misses:
                mistake = miss.cause or (level, miss.said)
                made[mistake].setdefault((row, level), miss)

    def order(mistake: CommonMistake) -> tuple[int, int, int, str]:
        """Return a key that sorts by most students, then most misses, then level and headline."""
        return -mistake.students, -len(mistake.made_at), mistake.level, mistake.headline

    return sorted((_summed_up(misses, results) for misses in made.values()), key=order)


def _summed_up(misses: dict[tuple[int, int], Miss], results: Results) -> CommonMistake:
    """Return the summary of one mistake, given its misses by the index of row and level."""
    misses_per_level = Counter(level for _, level in misses)
    worst_level = min(misses_per_level, key=lambda level: (-misses_per_level[level], level))
    misses_there = [miss for (_, level), miss in misses.items() if level == worst_level]
    commonest_islands = mode(miss.islands for miss in misses_there)
    example = mode(miss for miss in misses_there if miss.islands == commonest_islands)
    students = len({row for row, _ in misses})
    headline = f"{students:,} of {len(results.students):,} {_miss_in_words(example)}."
    share = "On" if len(misses_there) == students else f"{len(misses_there):,} of them on"
    where = f"{share} level{results.level_name(worst_level).removeprefix('Level')}"
    return CommonMistake(headline, frozenset(misses), where, worst_level, example)


def format_time(seconds: int) -> str:
    """Return a time in seconds since 1970 as "2027-03-01 09:30", in the local time zone."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
