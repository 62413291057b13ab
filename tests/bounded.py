"""Loops that fail rather than run for ever."""

import pytest


def until(condition, most=2000):
    """Yield turn numbers until `condition()` is true, and fail the test after `most` turns.

    `for _ in until(done): act()` stands in for `while not done(): act()`.
    """
    for turn in range(most):
        if condition():
            return
        yield turn
    pytest.fail(f"still waiting after {most} turns")
