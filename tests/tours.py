"""Tours that reach every screen and dialog, for checking layouts and taking pictures.

A tour takes a player who is on the title screen, and yields a name whenever there is something new
to see.
"""

import shutil
from dataclasses import replace

from game.core.jobs import finish
from game.core.level import Pack
from game.features.classroom.state.lesson import ready_lesson
from game.files.levels.writer import dumps
from game.files.saves.documents import my_levels_folder, save_new
from game.puzzles.scoring import Record
from game.screens import requests
from tests.features.daily.playing import lose, win
from tests.features.homework.classes import WEEK, code, receive, thirty
from tests.features.test_code.learners import COUNTS, NEVER_ASKS, wait_for_the_search
from tests.judge.judging import FALLS_OFF, NO_BACKTRACK, RIGHT, doing, saved
from tests.made_files import moodle
from tests.paths import SAMPLES
from tests.play.pencilling import LOW_CLOUD, clear_the_clouds
from tests.play.writing import NEVER_STOPS, choose, open_step, run, take_help, write
from tests.player import at, level_of, opened


def context(player, title):
    """Return the `LevelContext` of the campaign's level that has this title."""
    return next(each for each in player.app.services.campaign_levels() if each.level.title == title)


def playing(player):
    """Tour the title, the settings, the map, a Guess round, its reveal and the finale."""
    yield "title"
    for group in ("More to play", "Make", "Teach"):
        player.click(group)
        yield f"title, {group}"
        player.click("back")
    player.press("s")
    yield "settings"
    player.press("escape", "m")
    yield "map"
    player.open(requests.Play(context(player, "Anything goes")))
    yield "puzzle"
    player.press("right", "space", ".", "n", ".", "l", ".", "c")
    yield "comparing"
    player.press("?")
    yield "help"
    player.press("escape", "escape", "h", "h", "h", "h")
    player.guess(len(player.screen.round.truth.islands))
    yield "a miss"
    player.press("s", "down", "down", "down")
    player.wait(2)
    player.press(*["right"] * 4)
    yield "reveal"
    player.press("end", "r")
    yield "replay"
    player.open(requests.Instead(requests.Play(context(player, "The known world"))))
    player.guess(player.screen.round.truth.distinct)
    player.press("end")
    player.wait(1.5)
    yield "large reveal"
    for each in player.app.services.campaign_levels()[:6]:
        player.app.services.progress.keep(each.level, Record(best=100, seen=True))
    player.open(requests.Instead(requests.Celebrate(context(player, "Twins"))))
    player.wait(1.6)
    yield "finale"


def flipping(player):
    """Tour the kinds in which cells are flipped: Terraform, and Fool the bot with its duel."""
    player.open(requests.Play(context(player, "Land bridge")))
    player.click(at(player.screen.flip_board.board, (1, 1)))
    player.press("h", "h", "enter", "enter")
    yield "terraform"
    player.open(requests.Play(context(player, "Fool the Walker")))
    player.drag(
        at(player.screen.flip_board.board, (0, 0)), at(player.screen.flip_board.board, (1, 1))
    )
    player.press("enter", "enter")
    yield "fool the bot"
    player.press("s", "enter", "end")
    yield "duel"


def thinking(player):
    """Tour Trace, Steer and Build a key, and the editor's forms for Steer and Clouds."""
    player.open(requests.Play(context(player, "Round the lake")))
    for cell in ((0, 2), (0, 3), (1, 3), (1, 4), (2, 3)):
        player.click(at(player.screen.board, cell))
    player.wait(1)
    yield "trace"
    player.open(requests.Play(context(player, "Grand tour")))
    player.click(at(player.screen.board, (1, 2)))
    player.press("enter", "enter")
    yield "the search as judge"
    player.press("enter", "h", "h")
    yield "steer"
    player.open(requests.Play(context(player, "Knock on every door")))
    player.press("enter", "5")
    yield "build a key"
    player.press("enter", "end")
    yield "a key at work"
    player.open_unwarned(requests.Edit(context(player, "Grand tour").level)).press("4")
    player.wait(2)
    yield "editor steer"
    player.click("Clouds")
    player.click("Suggest clouds")
    player.wait(2)
    yield "editor clouds"


