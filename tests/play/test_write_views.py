"""The views beside the code in Write it: the run as it plays, and its result."""

from dataclasses import replace

import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.judge.exercises.result import Result, Scene, Showing, ShownCall
from game.judge.imitations import Cause
from game.judge.recording import Claim
from game.judge.report import Lead
from game.judge.walkthrough import schedule_for
from game.play.write.result_view import ResultView
from game.play.write.run_view import RunView
from game.puzzles.exercises import EXERCISES
from game.screens.screen import Screen, Show
from game.widgets.box import Box
from game.widgets.theme import GOLD
from tests.layout import holds, layout_faults
from tests.play.writing import NEVER_STOPS, code_of, open_step, run, write

GRID = Grid.parse("110/001")
RUN_BOX = Box(20, 20, 380, 270)
RESULT_BOX = Box(20, 300, 380, 196)
BLANK = Scene(None, (), (), None, 0, 0, 0, "")
COUNTING = [BLANK._replace(line=number, words=f"Scene {number}.") for number in range(1, 61)]
FAILURE = Result("fail", "It is wrong", "It returns 2.", (GRID,) * 8, 2)
LEAD = Lead(4, Cause("bounds", "It forgets one end."), (), "")


class BothViews(Screen):
    """A screen with just the two views, at the size that they have in the smallest window."""

    def __init__(self, services):
        super().__init__(services)
        self.run_view, self.result_view = RunView(GRID), ResultView()
        self.result, self.is_running = None, False

    def tick(self, seconds):
        self.run_view.tick(seconds)
        return True

    def draw(self, frame):
        self.run_view.draw(frame, RUN_BOX)
        self.result_view.draw(
            frame, RESULT_BOX, self.result, is_running=self.is_running, takeaway="Mind the edge."
        )


@pytest.fixture
def viewer(player):
    return player.open(Show(BothViews(player.app.services)))


def play(viewer, scenes, *, has_failed=False, **fields):
    """Start to play these scenes on `GRID`, and return their `Showing`."""
    schedule = finish(schedule_for(GRID, len(scenes) - 1, (), ()))
    showing = replace(Showing(GRID, scenes, schedule, [], [], [], []), **fields)
    viewer.screen.run_view.show(showing, has_failed=has_failed)
    viewer.send()
    return showing


def tell(viewer, result, *, is_running=False):
    """Show a result."""
    viewer.screen.result, viewer.screen.is_running = result, is_running
    viewer.send()


def place_of_text(viewer, text):
    """Return the box of the one line on the screen that is exactly this text."""
    (box,) = (each.box for each in viewer.app.frame.printed if each.text == text)
    return box


def test_a_run_is_stepped_by_keys_and_by_the_mouse(viewer):
    view = viewer.screen.run_view
    assert view.line is None
    play(viewer, COUNTING)
    viewer.press("space", "right", "right")
    assert (view.line, "Scene 3." in viewer.text) == (3, True)
    viewer.click("left")
    assert view.line == 2
    viewer.drag("scrubber", (RUN_BOX.right, RUN_BOX.bottom - 10))
    assert view.line == 60


def test_a_pass_plays_from_its_start_and_a_failure_soon_reaches_its_end(viewer):
    play(viewer, COUNTING)
    viewer.wait(3)
    assert 1 < viewer.screen.run_view.line < 20
    play(viewer, COUNTING, has_failed=True)
    assert viewer.screen.run_view.line < 60
    viewer.wait(3)
    assert viewer.screen.run_view.line == 60


def test_a_run_that_is_given_again_does_not_start_again(viewer):
    showing = play(viewer, COUNTING)
    viewer.press("end")
    viewer.screen.run_view.show(showing)
    assert viewer.screen.run_view.line == 60


def test_with_reduced_motion_a_run_opens_still_on_its_last_scene(viewer):
    viewer.app.services.settings.update(lambda it: replace(it, reduced_motion=True))
    play(viewer, COUNTING)
    assert (viewer.screen.run_view.line, viewer.screen.run_view.tick(1)) == (60, False)


@pytest.mark.parametrize("cell", [(0, 1), (1, 0)], ids=["land", "water"])
def test_a_mark_stays_when_its_cell_is_read_and_goes_when_the_run_goes_back(viewer, cell):
    scenes = [BLANK, BLANK._replace(marked=1), BLANK._replace(marked=1, reached=1)]
    play(viewer, scenes, reached=[cell], marked=[cell])
    viewer.wait(2)
    name = place_of_text(viewer, f"{cell[0]},{cell[1]}")
    pixel = round(name.centre[0]), round(name.y - 6)

    def is_gold():
        colour = viewer.window.surface.get_at(pixel)
        return all(abs(ours - gold) < 40 for ours, gold in zip(colour[:3], GOLD, strict=True))

    assert is_gold()
    viewer.press("home")
    assert not is_gold()


