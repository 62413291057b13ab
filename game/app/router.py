"""Which screen a request opens. Each is imported when first wanted, so the game starts quickly."""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path

from game.core.jobs import Steps, run_in_thread
from game.core.level import Level, Pack
from game.files.reading import FileVersion, Reading
from game.puzzles.context import LevelContext
from game.screens import requests
from game.screens.requests import Edit, EditPack, Instead, OpenMap, Play, Teach
from game.screens.screen import Screen, Show
from game.screens.services import Services
from game.widgets.controls import Request
from game.widgets.syntax import load_lexer


def screen_for(request: Request, services: Services) -> Steps[Screen]:
    """Return the screen that a request asks for, once it is ready to be drawn."""
    for route in (_playing, _making, _testing, _homework):
        if screen := (yield from route(request, services)):
            return screen
    raise ValueError(f"no screen answers {request!r}")


def _load(module: str) -> Steps[None]:
    """Import a module that may take longer than a frame, while the window goes on drawing."""
    if module not in sys.modules:
        yield from run_in_thread(partial(import_module, module))


def _playing(request: Request, services: Services) -> Steps[Screen | None]:
    """Return the screen for a request that is about playing, or None for any other request."""
    match request:
        case requests.OpenMap(pack):
            from game.features.campaign.level_map import MapScreen

            yield 0  # importing it may have taken most of a frame
            yield from services.refresh_packs()
            return MapScreen(services, pack)
        case requests.Play(context):
            return (yield from _puzzle(context, services))
        case requests.PlayNextBoard(run):
            board_index, level = yield from run.board_in_hand()
            context = LevelContext(Pack((level,)), run=run, board_index=board_index)
            return (yield from _puzzle(context, services))
        case requests.Reveal(context):
            from game.play.table import screens_of

            if open_reveal := screens_of(context.level).reveal:
                return (yield from open_reveal(services, request))
        case requests.Celebrate(context):
            from game.features.campaign.finale import FinaleScreen

            return FinaleScreen(services, context)
        case requests.OpenProgram():
            yield from _load("game.play.write.ending")
            from game.play.write.ending import EndingScreen

            yield from run_in_thread(partial(load_lexer, "python"))
            return EndingScreen(services)
        case requests.OpenEndless():
            from game.features.daily.endless_screen import EndlessScreen

            return EndlessScreen(services)
        case requests.OpenDaily():
            from game.features.daily.daily_screen import DailyScreen

            return DailyScreen(services)
        case requests.OpenSettings():
            from game.app.settings_screen import SettingsScreen

            return SettingsScreen(services)
    return None


def _puzzle(context: LevelContext, services: Services) -> Steps[Screen]:
    """Return the puzzle screen for a level, with any round that was left unfinished."""
    yield from _load("game.play.table")
    from game.features.homework.app_hooks import keep_first_attempt
    from game.play.table import screens_of
    from game.puzzles.table import playing_of

    if context.is_series and not context.chapter:
        yield from services.refresh_packs()
    played = yield from playing_of(context.level).start(context, services.record_of(context))
    screens = screens_of(context.level)
    if screens.slow_module:
        yield from _load(screens.slow_module)
    if screens.shows_python:
        yield from run_in_thread(partial(load_lexer, "python"))
    screen = screens.puzzle(services, context, played)
    keep_first_attempt(screen)
    return screen


def _making(request: Request, services: Services) -> Steps[Screen | None]:
    """Return the screen for a request to make, open, teach or export levels, or else None."""
    match request:
        case requests.Edit():
            yield from _load("game.features.editor.screen")
            from game.features.editor.screen import open_editor

            return open_editor(services, request)
        case requests.OpenMyLevels():
            from game.features.library.my_levels import open_my_levels

            return (yield from open_my_levels(services))
        case requests.EditPack():
            from game.features.library.pack_editor import PackEditorScreen

            return PackEditorScreen(services, request)
        case requests.OpenFile(wants):
            from game.features.library.open_file import open_file_screen

            return (yield from open_file_screen(services, wants))
        case requests.Preview():
            from game.features.library.preview import open_preview

            return (yield from open_preview(services, request))
        case requests.Teach():
            yield from _load("game.features.classroom.screen")
            from game.features.classroom.screen import open_classroom

            return (yield from open_classroom(services, request))
        case requests.Export():
            from game.features.library.export_screen import ExportScreen

            return ExportScreen(services, request)
    return None


def _testing(request: Request, services: Services) -> Steps[Screen | None]:
    """Return the screen for a request from or for Test my code, or None for any other request."""
    match request:
        case Show(screen):
            return screen
        case requests.OpenJudge(code, variant):
            yield from _load("game.features.test_code.start")
            from game.features.test_code.start import open_judge

            return (yield from open_judge(services, code, variant))
        case requests.ResumeJudge():
            yield from _load("game.features.test_code.start")
            from game.features.test_code.start import resume_judge

            return (yield from resume_judge(services))
        case requests.OpenStarter(language):
            first_screen = yield from screen_for(requests.OpenJudge(), services)
            from game.features.test_code.starters import open_starter
            from game.judge.problems import DISTINCT

            if isinstance(opening := open_starter(first_screen, DISTINCT, language), Instead):
                return (yield from screen_for(opening.request, services))
            return first_screen  # which says why there is no starter
        case requests.ChooseLevel():
            from game.features.library.choose_level import open_level_choice

            return (yield from open_level_choice(services, request))
    return None


def _homework(request: Request, services: Services) -> Steps[Screen | None]:
    """Return the screen for a request to hand in or see results, or None for any other request."""
    match request:
        case requests.OpenHandIn(context):
            from game.features.homework.hand_in_screen import HandInScreen

            return HandInScreen(services, context)
        case requests.OpenResults():
            yield from _load("game.features.homework.results_screen")
            from game.features.homework.results_screen import open_results

            return (yield from open_results(services, request))
    return None


def first_request(
    command: str, reading: Reading | None, new_file: Path | None, services: Services
) -> Request | None:
    """Return the request that `islands play`, `edit` or `demo` starts with, or None for the title.

    `reading` is what the command's source held. `new_file` is a file for the editor to create.
    """
    content = None
    file = FileVersion(new_file) if new_file else None
    if reading:
        content, file = reading.content, reading.json_file
        for message in (*reading.skipped, *reading.notes):
            services.tell(message)
    if command == "edit":
        return EditPack(content, file) if isinstance(content, Pack) else Edit(content, file)
    if command == "demo":
        return Teach(content, file)
    return _play(content, services) if content else None


def _play(content: Level | Pack, services: Services) -> Request:
    """Return the request to play a level, or to open the map of a pack.

    A level that is built in opens on its chapter's map too.
    """
    first = content if isinstance(content, Level) else content.levels[0]
    for context in services.campaign_levels():
        is_chapter = isinstance(content, Pack) and content.levels == context.pack.levels
        if context.level == first and (is_chapter or content is first):
            return OpenMap(context.pack, context)
    if isinstance(content, Pack):
        return OpenMap(content, LevelContext(content))
    return Play(LevelContext.alone(content))
