from datetime import date, datetime, timedelta
from itertools import product

import pygame
import pytest

from game.features.daily.state import daily
from game.features.daily.state.daily import SavedDays, streak_of
from game.features.daily.state.log import Log, Result
from tests.features.daily.playing import lose, play_boards, win
from tests.paths import SAMPLES
from tests.play.pencilling import clear_the_clouds
from tests.player import Player

MONDAY = "2027-03-01"  # which has Clouds, as has the Wednesday after it


@pytest.fixture(autouse=True)
def clock(monkeypatch, one_day_and_one_luck):
    def set_to(day, time="12:00+00:00"):
        monkeypatch.setattr(daily, "local_time", lambda: datetime.fromisoformat(f"{day}T{time}"))

    set_to(MONDAY)
    return set_to


def sail(player, *endings):
    """Set sail from the voyage's own screen, and finish a board with each ending in turn."""
    player.press("enter")
    return play_boards(player, *endings)


def opened(player):
    player.press("t")
    return player


def test_a_day_is_the_same_three_boards_for_everyone(player, clock, tmp_path):
    levels = sail(opened(player), win, lose, win)
    assert [it.task.kind for it in levels] == ["clouds", "terraform", "steer"]
    clock(MONDAY, "23:30+13:00")
    other = opened(Player(tmp_path / "other"))
    assert sail(other, lose, lose, lose) == levels
    other.press("left")
    assert not set(sail(other, lose)) & set(levels)
    other.close()


def test_clouds_takes_the_place_of_the_guess_on_half_the_days_and_on_every_weekday(player):
    opened(player)
    days = []
    for _ in range(14):
        voyage = player.screen.voyage
        days.append((voyage.day.weekday(), voyage.recipe(0).kind))
        assert f"{days[-1][1].title()} Terraform Steer" in player.text
        player.press("left")
    assert set(days) == set(product(range(7), ("guess", "clouds")))


def test_the_dots_of_the_calendar_are_labelled(player):
    assert "Difficulty" in opened(player).text


def test_the_week_gets_harder_from_monday(player):
    opened(player).press("pageup")
    difficulties = []
    for _ in range(7):
        difficulties.append(player.screen.voyage.recipe(0).difficulty)
        player.press("right")
    assert difficulties == sorted(difficulties)
    assert (difficulties[0], difficulties[-2:]) == (1, [5, 5])


def test_a_miss_goes_straight_to_the_reveal_and_is_explained_afterwards(player, clock):
    clock("2027-03-02")
    opened(player).press("enter")
    answer = player.screen.round.truth.distinct
    player.guess(99)
    assert (player.screen_name, "Not this time" in player.text) == ("GuessReveal", True)
    player.press("escape")
    assert f"You said 99, not {answer}." in player.text


def test_a_wrong_filling_uses_the_one_try_at_clouds(player):
    sail(opened(player), lose)
    player.press("escape")
    (result,) = player.screen.voyage.log.results
    assert (result.score, bool(result.mistake)) == (0, True)
    assert f"Clouds {result.mistake}" in player.text


def test_the_count_shares_that_one_try_even_after_a_restart(player, start):
    opened(player).press("enter")
    answer = player.screen.round.truth.distinct
    clear_the_clouds(player)
    player.press("ctrl+q")
    later = opened(start())
    later.press("enter")
    later.guess(99)
    later.press("escape")
    assert f"Clouds You said 99, not {answer}." in later.text


def test_the_result_to_paste_has_only_stars_and_points(player):
    sail(opened(player), win, win, lose)
    player.press("enter")
    assert pygame.scrap.get_text() == (
        f"Distinct Islands 2027-03-01 (generator {Log().generator})\n"
        "Clouds ★★★  Terraform ★★★  Steer ☆☆☆\n200 points, 1 day in a row"
    )


def test_there_is_one_scored_attempt_and_then_practice(player, start):
    levels = sail(opened(player), lose, win, win)
    player.press("p")
    assert (player.screen.level, "Practice" in player.text) == (levels[0], True)
    player.press("escape")
    sail(player, win, win, win)
    assert "300 points" in player.text
    later = opened(start())
    assert ("200 points" in later.text, "6/9" in later.text) == (True, True)


def test_a_second_window_cannot_replace_a_result(player, start):
    other = opened(start())
    other.press("enter")
    sail(opened(player), lose)
    win(other)
    assert [it.stars for it in opened(start()).screen.voyage.log.results] == [0]


def test_a_past_day_is_practice_and_a_future_one_is_shut(player):
    opened(player).press("right", "pagedown")
    assert "Today’s voyage" in player.text
    player.press("left")
    assert "Sunday 28 February" in player.text
    player.press(*["left"] * 6)
    sail(player, win, win, win)
    assert "start a streak" in player.text


