"""How an Endless run stands. The best one is saved in this form."""

from dataclasses import dataclass

LIVES = 3


@dataclass(frozen=True)
class Run:
    seed: str
    cleared: int = 0
    board: int = 0  # how many were played
    lives: int = LIVES
    score: int = 0
