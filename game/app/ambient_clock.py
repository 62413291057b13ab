"""The clock of ambient motion. It stops soon after the player, so a still screen costs nothing."""

AWAKE, SLOWING = 1.6, 1.0  # seconds after the last input; and the last part of those


class Swell:
    def __init__(self) -> None:
        self.time = 0.0
        self._left = 0.0

    def stir(self) -> None:
        self._left = AWAKE

    def tick(self, seconds: float) -> bool:
        """Whether it moved."""
        if self._left <= 0:
            return False
        self.time += seconds * min(1, self._left / SLOWING)
        self._left -= seconds
        return True
