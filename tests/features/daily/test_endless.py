import json
from itertools import pairwise

import pygame

from game.core.rules import SLIDE_ONLY
from game.features.daily.state import log
from tests.bounded import until
from tests.features.daily.playing import lose, play_boards, win
from tests.paths import SAMPLES
from tests.player import Player, at


def begin(player, seed):
    player.press("n", "escape", "s")
    player.type(seed)
    player.press("enter")
    return player


def test_one_key_starts_a_run(player):
    player.press("n")
    assert (player.screen_name, "Endless  ·  Board 1" in player.text) == ("GuessScreen", True)


def test_a_class_that_types_one_seed_plays_one_run(tmp_path):
    runs = []
    for number, seed in enumerate(("Room 12", " room  12", "Room 13")):
        player = begin(Player(tmp_path / str(number)), seed)
        runs.append(play_boards(player, win, win))
        player.close()
    assert runs[0] == runs[1]
    assert not set(runs[0]) & set(runs[2])


def test_a_run_mixes_the_kinds_and_the_rules_and_gets_harder(player):
    run = begin(player, "rising").screen.context.run
    recipes = [run.recipe(board_index) for board_index in range(60)]
    assert {it.kind for it in recipes[:4]} == {"guess", "clouds", "terraform", "steer"}
    assert all(one.kind != following.kind for one, following in pairwise(recipes))
    assert {it.rules for it in recipes[:3]} == {SLIDE_ONLY}
    for switch in ("rotations", "reflections", "diagonals"):
        assert any(getattr(it.rules, switch) for it in recipes)
    assert [it.difficulty for it in recipes[:15:3]] == [1, 2, 3, 4, 5]
    levels = play_boards(player, *[win] * 6)
    assert [it.task.kind for it in levels] == [it.kind for it in recipes[:6]]
    assert "Board 7  ·  600 points" in player.text


def test_three_misses_go_straight_to_their_reveals_and_end_on_a_recap(player, start):
    play_boards(begin(player, "short"), win, lose, lose, win)
    answer = player.screen.round.truth.distinct
    player.guess(99)
    assert "Out of lives" in player.text
    player.press("enter")
    for words in ("A new best!", "Board 2: ", "Your flips made", "With your flips it found"):
        assert words in player.text
    assert f"Board 5: Guess You said 99, not {answer}." in player.text
    player.press("ctrl+c")
    assert "200 points, 2 boards on seed “short”" in pygame.scrap.get_text()
    later = start()
    later.click("More to play")
    assert "Best 200" in later.text


def test_a_board_of_the_recap_can_be_played_again_for_no_score(player):
    levels = play_boards(begin(player, "again"), lose, lose, lose)
    player.click("board 0")
    assert player.screen.level == levels[0]
    play_boards(player, win)
    assert (player.screen.run.standing.score, player.app.services.progress.best_run) == (0, None)


def test_a_new_run_has_a_new_seed(player):
    player.press("n")
    first = play_boards(player, lose, lose, lose)
    seed = player.screen.run.seed
    player.press("enter")
    assert player.screen.context.run.seed != seed
    assert player.screen.level not in first


def test_a_seed_that_has_been_played_cannot_raise_the_best(player):
    play_boards(begin(player, "known"), win, lose, lose, lose)
    player.press("s")
    player.type("KNOWN")
    player.press("enter")
    play_boards(player, win, win, win)
    player.press("escape")
    assert "played this seed before" in player.text
    assert player.app.services.progress.best_run.score == 100


def test_a_run_is_taken_up_after_a_restart_with_its_hints_and_flips(player, start):
    play_boards(begin(player, "later"), lose)
    level, played = player.screen.level, player.screen.round
    cell = next(cell for cell in level.grid.cells() if not played.refusal_of(cell))
    player.press("h")
    player.click(at(player.screen.board, cell))
    player.press("ctrl+q")
    later = start()
    later.click("More to play")
    assert "On board 2" in later.text
    later.press("n")
    assert (later.screen.level, later.screen.round.flips.now) == (level, {cell})
    assert (later.screen.round.worth, later.screen.context.run.lives) == (90, 2)


def test_quitting_on_a_miss_does_not_take_it_back(player, start):
    lose(begin(player, "caught"))
    later = start()
    later.press("n")
    assert ("Board 2" in later.text, later.screen.context.run.lives) == (True, 2)


def test_a_run_under_way_is_not_replaced_unasked(player):
    play_boards(begin(player, "dear"), win)
    player.press("escape", "n")
    assert "End this run?" in player.text
    player.press("escape", "enter")
    assert "Board 2  ·  100 points" in player.text


def test_the_next_board_is_made_while_the_player_thinks(player):
    run = begin(player, "made ahead").screen.context.run
    job = log._generator_job(run.recipe(1))
    assert not job.is_done
    for _ in until(lambda: job.is_done, most=20_000):
        player.send()
    play_boards(player, win)
    assert player.screen.level is job.result


def test_the_sample_run_opens_whole_whatever_the_generator_now_makes(home, start):
    home.mkdir()
    (home / "endless.json").write_bytes(text := (SAMPLES / "endless-1.json").read_bytes())
    saved, player = json.loads(text), start()
    player.press("n")
    rows = json.loads(saved["log"]["board"])["grid"]
    assert [row.replace("#", "1").replace(".", "0") for row in rows] == [
        *player.screen.level.grid.rows
    ]
    assert (player.screen.round.worth, len(player.screen.round.flips.now)) == (90, 1)
    player.press("escape")
    assert saved["log"]["results"][1]["mistake"] in player.text


def test_a_run_begun_before_clouds_goes_on_with_the_boards_that_it_would_have_had(home, start):
    home.mkdir()
    (home / "endless.json").write_bytes((SAMPLES / "endless-1.json").read_bytes())
    player = start()
    player.press("n")
    player.click(at(player.screen.board, (0, 3)))  # this takes back the saved flip
    levels = play_boards(player, *[win] * 4)
    assert [level.fingerprint for level in levels[1:]] == [
        "fe8c7609177a7cfe0d81",  # these are the boards that generator 2 gave
        "b27485851f57ac1fd2ab",
        "3d2164b8c77b05cddcaf",
    ]
    player.press("escape")
    with player.revealing("Clouds"):
        player.press("n", "enter", "escape")


def test_a_recap_that_was_not_seen_waits_for_the_next_visit(player, start):
    play_boards(begin(player, "unseen"), lose, lose)
    lose(player)
    later = start()
    later.press("n")
    assert "Board 3: " in later.text
    later.press("escape", "n")
    assert later.screen_name == "GuessScreen"


def test_a_second_window_asks_before_ending_a_run_that_has_gone_on(player, start):
    begin(player, "shared").press("escape")
    other = start()
    other.press("n")
    play_boards(other, win)
    player.press("n")
    assert "End this run?" in player.text


def test_a_window_left_on_an_earlier_run_cannot_score_for_a_replay_of_its_seed(player, start):
    begin(player, "twice")
    play_boards(begin(start(), "twice"), win, win)
    win(player)
    assert "Another window" in player.text
    assert start().app.services.progress.best_run is None


def test_no_seed_gives_the_boards_of_a_day(player):
    player.press("t", "pageup", "left", "enter")
    level, day = player.screen.level, player.screen.context.run.day
    player.press("escape", "escape")
    assert (day.weekday(), begin(player, f"daily {day}").screen.level == level) == (0, False)
