"""What the back row sees, and what the ready lesson tells it."""

from dataclasses import replace

import pytest

from game.core.level import Stage
from game.core.rules import Rules
from game.drawing.board import CROSS_COLOUR, TICK_COLOUR
from game.screens.requests import Teach
from game.widgets.theme import DARK
from tests.bounded import until
from tests.features.classroom.teaching import board_of, click, teach
from tests.layout import layout_faults
from tests.player import level_of


def has_controls(player):
    return any(each.name == "scrubber" for each in player.app.frame.controls)


def shortcuts(player):
    return {key for each in player.app.frame.commands for key in each.shortcuts}


def pixels_in(player, box):
    part = player.window.surface.subsurface(player.app.frame.rect(box))
    return {tuple(part.get_at((x, y)))[:3] for x in range(part.width) for y in range(part.height)}


@pytest.mark.parametrize("key", ["pagedown", "pageup", "f5"])
def test_the_controls_fade_for_a_clicker_and_the_stage_takes_their_room(player, key):
    teach(player)
    height, keys, button = (
        player.control("board").box.h,
        shortcuts(player),
        player.control("onward"),
    )
    player.press(key)
    assert DARK.accent in pixels_in(player, button.box)
    player.wait(0.2)
    assert has_controls(player)
    assert DARK.accent not in pixels_in(player, button.box)
    player.wait(1)
    assert (has_controls(player), shortcuts(player)) == (False, keys)
    assert player.control("board").box.h > height + 55


@pytest.mark.parametrize(
    "call_back", [lambda it: it.move((500, 20)), lambda it: it.press("tab")], ids=["mouse", "tab"]
)
def test_the_controls_come_back_at_once_and_go_again(player, call_back):
    teach(player)
    for _ in range(2):
        player.press("pagedown")
        player.wait(1)
        assert not has_controls(player)
        call_back(player)
        assert DARK.accent in pixels_in(player, player.control("onward").box)


def test_shortcuts_work_while_the_controls_are_away_and_do_not_bring_them_back(player):
    presenter = teach(player).presenter
    player.press("pageup")
    player.wait(1)
    player.press("right", "right", "left", "+")
    assert (presenter.step, presenter.speed) == (1, 2)
    player.press("home", "enter", "space")
    assert (presenter.playing, has_controls(player)) == (True, False)


def test_with_reduced_motion_the_controls_just_go(player):
    player.app.services.settings.update(lambda old: replace(old, reduced_motion=True))
    teach(player)
    player.press("pageup")
    assert (has_controls(player), player.app.frame.is_moving) == (False, False)


def test_the_mouse_and_the_arrows_leave_the_controls_be(player):
    teach(player)
    player.click("onward")
    player.press("right")
    player.wait(1)
    assert has_controls(player)


@pytest.mark.parametrize("picture", ["110/000/011", "110000000000/000000000011"])
def test_the_largest_code_has_the_whole_height_all_through_a_stop(player, picture):
    room = teach(player, picture, language="java")
    player.press("t", "t", "pageup")
    player.wait(1)
    heard = ""
    for _ in until(lambda: room.is_over, most=200):
        code = [each for each in player.app.frame.printed if each.box.h == pytest.approx(22.4)]
        assert len({round(each.box.y) for each in code}) >= 12
        assert layout_faults(player.app.frame) == []
        heard += player.text
        click(player)
    assert ("Call stack" in heard, "Set of shapes" in heard) == (True, True)


def test_an_empty_panel_gives_way_to_large_code_until_it_has_something_to_show(player):
    teach(player, "1")
    with player.hiding("Call stack"), player.hiding("Set of shapes"):
        player.press("t", "t")
    with player.revealing("Call stack"):
        player.press("right", "right")
    with player.revealing("Set of shapes"):
        player.press("end")


