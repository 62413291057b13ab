"""The code editor, driven by real events on a screen that has shortcuts of its own."""

import json

import pygame
import pytest

from game.screens.code_size import code_size_commands
from game.screens.screen import Screen, Show
from game.widgets.buttons import button
from game.widgets.code_editor import CodeEditor
from game.widgets.controls import Command

SHORTCUTS = ("r", "1", "8", "[", "{", "+", "space", "enter", "up", "delete", "ctrl+z", "ctrl+c")
LONG = "".join(f"line_{number} = {number}\n" for number in range(1, 201))


class Page(Screen):
    """A screen with an editor and a button. It lists the shortcuts that fire, and the edits."""

    def __init__(self, services, text, language):
        super().__init__(services)
        self.fired, self.edits, self.lit = [], [], None
        self.editor = CodeEditor("code", text, self.edits.append, language=language)

    def draw(self, frame):
        body, _ = self.header(frame, "Page")
        size = self.services.settings.value.code_size
        self.editor.draw(frame, body.take_left(500), size, lit=self.lit)
        button(frame, body.take_top(40), Command("After", lambda: None))
        frame.first_focus = "code"
        frame.offer(*code_size_commands(self.services))
        for key in (*SHORTCUTS, "f5", "ctrl+enter"):
            frame.offer(Command(key, lambda key=key: self.fired.append(key), (key,)))


def editing(player, text="", language="python"):
    """Open a screen whose editor holds this text and has the focus, and return the editor."""
    player.open(Show(Page(player.app.services, text, language)))
    return player.screen.editor


def with_caret(editor):
    """Return the editor's text, with "|" where the caret is."""
    return f"{editor.text[: editor.buffer.caret]}|{editor.text[editor.buffer.caret :]}"


def place_of(player, words):
    """Return the box in which exactly these words are drawn."""
    return next(each.box for each in player.app.frame.printed if each.text.strip() == words)


def focus_of(player):
    """Return the name of the control that has the focus."""
    return player.app.stack.top.input_state.focus


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("    a = 1|", "enter", "    a = 1\n    |"),
        ("if a:|", "enter", "if a:\n    |"),
        ("if a == '#':  # why|", "enter", "if a == '#':  # why\n    |"),
        ("a = 1  # note:|", "enter", "a = 1  # note:\n|"),
        ("if a:| b", "enter", "if a:\n    |b"),
        ("        return a|", "enter", "        return a\n    |"),
        ("    return f(a,|", "enter", "    return f(a,\n    |"),
        ("    passed = 1|", "enter", "    passed = 1\n    |"),
        ("|    a", "enter", "\n|    a"),
        ("        |a", "backspace", "    |a"),
        ("      |a", "backspace", "    |a"),
        ("a    |", "backspace", "a   |"),
        ("a|b", "tab", "    a|b"),
        ("  |", "tab", "    |"),
        ("     a|b", "shift+tab shift+tab shift+tab", "a|b"),
        ("|a\n\nb\nc", "shift+down shift+down shift+down tab", "    a\n\n    b\n|c"),
        ("    a|b", "home", "    |ab"),
        ("    a|b", "home home", "|    ab"),
        ("abc|d\na\nabcd", "down down", "abcd\na\nabc|d"),
        ("a\n|b\nc", "ctrl+end", "a\nb\nc|"),
        ("a\n|b\nc", "ctrl+home end", "a|\nb\nc"),
        ("|z", "a b space c d ctrl+z", "ab |z"),
        ("|z", "a b space c d ctrl+z ctrl+z ctrl+y", "ab |z"),
        ("a|b\nc", "delete ctrl+end ctrl+z", "a|b\nc"),
        ("|", "( [", "([|"),
    ],
)
def test_keys_edit_as_in_a_programmers_editor(player, before, keys, after):
    editor = editing(player, before.replace("|", ""))
    editor.buffer.move_to(before.index("|"))
    player.press(*keys.split())
    assert with_caret(editor) == after


def test_braces_open_and_close_a_block(player):
    editor = editing(player, "int f() {", "cpp")
    player.press("enter")
    player.type("return 1;")
    player.press("enter", "}")
    assert editor.text == "int f() {\n    return 1;\n}"


def test_only_function_keys_and_ctrl_enter_reach_the_screen_until_esc(player):
    editing(player)
    player.press(*SHORTCUTS, "?", "f5", "ctrl+enter")
    player.paste("110\n011")
    assert (player.screen.fired, player.screen.dialog) == (["f5", "ctrl+enter"], None)
    with player.hiding("Esc leaves the editor"):
        player.press("escape")
    player.press(*SHORTCUTS)
    assert player.screen.fired[2:] == list(SHORTCUTS)
    player.press("escape")
    assert player.screen_name == "TitleScreen"


def test_tab_moves_on_after_esc_and_passes_through_until_something_is_typed(player):
    editor = editing(player, "a")
    player.press("escape", "tab")
    assert focus_of(player) == "After"
    player.press("shift+tab")
    assert focus_of(player) == "code"
    player.press("tab")
    assert focus_of(player) == "After"
    player.press("shift+tab", "b", "tab")
    assert editor.text == "    ab"


