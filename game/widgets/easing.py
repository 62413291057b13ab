"""Curves for motion. Each takes and gives a share from 0 to 1."""


def clamp(value: float, least: float = 0, most: float = 1) -> float:
    return max(least, min(most, value))


def during(share: float, start: float, end: float) -> float:
    """How far `share` is through one part of a longer motion."""
    return clamp((share - start) / (end - start))


def smooth(share: float) -> float:
    """Slow, fast, slow."""
    return share * share * (3 - 2 * share)


def pop(share: float) -> float:
    """Fast, a little too far, then back."""
    rest = share - 1
    return 1 + rest * rest * (2.7 * rest + 1.7)


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
