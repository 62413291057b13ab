import pytest

from game.core.jobs import finish
from game.play.build.reveal import BuiltKeys
from game.puzzles.build.parts import LABELS, every_choice
from game.puzzles.build.recipe import Recipe
from game.puzzles.build.rules import Build
from game.puzzles.scoring import Record
from game.puzzles.trace.rules import Tracing
from tests.player import level_of, started

LEVEL = level_of("11011/10001", task=Build())


def choose(player, *parts):
    for name in parts:
        player.click(LABELS[name])


@pytest.fixture
def build(player):
    return player.play(LEVEL)


def test_a_refutation_shows_the_pair_and_the_key_follows_each_change(build):
    with build.revealing("append"):
        choose(build, "move")
    build.press("enter")
    assert "Two shapes, one key" in build.text
    assert [each.text for each in build.app.frame.printed].count("S R D") == 2
    assert "But from which cell" in build.text
    choose(build, "leave-mark")
    assert ("S R D * * *" in build.text, "S R * D * *" in build.text) == (True, True)
    assert "That mends these two" in build.text


@pytest.mark.slow
def test_the_reveal_names_cells_by_what_the_key_wrote_for_them(build):
    choose(build, "move", "depth")
    build.press("enter", "home", "right", "right")
    assert "S,0 R,1 Key (S,0) (R,1)" in build.text


def test_twins_can_be_split(player):
    choose(player.play(level_of("1", task=Build("dfs", ("row", "column")))), "row", "column")
    player.press("enter")
    assert "One shape, two keys" in player.text


def test_a_survivor_wins_says_what_it_survived_and_is_shown_at_work(build):
    choose(build, "move", "leave-mark")
    build.press("enter", "end")
    assert (
        "It survived all 13,702 shapes of up to 9 cells, and 12,026 long, thin ones." in build.text
    )
    assert "A ×1 S R * D * * B ×1 S R D * * *" in build.text
    assert build.app.services.progress.of(LEVEL).best == 100


def test_two_refutations_are_free_and_each_new_one_costs_fifteen_down_to_one_star():
    played, worths = started(LEVEL), []
    weak = [parts for parts in every_choice(LEVEL.task.parts) if "count" in parts]
    for parts in (weak[0], weak[1], weak[0], *weak[2:9]):
        played.parts.push(parts)
        finish(played.commit())
        worths.append(played.worth)
    assert worths == [100, 100, 100, 85, 70, 55, 40, 25, 20, 20]
    assert played.outcome is None


def test_the_last_refutation_outlasts_the_game(build, start):
    build.press("1", "enter")
    later = start().play(LEVEL)
    assert "Two shapes, one key" in later.text
    assert "1 more key can be broken for free" in later.text


def test_stopping_the_search_costs_nothing(player):
    player.play(level_of("1", task=Build("bfs", ("row-offset", "column-offset", "depth")))).press(
        "1", "2", "3"
    )
    player.is_patient = False
    player.press("enter")
    player.wait_for("Looking for islands")
    player.press("escape")
    assert (player.screen_name, player.screen.round.refuted) == ("BuildScreen", [])


def test_show_me_names_a_key_that_survives(build):
    build.press("1", "enter", "s", "enter")
    assert "One key that survives: the move; a mark * on leaving a cell; as a list." in build.text


def test_an_edited_save_cannot_use_a_part_that_is_withheld():
    record = Record(work={"parts": ["row-offset", "column-offset", "list"], "refuted": [["x"]]})
    played = started(LEVEL, record)
    assert (played.parts.now, played.refuted) == ({"list"}, [])


@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
def test_the_reveal_writes_the_key_in_step_with_the_search(algorithm):
    trace = started(level_of("111/101/110", task=Tracing(algorithm))).trace
    recipe = Recipe(algorithm, frozenset({"move", "leave-mark", "blocked-mark"}))
    keys, island = BuiltKeys(recipe), frozenset(trace.grid.land())
    finish(keys.group((island,)))
    for number, visit in enumerate(trace.visits):
        parts = keys.so_far(trace, visit.marked, 0).parts
        assert (parts[-1] in "SRDLU", sum(part in "SRDLU" for part in parts)) == (True, number + 1)
