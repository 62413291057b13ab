"""What changes when the player rests: ambient motion stops, and garbage is collected."""

import gc

AWAKE, SLOWING = 1.6, 1.0  # seconds after the last input; and the last part of those

USUAL, SELDOM = 10, 2000  # collections of younger objects, between full ones


class AmbientClock:
    def __init__(self) -> None:
        self.time = 0.0
        self._left = 0.0

    def wake(self) -> None:
        self._left = AWAKE

    def tick(self, seconds: float) -> bool:
        """Whether it moved."""
        if self._left <= 0:
            return False
        self.time += seconds * min(1, self._left / SLOWING)
        self._left -= seconds
        return True


def postpone_full_collections() -> None:
    """Keep full garbage collections out of busy frames. With a vast board, one takes several."""
    gc.freeze()  # modules last as long as the game, so searching them for garbage is waste
    gc.set_threshold(*gc.get_threshold()[:2], SELDOM)


def collect_if_postponed() -> None:
    """Call while the screen is still."""
    if gc.get_threshold()[2] == SELDOM and gc.get_count()[2] >= USUAL:
        gc.collect()
