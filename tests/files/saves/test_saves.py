"""Progress survives a full disk, a crash and a second copy of the game."""

import errno
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.files.lock import try_lock
from game.files.saves.progress import EndlessScore, Progress
from game.files.saves.save_file import SaveFile
from game.files.saves.settings import Settings
from game.puzzles.scoring import Record
from game.puzzles.terraform.rules import Terraform
from tests.paths import SAMPLES
from tests.player import level_of, started

ONE, TWO = level_of("11011/10000/00001/11011"), level_of("101")


@pytest.fixture
def told():
    """Return an empty list, to collect the notices that the player is shown."""
    return []


@pytest.fixture
def opened(home, told):
    """Return a function that loads the progress afresh, as another copy of the game would."""
    home.mkdir()
    return lambda: Progress.load(home, told.append)


def test_format_1_opens_whole(home, opened, told):
    shutil.copy(SAMPLES / "progress-1.json", home / "progress.json")
    work = {"checks": [[0, 1]], "tags": [[0, 2]], "flips": [[1, 1]], "missed_flips": [[[0, 2]]]}
    assert opened().of(ONE) == Record(70, True, (4,), 1, work)
    guess = started(ONE, opened().of(ONE))
    assert (guess.tags.now, guess.is_free_to_check(0, 1), guess.worth) == ({0: 2}, True, 50)
    terraform = started(replace(ONE, task=Terraform(1, 1)), opened().of(ONE))
    assert terraform.work == {"flips": ((1, 1),), "missed_flips": (((0, 2),),)}
    assert opened().best_run == EndlessScore("reef 12", cleared=4, board=5, lives=0, score=340)
    settings = SaveFile.load(SAMPLES / "settings-1.json", Settings(), told.append).value
    assert settings == Settings("light", sound=False, reduced_motion=True, fullscreen=True)
    teachers = SaveFile.load(SAMPLES / "settings-classroom-1.json", Settings(), told.append).value
    assert teachers == Settings(language="java", text_size="largest")
    assert told == []


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "lev',
        b"[]",
        b"\xff\xfe\x00",
        b'{"format": "x"}',
        b"[" * 100_000,
        b'{"format": 1, "levels": {"a": {"best": "many"}}}',
    ],
    ids=lambda damage: repr(damage[:20]),
)
def test_a_damaged_save_is_set_aside(home, opened, told, damage):
    for _ in range(2):
        (home / "progress.json").write_bytes(damage)
        opened().keep(ONE, Record(best=100))
    assert [each.read_bytes() for each in home.glob("*.damaged-*")] == [damage, damage]
    assert "set aside" in told[0]
    assert opened().of(ONE).best == 100


def test_a_newer_save_is_left_untouched(home, opened, told):
    newer = json.dumps({"format": 2, "anything": []})
    (home / "progress.json").write_text(newer)
    progress = opened()
    progress.keep(ONE, Record(best=100))
    assert progress.of(ONE).best == 100
    assert (home / "progress.json").read_text() == newer
    assert "newer version" in told[0]


def test_two_copies_keep_each_others_stars(opened):
    first, second = opened(), opened()
    first.keep(ONE, Record(best=100, seen=True))
    second.keep(TWO, Record(best=70))
    second.keep(ONE, Record(best=40))
    assert opened().score([ONE, TWO]) == 170
    assert opened().of(ONE).seen


def test_a_full_disk_loses_nothing_once_there_is_room(home, opened, told, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    progress = opened()
    progress.keep(ONE, Record(best=40))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        progress.keep(ONE, Record(best=70))
        progress.keep(ONE, Record(best=100))
    assert (progress.of(ONE).best, opened().of(ONE).best) == (100, 40)
    assert [each.name for each in home.iterdir() if each.suffix != ".lock"] == ["progress.json"]
    assert len(told) == 1
    assert "No space left" in told[0]
    progress.keep(TWO, Record(best=20))
    assert opened().score([ONE, TWO]) == 120


def test_a_lock_left_by_a_crash_is_taken_over(home, opened):
    (home / ".progress.json.lock").touch()
    opened().keep(ONE, Record(best=100))
    assert opened().of(ONE).best == 100


def test_a_save_that_another_copy_holds_up_is_made_later(home, opened, told):
    progress = opened()
    with try_lock(home / ".progress.json.lock"):
        progress.keep(ONE, Record(best=100))
    assert (opened().of(ONE).best, "Another copy" in told[0]) == (0, True)
    progress.flush()
    assert opened().of(ONE).best == 100


def test_an_earlier_release_and_this_one_keep_each_other_out(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    with (path := tmp_path / "a.lock").open("ab") as file:
        with try_lock(path), pytest.raises(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        assert try_lock(path) is None


def test_a_win_that_met_a_busy_file_is_saved_on_quitting(start, home, monkeypatch):
    def busy(_):
        raise PermissionError(errno.EACCES, "Permission denied")

    player = start().play(ONE)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", busy)
        player.guess(3)
    player.press("ctrl+q")
    assert Progress.load(home, pytest.fail).of(ONE).best == 100
