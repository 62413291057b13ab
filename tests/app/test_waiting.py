"""Long work shows its progress, and Esc or closing the window stops it."""

from itertools import islice
from threading import Event

import pygame
import pytest

from game.app import stack
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level, Pack, Stage
from game.files import reader
from game.files.levels import writer
from game.files.saves.received import ReceivedPacks
from game.files.saves.updates import PackUpdates
from game.puzzles.scoring import Record
from game.puzzles.terraform.rules import Terraform
from game.screens.requests import Edit, EditPack, Teach, Work
from tests.bounded import until
from tests.layout import layout_faults
from tests.player import at, level_of, opened, save

SOLID = Level(Grid(["1" * 90] * 90), "Vast")
SPECKS = Level(Grid(["10" * 45, "00" * 45] * 45), trap="area")


@pytest.fixture
def hasty(player, monkeypatch):
    """Return a player who does not wait, in a game that takes one step a frame on any machine."""
    monkeypatch.setattr(stack, "FIRST_SLICE", 0)
    monkeypatch.setattr(stack, "SLICE", 0)
    player.is_patient = False
    return player


def wait_out(player):
    for _ in until(lambda: not player.app.stack.running, most=20_000):
        player.send(seconds=0)


def endless(log):
    try:
        yield from iter(lambda: 0.4, None)
    finally:
        log.append("stopped")


@pytest.mark.parametrize("how", ["escape", "click", "close"])
def test_work_shows_its_progress_and_stops_at_once(hasty, how):
    log = []
    hasty.open(Work("Digging…", endless(log)))
    with hasty.revealing("Digging… 40%"):
        hasty.wait(0.3)
    assert layout_faults(hasty.app.frame) == []
    if how == "escape":
        hasty.press("escape")
    elif how == "click":
        hasty.click("Cancel")
    else:
        hasty.send(pygame.Event(pygame.QUIT))
    assert (log, hasty.app.stack.running, hasty.app.is_running) == (
        ["stopped"],
        None,
        how != "close",
    )


def test_a_level_that_is_slow_to_open_shows_itself_at_once_and_esc_goes_back(hasty):
    hasty.play(SOLID)
    assert ("Vast" in hasty.text, hasty.screen_name) == (True, "OpeningScreen")
    hasty.press("escape")
    assert [type(each.screen).__name__ for each in hasty.app.stack.layers] == ["TitleScreen"]


def test_a_screen_that_opens_within_a_few_frames_follows_the_last_with_no_flicker(hasty):
    before, pictures = pygame.image.tobytes(hasty.window.surface, "RGB"), set()
    hasty.open(Teach(SPECKS))
    for _ in until(lambda: not hasty.app.stack.running):
        pictures.add(pygame.image.tobytes(hasty.window.surface, "RGB"))
        hasty.send(seconds=0)
    assert (pictures == {before}, hasty.screen_name) == (True, "ClassroomScreen")


@pytest.mark.parametrize(("seconds", "screen_name"), [(0, "GuessReveal"), (1, "GuessScreen")])
def test_keys_typed_ahead_are_kept_only_through_a_short_wait(hasty, seconds, screen_name):
    hasty.play(SPECKS).guess(1)
    hasty.wait(seconds)
    wait_out(hasty)
    assert (hasty.screen_name, hasty.screen.behind) == (screen_name, "Title")


def test_a_file_dropped_during_work_does_not_disturb_it(hasty, tmp_path):
    hasty.open(Work("Digging…", endless(log := []))).drop(tmp_path / "a.json")
    assert (log, "Wait for this" in hasty.text) == ([], True)


def test_stopping_the_diagnosis_does_not_take_a_miss_back(hasty):
    wait_out(hasty.play(SPECKS))
    hasty.guess(7)
    assert hasty.app.stack.running
    hasty.press("escape")
    assert hasty.app.services.progress.of(SPECKS).misses == (7,)


def test_stopping_the_reveal_keeps_the_score(hasty):
    wait_out(hasty.play(SOLID))
    hasty.guess(1)
    hasty.press("escape")
    assert (hasty.screen_name, hasty.app.services.progress.of(SOLID).best) == ("TitleScreen", 100)


def test_a_hint_that_is_stopped_is_free_and_a_round_reopens_before_its_hints_are_found(hasty):
    level = Level(Grid.blank(17, 23), task=Terraform(11, 5))
    hasty.play(level).press("h")
    assert hasty.app.stack.running
    hasty.press("escape", "space")
    assert (hasty.screen.round.worth, hasty.screen.round.flips.now) == (100, {(0, 0)})

    hasty.app.services.progress.keep(level, Record(hints=1))
    hasty.play(level)
    assert (hasty.screen_name, hasty.screen.round.hint_search.is_done) == ("TerraformScreen", False)
    assert "Hint 1" in hasty.text


