"""Keeping a pack's copies up to date with their originals in My levels."""

from dataclasses import replace
from shutil import copyfile

import pytest

from game.core.level import Pack, Stage
from game.files.reader import read_path
from game.files.saves.documents import my_levels_folder
from game.screens.requests import Edit, EditPack
from tests.bounded import until
from tests.features.homework.classes import attempt_at, code
from tests.paths import SAMPLES
from tests.player import level_of, opened, save

REEF = level_of("110/001", title="Reef")
OTHER = level_of("1111", title="Other")
WEEK = Pack((OTHER, REEF), "Week 1", id="week")
OFFER, SIGN = "Update your pack", "Out of date"


@pytest.fixture
def folder(home):
    """Return My levels, which holds a level, and a pack with a copy of it."""
    folder = my_levels_folder(home)
    folder.mkdir(parents=True)
    save(folder / "week.json", WEEK)
    save(folder / "reef.json", REEF)
    return folder


def content_of(path):
    return read_path(path).content


def invert_and_save(player, path):
    """Open a level's file in the editor, change its board, and save it."""
    player.open(Edit(*opened(path))).press("i", "ctrl+s")


def has_sign(player):
    """Return whether any level on the screen is marked as out of date."""
    return SIGN in player.text


def edit_pack(player, path):
    """Open a pack's file in the pack editor, and wait until it is compared with My levels."""
    player.open(EditPack(*opened(path)))
    wait_for_the_comparison(player)


def wait_for_the_comparison(player):
    """Let frames pass until the pack editor has compared its pack with My levels."""
    for _ in until(lambda: not player.screen._stale_copies._comparing):
        player.send()


def test_saving_a_level_offers_to_update_every_pack_that_holds_it(player, folder):
    save(folder / "twice.json", Pack((REEF, OTHER, REEF), "Twice"))
    invert_and_save(player, folder / "reef.json")
    assert "“Twice”, “Week 1”" in player.text
    player.click("Update 2 packs")
    mended = content_of(folder / "reef.json")
    assert mended.grid != REEF.grid
    assert content_of(folder / "week.json") == replace(WEEK, levels=(OTHER, mended))
    assert content_of(folder / "twice.json").levels == (mended, OTHER, mended)


@pytest.mark.parametrize(("answer", "is_updated"), [("enter", True), ("n", False)])
def test_saving_on_the_way_out_asks_and_then_leaves(player, folder, answer, is_updated):
    player.open(Edit(*opened(folder / "reef.json"))).press("i", "escape", "enter", answer)
    assert player.screen_name == "TitleScreen"
    assert (content_of(folder / "week.json") != WEEK) == is_updated


def test_a_declined_update_leaves_a_sign_and_can_be_made_and_undone_later(start, folder):
    player = start()
    invert_and_save(player, folder / "reef.json")
    with player.hiding(OFFER):
        player.press("escape")
    later = start()
    edit_pack(later, folder / "week.json")
    with later.hiding(SIGN):
        later.press("u")
    later.wait(1)
    assert content_of(folder / "week.json").levels[1] == content_of(folder / "reef.json")
    later.press("ctrl+z")
    later.wait_for(SIGN)
    later.press("escape")
    assert content_of(folder / "week.json") == WEEK


def test_renaming_in_my_levels_is_followed(player, folder):
    player.press("l", "ctrl+f")
    player.type("reef")
    player.click("Rename…")
    player.type("Atoll")
    player.press("enter")
    assert "hand-ins" not in player.screen.dialog.text
    player.click("Update 1 pack")
    assert content_of(folder / "week.json").levels[1] == replace(REEF, title="Atoll")


def test_a_new_title_and_board_from_outside_the_game_are_followed(player, folder):
    edit_pack(player, folder / "week.json")
    player.press("escape")
    save(folder / "reef.json", atoll := level_of("111/101/111", title="Atoll"))
    edit_pack(player, folder / "week.json")
    player.click("Update")
    assert player.screen.pack.levels == (OTHER, atoll)


