from dataclasses import replace

import pytest

from game.core.jobs import finish
from game.core.level import Pack, Stage
from game.features.library.state.library import Library
from game.files.levels.share import encode
from game.puzzles.scoring import Record
from game.screens.requests import Teach
from tests.layout import layout_faults
from tests.player import level_of

LEVELS = tuple(level_of(picture, title=picture) for picture in ("101", "1011", "10111"))
FIRST = Pack(LEVELS, "Week 1", "Me", id="week")
SECOND = replace(FIRST, levels=(*LEVELS[:2], level_of("11"), level_of("111")), title="Week one")


def test_a_pasted_grid_shows_its_size_and_notes_and_enter_plays_it(player, home):
    player.paste("XX.X\n...X\n")
    assert "2 rows × 4 columns" in player.text
    assert '"X" as land' in player.text
    assert layout_faults(player.app.frame) == []
    player.press("enter")
    assert player.screen.level.grid.rows == ("1101", "0001")
    assert Library.listed(home).paths == []


def test_keeping_a_level_can_be_undone(player, home):
    player.paste("110\n001")
    player.click("Keep in My levels")
    assert len(Library.listed(home).paths) == 1
    player.press("ctrl+z")
    assert Library.listed(home).paths == []


def test_a_second_paste_takes_the_place_of_the_first(player):
    player.paste("110\n001")
    player.paste("1\n0\n1")
    assert "3 rows × 1 column" in player.text
    player.press("escape")
    assert player.screen_name == "TitleScreen"


@pytest.mark.parametrize(("key", "screen_name"), [("e", "EditorScreen"), ("c", "ClassroomScreen")])
def test_a_level_opens_in_the_editor_or_the_classroom(player, key, screen_name):
    player.paste("110\n001")
    player.press(key)
    assert player.screen_name == screen_name


def test_a_pack_joins_the_map_only_when_asked(start):
    player = start()
    player.paste(finish(encode(FIRST)))
    assert player.app.services.received.packs == []
    assert layout_faults(player.app.frame) == []
    player.press("enter")
    assert player.screen_name == "MapScreen"
    later = start()
    later.press("m")
    assert later.app.services.received.packs == [FIRST]


def test_an_update_keeps_stars_and_can_be_undone_another_day(start):
    player = start()
    finish(player.app.services.received.add(FIRST))
    player.app.services.progress.keep(LEVELS[0], Record(best=100, seen=True))
    player.paste(finish(encode(SECOND)))
    assert "replaces “Week 1”" in player.text
    assert "2 of its 4 levels are unchanged" in player.text
    player.press("enter")
    assert player.app.services.received.packs == [SECOND]
    assert player.app.services.progress.stars(SECOND.levels) == 3
    later = start()
    later.paste(finish(encode(SECOND)))
    assert "already on your map" in later.text
    assert layout_faults(later.app.frame) == []
    later.press("enter", "f10")
    later.click("row Undo the pack's update")
    assert later.app.services.received.packs == [FIRST]


def test_an_update_that_could_not_be_undone_is_not_made(player, home):
    finish(player.app.services.received.add(FIRST))
    (home / "replaced").write_text("in the way")
    player.paste(finish(encode(SECOND)))
    player.press("enter")
    assert "Nothing was changed" in player.text
    assert player.app.services.received.packs == [FIRST]


def test_a_lesson_opens_in_the_classroom_first(player):
    player.paste(finish(encode(Pack((level_of("101", stage=Stage()),), "Lesson"))))
    player.press("enter")
    assert player.screen_name == "ClassroomScreen"


