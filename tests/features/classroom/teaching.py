"""What the classroom's tests do again and again."""

from game.core.level import Stage
from game.files.reader import read_path
from game.screens.requests import Teach
from tests.player import at, level_of

FOUR_CORNERS = "11011/10000/00001/11011"


def teach(player, picture=FOUR_CORNERS, **stage):
    player.open_unwarned(Teach(level_of(picture, stage=Stage(**stage))))
    return player.screen.room


def click(player, key="pagedown"):
    """One press of the clicker, with any animation run to its end."""
    player.press(key)
    if player.screen.tick(1000):
        player.app.carry_out(None)
        player.send()


def board_of(player):
    return player.screen.view.board.animation.board


def cell(player, place):
    return at(board_of(player), place)


def add_stop(player, caption):
    player.press("ctrl+n")
    player.press(*["tab"] * (not player.screen.room.level.title))  # it asks for a title first
    player.type(caption)
    player.press("enter")
    if "Name your new lesson" in player.text:
        player.press("enter")


def saved(home):
    return {path.name: read_path(path).content for path in (home / "levels").glob("*.json")}
