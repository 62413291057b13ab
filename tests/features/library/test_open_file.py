import sys

import pygame
import pytest

from game.screens.requests import Export
from game.widgets import file_dialog
from tests.layout import layout_faults
from tests.player import level_of

ANSWER = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.argv[1]) + b'\\n')"


@pytest.fixture
def level_file(tmp_path):
    (path := tmp_path / "my île $(1).txt").write_text("110\n001")
    return path


@pytest.fixture
def dialog(monkeypatch):
    """Return a function that puts a short program in the place of the system's dialog."""

    def dialog(*script):
        command = [sys.executable, "-c", *map(str, script)]
        monkeypatch.setattr(file_dialog, "dialog_command", lambda *_: command)

    return dialog


def let_it_end(player):
    if process := hasattr(player.screen, "_chooser") and player.screen._chooser._process:
        process.wait()
    player.send()


def test_with_no_dialog_a_typed_path_opens_and_its_folder_is_remembered(player, level_file):
    player.press("ctrl+o")
    assert layout_faults(player.app.frame) == []
    player.paste(f'"{level_file}"')
    player.press("enter")
    assert (player.screen_name, player.screen.behind) == ("PreviewScreen", "Title")
    player.press("escape", "ctrl+o")
    player.type(level_file.name)
    player.press("enter")
    assert "2 rows × 3 columns" in player.text


def test_a_bad_file_is_explained_and_the_path_can_be_mended(player, level_file):
    player.press("ctrl+o")
    player.type(f"{level_file}x")
    player.press("enter")
    assert "cannot be read" in player.text
    assert layout_faults(player.app.frame) == []
    player.press("backspace", "enter")
    assert player.screen_name == "PreviewScreen"


def test_a_file_dropped_meanwhile_is_the_answer(player, level_file):
    player.press("ctrl+o")
    player.drop(level_file)
    assert (player.screen_name, player.screen.behind) == ("PreviewScreen", "Title")


def test_the_choice_in_the_dialog_is_opened(player, dialog, level_file):
    dialog(ANSWER, level_file)
    player.press("ctrl+o")
    let_it_end(player)
    assert level_file.name in player.text
    assert player.screen_name == "PreviewScreen"


@pytest.fixture
def slow_dialog(dialog, tmp_path, monkeypatch, player):
    """Return a function that ends the system's dialog with an exit status, seen or unseen."""
    flag = tmp_path / "status"
    wait = "import os, sys, time\nfor _ in iter(lambda: os.path.exists(sys.argv[1]), True):"
    dialog(f"{wait} time.sleep(0.01)\nsys.exit(int(open(sys.argv[1]).read()))", flag)

    def end(status, *, was_seen):
        monkeypatch.setattr(pygame.key, "get_focused", lambda: not was_seen)
        player.wait(3)
        flag.with_suffix(".new").write_text(str(status))
        flag.with_suffix(".new").rename(flag)
        let_it_end(player)

    return end


@pytest.mark.parametrize(("status", "was_seen"), [(1, False), (0, False), (2, True)])
def test_a_dialog_that_fails_slowly_leaves_the_list(player, slow_dialog, status, was_seen):
    player.press("ctrl+o")
    with player.hiding("in the other window"):
        slow_dialog(status, was_seen=was_seen)
    assert "Open this folder" in player.text


def test_cancelling_the_dialog_goes_back(player, slow_dialog):
    player.press("ctrl+o")
    slow_dialog(1, was_seen=True)
    assert player.screen_name == "TitleScreen"


@pytest.mark.parametrize("was_seen", [True, False])
def test_export_offers_the_list_only_if_the_dialog_failed(player, slow_dialog, was_seen):
    player.open(Export(level_of("101"))).click("Folder…")
    slow_dialog(1, was_seen=was_seen)
    assert ("Use this folder" in player.text) != was_seen


@pytest.fixture
def week(home):
    """Make a folder of levels, inside the folder that the list starts in."""
    (folder := home / "exports" / "Week 2").mkdir(parents=True)
    (folder / "Week 2").mkdir()
    (folder.parent / "Week 10").mkdir()
    (folder.parent / "A note.txt").write_text("1")
    (folder.parent / ".hidden").write_text("1")
    for number in range(1, 41):
        (folder / f"{number}.txt").write_text("1" * number)
    return folder


def test_the_list_has_folders_first_in_natural_order_and_nothing_hidden(player, week):
    player.press("ctrl+o")
    assert "exports Week 2 Week 10 A note.txt" in player.text
    assert layout_faults(player.app.frame) == []


def test_the_keys_alone_find_a_file_far_down_the_list(player, week):
    player.press("ctrl+o", "down", "enter", "ctrl+pageup", "down", "enter")
    with player.revealing("31.txt"):
        player.press(*["pagedown"] * 4)
    player.press("enter")
    assert "1 row × 31 columns" in player.text


def test_a_double_click_goes_into_one_folder_and_a_click_opens_a_file(player, week):
    player.press("ctrl+o")
    place = tuple(map(int, player.control(str(week)).box.centre))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        player.send(pygame.Event(kind, pos=place, button=1))
    player.click(str(week / "3.txt"))
    assert "1 row × 3 columns" in player.text


def test_the_folder_in_the_list_opens_as_a_pack(player, week):
    player.press("ctrl+o", "down", "enter")
    player.click("Open this folder")
    assert "40 levels" in player.text


def test_a_folder_that_has_gone_is_explained_and_the_list_stays(player, week):
    player.press("ctrl+o")
    (gone := week.with_name("Week 10")).rmdir()
    player.click(str(gone))
    assert "Week 10 cannot be opened" in player.text
    assert "A note.txt" in player.text


def test_an_export_goes_to_the_folder_chosen_in_the_list(player, week):
    player.open(Export(level_of("101", title="Cove"))).click("Picture")
    player.click("Folder…")
    player.press("down", "down", "enter")
    assert "This folder is empty" in player.text
    player.press("enter", "enter")
    assert (week.with_name("Week 10") / "cove.png").exists()


def test_leaving_closes_the_dialog(player, dialog):
    dialog("import time; time.sleep(60)")
    player.press("ctrl+o")
    process = player.screen._chooser._process
    player.press("escape")
    assert process.returncode is not None


@pytest.mark.parametrize("wanted", ["file", "folder"])
@pytest.mark.parametrize(
    ("platform", "program"),
    [("darwin", "osascript"), ("win32", "powershell"), ("linux", "zenity"), ("linux", "kdialog")],
)
def test_a_folder_is_never_part_of_a_script(monkeypatch, tmp_path, platform, program, wanted):
    folder = tmp_path / "it's $HOME"
    with monkeypatch.context() as patch:
        patch.setattr(file_dialog, "has_desktop", lambda: True)
        patch.setattr(file_dialog, "which", lambda name: name if name == program else None)
        patch.setattr(sys, "platform", platform)
        command = file_dialog.dialog_command(wanted, folder)
    assert command[0] == program
    assert {each for each in command if "$HOME" in each} <= {str(folder), f"--filename={folder}/"}
