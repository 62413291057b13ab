"""Keeping Python's full garbage collections out of frames that have something to draw.

With a vast board in memory, one takes as long as several frames.
"""

import gc

USUAL, SELDOM = 10, 2000  # collections of younger objects, between full ones


def postpone_full_collections() -> None:
    gc.freeze()  # modules last as long as the game, so searching them for garbage is waste
    gc.set_threshold(*gc.get_threshold()[:2], SELDOM)


def collect_if_postponed() -> None:
    """Call while the screen is still."""
    if gc.get_threshold()[2] == SELDOM and gc.get_count()[2] >= USUAL:
        gc.collect()
