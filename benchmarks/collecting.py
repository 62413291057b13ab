"""Benchmarks of the results screen, with a class of 300 against a class of 30."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, milliseconds, race
from game.core.jobs import finish
from game.files.saves.documents import my_levels_folder, save_new
from game.puzzles.generating.generator import generate_pack
from tests.features.homework.classes import a_year
from tests.player import Player

SIZE = (1920, 1080)
LEVELS, TURNS = 12, 5  # levels in the pack; times that each class is measured


def collecting() -> Iterator[Result]:
    """Yield the times to paste 300 hand-ins and to step down their table, each against 30."""
    pack = finish(generate_pack(1, 2, LEVELS))
    classes = ["\n".join(a_year(pack, size)) for size in (300, 30)]

    def timed(codes: str) -> tuple[float, float]:
        """Return the milliseconds to paste these hand-ins, and to step down one row."""
        with TemporaryDirectory() as folder, closing(Player(Path(folder), SIZE)) as player:
            finish(save_new(my_levels_folder(Path(folder)), pack))
            player.press("r")
            pasting = milliseconds(partial(player.paste, codes))
            player.click("student 1")
            return pasting, *race(partial(player.press, "down"))

    turns = [[timed(codes) for codes in classes] for _ in range(TURNS)]
    many, few = (tuple(map(min, zip(*each, strict=True))) for each in zip(*turns, strict=True))
    yield Result("Pasting 300 hand-ins, against 30", many[0], few[0], "ms", 10)
    yield Result("A step in the table of 300 hand-ins, against 30", many[1], few[1], "ms", 1.5)