@pytest.mark.slow
@pytest.mark.parametrize("change", ["flip", "search", "stop", "undo"])
def test_a_classroom_change_that_is_stopped_is_taken_back(hasty, change):
    stops = tuple(Level(each.grid, stage=Stage()) for each in (SOLID, SPECKS))
    wait_out(hasty.open(Teach(Pack(stops))))
    room, board = hasty.screen.room, hasty.screen.search_stage.view.board.animation.board
    hasty.click(at(board, (1, 1)))
    wait_out(hasty)
    before = room.level
    if change == "flip":
        hasty.click(at(board, (5, 5)))
    else:
        hasty.press({"search": "a", "stop": "]", "undo": "ctrl+z"}[change])
    assert (room.level, bool(hasty.app.stack.running)) == (before, True)
    hasty.press("escape")
    assert (room.level, room.lesson.level, hasty.app.stack.running) == (before, before, None)


def test_a_vast_board_that_is_drawn_over_several_frames_ends_the_same(start, monkeypatch):
    def picture():
        player = start().open(Teach(SPECKS))
        player.press("end")
        return pygame.image.tobytes(player.window.surface, "RGB")

    monkeypatch.setattr("game.widgets.frame.DRAWING_TIME", 1000)
    whole = picture()
    monkeypatch.setattr("game.widgets.frame.DRAWING_TIME", 0)
    assert picture() == whole


def test_a_drag_ends_when_work_begins_so_that_what_is_saved_is_what_is_shown(hasty, home):
    wait_out(hasty.open(Edit(Level(SOLID.grid, trap="area"))))
    board = hasty.screen.editor_board.board
    hasty.down(at(board, (0, 0)), button=3)
    hasty.press("ctrl+s")
    assert hasty.app.stack.running
    hasty.move(at(board, (0, 5)))
    hasty.up()
    wait_out(hasty)
    (path,) = (home / "levels").iterdir()
    assert opened(path)[0].grid == hasty.screen.editing.grid


@pytest.fixture
def lesson(hasty, tmp_path):
    """Return the file of an open lesson whose first stop has just been removed."""
    stops = tuple(Level(each.grid, stage=Stage()) for each in (level_of("1"), SPECKS))
    save(path := tmp_path / "week.json", Pack(stops))
    wait_out(hasty.open(Teach(*opened(path))))
    hasty.press("l", "delete")
    assert hasty.app.stack.running
    return path


def test_quitting_while_the_stage_catches_up_keeps_the_change_to_the_lesson(hasty, lesson):
    hasty.send(pygame.Event(pygame.QUIT))
    assert len(opened(lesson)[0].levels) == 1


def test_a_lesson_whose_save_is_stopped_is_saved_in_the_background(hasty, lesson, slow_writer):
    for _ in until(lambda: not hasty.screen.room.is_behind):
        hasty.send()
    hasty.press("escape")
    assert (hasty.app.stack.running, len(opened(lesson)[0].levels)) == (None, 2)
    slow_writer.set()
    for _ in until(lambda: len(opened(lesson)[0].levels) == 1):
        hasty.send()


@pytest.fixture
def slow_writer(monkeypatch):
    """Return an event, and hold up the writing of any pack until it is set."""
    allowed, dumps = Event(), writer.dumps
    monkeypatch.setattr(writer, "dumps", lambda content: allowed.wait(60) and dumps(content))
    yield allowed
    allowed.set()


@pytest.mark.parametrize("steps", range(8))
def test_a_packs_update_that_is_stopped_at_any_step_loses_neither_copy(home, monkeypatch, steps):
    def pausing(call):
        yield 0
        return call()

    monkeypatch.setattr(writer, "run_in_thread", pausing)
    monkeypatch.setattr(reader, "run_in_thread", pausing)
    copies = [Pack((level_of("1" * n),), id="week") for n in (1, 2)]
    updates = PackUpdates(home, ReceivedPacks(home, pytest.fail))
    for copy in copies:
        finish(updates.add(copy))
    list(islice(updates.add(copies[0]), steps))
    assert {opened(path)[0] for path in home.glob("*/*.json")} == set(copies)


def test_a_pack_editor_that_may_not_read_its_changed_file_is_left(hasty, tmp_path, monkeypatch):
    save(path := tmp_path / "set.json", Pack((level_of("0"),), "Set"))
    hasty.is_patient = True
    hasty.open(EditPack(*opened(path))).press("e", "space", "ctrl+s")
    hasty.is_patient = False
    monkeypatch.setattr(reader, "run_in_thread", lambda _: endless([]))
    hasty.press("escape", "escape")
    assert (hasty.screen_name, str(opened(path)[0].levels[0].grid)) == ("TitleScreen", "1")


def test_esc_while_a_board_is_made_leaves_the_run_to_be_taken_up(hasty):
    hasty.press("n")
    wait_out(hasty)
    hasty.press("escape", "s")
    hasty.type("a seed that no other test makes")
    hasty.press("enter")
    assert hasty.screen_name == "OpeningScreen"
    hasty.press("escape")
    assert "Sail on" in hasty.text
    hasty.press("enter")
    wait_out(hasty)
    assert "Board 1" in hasty.text
