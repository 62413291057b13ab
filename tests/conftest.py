"""The settings and fixtures that all the tests share."""

import gc
import os
import random
import sys
from datetime import datetime
from functools import cache

import landlockpy
import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give every test a data folder of its own, so that none touches the real one."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ISLANDS_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def usual_garbage_collection():
    """Restore the garbage collector's thresholds after each test.

    Opening the game by its command changes them for the whole process.
    """
    thresholds = gc.get_threshold()
    yield
    gc.set_threshold(*thresholds)


@pytest.fixture(autouse=True)
def one_day_and_one_luck(monkeypatch):
    """Fix the date and the random seed, so that today's voyage and a new Endless run never vary."""
    from game.features.daily.state import daily

    monkeypatch.setattr(daily, "local_time", lambda: datetime.fromisoformat("2027-03-02T12:00Z"))
    random.seed(1)


@pytest.fixture(autouse=True, scope="session")
def campaign_is_read_once():
    """Cache the built-in chapters, so that each is read from disk only once.

    Hundreds of tests open the game, and the built-in levels are the same for them all.
    """
    from game.files import campaign

    read, cached = campaign.read_chapter, cache(campaign.read_chapter)
    built_in = campaign.chapter_folders()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            campaign,
            "read_chapter",
            lambda folder: (cached if folder in built_in else read)(folder),
        )
        yield


@pytest.fixture
def start(home):
    """Return a function that opens a copy of the game on the test's data folder.

    The function returns that copy's `Player`. Every copy is closed when the test ends.
    """
    from tests.player import Player

    players = []

    def start(size=(1024, 640)):
        players.append(Player(home, size))
        return players[-1]

    yield start
    for player in players:
        player.close()


@pytest.fixture
def player(start):
    """Return a `Player` of a game that has just been opened."""
    return start()


@pytest.fixture
def islands(capsys, tmp_path, monkeypatch):
    """Return a function that runs the command, and gives its status, output and errors."""
    from game.cli import main

    monkeypatch.chdir(tmp_path)
    return lambda *argv: (main(argv), *capsys.readouterr())


@pytest.fixture
def no_sandbox(monkeypatch):
    """Make this seem to be a system with no sandbox, as Windows is."""
    from game.judge.running import sandbox

    none = sandbox.Protection(holds_for_files=False, blocks_network=False, words=sandbox.NO_SANDBOX)
    monkeypatch.setattr(sandbox, "protection", lambda: none)


@pytest.fixture
def needs_sandbox():
    """Skip the test unless this kernel is new enough. The probe is under test, so is not asked."""
    if sys.platform != "linux" or not landlockpy.supported() or landlockpy.abi_version() < 3:
        pytest.skip("needs Linux 6.2 or later, with Landlock")