@pytest.mark.parametrize("change", [{"title": "Atoll"}, {"grid": OTHER.grid.flipped([(0, 0)])}])
def test_a_change_from_before_links_were_kept_is_found_but_asked_about(player, folder, change):
    save(folder / "reef.json", mended := replace(REEF, **change))
    edit_pack(player, folder / "week.json")
    with player.revealing("may have been changed inside the pack"):
        player.press("u")
    player.press("enter")
    assert player.screen.pack.levels == (OTHER, mended)


def test_a_copy_that_was_changed_in_its_pack_is_not_replaced_unasked(player, folder):
    player.open(EditPack(*opened(folder / "week.json"))).press(
        "right", "e", "x", "ctrl+s", "escape"
    )
    wait_for_the_comparison(player)
    assert not has_sign(player)
    player.press("escape")
    own = content_of(folder / "week.json")
    invert_and_save(player, folder / "reef.json")
    assert "“Week 1” may have changes of its own" in player.text
    assert player.screen.dialog is None
    edit_pack(player, folder / "week.json")
    with player.hiding(SIGN):
        player.press("u", "k")
    edit_pack(player, folder / "week.json")
    assert not has_sign(player)
    assert content_of(folder / "week.json") == own != WEEK


def test_an_update_keeps_the_copys_notes_but_not_rings_on_another_board(player, folder):
    stage = Stage(notes="What is a twin?", ringed=((0, 0),))
    save(folder / "week.json", Pack((replace(REEF, stage=stage),), "Lesson"))
    invert_and_save(player, folder / "reef.json")
    player.press("enter")
    expected = replace(content_of(folder / "reef.json"), stage=replace(stage, ringed=()))
    assert content_of(folder / "week.json").levels == (expected,)


@pytest.mark.parametrize("title", ["", "Untitled"])
def test_unrelated_untitled_levels_are_not_confused(player, folder, title):
    save(folder / "week.json", Pack((level_of("101", title=title),), "Week 1"))
    save(folder / "untitled.json", level_of("11/10", title=title))
    invert_and_save(player, folder / "untitled.json")
    assert player.screen.dialog is None
    edit_pack(player, folder / "week.json")
    assert not has_sign(player)


def test_a_new_level_that_takes_a_deleted_files_name_is_not_its_successor(player, folder):
    save(folder / "untitled.json", first := level_of("101"))
    save(folder / "week.json", Pack((first,), "Week 1"))
    edit_pack(player, folder / "week.json")
    (folder / "untitled.json").unlink()
    player.open(Edit()).press("space", "space", "ctrl+s", "escape")
    assert content_of(folder / "untitled.json") != first
    wait_for_the_comparison(player)
    assert not has_sign(player)


def test_damaged_links_are_reported_and_found_again(player, folder, home):
    (home / "originals.json").write_text('{"format": 1, "links": {"a": {"file": 3')
    player.open(Edit(*opened(folder / "reef.json")))
    assert "originals.json" in player.text
    player.press("i", "ctrl+s")
    assert OFFER in player.text


def test_a_pack_that_changes_while_the_offer_is_open_is_left_alone(player, folder):
    invert_and_save(player, folder / "reef.json")
    save(folder / "week.json", theirs := replace(WEEK, title="Theirs"))
    with player.revealing("changed on disk"):
        player.press("enter")
    assert content_of(folder / "week.json") == theirs


def test_hand_ins_for_the_pack_as_it_was_are_kept_as_an_older_copy(player, folder):
    player.paste(code("Ada", attempt_at(OTHER), attempt_at(REEF), pack=WEEK))
    player.press("escape")
    invert_and_save(player, folder / "reef.json")
    assert "hand-ins for the old and the new pack are kept apart" in player.screen.dialog.text
    player.press("enter", "escape", "r")
    assert "Ada" in player.text
    assert "an older copy" in player.text


def test_the_sample_links_follow_a_level_whose_title_and_board_have_both_changed(
    player, folder, home
):
    copyfile(SAMPLES / "originals-1.json", home / "originals.json")
    save(folder / "reef.json", level_of("1", title="Atoll"))
    edit_pack(player, folder / "week.json")
    assert has_sign(player)
