"""What makes the shipped levels worth playing, as checks on every one of them."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, groupby, pairwise

import pytest

from game.core.jobs import finish
from game.core.level import Detail, Guess
from game.core.mistakes import MISTAKES
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import picture_of
from game.core.solver import solve
from game.files.campaign import chapter_folders, read_campaign
from game.files.sources import read_source
from game.puzzles.exercises import EXERCISES
from game.puzzles.fool.rules import Fool
from game.puzzles.table import printing_of
from game.puzzles.terraform.rules import Terraform
from tests import oracle, standards
from tests.paths import SAMPLES
from tests.standards import answer, island_count, steerings

CHAPTERS, PROBLEMS = read_campaign()
LEVELS = [level for chapter in CHAPTERS for level in chapter.levels]
STEPS = CHAPTERS[-1].levels
PUZZLES = [level for level in LEVELS if level not in STEPS]
ROUTE = [level for chapter in CHAPTERS if not chapter.is_optional for level in chapter.levels]
TRACES = [level for level in ROUTE if level.task.kind == "trace"]
STEERS = [level for level in ROUTE if level.task.kind == "steer"]
CLOUDS = [level for level in ROUTE if level.task.kind == "clouds"]
GUESSES = [level for level in LEVELS if isinstance(level.task, Guess)]
TERRAFORMS = [level for level in LEVELS if isinstance(level.task, Terraform)]
FOOLS = [level for level in LEVELS if isinstance(level.task, Fool)]


def each(levels):
    return pytest.mark.parametrize("level", levels, ids=lambda level: level.title)


def test_the_campaign_loads_whole():
    assert PROBLEMS == []
    assert [each.is_optional for each in CHAPTERS] == [False] * 8 + [True] * 2
    assert all(each.title and each.intro and len(each.levels) <= 8 for each in CHAPTERS[:8])
    assert 56 <= len(ROUTE) <= 62
    kinds = Counter(level.task.kind for level in ROUTE)
    assert kinds.most_common(1)[0][0] in ("guess", "clouds")
    assert kinds >= Counter(clouds=10, trace=4, steer=10, build=4, fool=5)
    assert len(TERRAFORMS) >= 12


def test_no_title_or_puzzle_comes_twice():
    assert len({level.title.casefold() for level in PUZZLES}) == len(PUZZLES)
    assert len({level.fingerprint for level in LEVELS}) == len(LEVELS)


def test_level_files_show_their_boards_as_pictures(pytestconfig):
    paths = list((pytestconfig.rootpath / "levels").glob("*/*.json"))
    assert len(paths) == len(LEVELS)
    for path in paths:
        text = path.read_text(encoding="utf-8")
        written = json.loads(text)
        assert written["format"] == 1, path
        assert re.findall(r'^ *"([#.]+)",?$', text, re.MULTILINE) == written["grid"], path


@each(PUZZLES)
def test_a_level_has_words_that_fit_and_a_board_that_is_not_tall_or_thin(level):
    assert level.intro
    standards.check_words_and_board(level)


def test_write_it_has_a_level_for_each_step_with_a_small_board_and_a_takeaway():
    named = [(exercise.name, exercise.title) for exercise in EXERCISES.values()]
    assert [(level.task.step, level.title) for level in STEPS] == named
    for level in STEPS:
        assert 0 < len(level.takeaway) <= standards.LONGEST["takeaway"]
        assert level.grid.height <= level.grid.width <= 9


def test_the_boards_of_write_it_have_twins_once_there_are_keys_and_at_last_need_every_rule():
    for level in STEPS[EXERCISES["key"].number - 1 :]:
        assert answer(level) < island_count(level)
    last = STEPS[-1]
    assert answer(last) < answer(replace(last, rules=Rules(rotations=True)))
    assert answer(last) < answer(replace(last, rules=Rules(reflections=True)))


def test_the_first_level_is_two_twins_and_a_stranger():
    assert sorted(map(len, solve(LEVELS[0].grid).families)) == [1, 2]


def test_the_game_opens_with_a_plain_guess_and_reaches_clouds_in_the_first_chapter():
    assert (ROUTE[0].title, ROUTE[0].task) == ("Twins", Guess())
    assert {level.task.kind for level in CHAPTERS[0].levels} == {"guess", "trace", "clouds"}
    assert {level.rules for level in CHAPTERS[0].levels} == {SLIDE_ONLY}


def test_the_first_steer_comes_by_level_8_and_takes_one_flip():
    assert STEERS[0] in ROUTE[:8]
    assert STEERS[0].task.flips == 1


def test_the_weakest_guesses_and_builds_are_in_backwaters():
    weakest = {"Loaded dice", "Mind the step", "Any way up", "Leave a trail"}
    assert weakest <= {level.title for level in CHAPTERS[8].levels}


def test_every_chapter_of_the_route_has_clouds():
    assert all(set(chapter.levels) & set(CLOUDS) for chapter in CHAPTERS[:8])


def test_one_coast_is_under_clouds_twice_running_for_each_search_in_turn():
    (twice,) = [pair for pair in pairwise(CLOUDS) if pair[0].visible_grid == pair[1].visible_grid]
    assert twice[0].task.hidden == twice[1].task.hidden
    assert twice in pairwise(ROUTE)
    assert [level.task.algorithm for level in twice] == ["dfs", "bfs"]


def test_clouds_use_another_order_of_neighbours_only_after_a_steer_has():
    searches = [level for level in ROUTE if level in STEERS or level in CLOUDS]
    unusual = [level.task.kind for level in searches if level.task.order != "RDLU"]
    assert unusual[:2] == ["steer", "clouds"]


def test_the_two_classic_grids_are_there():
    answers = {str(level.grid): answer(level) for level in GUESSES}
    assert answers["11000/11000/00011/00011"] == 1
    assert answers["11011/10000/00001/11011"] == 3


def test_after_the_first_chapter_three_guesses_never_come_in_a_row():
    later = ROUTE[len(CHAPTERS[0].levels) :]
    assert (
        max(len(list(run)) for is_guess, run in groupby(later, GUESSES.__contains__) if is_guess)
        < 3
    )


def test_the_reveal_shows_one_thing_more_in_each_of_the_first_chapters():
    assert [each.detail for each in CHAPTERS] == [*Detail, *[Detail.SET] * 6]


def test_each_search_is_traced_by_hand_before_it_is_steered_or_met_under_clouds_or_as_code():
    traced = set()
    for level in ROUTE:
        if level in TRACES:
            traced.add(level.task.algorithm)
        elif level not in GUESSES and level not in TERRAFORMS:
            assert getattr(level.task, "algorithm", "dfs") in traced


@pytest.mark.slow
def test_every_released_puzzle_is_on_the_map_and_its_name_still_gives_it():
    """The sample holds the fingerprints, by which stars are kept. It names some packs too."""
    released = json.loads((SAMPLES / "built-in-1.json").read_text("utf-8"))
    on_the_map = {level.fingerprint for level in LEVELS}
    for name, fingerprints in released.items():
        assert on_the_map >= set(fingerprints), name
        if len(fingerprints) == 1:
            assert [read_source(name).content.fingerprint] == fingerprints, name


def test_each_chapter_keeps_the_identity_that_its_homework_is_saved_under():
    assert [chapter.identity for chapter in CHAPTERS] == [
        "8a1d22df897890b0",
        "1987543c01837588",
        "ab9c5df03cb29e65",
        "6d98ab79590b7f65",
        "7812aa674081c019",
        "9eebf9888b559a42",
        "d13b75c22f16f487",
        "25514595132cd100",
        "d137cdf6d602a849",
        "bf36c4f7e6f284a4",
    ]


def test_a_chapter_is_found_by_its_title_its_folders_name_and_its_path():
    for chapter, folder in zip(CHAPTERS, chapter_folders(), strict=True):
        for source in (chapter.title, folder.name, folder.name[3:], str(folder)):
            assert read_source(source).content == chapter, source


def test_the_names_in_the_manual_give_chapters_of_the_map():
    assert read_source("flood-fill").content == CHAPTERS[1]
    assert read_source("lakes").content == CHAPTERS[5]


def test_chapters_and_their_levels_are_numbered_without_a_gap():
    folders = chapter_folders()
    for paths in (folders, *(sorted(folder.glob("*.json")) for folder in folders)):
        for number, path in enumerate(paths, 1):
            assert path.name.startswith(f"{number:02}-"), path


def test_trace_levels_are_short_and_lose_their_aids():
    assert all(5 <= len(level.grid.land()) - 1 <= 14 for level in TRACES)
    aids = [level.task.aids for level in TRACES]
    assert aids == sorted(aids, reverse=True)
    assert {level.task.algorithm for level in TRACES if level.task.fog} == {"dfs", "bfs"}


@each(STEERS)
def test_a_steer_par_is_the_true_minimum_and_has_few_solutions(level):
    standards.check_steer(level)


def test_few_steer_levels_are_won_just_by_sinking_a_flags_neighbours():
    assert sum(map(standards.is_blunt, STEERS)) <= len(STEERS) / 3


def test_a_steer_solution_depends_on_the_search_and_its_order():
    (twice,) = [pair for pair in combinations(STEERS, 2) if pair[0].grid == pair[1].grid]
    assert twice[0].task.flags == twice[1].task.flags
    assert not steerings(twice[0]) & steerings(twice[1])
    (unusual,) = [level for level in STEERS if level.task.order != "RDLU"]
    assert not steerings(unusual) & steerings(unusual, order="RDLU")


@each(CLOUDS)
def test_a_clouds_level_has_one_filling_that_its_hints_find(level):
    standards.check_clouds(level)


@each(CLOUDS[2:])
def test_past_the_first_two_clouds_levels_the_order_matters_and_sizes_differ(level):
    standards.check_clouds_take_thought(level)


def test_clouds_begin_with_one_island_and_some_later_boards_have_a_false_twin():
    assert len(CLOUDS) >= 10
    assert standards.island_count(CLOUDS[0]) == 1
    assert sum(map(standards.has_false_twin, CLOUDS[2:])) >= 3


def test_the_route_ends_with_its_most_clouded_board():
    assert ROUTE[-1] == max(CLOUDS, key=lambda level: len(level.task.hidden))


@each(GUESSES)
def test_a_guess_level_has_twins_a_trap_that_springs_and_words_that_keep_its_secret(level):
    standards.check_guess(level)


def test_most_guess_levels_have_a_trap_and_a_handful_of_islands():
    assert sum(bool(level.trap) for level in GUESSES) >= 0.75 * len(GUESSES)
    assert sum(5 <= island_count(level) <= 15 for level in GUESSES) >= 0.75 * len(GUESSES)


@pytest.mark.parametrize(
    "habit",
    [answer, lambda level: island_count(level) - answer(level)],
    ids=["one fixed guess", "the islands less a fixed number"],
)
def test_no_habit_wins_more_than_a_quarter_of_the_guesses(habit):
    assert max(Counter(map(habit, GUESSES)).values()) <= len(GUESSES) / 4


@pytest.mark.slow
@each(TERRAFORMS)
def test_a_terraform_par_is_the_true_minimum_with_few_solutions_and_no_cheap_win(level):
    standards.check_terraform(level)


def test_no_target_is_used_by_more_than_half_the_terraform_levels():
    standards.check_targets_vary(TERRAFORMS)


def test_several_terraform_levels_raise_the_count_by_more_than_one_a_flip_even_over_par():
    assert sum(map(standards.is_steep, TERRAFORMS)) >= 3


def test_each_bot_appears_once_and_needs_its_known_number_of_cells():
    fewest = [
        (level.task.bot, len(finish(printing_of(level).answer()).grid.land())) for level in FOOLS
    ]
    assert fewest == [
        ("area", 4),
        ("row-column-counts", 8),
        ("no-backtrack", 6),
        ("bounding-box", 5),
        ("flattened", 2 * FOOLS[-1].grid.width + 2),
    ]


def shapes_on(level, most):
    """Return every island of up to `most` cells that fits the board, pushed to the top left."""
    found, newest = set(), {frozenset({(0, 0)})}
    for _ in range(most):
        found |= newest
        grown = (
            shape | {(r + dr, c + dc)}
            for shape in newest
            if len(shape) < most
            for r, c in shape
            for dr, dc in level.rules.directions()
        )
        pictures = map(picture_of, set(grown))
        newest = {frozenset(each.land()) for each in pictures if fits(each, level.grid)} - found
    return found


def fits(picture, board):
    return picture.height <= board.height and picture.width <= board.width


@each(FOOLS)
def test_the_smallest_trick_works_and_no_smaller_pair_of_shapes_is_confused(level):
    trick, bot = finish(printing_of(level).answer()).grid, MISTAKES[level.task.bot]
    assert not level.grid.land()
    assert bot.solve(trick, level.rules).distinct != oracle.distinct(trick.rows, level.rules)

    # Islands that this bot confuses have equal areas, unless it looks only at their boxes.
    fewest = len(trick.land())
    largest = fewest - 2 if bot.name == "bounding-box" else (fewest - 1) // 2
    alike = defaultdict(list)
    for shape in shapes_on(level, largest):
        alike[bot.key_of(shape, level.grid.width, level.rules)].append(shape)
    for shapes in alike.values():
        for first, second in combinations(shapes, 2):
            twins = oracle.picture(first) in oracle.looks(oracle.picture(second), level.rules)
            assert twins or len(first) + len(second) >= fewest
