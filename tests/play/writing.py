"""What a player does on the screen of Write it, for tests and tours."""

from game.puzzles.exercises import EXERCISES
from game.puzzles.write.rules import Write
from game.screens.requests import Play
from tests.bounded import until

# This forgets that a row or a column may be negative.
NO_LOWER_BOUND = "def on_board(grid, r, c):\n    return r < len(grid) and c < len(grid[0])\n"
NEVER_STOPS = EXERCISES["fill"].answer.replace(" and (r2, c2) not in seen", "")


def place_of(player, step):
    """Return the `LevelContext` of the campaign's level for a step."""
    levels = player.app.services.campaign_levels()
    return next(each for each in levels if each.level.task == Write(step))


def past_any_demo(player):
    """Close the demo if one has opened, and return the player."""
    if player.screen_name != "WriteScreen":
        player.press("escape")
    assert player.screen_name == "WriteScreen"
    return player


def open_step(player, step):
    """Open the campaign's level for a step, and return the player."""
    return past_any_demo(player.open(Play(place_of(player, step))))


def code_of(player):
    """Return the text that the editor holds."""
    return player.screen.code.editor.text


def write(player, text):
    """Paste a text in place of all the code."""
    player.press("ctrl+a")
    player.paste(text)


def run(player, key="f5"):
    """Press Run, wait until the run is over, and return its result."""
    player.press(key)
    for _ in until(lambda: not player.screen.is_running, most=100_000):
        player.send(seconds=0)
    return player.screen.result


def take_help(player, times=1):
    """Press F2 so many times, and agree to any cost."""
    for _ in range(times):
        player.press("f2")
        if player.screen.dialog:
            player.press("enter")


def choose(player, label):
    """Choose a row of the menu under the code."""
    player.press("f9")
    player.click(f"row {label}")


def stars_of(player):
    """Return the most stars that the level on show has earned."""
    return player.app.services.progress.of(player.screen.level).stars
