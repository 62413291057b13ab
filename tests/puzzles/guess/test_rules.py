import pytest
from hypothesis import given

from game.core.jobs import finish
from game.core.level import Level
from game.core.rules import Rules
from game.puzzles.scoring import Record
from tests.player import level_of, started
from tests.strategies import grids, rules

FOUR_CORNERS = "11011/10000/00001/11011"  # 4 islands, 3 shapes
MIRRORS = "10.01.10/11.11.11".replace(".", "0")  # L, J, L


def round_of(picture=FOUR_CORNERS, record=None, **fields):
    return started(level_of(picture, **fields), record)


def miss(played, number):
    played.guess(number)
    finish(played.diagnose_last_miss())


@pytest.mark.parametrize(
    ("misses", "hints", "score", "stars"),
    [(0, 0, 100, 3), (0, 1, 90, 2), (1, 0, 70, 2), (1, 1, 60, 1), (2, 0, 40, 1), (2, 3, 20, 1)],
)
def test_a_right_answer_scores(misses, hints, score, stars):
    played = round_of()
    for _ in range(hints):
        finish(played.take_hint())
    for guess in (7, 8)[:misses]:
        played.guess(guess)
    played.guess(3)
    assert (played.outcome.score, played.outcome.stars) == (score, stars)


@pytest.mark.parametrize(("closest", "score"), [(4, 15), (1, 10), (6, 5), (7, 0)])
def test_a_third_miss_scores_by_closeness(closest, score):
    played = round_of()
    for guess in (closest, 20, 30):
        assert played.outcome is None
        played.guess(guess)
    assert (played.outcome.score, played.outcome.stars, played.outcome.solved) == (score, 0, False)


def test_the_same_wrong_number_is_one_miss():
    played = round_of()
    played.guess(4)
    played.guess(4)
    assert played.worth == 70


def test_a_pair_is_paid_for_once():
    played = round_of()
    played.pay_for_check(0, 1)
    played.pay_for_check(1, 0)
    assert played.worth == 90


@pytest.mark.parametrize(
    ("tags", "best"), [((), 40), ((0, 1, 2), 40), ((0, 1, 0, 1), 40), ((5, 1, 2, 1), 100)]
)
def test_a_replay_counts_only_with_every_family_tagged(tags, best):
    played = round_of(record=Record(best=40, seen=True, work={"tags": list(enumerate(tags))}))
    played.guess(3)
    assert played.record.best == best


def test_tags_are_diagnosed_before_the_number():
    played = round_of(MIRRORS, trap="area")
    played.tag((0, 1, 2), 0)
    miss(played, 3)
    assert played.diagnosis.text.startswith("Your tags")
    assert played.diagnosis.islands == (0, 1)


@pytest.mark.parametrize(
    ("trap", "guess", "mistake"),
    [("mirrored", 1, "mirrored"), ("mirrored", 3, "islands"), ("", 1, None), ("mirrored", 5, None)],
)
def test_a_number_is_matched_only_to_the_trap_or_the_island_count(trap, guess, mistake):
    played = round_of(MIRRORS, trap=trap)
    miss(played, guess)
    assert (played.diagnosis and played.diagnosis.mistake.name) == mistake


def test_twins_tagged_apart_are_called_that():
    played = round_of("1010101")
    for islands, tag in (((0, 1, 2), 0), ((3,), 1)):
        played.tag(islands, tag)
    miss(played, 2)
    assert played.diagnosis.text == "Two twins have different letters."


def test_one_slip_among_careful_tags_is_still_diagnosed():
    played = round_of("1000100110110/1000101100011/1101100000000")  # L, J, S, Z
    for islands, tag in (((0, 1), 0), ((2,), 1), ((3,), 2)):
        played.tag(islands, tag)
    miss(played, 3)
    assert played.diagnosis.text.startswith("Two of your tags would be right if mirror images")


def test_a_slip_that_fits_no_mistake_waits_for_the_reveal():
    played = round_of("1011")
    played.tag((0, 1), 0)
    miss(played, 1)
    assert played.diagnosis is None
    played.give_up()
    assert finish(played.explained(played.outcome)).diagnosis.islands == (0, 1)


def test_ignoring_a_switch_is_diagnosed_from_tags():
    played = round_of(MIRRORS, rules=Rules(reflections=True))
    played.tag((0, 2), 0)
    played.tag((1,), 1)
    miss(played, 2)
    assert played.diagnosis.mistake.name == "no-mirrors"


def test_hints_climb_to_the_pair_that_springs_the_trap():
    played = round_of(MIRRORS, hint="Look left.", trap="mirrored")
    finish(played.hint_search.rest())
    hints = played.hints
    assert [each.text for each in hints[:2]] == ["Look left.", "There are 3 islands."]
    assert [(each.pair, each.overlaid) for each in hints[2:]] == [((0, 1), False), ((0, 1), True)]


def test_a_hint_with_nothing_to_say_is_free():
    played = round_of("111")
    finish(played.take_hint())
    assert (played.has_hint, played.worth) == (False, 100)


@given(grids(), rules)
def test_hints_name_two_real_islands_on_any_board(grid, rules):
    played = started(Level(grid, rules=rules, trap="corners"))
    finish(played.hint_search.rest())
    for hint in played.hints:
        assert not hint.pair or len(set(hint.pair) & set(range(len(played.truth.islands)))) == 2


def test_no_hint_points_at_two_islands_that_are_nothing_alike():
    played = round_of("1011111")
    finish(played.hint_search.rest())
    assert [each.text for each in played.hints] == ["There are 2 islands."]
