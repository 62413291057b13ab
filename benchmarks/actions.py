"""Tours that do the game's costly actions on a given board, for `benchmarks.slowest` to time.

A tour yields an action's name and then does that action. What follows an empty name is not timed.
"""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.boards import as_kind
from game.core.jobs import finish
from game.core.level import Level, Pack
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY
from game.drawing.board import BoardView
from game.drawing.stage.state.listings import listing
from game.features.classroom.dialogs.setup import VIEWS
from game.files.levels.writer import dumps
from game.files.literals import as_literal
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.clouds.rules import Clouds
from game.puzzles.fool.rules import Fool
from game.puzzles.scoring import Record
from game.puzzles.table import KINDS
from game.puzzles.terraform.rules import Terraform
from game.puzzles.trace.rules import Tracing
from game.screens import requests
from tests.features.daily.playing import lose, win
from tests.features.homework.classes import WEEK, code, receive
from tests.player import Player, at

Tour = Iterator[str]

PACK_LEVELS = 40  # levels in the large pack, which is 1.6 MB with the largest boards
PACKS = 50  # received packs on the map


def _keys(player: Player, where: str, actions: dict[str, str]) -> Tour:
    """Yield each action's name after the prefix `where`, and then press that action's keys.

    `actions` maps a name to its keys, which are separated by spaces.
    """
    for name, keys in actions.items():
        yield f"{where}: {name}"
        player.press(*keys.split())


def _largest_island(player: Player) -> tuple[int, int]:
    """Return the first cell, in reading order, of the present round's largest island."""
    return min(max(player.screen.round.truth.islands, key=len))


def _look_around(player: Player, where: str, board: BoardView) -> Tour:
    """Yield one action's name, and then zoom in on the board, pan it and reset the view."""
    yield f"{where}: zoom and pan"
    player.press("ctrl++", "ctrl++", "ctrl++", "ctrl+left", "ctrl+down")
    player.roll(board.camera.view.centre, 3)
    player.press("ctrl+0")


def guessing(player: Player, level: Level) -> Tour:
    """Tour a Guess round on the level's board, and then its reveal."""
    level = replace(level, trap="no-backtrack")
    yield "guess: open"
    player.play(level)
    board, (r, c) = player.screen.guess_board.board, _largest_island(player)
    yield "guess: tag"
    player.click(at(board, (r, c)), button=3)
    player.press(*["right", "right", "n", ".", "space", ".", "space", "ctrl+z", "ctrl+y"])
    yield "guess: drag an island"
    player.drag(at(board, (r, c)), at(board, (r + 5, c + 6)), at(board, (r + 9, c + 9)))
    yield from _keys(
        player, "guess", {"move and turn": "right r f", "check a pair": ". c", "hints": "h h h"}
    )
    yield from _look_around(player, "guess", board)
    yield from _keys(player, "guess", {"digits": "w w"})
    yield "guess: miss"
    player.guess(99_999)
    yield "guess: reopen"
    player.open(requests.Instead(requests.Play(player.screen.context)))
    yield "guess: share code, help"
    player.press("ctrl+c", "?", "escape")
    yield "reveal: open"
    player.press("s")
    yield "reveal: play"
    player.wait(6)
    yield from _keys(
        player, "reveal", {"step": "right left down down up", "end and start": "end home end"}
    )
    board = player.screen._animation.board
    yield "reveal: point at an island"
    player.move(at(board, (r, c)))
    player.move(player.screen._animation.shelf.card_of(0).centre)
    yield "reveal: scrub"
    bar = player.control("scrubber").box
    player.drag(bar.centre, *((bar.x + bar.w * share, bar.centre[1]) for share in (0.1, 0.8, 0.3)))
    yield from _look_around(player, "reveal", board)
    yield from _keys(player, "reveal", {"DFS or BFS": "a"})
    yield "reveal: resize"
    player.resize((1900, 1060))
    player.resize((1920, 1080))
    yield from _keys(
        player, "reveal", {"export the screen": "ctrl+e enter escape escape", "more like this": "m"}
    )


def flipping(player: Player, level: Level) -> Tour:
    """Tour the kinds in which cells are flipped: Terraform, and Fool the bot with two bots."""
    yield "terraform: open"
    player.play(replace(level, task=Terraform(999, 3)))
    yield from _keys(
        player,
        "terraform",
        {"flip": "space right space", "hint": "h", "commit": "enter escape", "show me": "s enter"},
    )
    for bot in ("no-backtrack", "flattened"):
        blank = replace(level, grid=level.grid.flipped(level.grid.land()), task=Fool(bot))
        drawn = Record(work={"flips": level.grid.land()})
        yield ""  # not timed
        player.app.services.progress.keep(blank, drawn)
        yield "fool: open with the board drawn"
        player.play(blank)
        yield "fool: draw"
        board = player.screen.flip_board.board
        player.drag(at(board, (1, 1)), at(board, (1, 20)), at(board, (30, 20)))
        yield from _keys(player, "fool", {"hint": "h", "challenge": "enter", "duel": "down end"})


