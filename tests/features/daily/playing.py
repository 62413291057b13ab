"""Ways to finish a generated board of any kind, by clicks and keys. Each ends on the reveal."""

from game import count_distinct
from game.core.jobs import finish
from tests.play.pencilling import clear_the_clouds, pencil, run_the_search
from tests.player import at


def win(player):
    """Win the board on the screen, and check that its reveal counts it as solved."""
    played = player.screen.round
    if played.level.task.kind == "guess":
        player.guess(played.truth.distinct)
    elif played.level.task.kind == "clouds":
        clear_the_clouds(player)
        player.guess(played.truth.distinct)
    else:
        _commit(player, finish(played.find_solution()))
    assert player.screen.outcome.solved


def lose(player):
    """Give a wrong answer to the board on the screen, and check that it ends unsolved."""
    played, grid = player.screen.round, player.screen.level.grid
    if played.level.task.kind == "guess":
        player.guess(len(played.truth.islands) + 9)
    elif played.level.task.kind == "clouds":
        pencil(player, min(played.level.task.hidden - played.true_filling))
        run_the_search(player)
        player.press("enter", "enter")
    else:
        allowed = (cell for cell in grid.cells() if not played.refusal_of(cell))
        _commit(player, [next(cell for cell in allowed if not _wins(played, grid.flipped({cell})))])
    assert not player.screen.outcome.solved


def play_boards(player, *endings):
    """Finish a board with each ending in turn, leaving its reveal, and return their levels."""
    levels = []
    for finish_board in endings:
        levels.append(player.screen.level)
        finish_board(player)
        player.press("enter")
    return levels


def _wins(played, grid):
    """Return whether this grid would win the round `played`."""
    return finish(played.wins(grid, count_distinct(grid, played.level.rules)))


def _commit(player, flips):
    """Click each cell in `flips`, commit the board, and skip to the end of what then plays."""
    for cell in flips:
        player.click(at(player.screen.board, cell))
    player.press("enter", "end")
