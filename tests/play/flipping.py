"""What the tests of the kinds that flip cells share."""

from tests.player import at


def flip(player, *cells):
    """Click each of these cells on the round's board."""
    for cell in cells:
        player.click(at(player.screen.flip_board.board, cell))


def best(player):
    """Return the best score that is saved for the level on the screen."""
    return player.app.services.progress.of(player.screen.level).best