def thinking(player: Player, level: Level) -> Tour:
    """Tour Trace, Steer and Build a key on the level's board."""
    for task in (Tracing("dfs"), Tracing("bfs", aids=False, fog=True)):
        yield "trace: open"
        player.play(replace(level, task=task))
        yield "trace: click"
        for visit in player.screen.round.route[1:4]:
            player.click(at(player.screen.board, visit.cell))
        yield from _keys(player, "trace", {"digits": "w w", "show me": "h s enter end"})
    yield "steer: open"
    player.play(as_kind(level, "steer"))
    keys = {
        "flip": "down down down space",
        "hint": "h",
        "run": "enter enter enter",
        "show me": "s enter end",
    }
    yield from _keys(player, "steer", keys)
    yield "build: open"
    player.play(as_kind(level, "build"))
    yield from _keys(
        player, "build", {"refuted": "1 enter", "survive": "4 enter", "at work": "down right end"}
    )


def pencilling(player: Player, level: Level) -> Tour:
    """Tour a round of Clouds in which the whole of the level's board is hidden."""
    yield "clouds: open"
    player.play(replace(level, rules=SLIDE_ONLY, task=Clouds("dfs", tuple(level.grid.cells()))))
    board = player.screen.board
    yield "clouds: drag"
    player.drag(at(board, (1, 1)), at(board, (1, 20)), at(board, (30, 20)))
    yield from _keys(player, "clouds", {"mark": "right space right . right 2", "undo": "ctrl+z"})
    yield from _look_around(player, "clouds", board)
    yield from _keys(player, "clouds", {"search": "enter end", "hint": "h", "show me": "s enter"})


def editing(player: Player, level: Level) -> Tour:
    """Tour the editor's tools, dialogs and forms, with the level open in it."""
    yield "editor: open"
    player.open(requests.Edit(level)).wait(2)
    board, far = player.screen.editor_board.board, level.grid.height - 2
    yield "editor: stroke"
    player.drag(at(board, (3, 0)), *(at(board, (3, c)) for c in (4, 9, far + 1)), button=3)
    player.wait(2)
    yield "editor: rectangle"
    player.press("b")
    player.drag(at(board, (1, 1)), at(board, (9, 9)), at(board, (far, far)))
    player.wait(1)
    yield "editor: undo"
    player.press("ctrl+z", "ctrl+z")
    player.wait(2)
    yield "editor: point at the shelf"
    player.move(player.screen._findings.shelf.card_of(0).centre)
    yield "editor: move an island"
    r, c = level.grid.land()[0]
    player.press("m")
    player.drag(at(board, (r, c)), at(board, (r + 1, c + 1)), at(board, (r + 2, c)))
    for name, keys in {
        "turn and mirror": "r f",
        "copy": "c",
        "delete": "delete",
        "invert": "i i",
        "trim": "t",
        "hide the answer": "a a",
        "size": "s 1 9 0 enter ctrl+z",
    }.items():
        yield f"editor: {name}"
        player.press(*keys.split())
        player.wait(0.5)
    yield "editor: import"
    player.paste(dumps(replace(level, title="Again")))
    player.press("enter")
    player.wait(2)
    yield "editor: choose a trap"
    player.click("Trap")
    player.wait(20)
    player.press("escape")
    yield from _look_around(player, "editor", board)
    yield from _keys(player, "editor", {"save and share": "ctrl+s ctrl+c"})
    yield "editor: rules and kind"
    for control in (
        "Rules",
        "Corners join land",
        "Task",
        "Fool the bot",
        "Steer",
        "Build a key",
        "Terraform",
    ):
        player.click(control)
        player.wait(1)
    yield from _keys(player, "editor", {"generate": "g 5"})


def teaching(player: Player, level: Level) -> Tour:
    """Tour the classroom on the level: its views, its playback and each bot's shape key."""
    yield "classroom: open"
    player.open(requests.Teach(level))
    board = player.screen.search_stage.view.board.animation.board
    for _ in VIEWS:
        yield "classroom: change the view"
        player.press("v")
        yield "classroom: step, click and seek"
        player.press(
            *["pagedown", "pagedown", "right", "down", "pagedown", "end", "left", "up", "home"]
        )
    yield "classroom: flip a cell"
    player.press("end")
    player.click(at(board, (7, 7)))
    yield from _look_around(player, "classroom", board)
    yield from _keys(
        player,
        "classroom",
        {"undo": "ctrl+z", "search and step size": "a z", "predict": "p home right right enter"},
    )
    for bot in BOTS.values():
        yield "classroom: swap the shape key"
        player.press("k")
        player.click("Open on its smallest counter-example")
        player.click(bot.title)
        player.press("end", "pagedown")
    yield from _keys(player, "classroom", {"add a stop": "ctrl+n enter enter l escape"})


