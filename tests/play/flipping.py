"""What the tests of the kinds that flip cells share."""

from tests.player import at


def flip(player, *cells):
    for cell in cells:
        player.click(at(player.screen.flip_board.board, cell))


def best(player):
    return player.app.services.progress.of(player.screen.level).best
