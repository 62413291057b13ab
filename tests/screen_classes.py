"""The names of the game's screens and dialogs, for checking that each is reached."""

import inspect
from importlib import import_module
from pkgutil import walk_packages

import game
from game.screens.screen import Screen


def every_screen_and_dialog():
    """Return the class name of each screen and dialog that a player can stop at."""
    modules = (import_module(each.name) for each in walk_packages(game.__path__, "game."))
    names = {
        name
        for module in modules
        for name, each in inspect.getmembers(module, inspect.isclass)
        if each.__module__ == module.__name__ and not inspect.isabstract(each)
        if issubclass(each, Screen) or _is_a_dialog(each)
    }
    # Dialog is a protocol, and OpeningScreen shows only while another screen opens.
    return names - {"Dialog", "OpeningScreen"}


def _is_a_dialog(kind):
    """Return whether a class is drawn with a way to close it, as the Dialog protocol asks."""
    return hasattr(kind, "draw") and "close" in inspect.getfullargspec(kind.draw).args


def on_top(player):
    """Return the class name of the open dialog or, with none, of the screen."""
    return type(player.screen.dialog or player.screen).__name__
