"""Whole frames of the real game, against redrawing every cell of a board."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import pygame

from benchmarks.measure import Result, milliseconds, noise, percentile_99
from game.core.grid import Grid
from game.core.level import Level
from game.scenes.parts.requests import Edit
from tests.player import Player, at

SIZES = {"1080p": (1920, 1080), "4K": (3840, 2160)}


def redraw(surface: pygame.Surface, grid: Grid) -> None:
    """The obvious way to draw a board, and nothing else: no text, no panels."""
    side = surface.height // grid.height
    surface.fill((11, 27, 40))
    for r, row in enumerate(grid.rows):
        for c, cell in enumerate(row):
            colour = (109, 179, 107) if cell == "1" else (18, 63, 92)
            box = (c * side, r * side, side - 1, side - 1)
            pygame.draw.rect(surface, colour, box, border_radius=side // 4)


def _redraw_time(player: Player, grid: Grid) -> float:
    return median(milliseconds(partial(redraw, player.window.surface, grid)) for _ in range(60))


def _reveal_times(player: Player, grid: Grid) -> list[float]:
    player.play(Level(grid))
    player.guess(player.scene.round.truth.distinct)
    times = []
    while player.scene.playback.playing:
        times.append(milliseconds(player.send))
    return times


def frames(folder: Path) -> Iterator[Result]:
    os.environ["SDL_VIDEODRIVER"] = "dummy"  # drawing is timed, not the display's copying
    usual, largest = noise(50, 50, 0.45), noise(200, 200, 0.45)
    for name, size in SIZES.items():
        with closing(Player(folder / name, size)) as player:
            slow = percentile_99(_reveal_times(player, usual))
            plain = _redraw_time(player, usual)
            yield Result(f"Reveal 50x50 {name}, 99th percentile / redraw", slow, plain, "ms", 1)
            seek = percentile_99(_seek_times(player))
            yield Result(f"Seek 50x50 {name}, 99th percentile / redraw", seek, plain, "ms", 2)
            slower = percentile_99(_reveal_times(player, largest))
            yield Result(f"Reveal 200x200 {name}, 99th percentile / 50x50", slower, slow, "ms", 2)
            stroke = percentile_99(_stroke_times(player, usual))
            yield Result(f"Stroke 50x50 {name}, 99th percentile / redraw", stroke, plain, "ms", 2)


def _seek_times(player: Player) -> list[float]:
    dice, bar = Random(1), player.control("scrubber").box
    player.down(bar.centre)
    places = ((bar.x + dice.random() * bar.w, bar.centre[1]) for _ in range(400))
    times = [milliseconds(partial(player.move, place)) for place in places]
    player.up()
    return times


def _stroke_times(player: Player, grid: Grid) -> list[float]:
    """Each move of the brush along every fifth row, and each release."""
    player.open(Edit(Level(grid)))
    board, times = player.scene.easel.board, []
    for r in range(2, grid.height, 5):
        player.down(at(board, (r, 0)))
        times += (milliseconds(partial(player.move, at(board, (r, c)))) for c in range(1, 50))
        times.append(milliseconds(player.up))
    return times
