"""Keyboards, mice and windows that behave as real ones do."""

import pygame
import pytest

from game.puzzles.fool.rules import Fool
from tests.player import at, level_of

FOUR_CORNERS = level_of("11011/10000/00001/11011")


def key(code, text="", mod=0, **more):
    down = pygame.Event(pygame.KEYDOWN, key=code, mod=mod, **more)
    return [down, pygame.Event(pygame.TEXTINPUT, text=text)] if text else [down]


def tap(code, text="", mod=0, **more):
    return [*key(code, text, mod, **more), pygame.Event(pygame.KEYUP, key=code, mod=mod)]


@pytest.mark.parametrize(
    "three",
    [tap(pygame.K_KP_3, "3"), tap(pygame.K_QUOTEDBL, "3", pygame.KMOD_SHIFT), tap(0, "３")],
    ids=["keypad", "AZERTY", "full width"],
)
def test_digits_work_on_any_keyboard_and_all_in_one_frame(player, three):
    player.play(FOUR_CORNERS).send(*three, *tap(pygame.K_KP_ENTER))
    assert "Right!" in player.text


@pytest.mark.parametrize(
    "undo",
    [
        tap(pygame.K_z, mod=pygame.KMOD_LGUI),
        tap(ord("я"), mod=pygame.KMOD_LCTRL, scancode=pygame.KSCAN_Z),
    ],
    ids=["Cmd", "Russian"],
)
def test_shortcuts_work_on_any_keyboard(player, undo):
    player.play(FOUR_CORNERS).press("right", "space")
    assert player.screen.round.tags.now
    player.send(*undo)
    assert not player.screen.round.tags.now


def test_a_held_key_steps_but_buys_one_hint(player):
    player.play(FOUR_CORNERS)
    player.send(*key(pygame.K_h, "h") * 9, pygame.Event(pygame.KEYUP, key=pygame.K_h))
    assert player.screen.round.hints_taken == 1
    player.send(*key(pygame.K_PLUS, "+") * 3, *tap(pygame.K_RETURN))
    assert "Right!" in player.text


def test_a_double_or_held_enter_does_not_skip_the_result(player):
    player.press("enter")
    player.type("2")
    player.send(*tap(pygame.K_RETURN))
    player.send(*key(pygame.K_RETURN), seconds=0.1)
    for _ in range(20):
        player.send(*key(pygame.K_RETURN), seconds=0.1)
    assert "Right!" in player.text


def test_a_double_click_does_not_reach_the_next_screen(player):
    player.press("enter")
    place = tuple(map(int, player.control("back").box.centre))  # where the map has its way back
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        player.send(pygame.Event(kind, pos=place, button=1))
    assert player.screen_name == "MapScreen"


def test_a_shortcuts_letter_is_only_a_letter_in_a_text_field(player):
    player.press("n", "escape", "s", "?", "s", "space", "m")
    assert "?s m" in player.text
    assert "Play this seed" in player.text


def test_a_laptop_waking_does_not_skip_the_reveal(player):
    player.play(FOUR_CORNERS).guess(3)
    player.send(seconds=8 * 3600)
    assert player.screen.playback.moment.landed == 0


@pytest.fixture
def drawing(player):
    return player.play(level_of("0000/0000/0000", task=Fool("area")))


def test_a_click_one_pixel_past_the_board_does_nothing(drawing):
    edge = drawing.screen.flip_board.board.camera.box_of((0, 0), 3, 4)
    x, y = edge.centre
    for outside in ((edge.x - 1, y), (edge.right, y), (x, edge.y - 1), (x, edge.bottom)):
        drawing.click(outside)
    assert not drawing.screen.flip_board.flips
    drawing.click((edge.right - 1, edge.bottom - 1))
    assert drawing.screen.flip_board.flips == {(2, 3)}


@pytest.mark.parametrize("how", ["resize", "minimise", "unseen release", "release outside"])
def test_an_interrupted_drag_keeps_its_work_and_ends(drawing, how):
    board = drawing.screen.flip_board.board
    drawing.down(at(board, (0, 0)))
    drawing.move(at(board, (0, 1)))
    if how == "resize":
        drawing.resize((1400, 700))
    elif how == "minimise":
        drawing.send(pygame.Event(pygame.WINDOWMINIMIZED))
    elif how == "release outside":
        drawing.up((-50, 5000))
    drawing.held = None
    drawing.move(at(board, (2, 3)))
    assert drawing.screen.round.flips.now == {(0, 0), (0, 1)}


@pytest.mark.parametrize("size", [(1, 1), (2000, 40), (40, 2000)])
def test_play_goes_on_in_an_absurd_window(player, size):
    player.resize(size)
    player.press("enter")
    player.guess(2)
    player.wait(8)
    player.resize((1024, 640))
    assert "Right!" in player.text


def test_a_high_dpi_screen_gets_all_its_pixels_and_clicks_still_land(player, monkeypatch):
    monkeypatch.setattr(type(player.window), "surface", pygame.Surface((2048, 1280)))
    player.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert player.app.frame.unit == 2
    place = tuple(map(int, player.control("Settings").box.centre))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player.send(pygame.Event(kind, pos=place, button=1))
    assert player.screen_name == "SettingsScreen"


def test_a_double_click_on_a_wrong_guess_does_not_give_up(player):
    player.play(level_of("10" * 31)).type("9")
    check = player.control("Check my guess").box
    place = (int(check.right - 9), int(check.bottom - 4))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * 2:
        player.send(pygame.Event(kind, pos=place, button=1))
    assert place in player.control("Show me").box
    assert "9 is too high" in player.text


def test_a_letter_shortcut_works_on_a_russian_keyboard(player):
    player.play(FOUR_CORNERS).send(*tap(ord("р"), "р", scancode=pygame.KSCAN_H))
    assert "There are 4 islands" in player.text


def test_enter_in_the_middle_of_a_stroke_costs_nothing(drawing):
    drawing.down(at(drawing.screen.flip_board.board, (0, 0)))
    drawing.press("enter")
    assert "3 tries left" in drawing.text


def test_several_files_dropped_at_once_make_a_pack(player, tmp_path):
    for name, text in (("10.txt", "111"), ("9.txt", "101"), ("bad.txt", "1\n11")):
        (tmp_path / name).write_text(text)
    player.send(*(pygame.Event(pygame.DROPFILE, file=str(each)) for each in tmp_path.glob("*.txt")))
    assert "2 levels" in player.text
    assert "Left out" in player.text
    player.press("enter", "enter")
    assert player.screen.level.grid.rows == ("101",)
