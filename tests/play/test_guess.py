import re

import pytest

from game.core.rules import Rules
from tests.layout import layout_faults
from tests.player import at, level_of

# Two Ls, a J and a bar.
BOARD = "10001001/11001101/00000000/01000000/11000000"
L, TWIN, BAR, J = (0, 0), (0, 4), (0, 7), (3, 1)


@pytest.fixture
def puzzle(player):
    return player.play(level_of(BOARD, title="Test", trap="mirrored", takeaway="Mind mirrors."))


def spot(player, cell):
    return at(player.screen.guess_board.board, cell)


def test_a_newcomer_reaches_a_score_with_enter_and_a_digit(player):
    player.press("enter")
    player.wait(2.2)
    assert "It fits: the same shape" in player.text
    player.guess(2)
    assert "Right!" in player.text
    player.press("enter")
    assert "Level 2 of" in player.text
    player.press("escape")
    assert " 3/" in player.text


def test_the_mouse_alone_can_guess(puzzle):
    for _ in range(4):
        puzzle.click("One more")
    puzzle.click("One fewer")
    puzzle.click("Check my guess")
    assert "Right!" in puzzle.text


def test_a_miss_hides_the_answer_and_suggests_why(puzzle):
    puzzle.guess(2)
    assert "Not 2. Now sort them" in puzzle.text
    assert "2 is what you get if mirror images count as the same." in puzzle.text
    assert str(puzzle.screen.round.truth.distinct) not in re.findall(r"\d+", puzzle.text)
    puzzle.click("Show me")
    assert "About your miss" in puzzle.text
    puzzle.wait(25)
    assert "Mind mirrors." in puzzle.text
    assert "3 The set of keys" in puzzle.text


def test_misses_hints_and_tags_outlast_the_game(puzzle, start):
    level = puzzle.screen.level
    puzzle.guess(9)
    puzzle.press("h")
    puzzle.click(spot(puzzle, L))
    later = start().play(level_of(BOARD, title="Renamed"))
    assert later.screen.level != level
    assert "Playing for 1 star " in later.text
    assert later.screen.round.tags.now == {0: 0}


def test_tags_by_mouse_with_undo_and_redo(puzzle):
    tags = puzzle.screen.round.tags
    puzzle.press("t")
    puzzle.click(spot(puzzle, L))
    puzzle.click(spot(puzzle, BAR), button=3)
    puzzle.click("tag A")
    puzzle.click(spot(puzzle, TWIN))
    assert tags.now == {0: 0, 1: 0, 2: 1}
    puzzle.click(spot(puzzle, TWIN))
    puzzle.press("ctrl+z", "ctrl+z")
    assert tags.now == {0: 0, 2: 1}
    puzzle.click("Redo")
    assert tags.now == {0: 0, 1: 0, 2: 1}
    assert "Playing for 3 stars" in puzzle.text


def test_a_ghost_gives_no_verdict_until_it_is_paid_for(puzzle):
    puzzle.drag(spot(puzzle, L), spot(puzzle, (2, 2)), spot(puzzle, (3, 0)))
    assert puzzle.screen.guess_board.ghost.cells == {(3, 0), (4, 0), (4, 1)}
    with puzzle.revealing("match"):
        puzzle.click("check pair")
    assert "Not a match: 2 cells differ" in puzzle.text
    assert "Playing for 2 stars" in puzzle.text


def test_checking_is_free_in_the_first_chapter(player):
    player.press("enter", "right", "l", ".", "c")
    assert "A match" in player.text
    assert "Playing for 3 stars" in player.text


def test_the_keyboard_lifts_lays_and_tags(puzzle):
    puzzle.press("right", "l", *["right"] * 4, "space")
    assert puzzle.screen.round.tags.now == {0: 0, 1: 0}
    puzzle.press("right", "right", "n")
    assert puzzle.screen.round.tags.now[2] == 1


@pytest.mark.parametrize(
    ("rules", "changes"),
    [(Rules(), ""), (Rules(rotations=True), "r"), (Rules(reflections=True), "rf")],
)
def test_a_ghost_turns_and_flips_only_where_the_rules_allow(player, rules, changes):
    player.play(level_of(BOARD, rules=rules))
    player.press("right", "l")
    for key in "rf":
        before = player.screen.guess_board.ghost.cells
        player.press(key)
        assert (player.screen.guess_board.ghost.cells != before) == (key in changes)


def test_escape_puts_the_ghost_back_before_it_leaves(puzzle):
    puzzle.press("right", "l", "escape")
    assert (puzzle.screen_name, puzzle.screen.guess_board.ghost) == ("GuessScreen", None)


