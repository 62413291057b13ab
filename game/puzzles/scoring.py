"""Points and stars."""

FULL, TWO_STARS, LEAST = 100, 70, 20
MISS, HINT, EXTRA_FLIP, EXTRA_CELL = 30, 10, 20, 10
TRIES = 3
SLIP, FREE_SLIPS = 10, 1
REFUTATION, FREE_REFUTATIONS = 15, 2
CONSOLATION = 15


def points(misses: int, hints: int, extra: int = 0) -> int:
    """What a right answer is worth. `extra` is the cost of flips or cells over par."""
    return max(LEAST, FULL - MISS * misses - HINT * hints - extra)


def stars(score: int) -> int:
    """No consolation reaches LEAST, so a score alone says whether the answer was right."""
    return sum(score >= needed for needed in (LEAST, TWO_STARS, FULL))


def consolation(guess: int, answer: int) -> int:
    """Points for a round that ended unsolved: 15 for one off, 10 for two, 5 for three."""
    return max(0, CONSOLATION - 5 * (max(1, abs(guess - answer)) - 1))
