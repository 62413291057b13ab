"""The steps that many of the classroom's tests share."""

from game.core.level import Stage
from game.files.reader import read_path
from game.screens.requests import Teach
from tests.player import at, level_of

FOUR_CORNERS = "11011/10000/00001/11011"


def teach(player, picture=FOUR_CORNERS, **stage):
    """Open the classroom on a board with these settings for its stage, and return the room."""
    player.open_unwarned(Teach(level_of(picture, stage=Stage(**stage))))
    return player.screen.room


def click(player, key="pagedown"):
    """Press a button of the clicker once, and run any animation to its end."""
    player.press(key)
    if player.screen.tick(1000):
        player.app.carry_out(None)
        player.send()


def board_of(player):
    """Return the view of the board that is on the stage."""
    return player.screen.search_stage.view.board.animation.board


def cell(player, place):
    """Return the point in the window at which a cell of the stage's board is drawn."""
    return at(board_of(player), place)


def add_stop(player, caption):
    """Add the stage as a new stop with this caption, and accept any name that is suggested."""
    player.press("ctrl+n")
    if not player.screen.room.level.title:
        player.press("tab")  # the form asks for a title first
    player.type(caption)
    player.press("enter")
    if "Name your new lesson" in player.text:
        player.press("enter")


def saved(home):
    """Return what each file in My levels holds, by the file's name."""
    return {path.name: read_path(path).content for path in (home / "levels").glob("*.json")}
