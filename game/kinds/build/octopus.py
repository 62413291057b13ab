"""The adversary's face."""

from functools import lru_cache
from typing import Literal

import pygame

from game.ui.icons import stroke
from game.ui.theme import INK, WHITE, mix, rgb

Mood = Literal["waiting", "smug", "worried"]

SKIN = rgb(0x4FD1B5)
GRID, OVERSAMPLE = 100, 3
ARMS = (  # those on the left; the right ones mirror them
    ((34, 62), (26, 76), (16, 81), (9, 76), (8, 68)),
    ((43, 66), (40, 81), (34, 91), (27, 92)),
)
BROWS: dict[Mood, tuple[int, int]] = {"waiting": (27, 27), "smug": (23, 31), "worried": (29, 22)}
MOUTHS: dict[Mood, tuple[tuple[int, int], ...]] = {
    "waiting": ((44, 58), (50, 59), (56, 58)),
    "smug": ((40, 56), (46, 60), (54, 60), (62, 54)),
    "worried": ((43, 61), (47, 58), (53, 58), (57, 61)),
}


@lru_cache(maxsize=6)
def octopus(mood: Mood, pixels: int) -> pygame.Surface:
    scale = pixels * OVERSAMPLE / GRID
    large = pygame.Surface((pixels * OVERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*SKIN, 0))

    def at(x: float, y: float, side: int = 1) -> pygame.Vector2:
        return pygame.Vector2(GRID / 2 + (x - GRID / 2) * side, y) * scale

    for side in (1, -1):
        for arm in ARMS:
            for number in range(len(arm) - 1):
                joints = [at(*point, side) for point in arm[number : number + 2]]
                stroke(large, mix(SKIN, INK, 0.12), joints, (15 - 2.5 * number) * scale)
    pygame.draw.ellipse(large, SKIN, (*at(18, 5), 64 * scale, 68 * scale))
    for side in (1, -1):
        outer, inner = BROWS[mood]
        pygame.draw.circle(large, WHITE, at(38, 41, side), 9 * scale)
        pygame.draw.circle(
            large, INK, at(38, 41, side) + pygame.Vector2(2.5, -2) * scale, 4.2 * scale
        )
        stroke(large, INK, [at(29, outer, side), at(45, inner, side)], 3 * scale)
    stroke(large, INK, [at(*point) for point in MOUTHS[mood]], 2.8 * scale)
    return pygame.transform.smoothscale(large, (pixels, pixels))