def pencilling(player):
    """Tour a round of Clouds: its marks, a hint, a miss, the wind and the counting."""
    player.play(LOW_CLOUD)
    yield "clouds"
    player.click("Number")
    player.drag(at(player.screen.board, (2, 8)), at(player.screen.board, (3, 8)))
    player.press("h", "h", "h")
    yield "a hint under clouds"
    player.press("enter")
    yield "the search under clouds"
    player.press("end")
    yield "land that does not fit"
    player.press("x")
    player.click("Land")
    clear_the_clouds(player)
    player.wait(0.7)
    yield "clouds blowing away"
    player.guess(4)
    yield "a wrong count after clouds"
    player.guess(5)
    yield "what the clouds hid"


def writing(player):
    """Tour Write it: a failure, each help, a pass, older code, and the fullest step."""
    open_step(player, "fill")
    yield "a step to write"
    write(player, NEVER_STOPS)
    run(player)
    player.press("f2")
    yield "a failing step"
    player.press("f3")
    yield "the change to a step"
    player.press("escape", "f2", "f2")
    yield "the cost of help"
    player.press("enter")
    yield "blanks"
    take_help(player)
    yield "lines to order"
    take_help(player)
    run(player)
    yield "a step that passes"
    choose(player, "Earlier versions…")
    yield "earlier versions"
    take_help(open_step(player, "turns"), 3)
    yield "the last step"
    player.click("read key_of")
    yield "an earlier function"
    player.press("escape")
    take_help(open_step(player, "distinct"), 5)
    run(player)
    yield "keys above calls"


def sailing(player):
    """Tour an Endless run and a day's voyage, each from its start to its end."""
    player.press("n")
    yield "endless board"
    player.press("escape", "s")
    yield "a seed"
    player.type("tour")
    player.press("enter")
    win(player)
    player.press("enter", "escape")
    yield "a run"
    player.press("n")
    yield "ending a run"
    player.press("escape", "enter")
    for _ in range(3):
        lose(player)
        yield f"a miss in {player.screen.level.task.kind}"
        player.press("enter")
    yield "recap"
    player.press("escape", "t")
    yield "daily"
    player.press("enter")
    for finish_board in (lose, win, lose):
        yield f"daily {player.screen.level.task.kind}"
        finish_board(player)
        player.press("enter")
    yield "a finished day"
    player.press("left")
    yield "a past day"
    player.press("escape")
    yield "title again"


def updating(player):
    """Tour the offers to update a pack's copy of a level, in the editor and the pack editor."""
    folder = my_levels_folder(player.app.services.folder)
    level = level_of("110/011", title="Stepping stones")
    file = finish(save_new(folder, level))
    pack = Pack((level, replace(level, hint="Count the steps.")), "Week 1")
    pack_file = finish(save_new(folder, pack))
    finish(save_new(folder, Pack((level,), "Week 2")))
    player.open(requests.Edit(pack.levels[1], pack_file, 1)).press("2")
    player.click("hint field")
    player.type("!")
    player.press("ctrl+s")
    player.open(requests.Instead(requests.Edit(level, file)))
    player.press("i", "escape", "enter")
    yield "an offer to update packs"
    player.press("n")
    player.open(requests.EditPack(*opened(pack_file.path)))
    player.wait_for("Out of date")
    yield "stale copies in a pack"
    player.press("right", "u")
    yield "updating a changed copy"


