import sys

import pytest

from game.ui import file_dialog
from tests.layout import layout_faults

ANSWER = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.argv[1]) + b'\\n')"


@pytest.fixture
def level_file(tmp_path):
    (path := tmp_path / "my île $(1).txt").write_text("110\n001")
    return path


@pytest.fixture
def dialog(monkeypatch):
    """Puts a short program in the place of the system's dialog."""

    def dialog(*script):
        command = [sys.executable, "-c", *map(str, script)]
        monkeypatch.setattr(file_dialog, "dialog_command", lambda *_: command)

    return dialog


def let_it_end(player):
    if process := player.screen == "OpenFileScene" and player.scene._chooser._process:
        process.wait()
    player.send()


def test_with_no_dialog_a_typed_path_opens_and_its_folder_is_remembered(player, level_file):
    player.press("ctrl+o")
    assert layout_faults(player.app.frame) == []
    player.paste(f'"{level_file}"')
    player.press("enter")
    assert (player.screen, player.scene.behind) == ("PreviewScene", "Title")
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
    assert player.screen == "PreviewScene"


def test_a_file_dropped_meanwhile_is_the_answer(player, level_file):
    player.press("ctrl+o")
    player.drop(level_file)
    assert (player.screen, player.scene.behind) == ("PreviewScene", "Title")


def test_the_choice_in_the_dialog_is_opened(player, dialog, level_file):
    dialog(ANSWER, level_file)
    player.press("ctrl+o")
    let_it_end(player)
    assert level_file.name in player.text
    assert player.screen == "PreviewScene"


def test_a_dialog_that_fails_at_once_leaves_the_field(player, dialog):
    dialog("raise SystemExit(1)")
    player.press("ctrl+o")
    let_it_end(player)
    assert "Which file?" in player.text


def test_cancelling_the_dialog_goes_back(player, dialog):
    dialog("import time; time.sleep(60)")
    player.press("ctrl+o")
    player.wait(2)
    assert "in the other window" in player.text
    player.scene._chooser._process.terminate()
    let_it_end(player)
    assert player.screen == "TitleScene"


def test_leaving_closes_the_dialog(player, dialog):
    dialog("import time; time.sleep(60)")
    player.press("ctrl+o")
    process = player.scene._chooser._process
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
