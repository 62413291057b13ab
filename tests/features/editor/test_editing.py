"""Changing a level, reshaping its board, and solving it as it changes."""

from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid, inverted
from game.core.jobs import finish
from game.core.level import Level
from game.core.rules import Pose, Rules
from game.core.solver import solve
from game.features.editor.state.editing import Editing
from game.features.editor.state.live_solver import LiveSolver
from game.features.editor.state.reshaping import rectangle_cells, resized

cells = st.tuples(st.integers(0, 6), st.integers(0, 6))
any_rules = st.builds(Rules, st.booleans(), st.booleans(), st.booleans())


def held(picture, cell):
    """Return the piece made by picking up the island at a cell of a board."""
    editing = Editing(Level(Grid.parse(picture)))
    editing.pick_up(cell)
    return editing.piece


def families(solution):
    """Return a solution's families as sets of islands, so that their numbers do not matter."""
    return {frozenset(solution.islands[n] for n in members) for members in solution.families}


def test_resizing_keeps_the_land_at_the_anchor():
    grid = Grid.parse("10/11")
    assert str(resized(grid, 3, 3)) == "100/110/000"
    assert str(resized(grid, 3, 3, (1, 1))) == "000/010/011"
    assert str(resized(grid, 2, 4, (0.5, 0.5))) == "0100/0110"
    assert str(resized(grid, 1, 2, (1, 0))) == "11"


def test_inverting_and_trimming():
    assert str(inverted(Grid.parse("100/011"))) == "011/100"
    for before, after in (("0000/0100/0010", "10/01"), ("000/000", "000/000")):
        editing = Editing(Level(Grid.parse(before)))
        editing.trim()
        assert str(editing.grid) == after


def test_a_rectangle_stops_at_the_edge():
    assert rectangle_cells((1, 1), (-5, 9), Grid.blank(2, 3)) == [(0, 1), (0, 2), (1, 1), (1, 2)]


def test_a_piece_passes_over_land_without_harming_it():
    piece = held("10100", (0, 0))
    assert str(piece.slid((0, 2)).grid) == "00100"
    assert str(piece.slid((0, 2)).slid((3, 99)).grid) == "00101"


def test_a_turned_piece_stays_whole_or_does_not_turn():
    assert str(held("111/000/000", (0, 0)).posed(Pose(1)).grid) == "010/010/010"
    assert held("111/000", (0, 0)).posed(Pose(1)) is None


def test_four_turns_bring_a_piece_home():
    piece = start = held("000000/001000/001000/001100/000000", (1, 2))
    for _ in range(4):
        piece = piece.posed(Pose(1))
    assert piece == start


def test_a_copy_touches_nothing_even_at_a_corner():
    assert finish(held("10000/00010", (0, 0)).twin().in_open_water()) is None
    assert str(finish(held("1000", (0, 0)).twin().in_open_water()).grid) == "1010"


def test_a_gesture_is_undone_whole():
    editing = Editing(Level(Grid.blank(1, 2)))
    for title in ("A", "Ab", "Abc"):
        editing.change("title", title=title)
    editing.change("hint", hint="x")
    editing.undo()
    assert (editing.level.title, editing.level.hint) == ("Abc", "")
    editing.undo()
    assert not editing.level.title
    assert not editing.can_undo
    editing.redo()
    assert editing.level.title == "Abc"


def test_a_bare_grid_keeps_the_words_and_a_whole_level_brings_its_own():
    editing = Editing(Level(Grid.blank(1, 1), "Mine", hint="Look"))
    editing.import_level(Level(Grid.parse("11"), "Example 1"))
    assert editing.level == Level(Grid.parse("11"), "Mine", hint="Look")
    editing.import_level(theirs := Level(Grid.parse("101"), "Theirs", "Someone"))
    assert editing.level == theirs


@given(st.sets(cells), st.lists(st.tuples(st.sets(cells, max_size=4), st.booleans())), any_rules)
def test_the_live_solver_agrees_with_the_solver(land, edits, rules):
    live, grid = LiveSolver(), Grid.blank(7, 7).painted(land, land=True)
    for flips, steady in edits:
        grid = grid.flipped(flips)
        assert families(finish(live.solve(grid, rules, steady=steady))) == families(
            solve(grid, rules)
        )
    assert finish(live.solve(grid, rules)) == solve(grid, rules)


def test_the_live_solver_follows_a_change_of_rules():
    live, grid = LiveSolver(), Grid.parse("1101/0001")
    assert finish(live.solve(grid, Rules())).distinct == 2
    assert finish(live.solve(grid, Rules(rotations=True))).distinct == 1


def test_families_keep_their_letters_during_a_stroke():
    live = LiveSolver()
    finish(live.solve(Grid.parse("00110111"), Rules()))
    during = finish(live.solve(Grid.parse("10110111"), Rules(), steady=True))
    assert [during.family_of[during.island_at[0, c]] for c in (0, 2, 5)] == [2, 0, 1]


def test_a_cut_island_keeps_its_letter_in_the_larger_part():
    live = LiveSolver()
    finish(live.solve(Grid.parse("11111"), Rules()))
    during = finish(live.solve(Grid.parse("10111"), Rules(), steady=True))
    assert during.family_of[during.island_at[0, 4]] == 0
