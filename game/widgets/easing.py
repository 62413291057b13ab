"""Curves and arithmetic for motion. A "share" says how far a motion has got, from 0 to 1."""


def clamp(value: float, least: float = 0, most: float = 1) -> float:
    """Return the number from `least` to `most` that is nearest to `value`."""
    return max(least, min(most, value))


def during(share: float, start: float, end: float) -> float:
    """Return how far a motion's `share` is through the part from `start` to `end`, from 0 to 1."""
    return clamp((share - start) / (end - start))


def smooth(share: float) -> float:
    """Return a share eased so that the motion starts slowly, speeds up and ends slowly."""
    return share * share * (3 - 2 * share)


def pop(share: float) -> float:
    """Return a share eased so that the motion starts fast, goes a little past 1 and comes back."""
    rest = share - 1
    return 1 + rest * rest * (2.7 * rest + 1.7)


def between(start: float, end: float, share: float) -> float:
    """Return the number that lies a `share` of the way from `start` to `end`."""
    return start + (end - start) * share
