import pygame
import pytest

from game.core.level import Chapter, Detail
from game.core.rules import Rules
from game.puzzles.context import LevelContext
from game.screens.requests import Play
from game.widgets.theme import label_colour
from tests.player import at, level_of

BOARD = "11011/10000/00001/11011"


@pytest.fixture
def reveal(player):
    player.play(level_of(BOARD)).guess(3)
    player.pause()  # for the tick to go
    player.pause()
    return player


def colour_at(player, cell):
    """Return the colour of a cell of the reveal's board, for an approximate comparison.

    It is read off the middle, clear of letters and paths. It is approximate because every other
    cell is a little darker.
    """
    box = player.screen._animation.board.camera.box_of(cell)
    colour = player.window.surface.get_at((int(box.x + box.w * 0.75), int(box.y + box.h * 0.75)))
    return pytest.approx(colour[:3], abs=25)


def picture(player):
    grid = player.screen.level.grid
    view = player.app.frame.rect(
        player.screen._animation.board.camera.box_of((0, 0), grid.height, grid.width)
    )
    return pygame.image.tobytes(player.window.surface.subsurface(view), "RGB")


def test_it_plays_by_itself_and_names_each_landing(reveal):
    said = []
    for _ in range(250):
        reveal.wait(0.1)
        said += [x.text for x in reveal.app.frame.printed if x.text.startswith(("new:", "same"))]
    assert list(dict.fromkeys(said)) == ["new: A", "new: B", "new: C", "same as B"]
    assert colour_at(reveal, (0, 4)) == label_colour(1) == colour_at(reveal, (3, 1))


def test_stepping_shows_the_frontier_and_takes_it_back(reveal):
    reveal.press("home", "right", "right")
    assert colour_at(reveal, (0, 1)) == reveal.app.frame.theme.active
    reveal.press("right")
    assert colour_at(reveal, (0, 1)) == reveal.app.frame.theme.visited
    reveal.press("left", "left")
    assert colour_at(reveal, (0, 1)) == reveal.app.frame.theme.turf


@pytest.mark.parametrize("rules", [Rules(), Rules(diagonals=True)])
def test_a_moment_looks_the_same_however_it_was_reached(start, rules):
    level = level_of("111011/101001/111010/000111", rules=rules)
    direct, wandering = start().play(level), start().play(level)
    for player in (direct, wandering):
        player.guess(99)
        player.press("s", "space")
    wandering.press("end", "left", "up", "a", "right", "a", "home", *["right"] * 12, *["left"] * 5)
    direct.press("home", *["right"] * 7)
    assert picture(direct) == picture(wandering)


def test_the_scrubber_seeks_and_the_algorithm_switches_in_place(reveal):
    bar = reveal.control("scrubber").box
    reveal.drag((bar.x + 9, bar.centre[1]), bar.centre)
    before = reveal.screen.playback.moment
    assert 0 < before.landed < 4
    reveal.click("BFS")
    after = reveal.screen.playback.moment
    assert (after.trace.algorithm, after.landed) == ("bfs", before.landed)


def test_pointing_lights_a_whole_family(reveal):
    reveal.press("end")
    animation = reveal.screen._animation
    for point in (at(animation.board, (0, 3)), animation.shelf.card_of(1).centre):
        reveal.move(point)
        assert colour_at(reveal, (3, 1)) == label_colour(1)
        assert colour_at(reveal, (0, 1)) != label_colour(0)


def test_the_shelf_scrolls_through_hundreds_of_shapes(player):
    rows = [f"{n:09b}" for n in range(200)]
    combs = [["1" * 9, row, "0" * 9] for row in rows]
    lines = [
        "0".join(c[part] for c in combs[at : at + 10])
        for at in range(0, 200, 10)
        for part in range(3)
    ]
    player.play(level_of("/".join(lines))).guess(200)
    player.press("end")
    player.roll("shelf", -1000)
    assert "GR" in player.text.split()


def test_a_still_reveal_is_not_redrawn(reveal):
    reveal.press("end")
    reveal.wait(3)  # for the stars
    frame = reveal.app.frame
    reveal.wait(1)
    assert reveal.app.frame is frame


TEES = "1110111/0100010"


def revealed(player, picture, answer, **fields):
    player.play(level_of(picture, **fields)).guess(answer)
    return player


def test_the_stack_and_the_key_follow_the_fill(player):
    revealed(player, TEES, 1).press("home", *["right"] * 5)
    assert "Stack last in, first out 0,0 0,1 1,1 Key (0,0) (0,1) (0,2) (1,1)" in player.text


def test_the_queue_holds_what_is_found_and_the_key_has_it_already(player):
    revealed(player, TEES, 1).press("a", "home", *["right"] * 6)
    assert "Queue first in, first out 0,2 1,1 Key (0,0) (0,1) (0,2) (1,1)" in player.text


