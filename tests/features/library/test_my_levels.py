import os

import pygame
import pytest

from game.core.jobs import finish
from game.core.level import Pack, Stage
from game.features.library.state import library as library_module
from game.features.library.state.library import Library
from game.files.levels.writer import dumps
from game.files.reader import read_text
from game.screens.requests import OpenMyLevels
from tests.layout import layout_faults
from tests.player import level_of

COVE, REEF = level_of("110/001", title="Cove"), level_of("101", title="Reef")


def stock(home, *contents):
    """Save each level or pack in My levels. The first is the newest, and so first on the screen."""
    (home / "levels").mkdir(parents=True, exist_ok=True)
    for age, content in enumerate(contents):
        path = home / "levels" / f"{age}.json"
        path.write_text(content if isinstance(content, str) else dumps(content), "utf-8")
        os.utime(path, (10**6 - age,) * 2)


def titles(home):
    library = Library.listed(home)
    finish(library.read(library.paths))
    return sorted(library.entry(path).name for path in library.paths)


@pytest.fixture
def shelf(player, home):
    stock(home, COVE, REEF, Pack((REEF, COVE), "Set"))
    return player.open(OpenMyLevels())


def test_with_no_levels_enter_makes_one(player):
    player.press("l")
    assert layout_faults(player.app.frame) == []
    player.press("enter")
    assert player.screen_name == "EditorScreen"


def test_the_arrows_choose_and_enter_plays(shelf):
    assert layout_faults(shelf.app.frame) == []
    shelf.press("right", "enter")
    assert shelf.screen.level == REEF


def test_a_click_chooses_and_a_double_click_plays(shelf):
    shelf.click("file 2")
    assert shelf.screen_name == "MyLevelsScreen"
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    shelf.send(*(pygame.Event(kind, pos=shelf._pixel("file 2"), button=1) for kind in kinds))
    assert shelf.screen.context.pack.title == "Set"


@pytest.mark.parametrize(
    ("card", "button", "screen_name"),
    [
        ("file 0", "Edit", "EditorScreen"),
        ("file 2", "Edit", "PackEditorScreen"),
        ("file 0", "Classroom", "ClassroomScreen"),
        ("file 2", "Export…", "ExportScreen"),
    ],
)
def test_each_button_leads_to_its_screen(shelf, card, button, screen_name):
    shelf.click(card)
    shelf.click(button)
    assert shelf.screen_name == screen_name


def test_rename_duplicate_and_share(shelf, home):
    shelf.press("right", "f2")
    assert layout_faults(shelf.app.frame) == []
    shelf.type("../Atoll")
    shelf.press("enter")
    shelf.click("Not now")  # the pack holds a copy
    shelf.press("d", "ctrl+c")
    assert titles(home) == ["../Atoll", "../Atoll (copy)", "Cove", "Set"]
    assert read_text(pygame.scrap.get_text()).content.title == "../Atoll (copy)"


def test_a_delete_can_be_undone_after_a_kill(shelf, start, home):
    shelf.press("delete", "delete", "delete")
    assert titles(home) == []
    later = start().open(OpenMyLevels())
    later.click("Undo delete")
    later.press("ctrl+z", "ctrl+z", "enter")
    assert titles(home) == ["Cove", "Reef", "Set"]
    assert later.screen.level == COVE


def test_a_bad_file_shows_its_error_and_stops_nothing(player, home):
    stock(home, '{"grid": ["10", "1"]}', COVE)
    player.open(OpenMyLevels())
    assert "row 2 has 1 cell" in player.text
    assert layout_faults(player.app.frame) == []
    player.press("right", "enter")
    assert player.screen.level == COVE


def test_a_file_that_has_vanished_is_reported(shelf, home):
    (home / "levels" / "0.json").unlink()
    with shelf.hiding("Cove"):
        shelf.press("d")
        assert "That did not work" in shelf.text
        shelf.press("escape")


def test_a_level_kept_on_another_screen_is_there_and_chosen_on_return(shelf):
    shelf.paste("1\n0\n1")
    shelf.press("k", "escape", "enter")
    assert shelf.screen.level.grid.rows == ("1", "0", "1")


def test_of_a_thousand_files_only_those_in_sight_are_read(player, home, monkeypatch):
    stock(home, *(f'{{"title": "Isle {n}", "grid": ["1"]}}' for n in range(1000)))
    read, read_file = [], library_module.read_path_in_thread
    monkeypatch.setattr(
        library_module, "read_path_in_thread", lambda p: read.append(p) or read_file(p)
    )
    player.open(OpenMyLevels()).press("end")
    player.wait_for("Isle 999")
    assert len(read) < 80
    player.press("ctrl+f")
    player.type("ISLE 567")
    player.wait_for("567.json")
    player.press("enter")
    assert player.screen.level.title == "Isle 567"


def test_with_no_file_manager_the_folder_is_named(shelf, home):
    shelf.press("f")
    assert pygame.scrap.get_text() == str(home / "levels")


def test_a_lesson_is_called_one_and_opens_in_the_classroom(player, home):
    stock(home, Pack((level_of("101", stage=Stage()), REEF), "Year 9"))
    player.open(OpenMyLevels()).wait_for("Lesson of 2 stops")
    player.press("enter")
    assert player.screen_name == "ClassroomScreen"
