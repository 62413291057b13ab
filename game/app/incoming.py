"""Reading what was pasted, dropped or opened, and asking the player where that is unclear."""

import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.core.errors import BadInput, WhichIsLand
from game.core.jobs import Steps, run_in_thread
from game.core.level import Pack
from game.features.homework.app_hooks import DeliverHandIns
from game.features.homework.state.inbox import WHAT_ONE_IS, Inbox, inbox_of
from game.features.test_code.delivery import DeliverCode
from game.files.reader import read_paths, read_text
from game.judge.source.finding import code_in
from game.judge.source.text import InAnotherLanguage
from game.screens.requests import OpenJudge, Work
from game.screens.screen import DeliverLevels, Screen
from game.widgets.controls import Command, Request
from game.widgets.dialogs import Question
from game.widgets.note_strip import Page

MOST_LISTED = 20
MOST_SYMBOLS = 7  # the commonest, as buttons


def take_in(
    screen: Screen,
    text_or_files: str | list[Path],
    source: str,
    land: str | None = None,
    *,
    refuse: Callable[[str], None] | None = None,
) -> Work:
    """An error goes to `refuse`, or else into a dialog."""
    return Work("Reading…", _read(screen, text_or_files, source, land, refuse), detail=source)


def _read(
    screen: Screen,
    text_or_files: str | list[Path],
    source: str,
    land: str | None,
    refuse: Callable[[str], None] | None,
) -> Steps[Request | None]:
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
        problem = BadInput("\n".join([*inbox.passed_over[:MOST_LISTED], WHAT_ONE_IS]))
        grid = None
    code, wants_code = None, screen.wants == "code"
    if not land:  # or it has been offered already
        find = partial(code_in, text_or_files, is_wanted=wants_code, holds_a_grid=bool(grid))
        try:
            code = yield from run_in_thread(find)
        except BadInput as error:
            # An example in code that cannot be tested is not what they came for.
            problem, grid = error, None if isinstance(error, InAnotherLanguage) else grid
    if isinstance(problem, WhichIsLand) and not (code and wants_code):
        answers = [
            Command(_named(symbol), partial(take_in, screen, text_or_files, source, symbol))
            for symbol in problem.symbols[
                : MOST_SYMBOLS if "".join(problem.symbols).isascii() else 3
            ]
        ]
        answers += [Command("Test the code", partial(OpenJudge, code), ("j",))] if code else []
        text = "This grid is drawn with two symbols, and either could be the land."
        if problem.symbols[2:]:
            text = (
                f"This grid has {len(problem.symbols)} symbols. Whichever you choose, the rest "
                "will be water. If it should have only two, it is damaged: "
                f"{problem.cause.split('; ')[0]}."
            )
        screen.open(Question("Which is land?", text, answers))
    elif code or grid:
        return DeliverCode(code, grid) if code else grid
    elif refuse:
        refuse(str(problem))
    else:
        screen.open(Page("That could not be read", str(problem)))
    return None


def _named(symbol: str) -> str:
    """An emoji may have no picture in the fonts at hand."""
    return f"“{symbol}”" if symbol.isascii() else unicodedata.name(symbol[0], symbol).capitalize()