def test_every_skipped_file_of_a_folder_can_be_read(player, tmp_path):
    (folder := tmp_path / "set").mkdir()
    for n in range(30):
        (folder / f"good {n}.txt").write_text("10\n01")
        (folder / f"bad{n}.json").write_text("{")
    player.drop(folder)
    assert "30 levels" in player.text
    assert "19 more" in player.text
    before = player.text
    player.press(*["pagedown"] * 60)
    # A long path may wrap anywhere.
    assert ["bad29.json" in text.replace(" ", "") for text in (before, player.text)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("picture", ["0", "10" * 100, "/".join(["10" * 100] * 200)], ids=len)
def test_long_texts_and_odd_boards_keep_their_places(player, picture):
    player.paste(
        finish(encode(level_of(picture, title="岛" * 200, author="a" * 200, intro="word " * 400)))
    )
    assert layout_faults(player.app.frame, may_cut=True) == []


def test_the_preview_survives_a_window_too_small_for_it(player):
    player.paste("110\n001")
    player.resize((1, 1))
    player.press("enter")
    assert player.screen_name == "GuessScreen"


def test_a_map_in_unknown_symbols_asks_which_is_land(player):
    player.paste("aba\nbba")
    player.click("“b”")
    player.press("enter")
    assert player.screen.level.grid.rows == ("010", "110")


def test_an_update_made_in_another_window_can_still_be_brought_back(start):
    first, second = start(), start()
    third = replace(FIRST, levels=LEVELS[:1])
    for player, pack in ((first, FIRST), (second, SECOND), (first, third)):
        player.paste(finish(encode(pack)))
        player.press("enter")
    first.press("f10")
    first.click("row Undo the pack's update")
    assert first.app.services.received.packs == [SECOND]


TWO_GRIDS = "Cove\n110\n001\n\nReef\n10\n00\n01"


def test_land_and_water_can_be_swapped_and_swapped_back(player):
    player.paste("110\n001")
    with player.revealing("you swapped land and water"):
        player.click("Swap land and water")
    player.press("s", "s", "enter")
    assert str(player.screen.level.grid) == "001/110"


def test_a_swapped_array_is_not_saved_over_its_file(player, tmp_path):
    (path := tmp_path / "cove.json").write_text("[[1, 1, 0]]")
    player.drop(path)
    player.press("s", "e", "ctrl+s")
    assert (str(player.screen.editing.grid), path.read_text()) == ("001", "[[1, 1, 0]]")


@pytest.mark.parametrize("keys", [("]", "]"), ("[",), ()])
def test_one_of_several_grids_can_be_taken_alone(player, keys):
    player.paste(TWO_GRIDS)
    assert "All 2 grids" in player.text
    player.press(*keys) if keys else player.click("grid 2")
    assert ("Grid 2 of 2" in player.text, layout_faults(player.app.frame)) == (True, [])
    player.press("enter")
    assert (player.screen.level.title, str(player.screen.level.grid)) == ("Reef", "10/00/01")


def test_all_the_grids_can_be_taken_again_and_stay_swapped(player):
    player.paste(TWO_GRIDS)
    player.press("]", "s", "a", "enter")
    (pack,) = player.app.services.received.packs
    assert [str(level.grid) for level in pack.levels] == ["001/110", "01/11/10"]


def test_the_editor_and_the_classroom_offer_the_same_choices(player):
    player.paste("1")
    player.press("e")
    player.paste(TWO_GRIDS)
    player.press("]", "s", "enter")
    assert str(player.screen.editing.grid) == "01/11/10"
    player.open(Teach(level_of("1"), None))
    player.paste(TWO_GRIDS)
    player.press("]", "enter")
    assert str(player.screen.room.level.grid) == "110/001"


def test_a_pack_that_someone_made_is_taken_whole_and_as_it_is(player):
    player.paste(finish(encode(FIRST)))
    player.press("]", "s", "enter")
    assert player.app.services.received.packs == [FIRST]


def test_a_map_of_many_letters_asks_which_is_land(player):
    player.paste("TTPPT\nQQPRS\nRQRSP")
    assert ("5 symbols" in player.text, layout_faults(player.app.frame)) == (True, [])
    player.click("“P”")
    assert "as water" in player.text
    player.press("enter")
    assert str(player.screen.level.grid) == "00110/00100/00001"
