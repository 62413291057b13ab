from dataclasses import replace

import pygame
import pytest

from game.core.jobs import finish
from game.core.level import MAX_PACK, Pack
from game.features.library.state.library import Library
from game.files.levels.share import encode
from game.files.reader import read_path, read_text
from game.screens.requests import EditPack
from tests.layout import layout_faults
from tests.player import key_events, level_of, opened, save

PACK = Pack(tuple(level_of("1" * n, title=name) for n, name in enumerate("ABC", 1)), "Set", id="x")


@pytest.fixture
def file(tmp_path):
    save(path := tmp_path / "set.json", PACK)
    return path


@pytest.fixture
def editor(player, file):
    return player.open(EditPack(*opened(file)))


def order_in(path):
    return "".join(level.title for level in read_path(path).levels)


def test_a_new_pack_gathers_levels_in_order_and_keeps_its_id(player, home):
    finish(Library.listed(home).add(level_of("101", title="Mine")))
    player.press("l", "p")
    assert layout_faults(player.app.frame) == []
    player.press("enter")
    player.click("Built in")
    player.press("right", "space")
    player.click("My levels")
    player.click("offer 0")
    assert layout_faults(player.app.frame) == []
    player.click("add")
    player.wait(0.5)
    player.click("title")
    player.type("Week 1")
    player.press("enter", "escape")
    assert sorted(path.name for path in Library.listed(home).paths) == ["mine.json", "week-1.json"]
    first = read_path(home / "levels" / "week-1.json").content
    assert [level.title for level in first.levels] == ["Shoal", "Mine"]
    player.press("e", "delete", "escape")
    second = read_path(home / "levels" / "week-1.json").content
    assert first.id
    assert second == replace(first, levels=first.levels[1:])


def test_looking_at_a_pack_does_not_rewrite_its_file(player, file):
    file.write_text(text := '{"levels": [{"grid": [[1]]}]}')
    player.open(EditPack(*opened(file))).wait(1)
    assert layout_faults(player.app.frame) == []
    player.press("escape")
    assert file.read_text() == text


def test_keys_reorder_and_remove_and_each_change_is_saved(editor, file):
    orders = []
    for key in ("shift+right", "shift+right", "delete", "ctrl+z", "ctrl+z", "ctrl+y"):
        editor.press(key)
        editor.wait(0.5)
        orders.append(order_in(file))
    assert orders == ["BAC", "BCA", "BC", "BCA", "BAC", "BCA"]


def test_a_drag_is_one_step(editor, file):
    editor.drag("level 2", "level 1", "level 0")
    editor.wait(0.5)
    assert order_in(file) == "CAB"
    editor.press("ctrl+z", "escape")
    assert order_in(file) == "ABC"


def test_the_last_level_stays(editor, file):
    editor.press("delete", "delete", "delete", "escape")
    assert order_in(file) == "C"


def test_closing_the_window_keeps_what_was_just_typed(editor, file):
    editor.click("intro")
    editor.type("Добро пожаловать")
    editor.send(pygame.Event(pygame.QUIT))
    assert read_path(file).content.intro == "Добро пожаловать"


def test_a_file_changed_meanwhile_is_left_alone_and_the_work_is_kept(editor, file, home):
    save(file, theirs := replace(PACK, title="Theirs"))
    editor.press("shift+right", "escape")
    assert "changed on disk" in editor.text
    assert read_path(file).content == theirs
    assert [order_in(path) for path in Library.listed(home).paths] == ["BAC"]


def test_with_nowhere_to_save_leaving_asks_first(player, home):
    home.mkdir(exist_ok=True)
    (home / "levels").write_text("in the way")
    player.open(EditPack(PACK)).press("delete", "escape")
    assert "The pack is not saved" in player.text
    player.press("enter")
    assert read_text(pygame.scrap.get_text()).levels == PACK.levels[1:]
    (home / "levels").unlink()
    player.press("escape")
    assert [order_in(path) for path in Library.listed(home).paths] == ["BC"]


def test_a_level_edited_in_the_editor_returns_to_its_place(editor, file):
    editor.press("shift+right", "e")
    assert editor.screen_name == "EditorScreen"
    editor.press("i", "ctrl+s", "escape")
    assert editor.screen_name == "PackEditorScreen"
    assert [level.grid.rows for level in editor.screen.pack.levels] == [("11",), ("0",), ("111",)]
    editor.press("ctrl+z", "escape")
    assert read_path(file).levels[1] == PACK.levels[0]


def test_a_paste_is_previewed_and_then_added(editor):
    editor.paste("10\n01\n11")
    assert "3 rows × 2 columns" in editor.text
    assert layout_faults(editor.app.frame) == []
    editor.press("enter")
    assert editor.screen.pack.levels[-1].grid.rows == ("10", "01", "11")


def test_a_pack_cannot_outgrow_the_limit(editor):
    editor.paste(finish(encode(Pack(PACK.levels[:1] * MAX_PACK))))
    editor.press("enter")
    assert "the limit is 1,000" in editor.text
    assert editor.screen.pack == PACK


def test_playing_starts_at_the_chosen_level_and_earns_nothing(editor):
    editor.press("right", "enter")
    assert (editor.screen.level.title, editor.screen.context.kept) == ("B", False)


def test_undo_does_not_take_out_levels_that_were_added_outside(editor, file):
    editor.press("shift+right", "e")
    save(file, replace(PACK, levels=(*read_path(file).levels, level_of("1111", title="D"))))
    editor.press("i", "ctrl+s", "escape", "ctrl+z", "ctrl+z", "escape")
    assert order_in(file) == "BACD"


def test_a_file_can_be_ticked_before_it_has_been_read(editor, home):
    for n in range(60):
        finish(Library(home).add(level_of("1", title=f"Isle {n}")))
    editor.press("a")
    editor.send(*key_events("end"), *key_events("space"))
    editor.wait_for("Add 1 level")
    editor.press("enter")
    assert editor.screen.pack.levels[-1].title.startswith("Isle")
