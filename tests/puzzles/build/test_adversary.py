import json
import textwrap
from collections import Counter, deque
from itertools import islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.errors import BadInput
from game.core.grid import moved
from game.core.jobs import finish
from game.core.rules import SLIDE_ONLY, Pose, Rules
from game.core.shapes import box_of, posed
from game.files.campaign import read_campaign
from game.files.reader import read_text
from game.puzzles.build.adversary import remark_on, trial_of
from game.puzzles.build.listing import listing
from game.puzzles.build.parts import (
    GROUPS,
    LABELS,
    every_choice,
    first_choice,
    toggled,
    writes_something,
)
from game.puzzles.build.recipe import POSES_TRIED, Recipe
from game.puzzles.build.rules import Build
from game.puzzles.exercises import EXERCISES
from game.puzzles.table import editing_of
from game.puzzles.trial_shapes import long_shapes, small_shapes
from tests import oracle
from tests.player import level_of
from tests.puzzles.build.decoding import decoder_for

CHAPTERS, _ = read_campaign()
LEVELS = [it for chapter in CHAPTERS for it in chapter.levels if it.task.kind == "build"]
ON_THE_ROUTE = [it for chapter in CHAPTERS[:8] for it in chapter.levels if it in LEVELS]
SOME_SHAPES = [*small_shapes(6), *islice(long_shapes(), 0, None, 97)]
EVERY_CHOICE = list(every_choice(LABELS))


def recipe(parts, algorithm="dfs"):
    return Recipe(algorithm, frozenset(parts.split()))


def test_the_small_shapes_are_all_the_fixed_polyominoes():
    sizes = Counter(map(len, set(small_shapes())))
    assert [sizes[n] for n in range(1, 10)] == [1, 2, 6, 19, 63, 216, 760, 2725, 9910]


@pytest.mark.parametrize(
    ("written", "algorithm", "cells"),
    [
        ("move", "dfs", (3, None, 3)),
        ("row-offset", "dfs", (3, 3, 2)),
        ("column-offset", "dfs", (4, 5, 2)),
        ("depth", "dfs", (2, 2, 2)),
        ("symbol", "dfs", (2, 2, 2)),
        ("move depth", "dfs", (None, None, 5)),
        ("move depth", "bfs", (4, None, 4)),
        ("column-offset depth", "dfs", (5, 5, 5)),
    ],
)
def test_a_weak_key_falls_to_a_pair_of_its_known_size(written, algorithm, cells):
    """The sizes are for a list, a list with a mark on leaving, and a set."""
    for rest, size in zip(("list", "list leave-mark", "set"), cells, strict=True):
        if size:
            found = finish(trial_of(recipe(f"{written} {rest}", algorithm), SLIDE_ONLY)).refutation
            assert (len(found.second), found.are_twins) == (size, False)


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)
def test_every_key_on_offer_is_either_truly_refuted_or_can_be_read_back(level):
    winners = 0
    for parts in every_choice(level.task.parts):
        key = Recipe(level.task.algorithm, parts)
        tries_the_right_poses = set(key_poses(parts)) == set(level.rules.poses())
        if (decode := decoder_for(key)) and tries_the_right_poses and "laid-flat" not in parts:
            winners += 1
            for shape in SOME_SHAPES:
                twins = {posed(shape, pose) for pose in level.rules.poses()}
                assert decode(key.key(moved(shape, (3, 20)))) in twins
                assert len(set(map(key.key, twins))) == 1
        else:
            found = finish(trial_of(key, level.rules)).refutation
            are_twins = oracle.picture(found.first) in oracle.looks(
                oracle.picture(found.second), level.rules
            )
            assert are_twins == found.are_twins != (key.key(found.first) == key.key(found.second))
    assert winners


def key_poses(parts):
    return next((poses for name, poses in POSES_TRIED.items() if name in parts), [Pose()])


def test_each_level_withholds_the_answers_to_the_one_before():
    for earlier, level in pairwise(LEVELS):
        answers = [
            it
            for it in every_choice(earlier.task.parts)
            if decoder_for(Recipe(earlier.task.algorithm, it))
        ]
        again = (Recipe(level.task.algorithm, it) for it in answers if it <= {*level.task.parts})
        assert answers
        assert all(finish(trial_of(each, level.rules)).refutation for each in again)


@pytest.mark.parametrize("separators", ["", "comma", "semicolon"])
def test_only_a_long_island_breaks_offsets_joined_into_text(separators):
    trial = finish(trial_of(recipe(f"row-offset column-offset text {separators}"), SLIDE_ONLY))
    assert trial.small == 13_702
    assert max(box_of(trial.refutation.first)) > 10


