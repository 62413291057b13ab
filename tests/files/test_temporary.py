"""What killed saves leave is removed, and nothing else is."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.app.leftovers import remove_leftovers
from game.core.jobs import finish
from game.features.editor.state.drafts import DraftFile
from game.files.atomic import write_atomically
from game.files.temporary import remove_abandoned
from tests.bounded import until
from tests.paths import ROOT

# The names that this release and the earlier ones give to their temporary files.
NAMES = (
    ".islands-saving-0123456789ab.tmp",
    ".islands-saving-ba9876543210.lock",
    ".islands-0123456789ab.tmp",
    ".islands-0123456789ab.new",
)
STUCK_IN_A_SAVE = """
import os, pathlib, sys
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.files.saves.documents import save_new

def wait(_):
    print("saving", flush=True)
    sys.stdin.read()

os.fsync = wait
finish(save_new(pathlib.Path(sys.argv[1]), Level(Grid.parse("1"))))
"""


def names_in(folder):
    return [path.name for path in folder.iterdir()]


def old_file(path):
    """Make a file that was last changed years ago, and return its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("half")
    os.utime(path, (1e9, 1e9))
    return path


@pytest.fixture
def writer(tmp_path):
    """Yield the process of another copy of the game, which has stopped in the middle of a save."""
    command, pipe = [sys.executable, "-c", STUCK_IN_A_SAVE, tmp_path], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=ROOT) as game:
        assert game.stdout.readline().strip() == b"saving"
        yield game


def test_a_file_that_another_copy_is_writing_stays_however_old(tmp_path, writer):
    for path in tmp_path.iterdir():
        os.utime(path, (1e9, 1e9))
    remove_abandoned(tmp_path)
    writer.stdin.close()
    assert (writer.wait(), names_in(tmp_path)) == (0, ["untitled.json"])


def test_the_next_save_in_a_folder_removes_what_a_killed_one_left(tmp_path, writer):
    writer.kill()
    writer.wait()
    assert list(tmp_path.glob("*.tmp"))
    write_atomically(tmp_path / "sheet.csv", b"a")
    assert names_in(tmp_path) == ["sheet.csv"]


def test_a_recent_file_that_has_no_lock_to_test_stays(tmp_path):
    for name in NAMES[1:]:
        (tmp_path / name).write_text("half")
    remove_abandoned(tmp_path)
    assert set(names_in(tmp_path)) == set(NAMES[1:])


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS])
def test_on_a_drive_with_no_locks_only_an_old_file_goes(tmp_path, monkeypatch, code):
    def unsupported(*_, **__):
        raise OSError(code, "No locks available")

    locking = "filelock.FileLock.acquire" if sys.platform == "win32" else "fcntl.flock"
    monkeypatch.setattr(locking, unsupported)
    (path := tmp_path / NAMES[0]).write_text("half")
    write_atomically(tmp_path / "sheet.csv", b"a")
    assert path.exists()
    old_file(path)
    remove_abandoned(tmp_path)
    assert names_in(tmp_path) == ["sheet.csv"]


def test_a_save_does_not_make_a_folder_that_has_gone(tmp_path):
    with pytest.raises(FileNotFoundError):
        write_atomically(tmp_path / "stick" / "sheet.csv", b"a")
    assert names_in(tmp_path) == []


def test_only_the_games_own_files_are_removed(home):
    names = ("a.tmp", ".islands-notes.tmp", f"{NAMES[2]}.json", f"my{NAMES[2]}", "drafts/notes.tmp")
    others = [old_file(home / name) for name in (*names, "levels/0123456789abcdef.tmp")]
    others.append(old_file(home / NAMES[2] / "inside a folder of that name"))
    finish(remove_leftovers(home, pytest.fail))
    assert {path for path in home.rglob("*") if path.is_file()} == set(others)


def test_starting_clears_the_data_folder_and_the_folders_last_used(home, tmp_path, start):
    outside = {"opened_from": str(tmp_path / "in"), "exported_to": str(tmp_path / "out")}
    folders = [home, home / "received", home / "levels/week 1", *map(Path, outside.values())]
    left = [old_file(folder / name) for folder in folders for name in NAMES]
    left += [old_file(home / "drafts" / name) for name in (f"{'a' * 16}.tmp", f"{'b' * 16}.lock")]
    (home / "habits.json").write_text(json.dumps({"format": 1, **outside}))
    player = start()
    for _ in until(lambda: not any(path.exists() for path in left)):
        player.send()
    assert names_in(home / "drafts") == []


def test_the_files_of_a_draft_that_is_open_elsewhere_stay(home):
    file = DraftFile.new_in(home / "drafts")
    left = [old_file(file.path.with_suffix(suffix)) for suffix in (".tmp", ".lock")]
    assert file.claim()
    finish(remove_leftovers(home, pytest.fail))
    assert [path.exists() for path in left] == [True, True]
    file.release()
