"""The editor, the pack editor and lessons all keep the same promises not to lose work."""

import os
from dataclasses import replace

import pygame
import pytest

from game.core.jobs import finish
from game.core.level import Pack, Stage
from game.features.library.state.library import Library
from game.files.levels.share import encode
from game.files.reader import read_path, read_text
from game.screens.requests import Edit, EditPack, OpenMyLevels, Teach
from tests.layout import layout_faults
from tests.player import level_of, save

LEVEL = level_of("001", title="Cove")
PACK = Pack((LEVEL, level_of("11", title="Reef")), "Set", id="set")
LESSON = Pack(tuple(replace(each, stage=Stage()) for each in PACK.levels), "Week", id="week")

# For each editor: what it opens, the request that opens it, the key that does so in My levels
# and in the preview, and some keys that make a change.
WORK = {
    "level": (LEVEL, Edit, "e", ("space",)),
    "pack": (PACK, EditPack, "e", ("shift+right",)),
    "lesson": (LESSON, Teach, "c", ("l", "ctrl+down", "escape")),
}
each_editor = pytest.mark.parametrize(("content", "ask", "key", "changes"), WORK.values(), ids=WORK)


def change_outside(path, content):
    """Change a file's title as another program might, and return what the file then holds.

    Neither the file's size nor its time shows the change.
    """
    before = path.stat()
    save(path, theirs := replace(content, title=content.title.swapcase()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    return theirs


def change_and_save(player, content, changes):
    player.press(*changes)
    if content is LEVEL:
        player.press("ctrl+s")
    player.wait(0.5)


@each_editor
def test_my_levels_opens_a_file_as_it_is_now(player, home, content, ask, key, changes):
    path = finish(Library(home).add(content)).path
    player.open(OpenMyLevels())
    theirs = change_outside(path, content)
    player.press(key)
    change_and_save(player, content, changes)
    saved = read_path(path).content
    assert (saved.title, saved == theirs) == (theirs.title, False)
    assert Library.listed(home).paths == [path]


@each_editor
def test_a_file_that_changes_behind_its_preview_is_not_replaced(
    player, home, tmp_path, content, ask, key, changes
):
    save(path := tmp_path / "shared.json", content)
    player.drop(path)
    theirs = change_outside(path, content)
    player.press(key)
    change_and_save(player, content, changes)
    assert "changed on disk" in player.text
    if content is LEVEL:
        player.click("Save as a new level")
    assert read_path(path).content == theirs
    (mine,) = (read_path(each).content for each in Library.listed(home).paths)
    assert (mine.title, mine == content) == (content.title, False)


@pytest.fixture
def homeless(home, start):
    home.write_text("a file where the folder should be")
    return start()


def by_keyboard(player):
    player.press("ctrl+q")


def by_closing_the_window(player):
    player.send(pygame.Event(pygame.QUIT))


def from_a_screen_above(player):
    player.open(OpenMyLevels()).press("ctrl+q")


@each_editor
@pytest.mark.parametrize("quitting", [by_keyboard, by_closing_the_window, from_a_screen_above])
def test_quitting_asks_where_the_work_cannot_be_kept(
    homeless, quitting, content, ask, key, changes
):
    screen_name = homeless.open(ask(content)).screen_name
    homeless.press(*changes)
    quitting(homeless)
    assert (homeless.screen_name, layout_faults(homeless.app.frame)) == (screen_name, [])
    homeless.click("Copy the share code")
    rescued = read_text(pygame.scrap.get_text()).content
    assert (rescued.title, rescued == content) == (content.title, False)

    quitting(homeless)
    homeless.click(homeless.screen.dialog.answers[-1].label)
    assert not homeless.app.is_running


@each_editor
def test_quitting_does_not_ask_where_nothing_has_changed(homeless, content, ask, key, changes):
    homeless.open(ask(content)).press("ctrl+q")
    assert not homeless.app.is_running


def test_each_screen_with_work_to_lose_is_asked_in_turn(homeless):
    homeless.open(Edit(LEVEL)).press("space")
    homeless.paste(finish(encode(PACK)))
    homeless.press("e", "shift+right", "ctrl+q")
    asked = []
    for _ in range(2):
        asked.append(homeless.screen_name)
        homeless.click(homeless.screen.dialog.answers[-1].label)
    assert (asked, homeless.app.is_running) == (["PackEditorScreen", "EditorScreen"], False)
