"""A new player meets each control when it is first of use, and plays for stars, not points."""

import re

import pytest

from game.core.level import Guess
from game.puzzles.scoring import Record
from game.screens.requests import Play
from tests.features.daily import playing
from tests.layout import overlap
from tests.player import at, level_of

BOARD = level_of("11011/10000/00001/11011")


def buttons(player):
    return {each.name for each in player.app.frame.controls if each.activate}


def word_count(player):
    return len(re.findall(r"\w+", player.text))


def guesses(player):
    places = player.app.services.campaign_levels()
    return [place for place in places if isinstance(place.level.task, Guess)]


def first_about_breadth(player):
    places = player.app.services.campaign_levels()
    searches = ((place, place.level.task.search) for place in places)
    return next(place for place, search in searches if search and search.algorithm == "bfs")


def win(player, place):
    player.open(Play(place)).guess(player.screen.round.truth.distinct)


def test_the_first_level_is_the_question_the_number_and_one_button(player):
    player.press("enter")
    player.wait(2.2)
    assert "It fits: the same shape" in player.text
    assert word_count(player) <= 20
    player.click(at(player.screen.board, player.screen.round.truth.first_cells[0]))
    player.click("One more")
    assert player.screen.level.intro in player.text
    assert word_count(player) <= 30
    assert buttons(player) == {"back", "Help", "One fewer", "One more", "Check my guess"}


def test_the_first_reveal_has_one_way_on(player):
    player.press("enter", "2", "enter")
    assert buttons(player) == {"back", "Help", "space", "Next level"}
    player.press("r")
    assert "Sort the islands" in player.text


@pytest.mark.parametrize("keys", [("3", "enter"), ("h",), ("2", "enter", "enter")])
def test_stars_and_the_hint_come_with_a_miss_a_hint_or_the_second_level(player, keys):
    player.press("enter")
    with player.revealing("Playing for"):
        player.press(*keys)
    assert "hint" in buttons(player)


def test_keys_work_and_are_in_the_help_before_their_buttons_come(player):
    player.press("enter", "?")
    for label in ("Hint", "Undo", "Next letter", "Show the 0s and 1s", "Export…", "More"):
        assert label in player.text
    player.press("escape", "f10")
    assert "Edit a copy" in player.text
    player.press("escape", "w")
    assert player.screen.board.is_raw
    player.click("raw")
    assert not player.screen.board.is_raw


def test_undo_and_the_letters_come_with_the_first_tag(player):
    player.play(BOARD)
    before = buttons(player)
    player.press("right", "space")
    assert buttons(player) - before == {"Undo", "tag A", "tag B"}


def test_a_board_of_many_islands_offers_letters_at_once(player):
    player.play(level_of("10" * 6)).click("tag A")
    player.click(at(player.screen.board, (0, 0)))
    assert player.screen.round.tags.now == {0: 0}


def test_the_button_for_the_digits_comes_late_and_says_what_it_does(player):
    first, *_, last = guesses(player)
    player.open(Play(first.following))
    with player.revealing("Show the 0s and 1s"):
        player.open(Play(last))
    with player.revealing("Show the coastline"):
        player.click("raw")


def test_neither_search_is_offered_until_both_are_explained(player):
    lesson = first_about_breadth(player)
    earlier = [
        it for it in guesses(player) if (it.chapter, it.index) < (lesson.chapter, lesson.index)
    ]
    win(player, earlier[-1])
    assert not buttons(player) & {"DFS", "BFS", "More"}
    player.press("?")
    assert not re.search("DFS|BFS", player.text)
    player.click("row Fill in another order")
    assert player.screen.playback.trace.algorithm == "bfs"
    win(player, guesses(player)[len(earlier)])
    assert buttons(player) >= {"DFS", "BFS", "More"}


def test_a_newcomer_in_endless_has_a_hint_but_no_choice_of_search(player):
    player.press("n", "enter")
    assert "hint" in buttons(player)
    playing.win(player)
    assert "Next board" in buttons(player)
    assert not buttons(player) & {"DFS", "BFS"}


def test_a_player_who_has_met_both_searches_keeps_the_choice_on_an_early_level(player):
    for place in player.app.services.campaign_levels():
        if place.level.task.search:
            player.app.services.progress.keep(place.level, Record(best=100, seen=True))
    win(player, guesses(player)[0])
    assert buttons(player) >= {"DFS", "BFS", "Play again"}


@pytest.mark.slow
def test_no_kind_speaks_of_points_while_it_is_played(player):
    places = player.app.services.campaign_levels()
    for place in {type(place.level.task): place for place in places}.values():
        player.open(Play(place))
        assert not re.search(r"Worth|\d points|−\d+\)", player.text), place.level.name
        player.press("escape")


def test_a_hint_or_a_miss_is_said_to_cost_a_star_only_when_it_would(player):
    player.play(BOARD)
    with player.hiding("Hint (costs a star)"):
        player.press("h")
    player.press("h")
    assert "Playing for 2 stars" in player.text
    player.play(level_of("1101/0000/1101")).guess(9)
    with player.hiding("A miss costs a star."):
        player.press("h")
    assert "Playing for 1 star " in player.text


@pytest.mark.parametrize("name", ["One fewer", "One more"])
def test_a_tooltip_does_not_cover_the_row_that_its_button_changes(player, name):
    player.play(BOARD).press("right", "space")  # so that there are buttons above it too
    player.move(player.control(name).box.centre)
    (tip,) = [each.box for each in player.app.frame.printed if each.text.startswith(name)]
    row = player.control(name).box.inset(-player.app.frame.area.w, 0)
    assert not overlap(tip, row)


def test_a_click_puts_the_tooltip_away_until_the_pointer_moves(player):
    x, y = player.play(BOARD).control("One more").box.centre
    player.move((x, y))
    with player.hiding("One more"):
        player.click((x, y))
    with player.revealing("One more"):
        player.move((x + 2, y))


def test_a_guess_says_beforehand_that_only_its_first_try_is_a_number(player):
    assert "3 tries: one number, and then sorting." in player.play(BOARD).text
