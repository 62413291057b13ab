"""The ways into the chapter Write it, and on from it. None of them stands in a puzzler's way."""

import pytest

from game.puzzles.context import LevelContext
from game.puzzles.scoring import Record
from game.screens.requests import Celebrate, OpenJudge, OpenMap, Play
from tests.layout import layout_faults
from tests.play.writing import past_any_demo

ROUTE, BACKWATERS, WRITE_IT = range(1, 9), 9, 10


def solve_chapters(player, *numbers):
    """Give the player full marks on every level of these chapters."""
    services = player.app.services
    for place in services.campaign_levels():
        if place.chapter in numbers:
            services.progress.keep(place.level, Record(best=100, seen=True))


def place_of(player, title):
    """Return the context of the campaign's first level with this title."""
    return next(it for it in player.app.services.campaign_levels() if it.level.title == title)


def win(player, context):
    """Play a Guess level, and answer rightly."""
    player.open(Play(context)).guess(player.screen.round.truth.distinct)


def see_score(player, number):
    """Open the score of the chapter with this number."""
    player.open(Celebrate(LevelContext(player.app.services.campaign[number - 1], 0, number)))


def test_each_step_is_offered_once_on_the_main_route_and_in_order(player):
    services = player.app.services
    route = [place for place in services.campaign_levels() if place.chapter in ROUTE]
    offers = filter(None, map(services.offered_after, route))
    assert tuple(offer.level for offer in offers) == services.campaign[-1].levels


def test_a_reveal_offers_the_step_and_leaving_it_comes_back_to_next_level(player):
    win(player, place_of(player, "Bow ties"))
    assert "Write it: Neighbours" in player.text
    assert layout_faults(player.app.frame) == []
    player.press("c")
    assert past_any_demo(player).screen.level.title == "Neighbours"
    player.press("escape", "escape", "enter")
    assert player.screen.level == place_of(player, "Bow ties").following.level


@pytest.mark.parametrize("reason", ["lost", "outside the campaign", "already written"])
def test_a_step_is_not_offered_when_it_would_be_out_of_place(player, reason):
    place = place_of(player, "Bow ties")
    assert player.app.services.offered_after(place)
    if reason == "lost":
        player.open(Play(place)).guess(3)
        player.click("Show me")
    elif reason == "outside the campaign":
        win(player, LevelContext.alone(place.level))
    else:
        solve_chapters(player, WRITE_IT)
        win(player, place)
    player.press("c")
    assert player.screen_name == "GuessReveal"


def test_the_tenth_chapter_has_the_key_0(player):
    player.open(OpenMap()).press("0", "enter")
    assert past_any_demo(player).screen.level.title == "On the board"


def test_the_end_of_the_route_offers_write_it_and_beside_it_more_puzzles(player):
    solve_chapters(player, *ROUTE)
    assert player.app.services.next_level().chapter == WRITE_IT
    see_score(player, ROUTE[-1])
    assert "Next: Write it" in player.text
    assert layout_faults(player.app.frame) == []
    player.click("For more: Backwaters")
    player.guess(player.screen.round.truth.distinct)
    assert player.app.services.next_level().chapter == BACKWATERS


def test_the_puzzles_can_be_finished_without_any_code(player):
    solve_chapters(player, *ROUTE, BACKWATERS)
    see_score(player, BACKWATERS)
    assert "Every sea is charted You have solved all 93 levels of 9 chapters." in player.text
    assert "Sail on in Endless" in player.text
    solve_chapters(player, WRITE_IT)
    see_score(player, BACKWATERS)
    assert "You have solved all 102 levels." in player.text


def test_the_chapters_score_leads_to_the_program_once_every_step_is_solved(player):
    see_score(player, WRITE_IT)
    assert "Still to solve: On the board" in player.text
    solve_chapters(player, WRITE_IT)
    see_score(player, WRITE_IT)
    assert "Chapter 10 complete" in player.text
    player.click("See your program")
    assert player.screen_name == "EndingScreen"


def test_test_my_code_leads_a_beginner_to_the_first_step(player):
    player.open(OpenJudge()).press("w")
    assert past_any_demo(player).screen.level.title == "On the board"
