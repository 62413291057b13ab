import pytest

from game.core.grid import Grid
from game.core.mistakes import BOTS, MISTAKES, confused_pair
from game.core.rules import Rules
from game.core.solver import solve

FREE = Rules(rotations=True, reflections=True, diagonals=True)


@pytest.mark.parametrize(
    ("name", "picture", "rules", "right", "wrong"),
    [
        ("islands", "10101", FREE, 1, 3),
        ("turned", "1101/0001", Rules(), 2, 1),
        ("mirrored", "0110110/1100011", Rules(), 2, 1),
        ("corners", "1001/0100", Rules(), 1, 2),
        ("no-turns", "1101/0001", FREE, 1, 2),
        ("no-mirrors", "0110110/1100011", FREE, 1, 2),
        ("no-corners", "1001/0100", FREE, 2, 1),
        ("area", "111011/000010", Rules(), 2, 1),
        ("bounding-box", "111010/100011/000010", Rules(rotations=True), 2, 1),
        ("no-backtrack", "11011/10001", Rules(), 2, 1),
        ("row-column-counts", "0110110/1100011", Rules(), 2, 1),
        ("flattened", "11/10/00/01/11", Rules(), 2, 1),
    ],
)
def test_each_mistake_goes_wrong_in_its_own_way(name, picture, rules, right, wrong):
    grid = Grid.parse(picture)
    assert solve(grid, rules).distinct == right
    assert MISTAKES[name].solve(grid, rules).distinct == wrong


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
def test_every_example_confuses_its_bot(bot):
    grid = bot.flaw.example
    assert confused_pair(solve(grid), bot.solve(grid, Rules())) == (0, 1)


def test_groupings_that_agree_have_no_confused_pair():
    grid = Grid.parse("101011")
    assert confused_pair(solve(grid), MISTAKES["area"].solve(grid, Rules())) is None