def test_the_last_hint_overlays_the_pair(puzzle):
    puzzle.press("h", "h", "h")
    assert "Not a match" in puzzle.text
    assert "No more hints" in puzzle.text
    puzzle.press("[", "[")
    assert "There are 4 islands, and the commonest shape comes twice." in puzzle.text


def test_after_a_miss_no_number_wins_and_the_right_sorting_does(puzzle):
    puzzle.guess(4)
    puzzle.guess(3)
    assert "4 left to tag" in puzzle.text
    puzzle.press("n", "space", "n", "n")
    assert "Check: 3 shapes" in puzzle.text
    puzzle.press("enter")
    assert "Sorted. Right!" in puzzle.text
    assert puzzle.app.services.progress.of(puzzle.screen.level).best == 70


def test_a_wrong_sorting_with_the_right_count_is_one_miss_under_any_letters(puzzle, start):
    puzzle.guess(4)
    puzzle.sort("ABCA")
    assert "Not sorted yet" in puzzle.text
    later = start().play(puzzle.screen.level)
    later.sort("BCAB")
    assert "You have tried this sorting" in later.text
    assert "Last try" in later.text
    later.sort("ABBC")
    assert "Not this time" in later.text


def test_right_and_wrong_tags_get_the_same_words_before_the_commit(puzzle):
    puzzle.guess(9)
    puzzle.press("enter", "1", "1", "2", "3")
    right = sorted(puzzle.text.split())
    puzzle.press(*["ctrl+z"] * 3, ".", ".", "2", "1", "3")
    assert puzzle.screen.round.tags.now == {0: 0, 1: 1, 2: 0, 3: 2}
    assert set(puzzle.text.split()) == set(right)


def test_thirty_letters_are_all_in_sight(player):
    player.play(level_of("/".join(["10" * 10, "0" * 20] * 3)))
    player.press(*".n" * 30)
    player.guess(2)
    tiles = [each for each in player.app.frame.controls if each.name.startswith("tag ")]
    assert [round(each.box.h - each.whole.h) for each in tiles] == [0] * 31
    assert layout_faults(player.app.frame) == []


def test_past_thirty_islands_every_try_is_a_number(player):
    player.play(level_of("10" * 31)).guess(2)
    assert "2 is too high" in player.text
    player.guess(1)
    player.press("r")
    assert "tag every island to score" in player.text
    player.guess(1)
    player.press("end")
    assert "Not kept" in player.text


def test_a_replay_is_a_sorting_and_can_earn_three_stars(puzzle):
    puzzle.guess(4)
    puzzle.press("s", "r")
    assert "You have seen this answer" in puzzle.text
    puzzle.sort("AABC")
    assert puzzle.app.services.progress.of(puzzle.screen.level).best == 100


def test_one_key_shows_the_digits_and_a_level_can_open_that_way(player):
    def colours():
        box = player.app.frame.rect(player.screen.board.camera.box_of(L))
        return {player.window.surface.get_at((x, box.centery))[:3] for x in range(box.x, box.right)}

    player.play(level_of(BOARD, raw=True))
    theme = player.app.frame.theme
    assert theme.accent in colours()
    assert not colours() & {theme.turf, theme.sand}
    player.press("w")
    assert colours() >= {theme.turf, theme.sand}


def test_more_like_this_sets_the_same_trap_and_returns(puzzle):
    puzzle.guess(2)
    puzzle.press("s", "m")
    assert (puzzle.screen_name, puzzle.screen.level.trap) == ("GuessScreen", "mirrored")
    puzzle.press("escape")
    assert puzzle.screen_name == "GuessReveal"


def test_a_large_board_zooms_about_the_pointer_and_pans(player):
    player.play(level_of("/".join(["0" * 60] * 59 + ["1" * 60])))
    camera, point = player.screen.guess_board.board.camera, spot(player, (30, 20))
    small = camera.cell
    player.roll(point, 5)
    assert camera.cell > 2 * small
    assert camera.cell_at(point) == (30, 20)
    player.drag(point, (point[0] + 3 * camera.cell, point[1]))
    assert camera.cell_at(point) == (30, 17)
    player.press("ctrl+0")
    assert camera.cell == small


def test_help_lists_commands_and_a_click_runs_one(puzzle):
    puzzle.press("?")
    assert "Lift the island" in puzzle.text
    puzzle.press("escape", "f1")
    puzzle.click("row One more")
    assert (puzzle.screen_name, puzzle.screen.dialog) == ("GuessScreen", None)
    puzzle.press("enter")
    assert "Not 1. Now sort them" in puzzle.text
