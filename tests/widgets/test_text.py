import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.widgets import fonts
from game.widgets.keys import is_mac
from game.widgets.theme import WHITE


@given(st.text("ab i\nW\u0301\0\u200b", max_size=80), st.integers(30, 200))
def test_wrapping_loses_nothing_and_fits(text, room):
    lines = fonts.wrapped(text, "regular", 16, room)
    assert "".join(lines) == text
    assert all(fonts.width(line.rstrip(), "regular", 16) <= room for line in lines)


@given(st.text(st.characters(), max_size=8))
def test_any_text_renders_as_wide_as_it_measures(text):
    assert fonts.render(text, "bold", 16, WHITE).width == fonts.width(text, "bold", 16)


BY_WORD = "alt" if is_mac() else "ctrl"


@pytest.fixture
def field(player):
    player.press("n", "escape", "s")
    player.type("one two three")
    return player.screen.dialog._field


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("backspace", "one two thre"),
        (f"{BY_WORD}+backspace", "one two "),
        ("home delete", "ne two three"),
        (f"{BY_WORD}+left left {BY_WORD}+shift+left x", "one x three"),
        ("shift+left shift+left ctrl+x home ctrl+v", "eeone two thr"),
        ("ctrl+a x ctrl+z", "one two three"),
        ("shift+home right x", "one two threex"),
    ],
)
def test_editing_keys(player, field, keys, text):
    player.press(*keys.split())
    assert field.text == text


def test_the_mouse_places_the_caret_and_selects(player, field):
    shown = next(each.box for each in player.app.frame.printed if each.text == field.text)
    y = shown.centre[1]
    player.drag((shown.x, y), (shown.x + shown.w * 0.26, y))
    player.type("1")
    assert field.text == "1 two three"


def test_composed_input_shows_before_it_is_committed(player, field):
    player.send(pygame.Event(pygame.TEXTEDITING, text="dao", start=3, length=0))
    assert ("threedao" in player.text, field.text) == (True, "one two three")
    player.press("enter")
    player.type("岛")
    assert (player.screen_name, field.text) == ("EndlessScreen", "one two three岛")


def test_a_paste_becomes_one_line_and_says_when_it_is_cut(player, field):
    player.paste("\ta\r\nb\x07" + "c" * 99)
    assert field.text == "one two three a b".ljust(40, "c")
    assert "40 at most" in player.text
