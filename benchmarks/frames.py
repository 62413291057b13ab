"""Benchmarks of whole frames of the real game, against redrawing every cell of a board."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import pygame

from benchmarks.boards import noise
from benchmarks.measure import Result, milliseconds, percentile_99
from game.core.grid import Grid
from game.core.level import Level
from game.screens.requests import Edit
from tests.player import Player, at

SIZES = {"1080p": (1920, 1080), "4K": (3840, 2160)}
USUAL, LARGEST = noise(50, 50, 0.45), noise(200, 200, 0.45)

Frame = Callable[[], None]  # a call that handles and draws one frame


def redraw(surface: pygame.Surface) -> None:
    """Draw a 50×50 board in the obvious way: a rounded square for each cell, and nothing else.

    This is the yardstick against which the game's frames are measured.
    """
    side = surface.height // USUAL.height
    surface.fill((11, 27, 40))
    for r, row in enumerate(USUAL.rows):
        for c, cell in enumerate(row):
            colour = (109, 179, 107) if cell == "1" else (18, 63, 92)
            box = (c * side, r * side, side - 1, side - 1)
            pygame.draw.rect(surface, colour, box, border_radius=side // 4)


def timed(player: Player, frames: Iterable[Frame]) -> tuple[float, float]:
    """Run the frames, and return their 99th-percentile time and the median time of `redraw`.

    Both are in milliseconds. They are measured in turns, so that both meet the same load.
    """
    surface = pygame.Surface(player.window.surface.size)
    ours, plain = [], []
    for number, frame in enumerate(frames):
        ours.append(milliseconds(frame))
        if number % 10 == 0:
            plain.append(milliseconds(partial(redraw, surface)))
    return percentile_99(ours), median(plain)


def frames(folder: Path) -> Iterator[Result]:
    """Yield the frame times of a reveal, of seeking in it and of drawing, at each window size."""
    for name, size in SIZES.items():
        with closing(Player(folder / name, size)) as player:
            slow, plain = timed(player, _reveal(player, USUAL))
            yield Result(f"Reveal 50x50 {name}, 99th percentile / redraw", slow, plain, "ms", 1)
            seek = timed(player, _seeks(player))
            yield Result(f"Seek 50x50 {name}, 99th percentile / redraw", *seek, "ms", 2)
            slower, _ = timed(player, _reveal(player, LARGEST))
            yield Result(f"Reveal 200x200 {name}, 99th percentile / 50x50", slower, slow, "ms", 2)
            stroke = timed(player, _strokes(player))
            yield Result(f"Stroke 50x50 {name}, 99th percentile / redraw", *stroke, "ms", 2)


def _reveal(player: Player, grid: Grid) -> Iterator[Frame]:
    """Win a round on this grid, and yield each frame of its reveal until the playback ends."""
    player.play(Level(grid))
    player.guess(player.screen.round.truth.distinct)
    while player.screen.playback.playing:
        yield player.send


def _seeks(player: Player) -> Iterator[Frame]:
    """Yield 400 frames, each of which drags the reveal's scrubber to a random place."""
    dice, bar = Random(1), player.control("scrubber").box
    player.down(bar.centre)
    for _ in range(400):
        yield partial(player.move, (bar.x + dice.random() * bar.w, bar.centre[1]))
    player.up()


def _strokes(player: Player) -> Iterator[Frame]:
    """Open the editor, and yield a frame for each move and each release of the brush.

    The brush is drawn along every fifth row.
    """
    player.open(Edit(Level(USUAL)))
    board = player.screen.editor_board.board
    for r in range(2, USUAL.height, 5):
        player.down(at(board, (r, 0)))
        for c in range(1, USUAL.width):
            yield partial(player.move, at(board, (r, c)))
        yield player.up
