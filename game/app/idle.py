"""What changes when the player rests: ambient motion stops, and garbage is collected."""

import gc

AWAKE_SECONDS = 1.6  # how long ambient motion lasts after the last input
SLOWING_SECONDS = 1.0  # it slows to a stop during the last part of that time

# How many collections of younger objects come between two full ones.
USUAL_THRESHOLD, POSTPONED_THRESHOLD = 10, 2000


class AmbientClock:
    """The clock by which waves and boats move.

    It stops soon after the player's last input, so that a still screen needs no redrawing.
    """

    def __init__(self) -> None:
        self.time = 0.0
        self._seconds_left = 0.0

    def wake(self) -> None:
        """Keep the clock running for a little longer, because the player did something."""
        self._seconds_left = AWAKE_SECONDS

    def tick(self, seconds: float) -> bool:
        """Let some seconds pass, and return whether the clock moved."""
        if self._seconds_left <= 0:
            return False
        self.time += seconds * min(1, self._seconds_left / SLOWING_SECONDS)
        self._seconds_left -= seconds
        return True


def postpone_full_collections() -> None:
    """Keep full garbage collections out of busy frames. With a vast board, one takes several."""
    gc.freeze()  # modules last as long as the game, so searching them for garbage is waste
    gc.set_threshold(*gc.get_threshold()[:2], POSTPONED_THRESHOLD)


def collect_if_postponed() -> None:
    """Do a full garbage collection if one is overdue. Call this while the screen is still."""
    if gc.get_threshold()[2] == POSTPONED_THRESHOLD and gc.get_count()[2] >= USUAL_THRESHOLD:
        gc.collect()