def test_midnight_in_the_middle_of_a_puzzle_loses_nothing(player, clock, start):
    clock(MONDAY, "23:59+00:00")
    sail(opened(player), win)
    level = player.screen.level
    player.press("h")
    clock("2027-03-02", "00:01+00:00")
    player.press("ctrl+q")
    later = opened(start())
    assert "still counts" in later.text
    assert sail(later, win, win)[0] == level
    assert ("290 points" in later.text, "1 day in a row" in later.text) == (True, True)
    later.press("home")
    sail(later, lose, lose, lose)
    assert "2 days in a row" in later.text


def test_a_screen_left_open_moves_on_to_the_new_day(player, clock):
    opened(player)
    clock("2027-03-02")
    with player.revealing("Tuesday 2 March"):
        player.send()


def test_a_clock_that_was_wrong_loses_no_day(player, clock, start):
    sail(opened(player), win, win, win)
    clock("2035-01-01")
    sail(opened(start()), lose, lose, lose)
    clock("2027-03-02")
    later = opened(start())
    assert "1 day in a row" in later.text
    later.press("right")
    assert ("2035" in later.text, "Copy the result" in later.text) == (True, True)
    later.press("left")
    assert "Today’s voyage" in later.text


@pytest.mark.parametrize(
    ("played", "now", "streak"),
    [
        ({}, (1, 0), (0, 0)),
        ({1: 0, 2: 0, 3: 0}, (3, 0), (3, 3)),
        ({1: 0, 2: 0, 3: 0}, (4, 0), (3, 3)),
        ({1: 0, 2: 0, 3: 0}, (5, 0), (0, 3)),
        ({1: 0, 2: 0, 4: 0}, (4, 0), (1, 2)),
        ({1: 0, 2: 0, 3: 0}, (2, -8), (3, 3)),  # flown west, into yesterday
        ({1: -8, 2: -8}, (4, 12), (2, 2)),  # flown east, over a date
        ({1: -8, 2: -8, 4: 12}, (4, 12), (3, 3)),
        ({1: 12, 2: 12, 4: -8}, (4, -8), (1, 2)),
        ({1: 0, 2: 0, 3000: 0}, (3, 0), (2, 2)),
    ],
)
def test_the_streak(played, now, streak):
    """Each day in a case is a number of days after `MONDAY`, with its time zone in hours."""

    def day(number):
        return date.fromisoformat(MONDAY) + timedelta(number)

    saved = SavedDays(
        {day(number): Log((Result(0),) * 3) for number in played} | {day(0): Log((Result(0),))},
        zones={day(number): 60 * hours for number, hours in played.items()},
    )
    time = datetime.fromisoformat(f"{day(now[0])}T12:00{now[1]:+03}:00")
    assert streak_of(saved, time) == streak


def test_the_sample_days_open_whole(home, start, clock):
    home.mkdir()
    (home / "daily.json").write_bytes((SAMPLES / "daily-1.json").read_bytes())
    clock("2027-03-02")
    player = start()
    assert "Keep 1 day in a row" in player.text
    assert "6/9" in opened(player).text
    player.press("enter")
    assert (player.screen.context.board_index, player.screen.round.worth) == (1, 90)


@pytest.fixture
def before_clouds(home, start, clock):
    """Return a player on a Wednesday that was begun on generator 2, after two finished days."""
    home.mkdir()
    (home / "daily.json").write_bytes((SAMPLES / "daily-guess-in-hand-1.json").read_bytes())
    clock("2027-03-03")
    return opened(start())


def test_a_day_begun_before_clouds_goes_on_as_it_was_and_adds_to_the_streak(before_clouds):
    player = before_clouds
    assert "Guess Terraform Steer" in player.text
    assert [level.fingerprint for level in sail(player, win, win, win)] == [
        "9ff8553de9f27017cc0b",  # these are the boards that generator 2 gave
        "ccdf622bce050dd22691",
        "b302ca3eec33d84d1c7e",
    ]
    player.press("enter")
    assert pygame.scrap.get_text() == (
        "Distinct Islands 2027-03-03 (generator 2)\n"
        "Guess ★★☆  Terraform ★★★  Steer ★★★\n290 points, 3 days in a row"
    )


def test_a_day_finished_before_clouds_is_described_and_practised_as_it_was_played(before_clouds):
    player = before_clouds
    player.press("left", "left", "enter")
    assert "Guess You said 15, not 2." in player.text
    assert "Guess ☆☆☆" in pygame.scrap.get_text()
    for _ in range(2):
        player.press("p")
        assert play_boards(player, lose, lose, lose)[0].fingerprint == "056775593cc6a1753646"


def test_in_a_folder_that_cannot_be_written_a_result_lasts_until_the_game_closes(home, start):
    home.write_text("a file, where the folder should be")
    player = opened(start())
    sail(player, win, lose, lose)
    player.press("escape", "t")
    assert ("100 points" in player.text, "1 day in a row" in player.text) == (True, True)


def test_a_second_window_does_not_offer_a_day_that_is_finished(player, start):
    opened(player)
    sail(opened(start()), lose, lose, lose)
    with player.revealing("Copy the result"):
        player.press("enter")
