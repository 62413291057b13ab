import pytest

from game.core.rules import Rules
from game.puzzles.fool.rules import Fool
from tests.play.flipping import best, flip
from tests.player import at, level_of


@pytest.fixture
def fool(player):
    return player.play(level_of("0000/0000/0000", task=Fool("area")))


def test_the_smallest_trick_earns_three_stars_and_the_two_part(fool):
    board = fool.screen.flip_board.board
    fool.drag(at(board, (0, 0)), at(board, (0, 1)))
    fool.drag(at(board, (1, 3)), at(board, (2, 3)))
    fool.press("enter", "down", "down", "down")
    fool.wait(2)
    assert best(fool) == 100
    assert "The Weigher counts 1" in fool.text
    assert "The solver counts 2" in fool.text
    fool.press("up")
    assert "The bot gives two different islands one key." in fool.text


def test_each_islands_key_is_written_while_it_is_drawn(player):
    player.play(level_of("00000/00000", task=Fool("no-backtrack")))
    flip(player, (0, 3), (0, 4))
    player.down(at(player.screen.board, (0, 0)))
    assert 'A key "" B key "R"' in player.text
    player.move(at(player.screen.board, (0, 1)))
    assert 'A key "R" A key "R"' in player.text


def test_a_larger_trick_earns_less(fool):
    board = fool.screen.flip_board.board
    fool.drag(at(board, (0, 0)), at(board, (2, 0)))
    flip(fool, (0, 2), (0, 3), (1, 3))
    fool.press("enter")
    assert best(fool) == 80


def test_twins_do_not_fool_the_bot(fool):
    flip(fool, (0, 0), (2, 2))
    fool.press("enter")
    assert "Not fooled" in fool.text
    fool.press("end")
    assert "Its keys for your islands, in order: 1 1" in fool.text


def test_a_bot_says_when_it_turns_islands_first(player):
    player.play(level_of("000/000", task=Fool("bounding-box"), rules=Rules(rotations=True)))
    assert "twins are first laid the same way" in player.text


def test_a_board_too_small_for_any_trick_can_still_be_left(player):
    player.play(level_of("00", task=Fool("area")))
    player.press("space", "enter", "enter", "s", "enter", "end")
    assert "No solution was found" in player.text
