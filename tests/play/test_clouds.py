import json
from dataclasses import replace
from itertools import combinations, product
from math import dist

import pygame
import pytest

from game.core.jobs import finish
from game.core.words import ordinal
from game.drawing.board import CROSS_COLOUR, HALO_ON_DARK
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.clouds.generator import make_level
from game.puzzles.clouds.round import CAUSES
from game.puzzles.clouds.rules import LAND_MARK, WATER_MARK, Clouds
from game.puzzles.scoring import Record
from game.widgets.box import Box
from tests.bounded import until
from tests.layout import layout_faults
from tests.play.flipping import best
from tests.play.pencilling import LOW_CLOUD, clear_the_clouds, pencil, run_the_search
from tests.player import at, key_events, level_of, started

TRUE_LAND = {cell for cell in LOW_CLOUD.task.clouds if LOW_CLOUD.grid.is_land(cell)}
# The same clues fit both, since the island's last cell may lie either way from its 2.
TWO_WAYS = Clouds("dfs", ((0, 2), (1, 0), (1, 1), (1, 2)))
STRAIGHT = level_of("###.#/....#", task=TWO_WAYS)
BENT = level_of("##..#/.#..#", task=TWO_WAYS)


@pytest.fixture
def clouds(player):
    return player.play(LOW_CLOUD)


def marks(player):
    """Return what is pencilled in the round on the screen."""
    return player.screen.round.marks.now


def saved(player):
    """Return the record that is saved for the level on the screen."""
    return player.app.services.progress.of(player.screen.level)


def keep_still(player):
    """Turn on reduced motion."""
    player.app.services.settings.update(lambda it: replace(it, reduced_motion=True))


def picture(player):
    """Return every pixel of the window."""
    return pygame.image.tobytes(player.window.surface, "RGB")


def colours_in(player, box):
    """Return the colour of every pixel in a box of the window."""
    surface = player.window.surface.subsurface(player.app.frame.rect(box))
    return [surface.get_at(point)[:3] for point in product(*map(range, surface.size))]


def cells_with(player, colour):
    """Return the hidden cells that have a colour somewhere in them, away from their sides."""
    camera = player.screen.board.camera
    return {
        cell
        for cell in player.screen.level.task.hidden
        if colour in colours_in(player, camera.box_of(cell).inset(camera.cell / 10))
    }


def test_the_panel_gives_the_search_its_order_and_the_total(player):
    player.play(replace(LOW_CLOUD, task=replace(LOW_CLOUD.task, algorithm="bfs", order="ULDR")))
    assert "Breadth-first search tries, in order ↑ up,  ← left,  ↓ down,  → right" in player.text
    assert "0 of 10" in player.text


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_counter_fills_a_box_in_a_strong_colour_for_each_land_cell(clouds, theme):
    clouds.app.services.settings.update(lambda it: replace(it, theme=theme))
    pencil(clouds, (0, 4))
    (label,) = (each.box for each in clouds.app.frame.printed if each.text == "Hidden land cells")
    x, y = label.x + 9, label.centre[1] + 22
    filled, empty = (colours_in(clouds, Box(x + across, y, 2, 2))[0] for across in (0, 21))
    assert dist(filled, empty) > 200


def test_the_mouse_alone_pencils_land_water_and_numbers(clouds):
    board = clouds.screen.board
    pencil(clouds, (0, 4), (1, 4), (1, 4), (0, 0))
    pencil(clouds, (0, 5), button=3)
    assert marks(clouds) == {(0, 4): LAND_MARK, (0, 5): WATER_MARK}
    clouds.click("Start over")
    clouds.click("Number")
    for step in ("Higher number", "Higher number", "Lower number"):
        clouds.click(step)
    clouds.drag(at(board, (0, 4)), at(board, (1, 4)))
    pencil(clouds, (4, 3))
    clouds.click("Water")
    pencil(clouds, (4, 4))
    assert marks(clouds) == {(0, 4): 2, (1, 4): 3, (4, 3): 4, (4, 4): WATER_MARK}
    assert "3 of 10" in clouds.text