def making(player):
    """Tour the editor, My levels, the pack editor, previews, exporting and opening a file."""
    services, chosen = player.app.services, context(player, "Looking glass")
    player.press("l")
    yield "no levels"
    player.open(requests.Instead(requests.Edit(chosen.level)))
    yield "a warning"
    player.press("enter")
    player.wait(1)
    yield "editor"
    for key, name in (("2", "words"), ("3", "rules"), ("4", "task"), ("s", "size")):
        player.press(key)
        yield f"editor {name}"
    player.press("escape", "?")
    yield "editor help"
    player.press("escape")
    player.paste("[[1,0],[0,1]]")
    yield "editor import"
    player.press("escape", "escape")
    for content in (*chosen.pack.levels[1:4], chosen.pack):
        file = finish(save_new(my_levels_folder(services.folder), content))
    player.open(requests.OpenMyLevels())
    yield "my levels"
    player.open(requests.EditPack(chosen.pack, file))
    yield "pack editor"
    player.open(requests.Back())
    player.paste(dumps(replace(chosen.pack, id="", title="From a friend")))
    yield "preview"
    player.paste("".join(f"2 {n}\n{'1' * n}\n{'0' * n}\n" for n in range(2, 20)))
    yield "preview of several grids"
    player.press("]", "s")
    yield "preview of one of them"
    for content, name in ((chosen.level, "a level"), (chosen.pack, "a pack")):
        player.open(requests.Export(content))
        for kind in ("Picture", "Animation", "Worksheet"):
            player.click(kind)
            yield f"export {kind.lower()} of {name}"
    lesson = ready_lesson()
    player.open(requests.Export(lesson.levels[0], lesson=lesson)).click("Notes")
    yield "export the notes of a lesson"
    player.click("Folder…")
    player.press("down")
    yield "choosing a folder"
    player.press("escape", "ctrl+o")
    yield "opening a file"
    player.type("missing.json")
    player.press("enter")
    yield "a file that will not open"


def teaching(player):
    """Tour the classroom: the ready lesson's stops, the dialogs, and a level from the campaign."""
    player.press("c")
    for number in range(1, len(player.screen.room.lesson.stops) + 1):
        player.press(*["pagedown"] * (1 if player.screen.room.stage.view == "board" else 3))
        player.wait(1.5)
        if not any(each.text.startswith(("new:", "same as")) for each in player.app.frame.printed):
            yield f"stop {number}"
        player.press("]")
    for key, name in (
        ("q", "question"),
        ("u", "set up"),
        ("k", "keys"),
        ("l", "stops"),
        ("f10", "menu"),
        ("?", "help"),
    ):
        player.press(key)
        yield f"classroom {name}"
        player.press("escape")
    player.press(*["["] * 5)
    for beat in range(22):
        yield f"hashing, beat {beat}"
        player.press("pagedown")
        player.wait(1)
    player.press("ctrl+n")
    yield "a new stop"
    player.press("enter")
    yield "a new lesson"
    player.press("enter")
    player.wait(8)  # for the notice to go
    player.open_unwarned(requests.Teach(context(player, "Shoal").level))
    player.press(*["right"] * 40)
    yield "any level"


def going_over(player):
    """Tour a puzzle of each kind in the classroom: as it opens, checked, and some steps in."""
    levels = {each.level.task.kind: each.level for each in player.app.services.campaign_levels()}
    del levels["guess"]
    player.open_unwarned(requests.Teach(Pack(tuple(levels.values()), "Week 5")))
    for kind in levels:
        yield f"projected {kind}"
        player.press("enter")
        yield f"projected {kind}, checked"
        player.press(*["pagedown"] * 2)
        yield f"projected {kind}, two steps in"
        player.press("]")
    for key, name in (("u", "set up"), ("l", "stops"), ("ctrl+n", "new stop"), ("?", "help")):
        player.press(key)
        yield f"projected puzzle, {name}"
        player.press("escape")
    player.press("[", "[", "g")
    yield "the search behind a puzzle"