@pytest.mark.parametrize("cell", [(-1, 0), (0, -2), (3, 4), (0, 90)], ids=str)
def test_a_place_off_the_board_is_named_and_in_sight(viewer, cell):
    play(viewer, [BLANK._replace(cell=cell)] * 2)
    assert holds(RUN_BOX, place_of_text(viewer, f"{cell[0]},{cell[1]}"))
    assert layout_faults(viewer.app.frame) == []


def test_a_deep_stack_keeps_its_newest_calls_with_the_running_one_on_top(viewer):
    calls = tuple(ShownCall(f"fill(0, {c})", is_repeat=False) for c in range(30))
    with viewer.revealing("Your calls"):
        play(viewer, [BLANK._replace(calls=calls)] * 2)
    heights = [place_of_text(viewer, text).y for text in ("fill(0, 29)", "fill(0, 28)", "…")]
    assert heights == sorted(heights)
    assert layout_faults(viewer.app.frame) == []


def test_twins_put_one_key_in_the_list(viewer):
    claims = [Claim(1, 0, frozenset({(0, 0), (0, 1)})), Claim(2, 0, frozenset({(1, 2)}))]
    play(viewer, [BLANK._replace(claims=n) for n in range(3)], claims=claims, keys=["((0, 0),)"])
    with viewer.hiding("0 keys"), viewer.revealing("1 key A ((0,0),)"):
        viewer.press("end")


def test_calls_are_shown_under_the_keys_until_all_have_returned(viewer):
    calls = tuple(ShownCall(text, is_repeat=False) for text in ("count_distinct(…)", "fill(1, 2)"))
    claims = [Claim(1, 0, frozenset({(0, 0), (0, 1)}))]
    scenes = [BLANK._replace(claims=1, calls=calls), BLANK._replace(claims=1)]
    play(viewer, scenes, claims=claims, keys=["((0, 0),)"])
    assert place_of_text(viewer, "1 key").y < place_of_text(viewer, "fill(1, 2)").y
    assert "fill(1, 2) is running." in viewer.text
    assert layout_faults(viewer.app.frame) == []
    with viewer.hiding("Your calls"):
        viewer.press("end")


def test_long_values_leave_room_for_short_ones_and_are_made_safe(viewer):
    variables = (("seen", "(0,0), " * 40), ("keys", "x" * 300), ("r", "1"), ("note", "\x1b[2J"))
    play(viewer, [BLANK._replace(variables=variables)] * 2)
    assert all(words in viewer.text for words in ("seen=(0,0)", "keys=x", "r=1", r"note=\x1b[2J"))
    assert layout_faults(viewer.app.frame) == []


@pytest.mark.parametrize(
    ("result", "is_running", "words"),
    [
        (None, False, "Press Run"),
        (FAILURE, True, "Looking for the line…"),
        (replace(FAILURE, line=7), False, "Look at line 7."),
        (replace(FAILURE, line=7, lead=LEAD), False, "Look at line 4. It forgets one end."),
        (replace(FAILURE, lead=LEAD, blamed=EXERCISES["fill"]), False, "line 4 of step 3."),
        (replace(FAILURE, words="It prints \x07."), False, r"It prints \x07."),
        (replace(FAILURE, standing="so far"), True, "Larger boards are being tried"),
        (replace(FAILURE, standing="pass"), False, "Mind the edge."),
    ],
)
def test_a_result_says_what_comes_next(viewer, result, is_running, words):
    tell(viewer, result, is_running=is_running)
    assert words in viewer.text


def test_a_long_explanation_is_whole_and_a_longer_one_scrolls(viewer):
    tell(viewer, replace(FAILURE, words="It goes wrong. " * 24, lead=LEAD))
    assert viewer.text.count("wrong.") == 24
    assert "It forgets one end." in viewer.text
    tell(viewer, replace(FAILURE, words="It goes wrong. " * 50, lead=LEAD))
    with viewer.revealing("Look at line 4."):
        viewer.roll("result", -10)


@pytest.mark.slow
def test_keys_type_in_the_editor_until_it_is_left_and_then_play_the_run(player):
    write(open_step(player, "fill"), NEVER_STOPS)
    run(player)
    player.wait(3)
    assert player.text.count("fill(0, 0)") > 1
    player.press("space")
    assert code_of(player) == f"{NEVER_STOPS} "
    player.press("escape")
    with player.revealing("fill(grid, 0, 0, seen) begins."):
        player.press("home")
