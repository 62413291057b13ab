"""The editor loses no work, whether in saves, in drafts, or beside another copy of the game."""

import json
from dataclasses import replace

import pytest

from game.core.level import Pack
from game.features.editor.state.drafts import DraftFile, waiting_drafts
from game.files.levels.writer import dumps
from game.files.reader import read_path
from game.files.reading import FileVersion
from game.puzzles.fool.rules import Fool
from game.screens.requests import Edit
from tests.layout import layout_faults
from tests.player import at, level_of, opened, save

BEFORE, AFTER = level_of("001", title="Mine"), level_of("101", title="Mine")


@pytest.fixture
def file(tmp_path):
    save(tmp_path / "level.json", BEFORE)
    return tmp_path / "level.json"


def change(player, *request):
    """Open the editor, by default on `BEFORE`, flip the top left cell, and return the player."""
    player.open(Edit(*request or (BEFORE,))).press("space")
    return player


def saved(home):
    """Return the levels that are saved in My levels, in order of their files' names."""
    return [read_path(path).content for path in sorted((home / "levels").glob("*.json"))]


def drafted(home):
    """Return the level in each draft that is on disk."""
    return [DraftFile(path).read().level for path in (home / "drafts").glob("*.json")]


def test_the_first_save_makes_a_file_and_the_next_one_reuses_it(player, home):
    change(player).press("ctrl+s")
    assert saved(home) == [AFTER]
    assert drafted(home) == []
    player.press("space", "ctrl+s", "escape")
    assert saved(home) == [BEFORE]
    change(player).press("ctrl+s")
    assert saved(home) == [AFTER, BEFORE]


def test_unknown_keys_and_the_stage_survive(player, file):
    extras = {"colour": "red", "stage": {"algorithm": "bfs"}}
    file.write_text(json.dumps({"grid": ["001"], **extras}))
    change(player, *opened(file)).press("ctrl+s")
    data = json.loads(file.read_text())
    assert (data["grid"], data["colour"], data["stage"]["algorithm"]) == (["101"], "red", "bfs")


def test_a_level_of_a_pack_is_saved_into_the_pack(player, file):
    save(file, Pack((BEFORE, BEFORE), "Week 1"))
    change(player, BEFORE, opened(file)[1], 1).press("ctrl+s")
    assert read_path(file).content == Pack((BEFORE, AFTER), "Week 1")


def test_a_copy_of_a_fool_level_stays_valid(player, home):
    level = level_of("0000/0000", task=Fool("area"))
    change(player, level).press("ctrl+s")
    assert saved(home) == [level]
    assert "left out" in player.text


@pytest.mark.parametrize("answer", ["Save as a new level", "Replace that file"])
def test_a_file_that_changed_on_disk_is_asked_about(player, file, home, answer):
    change(player, *opened(file))
    save(file, theirs := replace(BEFORE, hint="Theirs"))
    player.press("ctrl+s")
    assert "changed on disk" in player.text
    assert layout_faults(player.app.frame) == []
    player.click(answer)
    expected = (AFTER, []) if answer == "Replace that file" else (theirs, [AFTER])
    assert (read_path(file).content, saved(home)) == expected


def test_a_failed_save_says_why_and_does_not_leave(player, home):
    change(player)
    (home / "levels").write_text("in the way")
    player.press("escape", "enter")
    assert "Cannot save in" in player.text
    assert player.screen_name == "EditorScreen"
    assert drafted(home) == [AFTER]


@pytest.mark.parametrize(
    ("answer", "files", "drafts"),
    [("Save", [AFTER], []), ("Keep a draft", [], [AFTER]), ("Discard", [], [])],
)
def test_leaving_with_unsaved_work_asks(player, home, answer, files, drafts):
    change(player).press("escape")
    player.click(answer)
    assert (player.screen_name, saved(home), drafted(home)) == ("TitleScreen", files, drafts)


def test_a_draft_that_cannot_be_kept_does_not_pretend(player, home):
    home.mkdir(exist_ok=True)
    (home / "drafts").write_text("in the way")
    change(player).press("escape", "k")
    assert player.screen_name == "EditorScreen"
    assert "cannot be written" in player.text