def test_a_drag_is_one_move_and_counts_on_from_a_given_number(clouds):
    board = clouds.screen.board
    clouds.drag(at(board, (2, 8)), at(board, (3, 8)), at(board, (3, 7)))
    assert marks(clouds) == {(3, 8): 4, (3, 7): 5}
    clouds.drag(at(board, (5, 8)), at(board, (0, 8)))
    painted = {(3, 8): 4, (3, 7): 5, (4, 8): LAND_MARK, (5, 8): LAND_MARK}
    assert marks(clouds) == painted
    clouds.click("Undo")
    assert marks(clouds) == {(3, 8): 4, (3, 7): 5}
    clouds.click("Redo")
    assert marks(clouds) == painted


def test_the_keyboard_alone_pencils_land_water_and_long_numbers(clouds):
    clouds.press("space", "right", ".", "down", "1", "2", "left", "3", "4")
    assert marks(clouds) == {(0, 4): LAND_MARK, (0, 5): WATER_MARK, (1, 5): 12, (1, 4): 4}
    clouds.press("backspace", "right", "1", "0", "up", "0", "left", "left", "space", "7")
    assert marks(clouds) == {(0, 4): LAND_MARK, (1, 5): 10}
    clouds.press("x", "n", "space", "n", "n", "space")
    assert marks(clouds) == {(0, 4): LAND_MARK, (1, 4): LAND_MARK}


def test_the_first_n_goes_to_the_first_cloud_wherever_the_pointer_has_been(clouds):
    clouds.press("n", "space")
    clouds.move(at(clouds.screen.board, (4, 4)))
    clouds.press("n", ".")
    assert marks(clouds) == {(0, 4): LAND_MARK, (0, 5): WATER_MARK}


def test_the_tip_gives_the_keys_while_the_keyboard_is_in_use(clouds):
    with clouds.hiding("Click for land"), clouds.revealing("Space for land, full stop for water"):
        clouds.press("right")
    with clouds.revealing("Click for land"):
        clouds.move(at(clouds.screen.board, (4, 4)))


def test_nothing_is_committed_with_no_land_or_in_the_middle_of_a_drag(clouds):
    clouds.press("enter")
    pencil(clouds, (0, 4))
    clouds.down(at(clouds.screen.board, (1, 4)))
    clouds.press("enter")
    clouds.up()
    assert (len(marks(clouds)), saved(clouds).misses) == (2, ())


def test_a_miss_is_saved_at_once_and_told_when_the_search_reaches_it(clouds):
    pencil(clouds, (0, 4), (0, 5), (1, 4))
    with clouds.hiding("3 tries left"):
        clouds.press("enter")
    assert len(saved(clouds).misses) == 1
    with clouds.revealing("2 tries left"), clouds.revealing("to the 4 as its 5th cell"):
        clouds.wait(1.2)
    with clouds.hiding("That does not fit"):
        pencil(clouds, (0, 5))


def test_the_same_wrong_land_costs_nothing_again_whatever_the_notes(clouds):
    pencil(clouds, (0, 4))
    run_the_search(clouds)
    clouds.press("5")
    pencil(clouds, (0, 5), button=3)
    run_the_search(clouds)
    assert "That does not fit" in clouds.text
    assert "2 tries left" in clouds.text


def test_a_hand_in_keeps_apart_fillings_that_are_wrong_in_the_same_way_across_a_restart():
    record, attempt = Record(), Attempt()
    for cell in ((0, 5), (1, 5), (0, 5), (4, 4)):
        played = started(LOW_CLOUD, record)
        played.marks.push({cell: LAND_MARK})
        finish(played.commit())
        record, attempt = played.record, attempt.continued(played.attempt)
    said = "land that makes the 5 come 2nd"
    assert [(miss.said, miss.cause) for miss in attempt.misses] == [
        (said, "cloud-soon"),
        (f"{said}, on the 2nd try", "cloud-soon"),
        (f"{said}, on the 3rd try", "cloud-soon"),
    ]


def test_places_in_an_order_have_their_english_endings():
    places = map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21, 112, 123))
    assert " ".join(places) == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th 123rd"


def test_a_wrong_total_is_a_miss_though_every_number_agrees(player):
    player.play(STRAIGHT)
    pencil(player, (0, 2), (1, 2))
    assert "2 of 1 Too much land" in player.text
    run_the_search(player)
    assert "the clouds hide 1 land cell and you pencilled 2" in player.text
    assert player.screen.round.attempt.misses == (Miss("2 land cells, not 1", "cloud-total"),)


