"""Benchmarks that need a process of their own: starting, idling and memory."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Result, race

# pygame imports NumPy when it finds it, and a player would not have it.
PRELUDE = "import os, sys, time; sys.modules['numpy'] = None\n"
BARE_WINDOW = """
import pygame
pygame.display.init()
window = pygame.Window(size={size})
window.get_surface().fill("navy")
window.flip()
"""
GAME_WINDOW_SIZE = """
from game.app.window import Window
window = Window()
print(*window.surface.size)
"""
GAME_TO_FIRST_FRAME = """
import platformdirs  # a player has no ISLANDS_HOME, and so waits for this
from game.cli import main, window
load = window.load_pygame
def load_and_watch():
    load()
    from game.app.window import Window
    flip = Window.flip
    Window.flip = lambda window: (flip(window), os._exit(0))
window.load_pygame = load_and_watch
main([])
"""
BARE_IDLE = """
clock, start = pygame.Clock(), time.process_time()
for _ in range(300):
    pygame.event.get()
    window.flip()
    clock.tick(60)
print(time.process_time() - start)
"""
GAME_IDLE = """
import threading
from game.cli import main
def watch():
    time.sleep(2)
    start = time.process_time()
    time.sleep(5)
    print(time.process_time() - start, flush=True)
    os._exit(0)
threading.Thread(target=watch).start()
main(["play", "four-corners"])
"""
PLAYER = """
from pathlib import Path
from benchmarks.boards import noise
from game.puzzles.generating.generator import generate_in_steps
from game.core.jobs import finish
from game.core.level import Level
from game.screens.requests import Teach
from tests.player import Player
from game.app.idle import postpone_full_collections
postpone_full_collections()
player = Player(Path(os.environ["ISLANDS_HOME"]), (1920, 1080))
def report(field):
    status = Path("/proc/self/status").read_text()
    print(int(status.split(field)[1].split()[0]) / 1024)
"""
SOLID_CLASSROOM = """
player.open(Teach(Level(noise(200, 200, 1))))
player.press("right", "down", "end", "left", "a", "home", "down", "end")
player.wait(3)
report("VmHWM:")
"""
MANY_LEVELS = """
for number in range(1, 201):
    player.resize((1024 + number * 37 % 900, 640 + number * 53 % 440))
    player.play(finish(generate_in_steps(number, number % 5 + 1)))
    player.guess(player.screen.round.truth.distinct)
    player.press("+", "+")
    player.wait(3)
    player.press("end", "escape")
    if number % 100 == 0:
        player.resize((1920, 1080))
        report("VmRSS:")
"""


def _run(program: str) -> list[float]:
    """Run Python source in a new process, and return the numbers that it prints."""
    command = [sys.executable, "-c", PRELUDE + program]
    return [float(line) for line in subprocess.check_output(command, text=True).split()]


def _bare_window() -> str:
    """Return the source of a program that opens an empty window as large as the game's.

    That size depends on the desktop, so the game's window is opened to find it.
    """
    return BARE_WINDOW.format(size=tuple(map(int, _run(GAME_WINDOW_SIZE))))


def starting() -> Iterator[Result]:
    """Yield the time from the game's start to its first frame, against an empty window's."""
    programs = (GAME_TO_FIRST_FRAME, _bare_window() + "os._exit(0)")
    ours, bare = race(*(partial(_run, program) for program in programs))
    yield Result("Start to first frame / bare window", ours, bare, "ms", 2)


def idling() -> Iterator[Result]:
    """Yield the processor time for five seconds of a still screen, against a bare 60 Hz loop."""
    (ours,), (bare,) = _run(GAME_IDLE), _run(_bare_window() + BARE_IDLE)
    yield Result(
        "CPU for 5 s of a still screen / bare 60 Hz loop", ours * 1000, bare * 1000, "ms", 1
    )


def memory() -> Iterator[Result]:
    """Yield the peak memory of the largest classroom, and the growth from 100 levels to 200.

    Nothing is yielded except on Linux.
    """
    if sys.platform == "linux":  # the figures come from /proc
        (peak,) = _run(PLAYER + SOLID_CLASSROOM)
        yield Result("Peak memory, solid 200x200 classroom / limit", peak, 300, "MB", 1)
        halfway, end = _run(PLAYER + MANY_LEVELS)
        yield Result("Memory after 200 levels / after 100", end, halfway, "MB", 1.1)