def test_the_draft_follows_each_stroke_and_goes_when_all_is_undone(player, home):
    assert drafted(home) == []
    change(player)
    assert drafted(home) == [AFTER]
    player.press("ctrl+z")
    assert drafted(home) == []


def test_a_crash_in_the_middle_of_a_stroke_keeps_it(player, home):
    player.open(Edit(BEFORE)).down(at(player.screen.editor_board.board, (0, 0)))
    assert drafted(home) == []
    player.app.stack.close_all()
    assert [draft.level for _, draft in waiting_drafts(home / "drafts", pytest.fail)] == [AFTER]


def test_a_draft_is_offered_at_the_next_start_and_saves_to_its_file(start, file, home):
    change(start(), *opened(file)).press("ctrl+q")
    player = start()
    assert "Unsaved changes to level.json" in player.text
    assert layout_faults(player.app.frame) == []
    player.press("enter", "ctrl+s")
    assert (read_path(file).content, drafted(home)) == (AFTER, [])


def test_a_draft_remembers_that_its_file_was_different(start, file):
    change(start(), *opened(file)).press("ctrl+q")
    save(file, replace(BEFORE, hint="Theirs"))
    player = start().open(Edit())
    player.press("enter", "ctrl+s")
    assert "changed on disk" in player.text


def test_a_new_level_offers_each_draft_and_opens_only_one_editor(player, home):
    for title in ("First", "Second"):
        change(player, replace(BEFORE, title=title)).press("escape", "k")
    player.open(Edit())
    assert "1 of 2" in player.text
    player.click("Discard it")
    player.press("enter")
    assert drafted(home) == [player.screen.editing.level]
    player.press("escape", "enter")
    assert player.screen_name == "TitleScreen"


def test_opening_a_file_offers_its_own_draft_and_no_other(player, file):
    change(player, *opened(file)).press("escape", "k")
    assert (
        player.open(Edit(BEFORE, FileVersion(file.with_name("other.json")))).screen.dialog is None
    )
    player.open(Edit(*opened(file))).press("enter")
    assert player.screen.editing.level == AFTER


def test_two_copies_never_touch_each_others_drafts(start, home):
    first = change(start())
    second = start().open(Edit())
    assert second.screen.dialog is None
    second.press("space", "escape")
    second.click("Discard")
    assert drafted(home) == [first.screen.editing.level]


def test_a_draft_offered_in_two_windows_opens_in_one(start, home):
    change(start()).press("ctrl+q")
    first, second = start().open(Edit()), start().open(Edit())
    first.press("enter")
    second.press("enter")
    assert "another window" in second.text
    assert drafted(home) == [AFTER]


def test_a_dropped_level_file_is_edited_where_it_is(player, file):
    player.open(Edit()).drop(file)
    player.press("enter", "space", "ctrl+s")
    assert read_path(file).content == AFTER


def test_a_dropped_text_file_is_never_written(player, tmp_path, home):
    (text := tmp_path / "grid.txt").write_text("001\n000\n")
    player.open(Edit()).drop(text)
    player.press("enter", "space", "ctrl+s")
    assert text.read_text() == "001\n000\n"
    assert str(saved(home)[0].grid) == "101/000"


def test_a_different_level_does_not_replace_the_saved_one_unasked(player, file, home):
    other = level_of("111", title="Theirs", author="A friend")
    player.open(Edit(*opened(file))).paste(dumps(other))
    player.press("enter", "ctrl+s")
    assert "This file holds “Mine”" in player.text
    player.press("enter")
    assert read_path(file).content == BEFORE
    assert read_path(home / "levels" / "theirs.json").content == other


def test_a_new_level_leaves_the_last_one_saved(player, file):
    change(player, *opened(file)).press("ctrl+n", "enter")
    assert read_path(file).content == AFTER
    assert (player.screen_name, player.screen.editing.grid.land()) == ("EditorScreen", [])
