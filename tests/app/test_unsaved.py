"""Work that could not be saved stays in sight, is tried again, and is asked about on quitting."""

import errno
import json
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pygame
import pytest

from game.core.jobs import finish
from game.files.reader import read_path
from game.files.saves.progress import Progress
from game.files.saves.received import ReceivedPacks
from game.files.saves.save_file import SaveFile
from game.files.saves.settings import Settings
from game.screens.requests import OpenMyLevels, OpenResults
from tests.app.test_nothing_lost import WORK
from tests.bounded import until
from tests.features.homework.classes import WEEK, code, receive, thirty
from tests.layout import layout_faults
from tests.player import level_of

SIGN = "Not saved: "
LEVEL = level_of("101")


@pytest.fixture
def full_disk(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    @contextmanager
    def full_disk():
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", full)
            patch.setattr("os.link", full)
            patch.setattr(Path, "touch", full)
            yield

    return full_disk


def wait_until_saved(player):
    with player.hiding(SIGN):
        for _ in until(lambda: not player.app.stack.unsaved):
            player.wait(0.1)


def stored_codes(home):
    return json.loads((home / "results.json").read_text())["codes"]


def test_hand_ins_stay_visibly_unsaved_until_there_is_room(player, home, full_disk):
    codes = thirty()
    with full_disk():
        player.paste("\n".join(codes[:10]))
        player.wait(15)
        player.paste("\n".join(codes[10:]))
        assert "20 new students. The hand-ins are not saved yet." in player.text
        player.press("escape")
        player.wait(15)
        assert player.screen_name == "TitleScreen"
        assert f"{SIGN}hand-ins · No space left on device" in " ".join(player.text.split())
        assert "30 students" in player.open(OpenResults()).text
    wait_until_saved(player)
    assert stored_codes(home) == codes


def test_unsaved_hand_ins_join_those_of_another_window(start, home, full_disk):
    first, second = start(), start()
    with full_disk():
        first.paste(code("Ada"))
    second.paste(code("Bo"))
    with full_disk():
        first.press("escape", "r")
        assert "2 students" in first.text
    wait_until_saved(first)
    assert stored_codes(home) == [code("Bo"), code("Ada")]


def test_a_received_pack_and_its_attempts_are_saved_later(player, home, full_disk):
    with full_disk():
        receive(player).press("enter")
        player.guess(2)
        player.press("escape", "escape", "m")
        assert all(what in player.text for what in ("homework attempts", "scores", "received pack"))
    wait_until_saved(player)
    assert [read_path(path).content for path in (home / "received").iterdir()] == [WEEK]
    assert WEEK.identity in json.loads((home / "homework.json").read_text())["attempts"]


def test_an_unsaved_pack_is_not_replaced_by_its_file(home, full_disk):
    mine, other = (ReceivedPacks(home, lambda _: None) for _ in range(2))
    with full_disk():
        finish(mine.add(newer := replace(WEEK, intro="Newer")))
    finish(other.add(WEEK))
    finish(mine.refresh())
    assert mine.packs == [newer]


def test_a_pack_that_is_removed_while_unsaved_is_not_saved_later(home, full_disk):
    packs = ReceivedPacks(home, lambda _: None)
    with full_disk():
        finish(packs.add(WEEK))
    packs.remove(WEEK)
    packs.flush()
    assert (packs.unsaved, list((home / "received").iterdir())) == (None, [])


@pytest.mark.parametrize(("content", "ask", "key", "changes"), WORK.values(), ids=WORK)
def test_an_editor_tries_again_from_under_another_screen(
    player, home, full_disk, content, ask, key, changes
):
    with full_disk():
        player.open(ask(content)).press(*changes)
        player.open(OpenMyLevels()).wait(15)
    wait_until_saved(player)
    assert len([*home.glob("levels/*.json"), *home.glob("drafts/*.json")]) == 1


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_quitting_asks_and_tries_again(start, home, full_disk, size):
    player = start(size)
    with full_disk():
        player.play(LEVEL).guess(1)
        player.wait(15)
        with player.revealing("Quit without saving?"):
            player.send(pygame.Event(pygame.WINDOWCLOSE), pygame.Event(pygame.QUIT))
        assert layout_faults(player.app.frame) == []
        player.press("enter")
        with player.hiding("Quit without saving?"):
            player.press("escape")
        player.press("ctrl+q")
    player.click("Try again")
    assert (player.app.is_running, Progress.load(home, pytest.fail).of(LEVEL).best) == (False, 100)


def test_the_player_may_quit_anyway(player, full_disk):
    with full_disk():
        player.play(LEVEL).guess(1)
        player.press("ctrl+q")
        player.click("Quit anyway")
    assert not player.app.is_running


def test_the_question_changes_once_everything_is_saved(player, home, full_disk):
    with full_disk():
        player.press("s")
        player.click("Light")
        player.press("ctrl+q")
    wait_until_saved(player)
    assert "Everything is saved now" in player.text
    assert SaveFile.load(home / "settings.json", Settings(), pytest.fail).value.theme == "light"


def test_work_that_a_newer_file_keeps_out_is_unsaved_too(home, start):
    home.mkdir()
    (home / "results.json").write_text(newer := '{"format": 2}')
    player = start()
    player.paste(code("Ada"))
    player.wait(15)
    assert f"{SIGN}hand-ins" in player.text
    player.press("ctrl+q")
    assert (player.app.is_running, (home / "results.json").read_text()) == (True, newer)


def test_the_sign_names_a_file_in_the_folders_place(home, start):
    home.write_text("a file where the folder should be")
    player = start()
    player.paste(code("Ada"))
    player.wait(15)
    assert "A file is where its folder should be" in player.text


def test_a_long_notice_is_not_cut_short_on_a_crowded_screen(player):
    player.paste("\n".join(thirty()))
    player.app.services.tell("A long path. " * 25 + "The end.")
    player.send()
    assert "The end." in player.text