@pytest.mark.parametrize(
    ("board", "hidden", "land", "cause", "said", "words"),
    [
        (
            "###/#..",
            [(0, 1), (0, 2), (1, 1), (1, 2)],
            [(1, 2)],
            "cloud-soon",
            "land that makes the 4 come 2nd",
            "Your search comes to the 4 as its 2nd cell. That is too soon.",
        ),
        ("#../#..", [(0, 1)], [(0, 1)], "cloud-late", "the 2 come 3rd", "That is too late."),
        ("#.#", [(0, 1)], [(0, 1)], "cloud-late", "the 1 come 3rd", "joined it to earlier land"),
        ("###/...", [(0, 1), (1, 1)], [(1, 1)], "cloud-cut-off", "cuts the 3 off", "a new island"),
        ("##./#..", [(0, 1), (0, 2)], [(0, 1), (0, 2)], "cloud-search", "come 4th", "breadth"),
    ],
)
def test_a_miss_is_put_in_words_and_has_a_cause(board, hidden, land, cause, said, words):
    played = started(level_of(board, task=Clouds("dfs", tuple(hidden))))
    played.marks.push(dict.fromkeys(land, LAND_MARK))
    finish(played.commit())
    (miss,) = played.wrong_answers
    assert miss.cause == cause
    assert cause in CAUSES
    assert said in miss.said
    assert words in finish(played.last_miss())


@pytest.mark.slow
def test_the_clouds_blow_away_and_the_count_wins_whatever_the_notes(clouds):
    pencil(clouds, *TRUE_LAND)
    clouds.press("9", "enter")
    with clouds.revealing("How many different island shapes?"):
        clouds.wait(3.7)
    windy = picture(clouds)
    clouds.wait(0.5)
    assert picture(clouds) != windy
    clouds.press("ctrl+z", "x")
    assert (clouds.screen.round.filling, best(clouds)) == (TRUE_LAND, 0)
    clouds.guess(3)
    assert (clouds.screen_name, best(clouds)) == ("SolverReveal", 100)


def test_with_reduced_motion_the_verdict_comes_at_once(clouds):
    keep_still(clouds)
    pencil(clouds, *TRUE_LAND)
    clouds.press("enter")
    assert "Your land fits! How many different island shapes?" in clouds.text
    assert "Every land cell now shows its number." in clouds.text


def test_a_second_filling_is_accepted_and_said_not_to_be_the_levels_own(player):
    player.play(STRAIGHT)
    pencil(player, (1, 1))
    run_the_search(player)
    assert "Your land fits too" in player.text
    player.guess(2)
    assert best(player) == 100


def test_both_parts_share_the_tries_and_only_a_count_earns_consolation(clouds):
    pencil(clouds, (0, 5))
    run_the_search(clouds)
    clouds.press("x")
    clear_the_clouds(clouds)
    for number in (4, 4):
        clouds.guess(number)
    assert "Not 4 Twins have the same numbers in the same places." in clouds.text
    assert "Last try" in clouds.text
    clouds.guess(9)
    assert "Your land fitted. This sea has 3 different shapes." in clouds.text
    clouds.press("enter")
    assert (clouds.screen.outcome.solved, best(clouds)) == (False, 15)


def test_the_last_wrong_filling_is_shown_before_the_answer_and_earns_nothing(clouds):
    for cell in ((0, 4), (0, 5), (1, 5)):
        pencil(clouds, cell)
        run_the_search(clouds)
    assert "That does not fit" in clouds.text
    assert saved(clouds) == Record(seen=True, shown=True)
    pencil(clouds, (1, 4))
    clouds.press("h", "ctrl+z")
    assert len(marks(clouds)) == 3
    with clouds.revealing("What the clouds hid"):
        clouds.click("See the answer")
    assert cells_with(clouds, CROSS_COLOUR) == TRUE_LAND ^ marks(clouds).keys()
    clouds.click("Go on to the shapes")
    assert clouds.screen.outcome.score == 0


def test_show_me_numbers_the_true_land_and_crosses_only_wrong_marks_and_is_saved_first(clouds):
    clouds.press("h", "x")
    pencil(clouds, (0, 4), (0, 5))
    pencil(clouds, (1, 4), (1, 5), button=3)
    clouds.press("s", "enter")
    camera, printed = clouds.screen.board.camera, clouds.app.frame.printed
    written = {camera.cell_at(each.box.centre): each.text for each in printed}
    assert all(written[cell] == str(number) for cell, number in clouds.screen.round.numbers.items())
    assert cells_with(clouds, CROSS_COLOUR) == {(0, 5), (1, 4)}
    assert saved(clouds) == Record(seen=True, shown=True)


