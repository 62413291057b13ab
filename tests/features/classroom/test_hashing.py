"""The hashing view, given with a clicker."""

import pytest

from game.screens.requests import Teach
from tests.bounded import until
from tests.features.classroom.teaching import click, teach
from tests.layout import layout_faults

CROWDED = "1011011101111010101/0000000000000010101/1101110111100000101/1001000100001100001"


def sentences_to_the_end(player):
    """Click through the stop on the stage, and return what the class reads at each step."""
    presenter = player.screen.room.presenter
    said = [presenter.narration]
    for _ in until(lambda: presenter.is_over):
        click(player)
        assert layout_faults(player.app.frame) == []
        said.append(presenter.narration)
    return said


def test_the_ready_lesson_shows_each_point_about_hashing(player):
    player.open(Teach()).press(*"]" * 4)
    assert "Real ones differ" in player.text
    said = " ".join(sentences_to_the_end(player))
    for point in (
        "It equals C, so it is not added again",
        "They share bucket 4, and still count as two",
        "2 comparisons, where a list would make 9",
        "D is lost, and the count is 3, not 4",
        "looks in bucket 4. But A is still in bucket 2",
    ):
        assert point in said


def test_the_class_works_out_the_hash_before_it_is_shown(player):
    teach(player, "010/111", view="hashing")
    click(player)
    for words in ("(0,0) (1,-1) (1,0) (1,1)", "ignoring minus signs", "take the remainder"):
        assert words in player.text
    with player.revealing("0+0 + 1+1 + 1+0 + 1+1 = 5"), player.revealing("5 ÷ 5 leaves 0"):
        click(player)
    with player.revealing("Distinct so far 1"):
        click(player)


@pytest.mark.parametrize("picture", ["0", "1", "11011", CROWDED])
def test_going_back_passes_through_the_same_steps(player, picture):
    presenter = teach(player, picture, view="hashing").presenter
    for sentence in reversed(sentences_to_the_end(player)):
        assert presenter.narration == sentence
        click(player, "pageup")
    assert presenter.time == 0


def test_playing_says_all_that_clicking_does(player):
    presenter = teach(player, "1101/0001", view="hashing").presenter
    clicked = sentences_to_the_end(player)
    player.press("home", "space")
    played = set()
    for _ in until(lambda: presenter.finished):
        player.send(seconds=0.1)
        played.add(presenter.narration)
    assert set(clicked[1:]) <= played


def test_a_hasty_click_skips_no_step(player):
    teach(player, "111111/111111", view="hashing")
    with player.revealing("Its hash is 36"):
        player.press("pagedown", "pagedown")


def test_a_board_where_hashes_alone_would_do_is_called_lucky(player):
    teach(player, "1011", view="hashing")
    assert any("works by luck" in sentence for sentence in sentences_to_the_end(player))


def test_choosing_the_view_brings_back_the_right_key(player):
    room = teach(player, view="shapes", mistake="area")
    player.press("u")
    player.click("Hashing")
    assert (room.stage.view, room.stage.mistake) == ("hashing", "")
