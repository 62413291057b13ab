"""An attempt in words, for the student, the teacher and the sheet alike."""

from game.core.words import counted
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.table import CAUSES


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