@pytest.mark.parametrize("is_counting", [False, True])
def test_show_me_works_in_either_part(clouds, is_counting):
    if is_counting:
        clear_the_clouds(clouds)
    clouds.press("h", "s", "enter", "enter")
    assert (clouds.screen_name, best(clouds)) == ("SolverReveal", 0)
    assert saved(clouds).shown


def test_a_round_resumes_in_either_part_with_its_hints(start):
    first = start().play(LOW_CLOUD)
    first.press("h", "h")
    pencil(first, (0, 5))
    run_the_search(first)
    before, hint = marks(first), first.screen.round.hints[0]
    first.press("escape")
    second = start().play(LOW_CLOUD)
    second.press("[")
    assert (marks(second), second.screen.hint) == (before, hint)
    run_the_search(second)
    assert "2 tries left" in second.text
    second.press("x")
    clear_the_clouds(second)
    second.guess(4)
    second.press("escape")
    third = start().play(LOW_CLOUD)
    assert "Not 4" in third.text
    third.guess(3)
    assert best(third) == 20


def test_a_damaged_save_keeps_what_it_can_and_does_not_skip_the_clouds():
    work = {
        "marks": [[[0, 4], 2], [[0, 0], 0], [[1, 4], -7], "torn", [[0, 5], -1]],
        "is_clear": True,
        "wrong_counts": "torn",
        "given_hints": [["Off the board", [[99, 0]], [], False], 5],
    }
    played = started(LOW_CLOUD, Record(misses=(0,), hints=2, work=work))
    assert played.marks.now == {(0, 4): 2, (0, 5): WATER_MARK}
    assert (played.is_clear, played.hints, played.worth) == (False, [], 50)
    finish(played.take_hint())
    resumed = started(LOW_CLOUD, replace(played.record, work=json.loads(json.dumps(played.work))))
    assert (resumed.hints, resumed.worth) == (played.hints, 40)


def test_the_authors_hint_comes_first_and_then_a_step_that_can_be_undone(player):
    played = player.play(replace(LOW_CLOUD, hint="Start at the top.")).screen.round
    player.press("h")
    assert "Hint 1 Start at the top." in player.text
    assert not marks(player)
    player.press("h")
    hint, settled = player.screen.hint, marks(player)
    assert "Hint 2 Missing numbers: " in player.text
    assert hint.cells == settled.keys()
    assert hint.evidence
    player.press("ctrl+z")
    assert not marks(player)
    player.press("h")
    assert (marks(player), played.worth) == (settled, 80)


@pytest.mark.parametrize(
    ("keys", "cell", "words"),
    [
        (["right", "right", "space"], (0, 5), "is water, not land"),
        (["."], (0, 4), "is land, not water"),
        (["6"], (0, 4), "not number 6"),
    ],
)
def test_a_hint_mends_a_wrong_mark_and_charges_for_it_once(clouds, keys, cell, words):
    clouds.press(*keys, "h", "ctrl+z", "h")
    assert marks(clouds)[cell] == (LAND_MARK if cell in TRUE_LAND else WATER_MARK)
    assert words in clouds.text
    assert (clouds.screen.hint.cells, clouds.screen.round.worth) == ({cell}, 90)


def test_a_hint_says_which_number_a_wrong_mark_would_spoil(clouds):
    pencil(clouds, (0, 5))
    clouds.press("h")
    assert "you would have land that makes the 4 come 5th." in clouds.text
    assert clouds.screen.hint.evidence == {(2, 4)}


def test_the_cursor_leaves_a_hints_ring_in_sight(clouds):
    clouds.press("h")
    cell = min(clouds.screen.hint.cells)
    box = clouds.screen.board.camera.box_of(cell)
    ring = colours_in(clouds, box).count(HALO_ON_DARK)
    clouds.move(box.centre)
    assert colours_in(clouds, box).count(HALO_ON_DARK) == ring > 0


def test_a_hint_is_free_when_the_land_is_right(clouds):
    pencil(clouds, *TRUE_LAND)
    clouds.press("h")
    assert "Your land is right" in clouds.text
    assert clouds.screen.round.worth == 100


def test_a_hint_gives_a_cell_away_when_no_step_is_left(player):
    played = player.play(BENT).screen.round
    for _ in until(lambda: played.needs_only_a_commit):
        player.press("h")
    assert "No short step is left" in player.text
    assert marks(player)[1, 1] == 3


