import json
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level
from game.files.reader import read_text
from game.puzzles.steer.rules import Steer, flags_found, solutions
from game.puzzles.table import editing_of, printing_of
from tests import oracle

GRID = Grid.parse("###..../##.#.../######./###..##/##...../#####..")
FLAGS = ((2, 2), (3, 0), (5, 3))


@pytest.mark.parametrize(
    ("algorithm", "ways"), [("dfs", [(3, 1), (4, 1)]), ("bfs", [(1, 0), (2, 0)])]
)
def test_the_example_in_the_manual(algorithm, ways):
    found = finish(solutions(GRID, Steer(algorithm, FLAGS, 1)))
    assert found.ways == tuple(frozenset({cell}) for cell in ways)


def test_the_flags_are_found_in_the_order_of_the_search():
    assert finish(flags_found(GRID, Steer("dfs", FLAGS, 1))) == (FLAGS[0], FLAGS[2], FLAGS[1])


@given(
    st.lists(st.lists(st.sampled_from([0, 1, 1]), min_size=4, max_size=4), min_size=4, max_size=4),
    st.sampled_from(["dfs", "bfs"]),
    st.permutations("RDLU").map("".join),
    st.randoms(use_true_random=False),
)
def test_the_search_finds_just_the_solutions_that_trying_everything_does(
    rows, algorithm, order, dice
):
    grid = Grid(rows)
    assume(len(grid.land()) > 3)
    task = Steer(algorithm, tuple(dice.sample(grid.land(), 3)), 1, order)
    fewest = next(filter(None, (oracle.steerings(grid, task, flips) for flips in range(4))), set())
    assert set(finish(solutions(grid, task)).ways) == fewest


@pytest.mark.parametrize(
    ("changes", "message", "is_error"),
    [
        ({}, "proved: Par is 1 flip, the fewest that work, with 2 solutions.", False),
        ({"flips": 2}, "wrong: Par is 2 flips, but the fewest is 1.", True),
        ({"flags": FLAGS[:1]}, "wrong: It needs at least two flags for the search to find.", True),
        ({"flags": FLAGS[::2]}, "wrong: The search already finds the flags in order.", True),
        ({"flags": ((2, 2), (0, 0))}, "wrong: No 3 flips or fewer put these flags in order.", True),
    ],
)
def test_check_says_what_is_so(changes, message, is_error):
    level = Level(GRID, task=replace(Steer("dfs", FLAGS, 1), **changes))
    assert finish(editing_of(level).check()) == [(message, is_error)]


def test_a_search_that_runs_out_claims_only_what_it_has_ruled_out():
    grid, task = Grid.parse("/".join(["1" * 30] * 30)), Steer("bfs", ((29, 29), (9, 9)), 1)
    found = finish(solutions(grid, task, budget=5000))
    assert (found.ways, found.ruled_out) == ((), 0)


@pytest.mark.parametrize(
    ("task", "rest", "complaint"),
    [
        ({"flags": [[0, 3]]}, {}, r"flag 1, at \[0, 3\], is on water"),
        (
            {"flags": [[2, 2], [-1, 0]]},
            {},
            r"flag 2, .* is off the board, whose last cell is \[5, 6\]",
        ),
        ({"flags": [[2, 2], [2, 2]]}, {}, "the same cell as flag 1"),
        (
            {"flags": [2, 2]},
            {},
            r'"flags" must be a list of at most 9 cells, each as \[row, column\]',
        ),
        ({"flags": [[2, "x"]]}, {}, '"flags" must be a list'),
        ({"flags": [[2, 2, 2]]}, {}, '"flags" must be a list'),
        ({"flags": None}, {}, 'there is no "flags"'),
        ({"flips": 4}, {}, '"flips" must be a whole number from 1 to 3'),
        ({"order": "RDL"}, {}, '"order" cannot be "RDL"'),
        ({"algorithm": "a*"}, {}, '"algorithm" must be one of'),
        ({}, {"rules": {"diagonals": True}}, 'takes no "rules"'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(task, rest, complaint):
    task = {"kind": "steer", "algorithm": "dfs", "flags": FLAGS, "flips": 1} | task
    with pytest.raises(BadInput, match=complaint):
        read_text(json.dumps({"grid": GRID.rows, "task": task, **rest}))


def test_the_worksheet_marks_the_flags_and_its_key_gives_each_solution():
    question, answer = finish(printing_of(Level(GRID, task=Steer("dfs", FLAGS, 1))).printed())
    assert question.labels == {(0, 0): "S", (2, 2): "1", (3, 0): "2", (5, 3): "3"}
    assert [line.text for line in answer.lines[1:]] == [
        "One solution, ringed: sink row 3, column 1.",
        "Or: sink row 4, column 1.",
    ]
