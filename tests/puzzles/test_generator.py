from collections import Counter
from functools import cache
from itertools import product
from statistics import mean

import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.mistakes import MISTAKES, Mistake
from game.core.rules import Rules
from game.core.shapes import box_of
from game.core.solver import find_islands, solve
from game.puzzles.generating.generator import (
    GENERATOR_VERSION,
    LOOKALIKES,
    difficulty_of,
    generate_in_steps,
    generate_pack,
)
from game.puzzles.generating.growth import nudges
from game.puzzles.generating.level_text import ADVICE
from tests import oracle, standards
from tests.paths import DOCS

DIFFICULTIES = range(1, 6)
ALL_RULES = [Rules(*switches) for switches in product((False, True), repeat=3)]
USUAL_TRAPS = {"turned", "mirrored", "corners", "area", "bounding-box"}


@cache
def sample(difficulty):
    levels = [finish(generate_in_steps(seed, difficulty)) for seed in range(50)]
    return [(level, solve(level.grid)) for level in levels]


def springs_its_trap(level):
    wrong = MISTAKES[level.trap].solve(level.grid, level.rules)
    return wrong.distinct != solve(level.grid, level.rules).distinct


def test_a_seed_always_gives_the_same_level():
    """If this fails, raise GENERATOR_VERSION and pin the new levels."""
    levels = [finish(generate_in_steps(2024, difficulty)) for difficulty in DIFFICULTIES]
    levels.append(
        finish(generate_in_steps(-7, 3, rules=Rules(True, True, True), trap="no-corners"))
    )
    assert GENERATOR_VERSION == 3
    assert [(level.title, level.fingerprint) for level in levels] == [
        ("Tern Gulf", "92dcaab2897daaa8eb8a"),
        ("Saffron Shoals", "41898eba4ee080244b72"),
        ("Windward Channel", "4960558aa124e3dd12b2"),
        ("Beacon Firth", "fa5cb6386592c9b5c359"),
        ("Misty Sands", "7e34bde452fb4b0eae28"),
        ("Coral Cove", "403f9dffc09f9d854351"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", DIFFICULTIES[1:])
def test_every_board_repeats_a_real_shape_and_sets_a_trap(difficulty):
    for level, solution in sample(difficulty):
        twins = [family for family in solution.families if len(family) > 1]
        assert max(len(solution.islands[family[0]]) for family in twins) >= 4
        assert springs_its_trap(level)
    assert {level.trap for level, _ in sample(difficulty)} == USUAL_TRAPS


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_no_lazy_guess_does_well(difficulty):
    answers = Counter(solution.distinct for _, solution in sample(difficulty))
    gaps = Counter(len(each.islands) - each.distinct for _, each in sample(difficulty))
    assert max(*answers.values(), *gaps.values()) <= 0.4 * len(sample(difficulty))
    assert 0 not in gaps


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_boards_differ_and_need_little_bookkeeping(difficulty):
    assert len({level.grid for level, _ in sample(difficulty)}) == len(sample(difficulty))
    for level, solution in sample(difficulty):
        assert 4 <= len(solution.islands) <= 15
        assert level.grid.height <= level.grid.width <= 50


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_most_boards_have_land_on_an_edge_and_some_in_a_corner(difficulty):
    edges = corners = 0
    for level, _ in sample(difficulty):
        bottom, right = level.grid.height - 1, level.grid.width - 1
        sides = [(r in (0, bottom)) + (c in (0, right)) for r, c in level.grid.land()]
        edges, corners = edges + (max(sides) >= 1), corners + (max(sides) == 2)
    assert edges >= 0.8 * len(sample(difficulty))
    assert corners >= 3


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_land_is_spread_evenly_over_a_board_of_four_by_three(difficulty):
    for level, _ in sample(difficulty):
        height, width, land = level.grid.height, level.grid.width, level.grid.land()
        assert abs(width - 4 / 3 * height) < 1
        # The land balances within the middle third of the board.
        assert 1 / 3 < mean(r + 0.5 for r, _ in land) / height < 2 / 3
        assert 1 / 3 < mean(c + 0.5 for _, c in land) / width < 2 / 3


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_level_meets_the_campaigns_standards(difficulty):
    for level, _ in sample(difficulty)[:15]:
        standards.check_words_and_board(level)
        standards.check_guess(level)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_only_the_lesson_tells_the_answer(difficulty):
    for level, _ in sample(difficulty)[:10]:
        answer = oracle.distinct(level.grid.rows, level.rules)
        assert level.title.replace(" ", "").isalpha()
        assert not level.intro
        assert level.takeaway.endswith(f" {answer} shapes." if answer > 1 else " one shape.")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_level_is_rated_as_it_was_made(difficulty):
    ratings = Counter(
        difficulty_of(find_islands(level.grid, level.rules)) for level, _ in sample(difficulty)
    )
    assert set(ratings) <= {difficulty - 1, difficulty}
    assert ratings[difficulty] >= 0.8 * ratings.total()


@pytest.mark.parametrize("grid", [Grid.blank(3, 3), Grid(("1" * 50,) * 50)])
def test_a_board_with_nothing_to_compare_is_easy(grid):
    assert difficulty_of(find_islands(grid)) == 1


@pytest.mark.parametrize("rules", ALL_RULES)
def test_any_trap_under_any_rules_gives_a_level_with_a_working_trap(rules):
    for seed, trap in enumerate([*MISTAKES, "unheard-of"], ALL_RULES.index(rules)):
        level = finish(generate_in_steps(seed, 1 + seed % 5, rules=rules, trap=trap))
        assert level.rules == rules
        assert springs_its_trap(level), trap


@pytest.mark.parametrize(
    ("trap", "rules"),
    [
        *((trap, Rules()) for trap in sorted(USUAL_TRAPS)),
        *((trap, Rules()) for trap in ("islands", "no-backtrack", "row-column-counts")),
        ("no-turns", Rules(rotations=True)),
        ("no-mirrors", Rules(reflections=True)),
        ("no-corners", Rules(diagonals=True)),
    ],
)
def test_the_trap_asked_for_is_planted(trap, rules):
    assert {
        finish(generate_in_steps(1, each, rules=rules, trap=trap)).trap for each in DIFFICULTIES
    } == {trap}


def test_a_pack_repeats_no_title_and_no_other_seeds_levels():
    pack = finish(generate_pack(5, 1, 80))
    assert len({level.title for level in pack.levels}) == 80
    assert finish(generate_pack(5, 1, 3)).levels == pack.levels[:3]
    assert not set(finish(generate_pack(6, 1, 3)).levels) & set(pack.levels)


@pytest.mark.parametrize(
    ("difficulty", "count", "cause"), [(0, 1, "1 to 5"), (6, 1, "1 to 5"), (1, 1001, "1,000")]
)
def test_a_number_out_of_range_is_refused(difficulty, count, cause):
    with pytest.raises(ValueError, match=cause):
        finish(generate_pack(1, difficulty, count))


def test_the_manuals_recipe_plants_a_new_mistake(monkeypatch):
    height = Mistake("height", "Height", "", lambda island: box_of(island.cells)[0])
    page = (DOCS / "developing.md").read_text(encoding="utf-8")
    for name, table, entry in (
        ("core/mistakes.py", MISTAKES, height),
        ("`LOOKALIKES`", LOOKALIKES, nudges),
        ("`ADVICE`", ADVICE, ("Look at those of {size} cells.", "Height is not shape.")),
    ):
        assert name in page
        monkeypatch.setitem(table, "height", entry)
    level = finish(generate_in_steps(1, 3, trap="height"))
    assert level.trap == "height"
    assert height.solve(level.grid, level.rules).distinct != solve(level.grid).distinct
