"""Reading what was pasted, dropped or opened, and asking the player where that is unclear."""

import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.core.errors import BadInput, WhichIsLand
from game.core.jobs import Steps, run_in_thread
from game.core.level import Pack
from game.features.homework.app_hooks import DeliverHandIns
from game.features.homework.state.inbox import WHAT_A_HAND_IN_IS, Inbox, inbox_of
from game.features.test_code.delivery import DeliverCode
from game.features.test_code.state.incoming import code_in
from game.files.reader import read_paths, read_text
from game.judge.source.class_work import ClassWork
from game.judge.source.text import InAnotherLanguage, Source
from game.screens.requests import OpenJudge, Work
from game.screens.screen import DeliverLevels, Screen
from game.widgets.controls import Command, Request
from game.widgets.dialogs import Question
from game.widgets.note_strip import Page

MOST_FILES_LISTED = 20  # among those that held no hand-in
MOST_SYMBOLS = 7  # how many of a grid's commonest symbols get a button
MOST_NAMED_SYMBOLS = 3  # fewer fit where the buttons spell out their names


def take_in(
    screen: Screen,
    text_or_files: str | list[Path],
    source: str,
    land: str | None = None,
    *,
    refuse: Callable[[str], None] | None = None,
) -> Work:
    """Return the work of reading a paste or some files for the screen that is on top.

    `source` says in words where they came from. `land` is the symbol for land, once the player has
    been asked. An error message goes to `refuse`, or else into a dialog.
    """
    return Work("Reading…", _read(screen, text_or_files, source, land, refuse), detail=source)


def _read(
    screen: Screen,
    text_or_files: str | list[Path],
    source: str,
    land: str | None,
    refuse: Callable[[str], None] | None,
) -> Steps[Request | None]:
    """Read a paste or files, and return the request that delivers the hand-ins, code or levels.

    Hand-ins come first, unless the screen wants code. Code is delivered along with any levels that
    were read too. A screen that wants hand-ins takes no levels but a pack. `source` says in words
    where the text came from, and `land` is the symbol for land if the player has chosen one.

    Return None after opening a dialog that asks which symbol is land, or after an error, whose
    message goes to `refuse` if that is given and otherwise into a dialog.
    """
    inbox = Inbox()
    if not land and screen.wants != "code":  # first, since a reply may quote the pack's own code
        inbox = yield from run_in_thread(partial(inbox_of, text_or_files, source))
    if inbox.count:
        return DeliverHandIns(inbox)
    if isinstance(text_or_files, list):
        read = partial(read_paths, text_or_files, land=land)
    else:
        read = partial(read_text, text_or_files, source, land=land)
    grid, problem = None, None
    try:
        grid = DeliverLevels((yield from run_in_thread(read)), source)
    except BadInput as error:
        problem = error
    if screen.wants == "hand-ins" and not (grid and isinstance(grid.reading.content, Pack)):
        problem = BadInput("\n".join([*inbox.passed_over[:MOST_FILES_LISTED], WHAT_A_HAND_IN_IS]))
        grid = None
    code = None
    wants_code = screen.wants == "code"
    if not land:  # if land has been chosen, the code has been offered already
        find = partial(code_in, text_or_files, is_wanted=wants_code, holds_a_grid=bool(grid))
        try:
            code = yield from run_in_thread(find)
        except BadInput as error:
            problem = error
            if isinstance(error, InAnotherLanguage):
                grid = None  # they came to test the code, not to open an example inside it
    if isinstance(problem, WhichIsLand) and not (code and wants_code):
        read_again = partial(take_in, screen, text_or_files, source)
        screen.open(_which_is_land(problem, read_again, code))
    elif code or grid:
        return DeliverCode(code, grid) if code else grid
    elif refuse:
        refuse(str(problem))
    else:
        screen.open(Page("That could not be read", str(problem)))
    return None


def _which_is_land(
    problem: WhichIsLand, read_again: Callable[[str], Work], code: Source | ClassWork | None
) -> Question:
    """Return the dialog that asks which symbol is land, and gives the answer to `read_again`.

    If `code` was found too, the dialog also offers to test it.
    """
    is_ascii = "".join(problem.symbols).isascii()
    symbols = problem.symbols[: MOST_SYMBOLS if is_ascii else MOST_NAMED_SYMBOLS]
    answers = [Command(_label_for(symbol), partial(read_again, symbol)) for symbol in symbols]
    if code:
        answers.append(Command("Test the code", partial(OpenJudge, code), ("j",)))
    text = "This grid is drawn with two symbols, and either could be the land."
    if len(problem.symbols) > 2:
        text = (
            f"This grid has {len(problem.symbols)} symbols. Whichever you choose, the rest "
            "will be water. If it should have only two, it is damaged: "
            f"{problem.cause.split('; ')[0]}."
        )
    return Question("Which is land?", text, answers)


def _label_for(symbol: str) -> str:
    """Return a symbol's label for a button. An emoji goes by its name, as the fonts may lack it."""
    return f"“{symbol}”" if symbol.isascii() else unicodedata.name(symbol[0], symbol).capitalize()
