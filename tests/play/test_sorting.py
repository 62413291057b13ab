"""Clicking islands to count them, and the change from a number to a sorting after a miss."""

import pytest

from game.core.jobs import finish
from game.core.level import Guess
from game.core.solver import solve
from game.files.campaign import read_campaign
from game.puzzles.guess.diagnosis import tags_agree
from game.puzzles.guess.head_start import head_start
from game.puzzles.guess.rules import LEFT_AFTER_A_MISS, LEFT_IN_A_REPLAY
from tests.layout import layout_faults
from tests.player import at, level_of

SMALL = level_of("11011/00000/11100")  # two twins and a longer bar
# Ten dots and six bars, and then the lookalikes: three Ls and three Js.
CROWDED = level_of(
    "1010101010101010101/0000000000000000000/1111011110111101111/0000000000000000000/"
    "1111011110000000000/0000000000000000000/1001001000100100100/1101101101101101100",
    trap="mirrored",
)
DOT, BAR, LOOKALIKES = 0, 10, list(range(16, 22))


def click_islands(player, *islands, button=1):
    for island in islands:
        player.click(at(player.screen.board, player.screen.round.truth.first_cells[island]), button)


def test_the_rest_are_tagged_apart_by_a_shortcut_that_is_no_islands_letter(player):
    player.play(SMALL).guess(9)
    player.press("e")
    assert "3 left to tag" in player.text
    player.press("ctrl+a")
    assert "Check: 3 shapes" in player.text


def test_clicking_each_island_ticks_it_off_and_tags_nothing(player):
    player.play(SMALL)
    click_islands(player, 0, 1, 2, 1)
    assert (player.screen.guess_board.ticked, player.screen.round.tags.now) == ({0, 2}, {})
    player.guess(2)
    assert "Each key goes into a set" in player.text


def test_one_letter_on_every_island_is_not_called_wrong_after_a_right_guess(player):
    player.play(SMALL).press(*[".", "space"] * 3)
    assert player.screen.round.tags.now == {0: 0, 1: 0, 2: 0}
    player.guess(2)
    assert "Each key goes into a set" in player.text


def test_wrong_tags_beside_a_right_guess_are_not_called_a_miss(player):
    player.play(SMALL)
    click_islands(player, 0, 1, button=3)
    player.guess(2)
    assert "About your tags: You tagged these two differently" in player.text


def test_a_second_number_tags_nothing_and_is_told_why(player):
    player.play(SMALL).press("right")
    with player.revealing("New task: give twins one letter"):
        player.guess(3)
    assert "2 tries to sort" in player.text
    with player.revealing("A number will not do now"):
        player.press("2")
    assert (player.screen.guess_board.tag, player.screen.round.tags.now) == (0, {})


def test_digits_stand_for_letters_once_the_sorting_is_under_way(player):
    player.play(SMALL).guess(3)
    click_islands(player, 0, 1)
    player.press("2")
    click_islands(player, 2)
    player.press("enter")
    assert "Sorted. Right!" in player.text


def test_a_miss_leaves_only_the_lookalikes_to_tag_even_after_undo_and_a_restart(player, start):
    player.play(CROWDED).guess(3)
    assert "Some are tagged to start you off." in player.text
    assert layout_faults(player.app.frame) == []
    player.press("ctrl+z")
    later = start().play(CROWDED)
    assert later.screen.round.untagged == player.screen.round.untagged == LOOKALIKES
    later.press("enter", *"333444", "enter")
    assert "Sorted. Right!" in later.text


def test_the_players_own_tags_stay_and_lend_their_letters(player):
    player.play(CROWDED)
    click_islands(player, BAR, DOT, DOT + 1, button=3)  # the second dot's letter is wrong
    player.guess(3)
    tags = player.screen.round.tags.now
    assert [tags[island] for island in (BAR, BAR + 1, DOT, DOT + 1)] == [0, 0, 1, 2]


def test_right_tags_on_the_lookalikes_still_leave_something_to_do(player):
    player.play(CROWDED).press(*[",", "n", ",", "space", ",", "space"] * 2)
    player.guess(3)
    assert f"{LEFT_AFTER_A_MISS} left to tag" in player.text


def test_the_given_tags_do_not_change_the_cause_of_a_miss_after_a_restart(player, start):
    player.play(CROWDED).guess(22)
    (miss,) = start().play(CROWDED).screen.round.wrong_answers
    assert miss.cause == "islands"


def test_a_replay_for_three_stars_leaves_more_to_the_player(player):
    player.play(CROWDED).guess(4)
    player.press("r")
    assert f"{LEFT_IN_A_REPLAY} left to tag" in player.text
    assert set(LOOKALIKES) < set(player.screen.round.untagged)


@pytest.mark.parametrize("leaving", [LEFT_AFTER_A_MISS, LEFT_IN_A_REPLAY])
def test_no_head_start_in_the_campaign_is_wrong_or_can_be_finished_blindly(leaving):
    levels = [level for chapter in read_campaign()[0] for level in chapter.levels]
    boards = [(it, solve(it.grid, it.rules)) for it in levels if isinstance(it.task, Guess)]
    crowded = [(level, truth) for level, truth in boards if len(truth.islands) > leaving]
    assert crowded
    for level, truth in crowded:
        given = finish(head_start(level, truth, {}, leaving))
        left = [island for island in range(len(truth.islands)) if island not in given]
        assert len(left) == leaving
        assert tags_agree(given, truth.family_of)
        all_different = {island: 100 + island for island in left}
        assert not tags_agree(given | all_different, truth.family_of), level.name
        if truth.distinct > 1:
            assert not tags_agree(given | dict.fromkeys(left, 100), truth.family_of), level.name
