"""Choosing the problem, and the moment of a pass, driven by real events in the window."""

import re

import pygame
import pytest

from game.screens.services import Cue
from game.widgets.theme import label_colour
from tests.features.test_code.learners import COUNTS, REFILLS, wait_for_the_search
from tests.judge.judging import RIGHT, changed, saved

ABOUT_SHAPES = re.compile(r"\b(keys?|twins?|shapes?)\b")
# It counts the different sizes, in a set, as a solution with keys would.
COUNTS_WITH_A_SET = changed("numDistinctIslands", "numIslands", changed('"".join', "len"))


def test_the_start_screen_shows_the_chosen_problems_example(player):
    player.press("j")
    for label, name, answer in (
        ("Shapes", "numDistinctIslands", 3),
        ("Islands", "numIslands", 4),
        ("Largest", "maxAreaOfIsland", 5),
    ):
        player.click(label)
        assert (name in player.text, f"# {answer}, for this grid" in player.text) == (True, True)


@pytest.mark.slow
def test_a_solution_to_another_problem_fails_until_one_key_switches_to_it(player):
    player.press("j")
    player.paste(COUNTS)
    player.press("r", "r")
    assert ("Wrong answer" in player.text, "Distinct Islands" in player.text) == (True, True)
    with player.hiding("Distinct Islands"):
        player.press("t")
    assert "Passed" in player.text


def test_a_name_that_suggests_another_problem_is_pointed_out_before_any_run(player):
    player.press("j")
    player.paste(COUNTS)
    with player.hiding("Its name suggests another problem, Number of Islands."):
        player.click("Islands")


@pytest.mark.slow
def test_one_key_tests_even_wrong_code_on_the_problem_that_it_is_named_for(player):
    player.press("j")
    player.paste(REFILLS)
    player.press("r")
    with player.hiding("Distinct Islands"):
        player.press("t")
    assert "Wrong answer" in player.text


@pytest.mark.slow
def test_turns_and_mirrors_are_dropped_with_the_problem_that_has_them(player):
    player.press("j")
    player.paste(COUNTS)
    player.click("Turned shapes match")
    with player.hiding("Turned shapes match"):
        player.click("Islands")
        player.press("r")
    assert "Passed" in player.text


@pytest.mark.slow
def test_a_count_is_judged_and_watched_with_no_sign_of_shapes(player):
    def signs_of_shapes():
        beside_the_code = (it for it in player.app.frame.printed if it.box.x > 480)
        words = ABOUT_SHAPES.findall(" ".join(it.text for it in beside_the_code))
        coloured = pygame.mask.from_threshold(player.window.surface, label_colour(0), (2, 2, 2))
        return [*words, "a family's colour"] if coloured.count() > 100 else words

    player.press("j")
    player.paste(COUNTS_WITH_A_SET)
    player.press("r")
    assert {"shapes", "a family's colour"} <= set(signs_of_shapes())
    player.press("u", "p", "r")
    wait_for_the_search(player)
    found = signs_of_shapes()
    player.press("v", "home")
    for _ in range(60):
        player.press("right")
        player.wait(0.2)
        found += signs_of_shapes()
    player.press("end")
    assert "It returns 1, but the right answer is 2." in player.text
    assert found + signs_of_shapes() == []


def frames_drawn_in(player, seconds):
    """Return how many of the next tenths of a second, with no input, bring a new frame."""
    frames = []
    for _ in range(round(seconds * 10)):
        before = player.app.frame
        player.wait(0.1)
        frames.append(player.app.frame is not before)
    return sum(frames)


@pytest.mark.slow
@pytest.mark.parametrize("is_calm", [False, True])
def test_a_pass_is_celebrated_unless_motion_is_reduced(start, home, is_calm):
    saved(home / "settings.json", f'{{"format": 1, "reduced_motion": {str(is_calm).lower()}}}')
    player, heard = start(), []
    player.app.services.sound = heard.append
    player.press("j", "p")
    player.paste(COUNTS)
    player.press("r")
    player.wait(2.5)  # for the sea to rest
    assert bool(frames_drawn_in(player, 3)) != is_calm
    assert (heard, frames_drawn_in(player, 1)) == ([Cue.RIGHT, Cue.STAR], 0)


@pytest.mark.slow
def test_a_pass_keeps_its_statistics_one_step_away_and_leads_to_the_next_problem(player):
    player.press("j", "p")
    player.paste(COUNTS)
    player.press("r")
    assert "not proof" in player.text
    with player.revealing("tiny boards"), player.revealing("recurses deeper"):
        player.press("i")
    player.press("escape", "enter")
    assert (player.screen_name, "maxAreaOfIsland" in player.text) == ("StartScreen", True)


@pytest.mark.slow
def test_a_pass_shows_a_real_warning_and_the_last_problem_leads_to_its_sequel(player):
    player.press("j")
    player.paste(RIGHT.replace("numDistinctIslands", "countDistinctIslands") + RIGHT)
    player.press("r")
    assert ("Passed" in player.text, "Of its 2 solutions" in player.text) == (True, True)
    player.press("enter", "r")
    assert "Turned and mirrored shapes match." in player.text
