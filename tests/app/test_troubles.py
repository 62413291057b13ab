"""Machines and files that are not as they should be."""

import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.app.loop import App
from game.cli import main
from tests.bounded import until
from tests.paths import ROOT
from tests.player import level_of

MAIN = ROOT / "main.py"


def test_with_no_display_it_points_to_solve():
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    if sys.platform != "linux":
        pytest.skip("other systems always have a display")
    ended = subprocess.run([sys.executable, MAIN], env=bare, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (1, b"")
    assert b"islands solve" in ended.stderr


def test_the_wrong_pygame_is_explained(monkeypatch, capfd):
    monkeypatch.delattr(pygame, "IS_CE")
    assert main([]) == 1
    assert "pip install pygame-ce" in capfd.readouterr().err


def test_a_crash_is_logged_and_the_player_told_where(monkeypatch, capfd, home):
    monkeypatch.setattr(App, "run", lambda _: 1 / 0)
    assert main([]) == 70
    assert "ZeroDivisionError" in (home / "crash.log").read_text()
    said = capfd.readouterr().err
    assert str(home / "crash.log") in said
    assert "Traceback" not in said


@pytest.fixture
def read(monkeypatch):
    """Return a list that gains the words on the first screen that a command opens.

    The game quits once that screen is drawn.
    """
    words = []

    def look(app):
        for _ in until(lambda: not app.stack.running):
            app.advance((), 0.01)
        app.advance((), 0)
        words.extend(each.text for each in app.frame.printed)

    monkeypatch.setattr(App, "run", look)
    return words


@pytest.fixture
def boxes(monkeypatch):
    """Return a list that gains each message box that a player with no terminal would see."""
    shown = []
    pygame.display.init()
    monkeypatch.setenv("SDL_VIDEODRIVER", "")
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
    monkeypatch.setattr(pygame.display, "message_box", lambda _, text, kind: shown.append(text))
    return shown


def test_a_game_that_cannot_start_says_why_in_a_box(monkeypatch, boxes):
    monkeypatch.setitem(sys.modules, "game.app.loop", None)
    assert main([]) == 70
    (message,) = boxes
    assert "cannot start" in message
    assert "game.app.loop" in message


@pytest.mark.skipif(sys.platform == "win32", reason="its box would wait for a click")
def test_without_pygame_the_box_is_the_desktops_own(monkeypatch, boxes):
    commands = []

    def run(command, **_):
        if command[0] != "xmessage":
            raise FileNotFoundError
        commands.append(command)

    monkeypatch.setitem(sys.modules, "pygame", None)
    monkeypatch.setattr(subprocess, "run", run)
    assert main([]) == 70
    assert ["pygame" in command[-1] for command in commands] == [True]


@pytest.mark.parametrize(
    ("names", "words"), [(["a.txt"], "Open this level?"), (["a.txt", "b.txt"], "2 levels")]
)
def test_files_dragged_onto_the_program_open(read, monkeypatch, tmp_path, names, words):
    monkeypatch.chdir(tmp_path)
    for name in (*names, "solve"):
        Path(name).write_text("101")
    assert main(names) == 0
    assert words in " ".join(read)
    assert (main([*names, "missing.txt"]), main(["solve"])) == (2, 2)


def test_ctrl_c_is_not_a_crash(monkeypatch, home):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(App, "run", interrupt)
    assert main([]) == 130
    assert not (home / "crash.log").exists()


def test_play_opens_on_the_question_despite_a_bad_level(read, tmp_path):
    (tmp_path / "a.json").write_text("{")
    (tmp_path / "b.json").write_text('{"grid": ["101"]}')
    assert main(["play", str(tmp_path)]) == 0
    assert "Check my guess" in read
    assert "a.json" in "".join(read)


def test_an_unwritable_data_folder_does_not_stop_play(home, start):
    home.write_text("a file where the folder should be")
    player = start()
    player.press("enter")
    player.guess(2)
    assert "Play goes on, unsaved." in player.text
    player.press("escape")
    assert "3/18" in player.text


def test_no_audio_device_does_not_stop_play(player, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player.play(level_of("1")).guess(1)
    assert "Right!" in player.text
    assert not pygame.mixer.get_init()


def test_an_empty_clipboard_or_none_is_explained(player, monkeypatch):
    def missing(*_):
        raise pygame.error("no clipboard")

    player.play(level_of("1")).paste("")
    assert "empty" in player.text
    monkeypatch.setattr(pygame.scrap, "get_text", missing)
    monkeypatch.setattr(pygame.scrap, "put_text", missing)
    player.press("escape", "ctrl+v", "escape", "ctrl+c")
    assert "There is no clipboard" in player.text


@pytest.mark.parametrize("title", ["a\0b", "🏝️", "岛屿", "\u200b", "\u0301", "x" * 200, "a\nb"])
def test_any_title_can_be_shown(player, title):
    player.play(level_of("1", title=title, author=title, intro=title * 10)).guess(1)
    assert "Right!" in player.text


@pytest.mark.parametrize(
    ("rows", "answer"),
    [
        (["000"] * 3, 0),
        (["111"] * 3, 1),
        (["10" * 100], 1),
        (["1"] * 200, 1),
        (["10" * 25, "01" * 25] * 25, 1),
    ],
    ids=["water", "land", "1x200", "200x1", "chequers"],
)
def test_any_board_plays_to_its_end(player, rows, answer):
    player.play(level_of("/".join(rows)))
    player.press("h", "h", "h", ".", ".", "l", "right", "c")
    player.guess(answer)
    player.press("+", "+")
    player.wait(6)
    assert f"{answer} The set of keys, from" in player.text


def test_settings_take_effect_and_are_remembered(player, start):
    player.press("s")
    player.click("Light")
    player.press("tab", "tab", "tab", "tab", "tab", "down", "space")
    later = start()
    assert min(later.window.surface.get_at((0, 0))[:3]) > 100
    assert not later.app.frame.theme.is_dark
    assert later.app.frame.reduced_motion