def run_listing(key, island):
    """Run the code that the screen shows for a key on an island, and return the key it makes.

    `on_board` and `neighbours` are our answers to those steps of Write it. The few other names that
    the code takes for granted are supplied here.
    """
    lines = listing(key)
    body, last = (lines[:-2], lines[-1]) if lines[-2] == "" else (lines, "key_of(island)")
    setup = "grid, (r0, c0) = board_of(land), min(land)\nseen, key, queue = set(), [], deque()\n"

    def board_of(land):
        height, width = (max(line) + 1 for line in zip(*land, strict=True))
        return [[int((r, c) in land) for c in range(width)] for r in range(height)]

    def laid(poses):
        return lambda cells: [moved(posed(cells, pose), min(cells)) for pose in poses]

    names = {
        "deque": deque,
        "board_of": board_of,
        "laid_flat": lambda cells: laid([Pose(int(box_of(cells)[0] > box_of(cells)[1]))])(cells)[0],
        "mirrors": laid(Rules(reflections=True).poses()),
        "turns": laid(Rules(rotations=True).poses()),
        "poses": laid(Rules(rotations=True, reflections=True).poses()),
        "island": island,
    }
    exec(EXERCISES["on-board"].answer + EXERCISES["neighbours"].answer, names)
    exec("def key_of(land):\n" + textwrap.indent(setup + "\n".join(body), "  "), names)
    return eval(last, names)


def placed(shape, top, left):
    """Return a shape moved so that its top row and its left column are these."""
    first_row, first_column = map(min, zip(*shape, strict=True))
    return moved(frozenset(shape), (top - first_row, left - first_column))


@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
def test_the_code_on_show_marks_a_look_off_the_board_as_blocked(algorithm):
    key = Recipe(algorithm, frozenset({"symbol", "blocked-mark"}))
    corner = frozenset({(0, 0), (0, 1), (1, 0)})
    assert list(run_listing(key, corner)) == key.written(corner)


@given(st.sampled_from(EVERY_CHOICE), st.sampled_from(["dfs", "bfs"]))
def test_the_code_on_show_groups_islands_as_the_key_does(parts, algorithm):
    key = Recipe(algorithm, parts)
    # An island touches every edge of its board, unless it needs room to be turned in.
    margin = 4 if parts & {*POSES_TRIED, "laid-flat"} else 0
    shapes = [placed(shape, margin, margin) for shape in small_shapes(4)]
    shapes.append(placed({(0, 0), (0, 1)}, margin + 1, margin + 2))
    pairs = {(key.key(shape), run_listing(key, shape)) for shape in shapes}
    assert len(pairs) == len({ours for ours, _ in pairs}) == len({shown for _, shown in pairs})


def test_check_finds_out_that_no_key_can_win():
    level = level_of("1", task=Build("bfs", ("move", "depth", "list", "set")))
    assert finish(editing_of(level).check()) == [
        ("wrong: Every key that these parts can make is refuted.", True)
    ]


@pytest.mark.parametrize(
    ("parts", "rules", "complaint"),
    [
        (["mvoe"], {}, 'cannot have "mvoe" .did you mean "move"'),
        (["list"], {}, "must have something to write"),
        ("move", {}, '"parts" must be a list of names among row, column'),
        ([1], {}, '"parts" must be a list'),
        (["move"], {"diagonals": True}, 'cannot have "diagonals"'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(parts, rules, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_text(
            json.dumps({"grid": ["1"], "rules": rules, "task": {"kind": "build", "parts": parts}})
        )


@pytest.mark.parametrize(
    ("parts", "rules", "words"),
    [
        ("row column", SLIDE_ONLY, "in two places"),
        ("row-offset column-offset", Rules(rotations=True), "lie different ways"),
        ("row-offset column-offset least-pose", Rules(rotations=True), "rules do not allow"),
        ("row-offset least-turn", Rules(rotations=True), "nothing that you write says how"),
        ("row-offset column-offset count", SLIDE_ONLY, "a count says no more"),
        ("move leave-mark set", SLIDE_ONLY, "a set forgets"),
        ("row-offset column-offset text", SLIDE_ONLY, "other (1,\xa01) (1,\xa00)"),
        ("row-offset column-offset text semicolon", SLIDE_ONLY, "Where does a number end?"),
    ],
)
def test_the_adversary_names_the_true_fault(parts, rules, words):
    assert words in remark_on(finish(trial_of(recipe(parts), rules)).refutation, recipe(parts))


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)
def test_neither_the_opening_key_nor_every_part_at_once_wins(level):
    opening = first_choice(level.task.parts, level.task.chosen)
    everything = opening.union(*(it.among(level.task.parts) for it in GROUPS if not it.usual))
    for parts in (opening, everything):
        assert finish(trial_of(Recipe(level.task.algorithm, parts), level.rules)).refutation


@pytest.mark.parametrize("level", ON_THE_ROUTE, ids=lambda level: level.title)
def test_no_level_of_the_main_route_is_won_by_pressing_one_part(level):
    opening = first_choice(level.task.parts, level.task.chosen)
    for parts in filter(writes_something, (toggled(opening, it) for it in level.task.parts)):
        assert finish(trial_of(Recipe(level.task.algorithm, parts), level.rules)).refutation