def test_the_set_holds_one_key_for_twins_even_where_they_are_turned(player):
    revealed(player, "1101/0001", 1, rules=Rules(rotations=True)).press("end")
    assert "A ×2 (0,0) (0,1)" in player.text
    player.move(at(player.screen._animation.board, (1, 3)))
    assert "Key shape A (0,0) (0,1)" in player.text


def test_a_large_island_abbreviates_and_says_by_how_much(player):
    revealed(player, "/".join(["1" * 20] * 20), 1).press("end")
    (last,) = [each.text for each in player.app.frame.printed if "…" in each.text]
    assert player.text.count("(0,") + int(last.rpartition("…")[2].split()[0]) == 400


def test_long_keys_that_start_alike_show_where_they_differ(player):
    rows = ["1" * 30, "0" * 29 + "1", "0" * 30, "1" * 30, "0" * 28 + "10"]
    revealed(player, "/".join(rows), 2).press("end")
    assert "B ×1 30 before… (1,28)" in player.text


def test_a_key_that_is_the_start_of_another_shows_its_own_end(player):
    rows = ["1" * 31, "0" * 31, "1" * 30 + "0"]
    revealed(player, "/".join(rows), 2).press("end")
    assert "B ×1 29 before… (0,29)" in player.text


def test_small_cells_get_a_close_up_for_their_offsets(player):
    revealed(player, "/".join(["0" * 40] * 29 + ["11" + "0" * 38]), 1)
    player.press("home", "right", "right")
    assert [each.text for each in player.app.frame.printed].count("0,1") == 2  # and on the stack


@pytest.mark.parametrize("detail", Detail)
def test_each_chapter_shows_one_thing_more(player, detail):
    player.open(Play(LevelContext(Chapter((level_of(TEES),), detail=detail)))).guess(1)
    player.press("end")
    shown = [words in player.text for words in ("Stack", "Key", "(0,0) (0,1)")]
    assert shown == [detail >= each for each in (Detail.WAITING, Detail.KEY, Detail.SET)]


def test_the_takeaway_and_the_score_are_there_at_once_and_the_remark_at_the_end(player):
    revealed(player, BOARD, 3, takeaway="Twins count once.")
    assert "You said 3. Right!" in player.text
    assert "Twins count once." in player.text
    assert player.app.services.progress.of(player.screen.level).best == 100
    assert "100 points" in player.text
    assert "The set of keys so far" in player.text
    with player.revealing("First try, no hints."):
        player.wait(25)


@pytest.mark.parametrize(
    ("tagged", "letters"),
    [([(2, 4), (0, 3), (0, 0)], "CBA"), ([(0, 3)], "BAC"), ([(0, 3), (3, 0)], "ABC")],
    ids=["every family", "one family", "twins tagged apart"],
)
def test_the_reveal_keeps_the_players_letters_if_they_are_right(player, tagged, letters):
    player.play(level_of(BOARD))
    for cell in tagged:
        player.click(at(player.screen.board, cell), 3)
    player.guess(3)
    player.press("end")
    player.wait(3)  # for the stars
    for letter, cell, count in zip(letters, [(0, 1), (0, 4), (3, 4)], (1, 2, 1), strict=True):
        assert colour_at(player, cell) == label_colour("ABC".index(letter))
        assert f"{letter} ×{count}" in player.text


@pytest.mark.slow
@pytest.mark.parametrize("detail", [Detail.OFFSETS, Detail.SET])
def test_the_label_for_a_landing_stays_clear_of_the_words_under_a_full_shelf(player, detail):
    bars = "/".join(("1" * length).ljust(12, "0") + "/" + "0" * 12 for length in range(1, 13))
    chapter = Chapter((level_of(bars, takeaway="Twins count once."),), detail=detail)
    player.open(Play(LevelContext(chapter))).guess(12)
    bottoms = []
    for _ in range(150):
        player.wait(0.2)
        printed = {each.text: each.box for each in player.app.frame.printed}
        bottoms += [box.bottom for text, box in printed.items() if text.startswith("new:")]
    assert max(bottoms) < printed["Twins count once."].y


def test_the_stars_do_not_wait_while_a_miss_is_pointed_out(player):
    revealed(player, BOARD, 4).sort("ABCB")
    player.wait(1)
    assert "About your miss" in player.text
    points = next(each.box for each in player.app.frame.printed if each.text == "70 points")
    second_star = int(points.x - 50), int(points.centre[1])
    assert player.window.surface.get_at(second_star)[:3] == player.app.frame.theme.gold


def test_few_things_have_buttons_and_the_rest_keep_their_keys(reveal):
    names = {each.name for each in reveal.app.frame.controls if each.activate}
    assert names == {"back", "More", "Help", "space", "DFS", "BFS", "Done", "Play again"}
    reveal.press("+")
    assert "2×" in reveal.text


def test_the_choice_of_search_is_remembered(reveal, start):
    reveal.press("a")
    assert revealed(start(), TEES, 1).screen.playback.trace.algorithm == "bfs"