def test_the_counting_has_hints_of_its_own(clouds):
    clear_the_clouds(clouds)
    clouds.press("h")
    assert "There are 4 islands" in clouds.text
    clouds.press("h")
    assert len(clouds.screen.hint.cells) == 14
    assert "No more hints" in clouds.text


@pytest.mark.parametrize("difficulty", [1, 3, 5])
def test_hints_alone_solve_a_level_and_count_as_being_shown_it(difficulty):
    played = started(finish(make_level(7, difficulty)))
    for _ in until(lambda: played.needs_only_a_commit, most=100):
        finish(played.take_hint())
        named = played.hints[-1].evidence & played.clues.task.hidden
        assert all(played.marks.now[cell] == played.numbers[cell] for cell in named)
    finish(played.commit())
    played.guess(played.truth.distinct)
    assert played.outcome.solved
    assert played.record.shown


def test_a_win_with_one_hint_does_not_count_as_being_shown(clouds):
    clouds.press("h", "x")
    clear_the_clouds(clouds)
    clouds.guess(3)
    assert saved(clouds) == Record(best=90, seen=True)


@pytest.mark.parametrize("keys", [[], ["w"]])
def test_the_picture_is_the_same_whatever_lies_hidden(player, keys):
    keep_still(player)
    seen = []
    for level in (STRAIGHT, BENT):
        player.play(level).press(*keys)
        untouched = picture(player)
        pencil(player, (1, 1))
        pencilled = picture(player)
        pencil(player, (1, 0))
        player.press("enter")
        seen.append((untouched, pencilled, picture(player)))
        player.press("escape")
    assert seen[0] == seen[1]
    assert all(first != second for first, second in combinations(seen[0], 2))


def test_among_0s_and_1s_a_hidden_cell_shows_no_digit(clouds):
    keep_still(clouds)
    cell = clouds.app.frame.rect(clouds.screen.board.camera.box_of((4, 7)).inset(8))
    under_cloud = pygame.image.tobytes(clouds.window.surface.subsurface(cell), "RGB")
    clouds.press("w")
    assert clouds.screen.board.is_raw
    assert pygame.image.tobytes(clouds.window.surface.subsurface(cell), "RGB") == under_cloud


def test_hundreds_of_hidden_cells_fit_the_panel(player):
    hidden = tuple((row, column) for row in range(1, 40) for column in range(40))
    player.play(level_of("/".join(["#" * 40] * 40), task=Clouds("bfs", hidden)))
    pencil(player, (20, 20))
    assert "1 of 1,560" in player.text
    assert not layout_faults(player.app.frame)


def test_the_rim_of_a_cloud_hides_the_coast_of_the_land_beside_it(clouds):
    frame, camera = clouds.app.frame, clouds.screen.board.camera
    coast = frame.rect(camera.box_of((5, 6)))
    sand_x = round(coast.right - 0.1 * coast.w)
    pixels = [frame.surface.get_at((sand_x, y)) for y in range(coast.top + 8, coast.bottom - 8)]
    assert all(pixel.b >= pixel.r > 150 for pixel in pixels)  # cloud is bluish, and sand yellow


def test_cloud_keeps_off_a_pencilled_cell_beside_it(clouds):
    pencil(clouds, (4, 7))
    camera = clouds.screen.board.camera
    edge = camera.box_of((4, 7)).inset(camera.cell * 0.08, camera.cell * 0.3).take_right(2)
    assert all(
        colour[0] > colour[2] or colour[1] > colour[2] for colour in colours_in(clouds, edge)
    )


def test_no_cloud_or_shadow_reaches_the_edge_at_which_the_board_is_cropped(player):
    keep_still(player)
    edges = []
    for hidden in ([(3, 3)], product(range(7), range(7))):
        player.play(level_of("/".join(["......."] * 7), task=Clouds("dfs", tuple(hidden))))
        view = player.screen.board.camera.view.inset()
        edges.append(colours_in(player, view.take_top(1)) + colours_in(player, view.take_bottom(1)))
        player.press("escape")
    assert max(map(dist, *edges)) < 3


def test_a_wrong_filling_can_be_drawn_before_its_search_has_found_a_cell(player):
    player.play(LOW_CLOUD)
    pencil(player, (0, 4))
    player.pause()
    with player.revealing("Skip"):
        player.send(*key_events("enter"), seconds=0)
