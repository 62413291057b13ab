"""A process killed while saving never spoils a file. Set ISLANDS_KILLS for a longer run."""

import os
import subprocess
import sys
import time
from random import Random

import pytest

from game.files.reader import read_path
from game.files.saves.progress import Progress
from game.files.saves.save_file import SaveFile
from game.files.saves.written_code import CODE_FILE, WrittenCode
from tests.paths import ROOT
from tests.player import level_of

SAVING_FOR_EVER = """
import itertools, pathlib, sys
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.puzzles.scoring import Record
from game.files.saves.documents import save_over
from game.files.reading import FileVersion
from game.files.saves.progress import Progress

folder = pathlib.Path(sys.argv[1])
progress, file = Progress.load(folder, sys.exit), FileVersion(folder / "level.json")
for n in itertools.count():
    progress.keep(Level(Grid.parse("1")), Record(best=70, hints=n))
    finish(save_over(file, Level(Grid.blank(60 + n % 9, 200), title=str(n)), force=True))
    if n == 0:
        print("saving", flush=True)
"""


@pytest.mark.slow
def test_the_old_file_or_the_new_one_always_opens(tmp_path):
    dice, complaints = Random(1), []
    command = [sys.executable, "-c", SAVING_FOR_EVER, tmp_path]
    for _ in range(int(os.environ.get("ISLANDS_KILLS", "5"))):
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as game:
            assert game.stdout.readline().strip() == b"saving"
            time.sleep(dice.random() * 0.05)
            game.kill()
        assert Progress.load(tmp_path, complaints.append).of(level_of("1")).best == 70
        level = read_path(tmp_path / "level.json").content
        assert level.grid.height == 60 + int(level.title) % 9
    assert complaints == []


TYPING_FOR_EVER = """
import itertools, pathlib, sys
from tests.play.writing import open_step
from tests.player import Player

player = open_step(Player(pathlib.Path(sys.argv[1])), "on-board")
for n in itertools.count(1):
    player.type("@")
    print("typed", n, flush=True)
"""


@pytest.mark.slow
def test_every_key_press_in_write_it_outlasts_a_kill(tmp_path):
    command = [sys.executable, "-c", TYPING_FOR_EVER, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT, text=True) as game:
        assert "typed 20\n" in game.stdout
        game.kill()
        typed = 20 + game.stdout.read().count("\n")
    saved = SaveFile.load(tmp_path / CODE_FILE, WrittenCode(), pytest.fail).value
    assert saved.of("on-board").present.text.count("@") in (typed, typed + 1)
