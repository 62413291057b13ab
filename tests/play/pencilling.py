"""A Clouds level, and ways to play any such level, for the tests that meet one."""

from itertools import product

from game.puzzles.clouds.rules import Clouds
from tests.player import at, level_of

# . . . 1 ? ? . . . .
# . 7 6 5 ? ? . . . 1
# . . . . 4 . 7 6 3 2
# . . . . . . . ? ? .
# . . . ? ? . . ? ? 1
# 7 6 5 ? ? . 7 ? ? 2
# . . 4 3 . . . ? ? .
LOW_CLOUD = level_of(
    "...##...../.####....#/....#.####/.......##./...#.....#/####..####/..##...##.",
    task=Clouds(
        "dfs", (*product((0, 1), (4, 5)), *product((4, 5), (3, 4)), *product(range(3, 7), (7, 8)))
    ),
    title="Low cloud",
)


def pencil(player, *cells, button=1):
    """Click each of these cells on the round's board."""
    for cell in cells:
        player.click(at(player.screen.board, cell), button)


def run_the_search(player):
    """Commit the pencilled land, and skip to the verdict."""
    player.press("enter", "end")


def clear_the_clouds(player):
    """Pencil in the true land on a board with no marks, and commit it."""
    pencil(player, *player.screen.round.true_filling)
    run_the_search(player)