def test_every_row_and_column_of_the_ready_lesson_is_numbered_in_large_type(start):
    player = start((1024, 768)).open(Teach())
    for index, stop in enumerate(player.screen.room.lesson.stops):
        if stop.stage.view == "hashing":  # it never names a cell of the board
            continue
        player.press(*"]" * (index - player.screen.room.lesson.index))
        camera, large = board_of(player).camera, player.app.frame.printed
        large = [each for each in large if each.box.h >= 24 and each.text.isdigit()]
        for c in range(stop.grid.width):
            x = camera.box_of((0, c)).centre[0]
            assert any(it.text == str(c) and abs(it.box.centre[0] - x) < 2 for it in large)
        for r in range(stop.grid.height):
            y = camera.box_of((r, 0)).centre[1]
            assert any(it.text == str(r) and abs(it.box.centre[1] - y) < 2 for it in large)


@pytest.mark.parametrize("key", ["space", "f5"])
def test_a_pause_settles_on_a_cell(player, key):
    presenter = teach(player, "1110111", view="fill", step="cell", predict=False).presenter
    for _ in until(lambda: presenter.finished):
        player.press(key)
        player.wait(0.1)
        player.press(key)
        player.screen.tick(1000)
        assert (presenter.playing, presenter.moment.step_share) == (False, 1)


def test_the_scrubber_lets_go_on_a_cell(player):
    presenter = teach(player, "1111111", view="cost", step="cell").presenter
    box = player.control("scrubber").box
    for share in (0.2, 0.33, 0.5):
        player.click((box.x + box.w * share, box.centre[1]))
        assert (presenter.time > 0, presenter.moment.step_share) == (True, 1)


@pytest.mark.slow
def test_no_ring_or_mark_ever_touches_an_offset(player):
    presenter = teach(player, "011/110", view="offsets", step="line").presenter
    camera, marks = board_of(player).camera, {DARK.cursor, CROSS_COLOUR, TICK_COLOUR}
    player.press("space")
    for _ in until(lambda: presenter.moment.flying):
        player.wait(0.3)
        for place, visit in presenter.trace.visit_of.items():
            if visit.recorded <= presenter.moment.step:
                label = camera.box_of(place).middle(camera.cell * 0.66, camera.cell * 0.26)
                assert not marks & pixels_in(player, label)


@pytest.mark.slow
@pytest.mark.parametrize(("presses", "word"), [(0, "frozenset"), (1, "hashCode"), (2, "const")])
def test_the_ready_lesson_covers_the_matrix_its_cells_and_the_frozen_key(player, presses, word):
    room = player.open(Teach()).screen.room
    player.press(*"c" * presses, "t", "t")
    assert (board_of(player).is_raw, "1 is land and 0 is water" in player.text) == (True, True)
    heard = []
    for _ in until(lambda: room.is_over, most=200):
        assert layout_faults(player.app.frame) == []
        heard.append(room.presenter.narration)
        click(player)
    for words in ("A cell is (row, column)", "why a key must be frozen"):
        assert any(words in each for each in heard)
    said = {it for it in ("frozenset", "hashCode", "const") if any(it in each for each in heard)}
    assert said == {word}


def test_a_closing_remark_is_as_large_as_the_rest(player):
    player.open(Teach()).press("t", "t", "]", "]", "]", "end")
    (line,) = (each for each in player.app.frame.printed if "know that" in each.text)
    assert line.box.h > 30


def test_the_cost_keeps_its_answer_until_the_end(player):
    room = player.open(Teach()).screen.room
    player.press(*"]" * 8)
    assert "make the work explode?" in player.text
    with player.revealing("200"), player.revealing("rows × cols"), player.revealing("for each"):
        player.press("end")
    with player.hiding("200"):
        player.press("up")
    assert room.level.title == "What does it cost?"


def test_the_notes_under_a_narrow_board_are_whole(player):
    stage = Stage(mistake="mirrored")
    player.open(Teach(level_of("110/011", rules=Rules(rotations=True), stage=stage)))
    assert "Corners do not join." in player.text
    assert layout_faults(player.app.frame) == []