def every_kind(player: Player, level: Level) -> Tour:
    """Tour each kind on the level's board: briefly as a round, and then on the projector."""
    for kind in KINDS:
        yield ""  # not timed
        puzzle = as_kind(level, kind)
        yield f"{kind}: open"
        player.play(puzzle)
        yield from _keys(player, kind, {"a move": "right down space", "check": "enter"})
        yield ""  # not timed
        player.open(requests.Back())
        player.app.services.progress.mark_shown([puzzle])  # so that no warning is in the way
        yield f"projected {kind}: open"
        player.open(requests.Teach(puzzle))
        keys = {"a move": "right down space", "check": "enter", "show me": "pagedown " * 3}
        yield from _keys(player, f"projected {kind}", keys)


def filing(player: Player, level: Level) -> Tour:
    """Tour pasting, keeping and editing a large pack of copies of the level, and then exporting."""
    pack = Pack(
        tuple(replace(level, title=str(n)) for n in range(PACK_LEVELS)), "Large", id="large"
    )
    literal, text = as_literal(level.grid, "python"), dumps(pack)
    yield "paste a grid"
    player.paste(literal)
    yield "paste a pack"
    player.paste(text)
    yield from _keys(
        player,
        "pack",
        {
            "share code": "ctrl+c",
            "keep in My levels": "k",
            "add to the map": "enter",
            "see the score": "s escape escape",
            "My levels": "l",
            "duplicate and rename": "d r x enter",
            "edit": "e",
        },
    )
    yield "pack: reorder and save"
    player.press("shift+right")
    player.wait(1)
    yield from _keys(
        player, "pack", {"add levels": "a space enter", "edit a level": "e space ctrl+s escape"}
    )
    for controls in (["Solved"], ["Unsolved"], ["Animation"], ["Worksheet", "DFS order"]):
        yield f"export: {controls[0].lower()}"
        player.open(requests.Export(level))
        for control in (*controls, "Export"):
            player.click(control)
    yield "export: a new set"
    player.open(requests.Export(level))
    for control in ("Worksheet", "A new set", "5", "Export"):
        player.click(control)


def sailing(player: Player, level: Level) -> Tour:
    """Tour a map that holds many received packs, then a day's voyage and an Endless run."""
    yield ""  # not timed
    for number in range(PACKS):
        finish(player.app.services.received.add(Pack((level,), f"Pack {number}")))
    yield from _keys(
        player, "map", {"open": "m", "travel": "pagedown " * 12 + "end", "help": "? escape"}
    )
    player.wait(1)
    yield from _keys(player, "map", {"leave": "escape"})
    yield from _keys(player, "daily", {"open": "t", "past days": "pageup left right"})
    for where, keys in (("daily", "enter"), ("endless", "escape n")):
        yield f"{where}: start"
        player.press(*keys.split())
        for finish_board in (win, lose, lose) if where == "daily" else (*[win] * 15, *[lose] * 3):
            yield f"{where}: play a board"
            finish_board(player)
            player.wait(0.5)
            yield f"{where}: go on"
            player.press("enter")


def judging(player: Player, level: Level) -> Tour:
    """Tour Test my code: run a wrong solution and a right one, and watch a run on the level."""
    yield from _keys(player, "judge", {"open": "j"})
    for key in ("no-backtrack", ""):
        yield "judge: paste"
        player.paste(listing("python", "dfs", key=key).text)
        yield from _keys(player, "judge", {"run": "r", "choose a level": "l escape"})
    yield "judge: record a run"
    player.paste(dumps(level))
    player.press("enter")
    yield "watch: play"
    player.wait(3)
    yield from _keys(player, "watch", {"step": "right down down up", "end": "end home end"})


def collecting(player: Player, level: Level) -> Tour:
    """Tour homework: receive a pack, hand it in, and read the results of 300 students."""
    pack = Pack((level, *WEEK.levels), "Homework")
    yield "homework: receive"
    receive(player, pack)
    yield from _keys(player, "homework", {"hand in": "h a enter escape"})
    missed = Attempt((Miss("1"),))
    codes = "\n".join(code(f"Student {n}", missed, pack=pack) for n in range(300))
    yield "results: paste"
    player.paste(codes)
    actions = {"sort": "o n", "sheet": "s escape", "teach": "enter enter"}
    yield from _keys(player, "results", actions)


TOURS = (
    guessing,
    flipping,
    thinking,
    pencilling,
    editing,
    teaching,
    every_kind,
    filing,
    sailing,
    judging,
    collecting,
)
