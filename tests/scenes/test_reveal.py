import pygame
import pytest

from game.core.rules import Rules
from game.ui.theme import DARK, label_colour
from tests.player import at, level_of

BOARD = "11011/10000/00001/11011"


@pytest.fixture
def reveal(player):
    player.play(level_of(BOARD)).guess(3)
    return player


def colour_at(player, cell):
    """Off the middle, clear of letters and paths."""
    box = player.scene._animation.board.camera.box_of(cell)
    return player.window.surface.get_at((int(box.x + box.w * 0.75), int(box.y + box.h * 0.75)))[:3]


def picture(player):
    view = player.app.frame.rect(player.scene._animation.board.camera.view)
    return pygame.image.tobytes(player.window.surface.subsurface(view), "RGB")


def test_it_plays_by_itself_and_names_each_landing(reveal):
    said = []
    for _ in range(200):
        reveal.wait(0.1)
        said += [x.text for x in reveal.app.frame.printed if x.text.startswith(("new", "same"))]
    assert list(dict.fromkeys(said)) == ["new: A", "new: B", "new: C", "same as B"]
    assert colour_at(reveal, (0, 4)) == colour_at(reveal, (3, 1)) == label_colour(1)


def test_stepping_shows_the_frontier_and_takes_it_back(reveal):
    reveal.press("home", "right", "right")
    assert colour_at(reveal, (0, 1)) == DARK.active
    reveal.press("right")
    assert colour_at(reveal, (0, 1)) == DARK.visited
    reveal.press("left", "left")
    assert colour_at(reveal, (0, 1)) == DARK.turf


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
    before = reveal.scene.playback.moment
    assert 0 < before.landed < 4
    reveal.click("BFS")
    after = reveal.scene.playback.moment
    assert (after.trace.algorithm, after.landed) == ("bfs", before.landed)


def test_pointing_lights_a_whole_family(reveal):
    reveal.press("end")
    animation = reveal.scene._animation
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
    reveal.wait(2)
    frame = reveal.app.frame
    reveal.wait(1)
    assert reveal.app.frame is frame