def judging(player):
    """Tour Test my code: several verdicts, watching a solution run, and a class's folder."""
    folder = player.app.services.folder / "class"
    player.press("j")
    yield "test my code"
    player.press("escape")
    player.paste(NO_BACKTRACK)
    yield "an offer to test"
    player.press("enter")
    yield "ready to run"
    player.press("r")
    yield "a wrong answer"
    wait_for_the_search(player)
    yield "after the search for a line"
    player.press("?")
    yield "judge help"
    player.press("escape", "v", "space", *["right"] * 12)
    yield "watching"
    player.press("end")
    yield "one key for two shapes"
    player.press("escape", "l")
    yield "choosing a level"
    player.press("escape")
    player.paste(FALLS_OFF)
    player.press("r")
    yield "a crash"
    player.press("h")
    wait_for_the_search(player)
    yield "the line to change"
    player.press("h")
    yield "the change"
    for name, text in (("no entry", "def f(): pass"), ("a pass", RIGHT)):
        player.paste(text)
        player.press("r")
        yield name
    player.press("i")
    yield "what was tried"
    player.press("escape")
    player.paste(COUNTS)
    yield "named for another problem"
    player.press("r")
    yield "right for another problem"
    player.press("u", "p")
    yield "ready for another problem"
    player.paste(NEVER_ASKS)
    player.press("r")
    yield "a miscount"
    player.press("v", "end")
    yield "watching a count"
    player.press("escape", "n")
    yield "another problem"
    saved(folder / "ada.py", doing("return 1"))
    saved(folder / moodle("Maria-Antonia de la Cruz y Fernández", 12345678) / "answer.docx", "")
    saved(folder / "README.md", "")
    player.drop(folder)
    yield "a class"
    player.press("r", "t")  # the second key agrees, on a system with no sandbox
    yield "a class's verdicts"
    saved(folder / "ada.py", doing("return 2"))
    player.open(requests.OpenJudge())
    yield "the last class"
    player.press("c")
    yield "a class that has changed"


def collecting(player):
    """Tour homework: receiving a pack, handing it in, and reading a class's results."""
    player.press("r")
    yield "no hand-ins"
    receive(player)
    yield "a received pack"
    player.press("enter")
    player.guess(5)
    player.sort("AAABC")
    player.press("escape", "s")
    yield "a pack so far"
    player.press("enter")
    player.type("Zoë Müller")
    player.press("enter")
    yield "handing in"
    player.press("ctrl+s")
    yield "a saved hand-in"
    player.press("escape", "escape")
    strays = [code("Lost", pack=replace(WEEK, levels=WEEK.levels[:2])), code("Torn")[:-9]]
    player.paste("\n".join([*thirty(), *strays]))
    yield "a damaged hand-in"
    player.press("escape")
    yield "results"
    for key, name in (("p", "other packs"), ("?", "results help"), ("f10", "results menu")):
        player.press(key)
        yield name
        player.press("escape")
    player.press("enter")
    yield "a warning before teaching"
    player.press("enter")
    yield "a class's mistake"


def finishing(player):
    """Tour a demo of Write it, and its ending as far as that goes with no code run."""
    player.open(requests.Play(context(player, "Fill one island")))
    player.press(*["enter"] * 3)
    yield "a demo"
    player.press("s")
    player.open(requests.OpenProgram())
    yield "the whole program"
    player.press("?")
    yield "help with the program"
    player.press("escape", "ctrl+s")
    yield "a saved program"


def asides(player):
    """Tour the screens and dialogs that the other tours miss, such as a bad paste and a draft."""
    services, chosen = player.app.services, context(player, "Looking glass")
    receive(player).press("escape")
    player.wait_for("levels left")
    yield "homework on the title"
    player.paste("110\n01")
    yield "a bad paste"
    player.press("escape", "c", "b")
    yield "a blank screen"
    player.press("b", "escape")
    yield "leaving the classroom"
    player.press("enter")
    player.open(requests.Play(context(player, "Sea fog")))
    player.click("Show me")
    player.press(*["enter"] * bool(player.screen.dialog), "end")
    yield "the order of a search"
    player.open_unwarned(requests.Edit(chosen.level))
    player.wait(2)
    player.click(next(it.name for it in player.app.frame.controls if it.name.startswith("Trap")))
    yield "choosing a trap"
    player.press("escape")
    player.open(requests.EditPack(WEEK, None)).press("a")
    yield "adding levels to a pack"
    player.press("escape")
    (services.folder / "drafts").mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "draft-1.json", services.folder / "drafts")
    player.open(requests.OfferDrafts())
    yield "a draft"
    player.press("escape")


TOURS = (
    playing,
    flipping,
    thinking,
    pencilling,
    writing,
    sailing,
    making,
    updating,
    teaching,
    going_over,
    judging,
    collecting,
    finishing,
    asides,
)
