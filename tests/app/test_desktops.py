"""What Windows, macOS and their keyboards expect of a window."""

import pygame
import pytest

from game.widgets import keys as key_names
from tests.player import at, level_of


@pytest.fixture
def mac(player, monkeypatch):
    monkeypatch.setattr(key_names, "sys", type("sys", (), {"platform": "darwin"}))
    yield player
    pygame.key.set_mods(0)


def test_a_mac_has_its_own_key_for_the_whole_screen(mac):
    mac.press("s")
    assert "Cmd+Enter does this" in mac.text
    mac.press("ctrl+enter")
    assert mac.app.services.settings.value.fullscreen


def test_on_a_mac_a_click_with_control_is_a_right_click(mac):
    mac.play(level_of("101"))
    pygame.key.set_mods(pygame.KMOD_LCTRL)
    mac.click(at(mac.screen.board, (0, 0)))
    mac.click(at(mac.screen.board, (0, 2)))
    assert mac.screen.round.tags.now == {0: 0, 1: 1}  # a right-click starts a new letter


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        (["alt+left"], "one two |three"),
        (["ctrl+left"], "|one two three"),
        (["ctrl+left", "alt+right"], "one| two three"),
        (["ctrl+up", "ctrl+right"], "one two three|"),
        (["ctrl+up", "ctrl+down"], "one two three|"),
        (["alt+shift+left", "alt+shift+left"], "one |"),
        (["alt+left", "ctrl+shift+left"], "|three"),
        (["alt+backspace"], "one two |"),
        (["alt+left", "ctrl+backspace"], "|three"),
    ],
)
def test_option_and_cmd_move_through_text_as_on_a_mac(mac, keys, left):
    mac.press("ctrl+o")
    mac.type("one two three")
    mac.press(*keys)
    mac.type("|")
    assert left in [each.text for each in mac.app.frame.printed]


def test_a_touchpads_fragments_scroll_by_their_sum(player):
    player.press("m")
    turns = player.app._translator.translate(
        pygame.Event(pygame.MOUSEWHEEL, x=0, y=-1, precise_y=-0.1), 0, 1
    )
    assert [each.steps for each in turns] == [-1]


def test_a_quick_shortcut_on_a_russian_layout_is_not_also_its_letter(player):
    """All the shortcut's events come in one frame, by which time Ctrl is up again."""
    s = {"key": ord("ы"), "scancode": pygame.KSCAN_S}
    down, up = (pygame.Event(kind, mod=0, **s) for kind in (pygame.KEYDOWN, pygame.KEYUP))
    letter = pygame.Event(pygame.TEXTINPUT, text="ы")
    player.send(pygame.Event(pygame.KEYDOWN, mod=pygame.KMOD_LCTRL, **s), letter, up)
    assert player.screen_name == "TitleScreen"
    player.send(down, letter, up)
    assert player.screen_name == "SettingsScreen"


def test_the_screensaver_runs_except_during_a_lesson(player):
    allowed = []
    for key in ("m", "escape", "c", "ctrl+o", "escape", "escape enter"):
        player.press(*key.split())
        allowed.append(pygame.display.get_allow_screensaver())
    assert allowed == [True, True, False, False, False, True]