@pytest.mark.parametrize(
    ("platform", "modifiers"),
    [
        ("win32", {pygame.K_LCTRL: pygame.KMOD_LCTRL, pygame.K_RALT: pygame.KMOD_RALT}),
        ("linux", {pygame.K_MODE: pygame.KMOD_MODE}),
        ("linux", {pygame.K_RALT: pygame.KMOD_RALT}),
        ("darwin", {pygame.K_LALT: pygame.KMOD_LALT}),
    ],
)
def test_altgr_and_option_type_and_fire_no_shortcut(player, monkeypatch, platform, modifiers):
    editor = editing(player)
    for module in ("game.app.input", "game.widgets.keys", "game.widgets.text_control"):
        monkeypatch.setattr(f"{module}.is_mac", lambda: platform == "darwin")
    held = 0
    for key, modifier in modifiers.items():
        held |= modifier
        player.send(pygame.Event(pygame.KEYDOWN, key=key, mod=held))
    for key, character in zip("8970q+", "[]{}@~", strict=True):  # Ctrl+Q would quit
        player.send(
            pygame.Event(pygame.KEYDOWN, key=ord(key), mod=held),
            pygame.Event(pygame.TEXTINPUT, text=character),
            pygame.Event(pygame.KEYUP, key=ord(key), mod=held),
        )
    assert (editor.text, player.screen.fired) == ("[]{}@~", [])
    assert player.app.services.settings.value.code_size == 14


def test_an_input_method_keeps_enter_and_esc_until_it_has_finished(player):
    editor = editing(player, "# ")
    with player.revealing("wang"):
        player.send(pygame.Event(pygame.TEXTEDITING, text="wang"))
    player.press("enter", "escape")
    player.type("王")
    assert (editor.text, player.screen.edits) == ("# 王", ["# 王"])


def test_a_paste_is_made_plain_and_is_kept_whole(player):
    editor = editing(player)
    player.paste("\ufeffif a:\r\n\tb\xa0= 1\x07\r\n" * 2000)
    assert editor.text == "if a:\n    b = 1\n" * 2000
    player.press("ctrl+z")
    assert editor.text == ""


def test_replace_and_show_can_be_undone_and_only_replace_reports(player):
    editor = editing(player, "a\nb")
    editor.show("new\na\nb")
    assert (with_caret(editor), player.screen.edits) == ("new\na\nb|", [])
    editor.replace("c")
    player.press("ctrl+z", "ctrl+z")
    assert player.screen.edits == ["c", "new\na\nb", "a\nb"]


def test_a_blank_is_selected_whole_by_a_click_or_in_turn(player):
    editor = editing(player, "return ___ + 1 + ___")
    editor.select_blank()
    player.type("a")
    box = place_of(player, "+ ___")
    player.click((box.right - 12, box.centre[1]))
    player.type("b")
    assert editor.text == "return a + 1 + b"


def test_a_lit_line_is_scrolled_to_once_and_the_caret_stays(player):
    editing(player, LONG)
    player.press("ctrl+home", "down", "right")
    with player.revealing("line_150 "):
        player.screen.lit = 150
        player.move("code")
    with player.hiding("line_150 "):
        player.roll("code", 20)
    with player.revealing("lxine_2 "):
        player.type("x")


def test_the_page_keys_and_the_bar_scroll_and_typing_goes_on(player):
    editor = editing(player, LONG)
    player.press("ctrl+home")
    with player.hiding("line_2 "):
        player.press("pagedown")
    player.press("pageup")
    with player.revealing("line_100 "):
        player.click("code scroller bar")
    player.type("r")
    assert (editor.text, player.screen.fired) == ("r" + LONG, [])


def test_a_drag_that_rests_below_the_editor_goes_on_selecting(player):
    editor = editing(player, LONG)
    player.down(place_of(player, "line_1 =").moved(-40, 0).centre)
    player.move((200, 639))
    player.wait(10)
    player.up((200, 639))
    player.press("delete")
    assert editor.text == ""


def test_the_end_of_a_long_line_is_in_sight_and_can_be_clicked(player):
    editor = editing(player, "a = " + "b + " * 200 + "'end'")
    box = place_of(player, "'end'")
    assert box.right < player.control("code").box.right
    player.click((box.x, box.centre[1]))
    assert with_caret(editor).endswith("+ |'end'")


def test_the_text_size_has_limits_and_is_saved(player, start):
    editing(player, "word")
    small = place_of(player, "word").w
    player.press(*["ctrl++", "ctrl+="] * 5, "ctrl+-")
    assert place_of(player, "word").w > 1.5 * small
    assert start().app.services.settings.value.code_size == 24


def test_settings_from_before_the_editor_open_whole(start, home):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"format": 1, "theme": "light"}))
    settings = start().app.services.settings.value
    assert (settings.theme, settings.code_size) == ("light", 14)
