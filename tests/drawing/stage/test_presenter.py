from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.level import Level, Stage
from game.core.mistakes import BOTS, MISTAKES
from game.core.search import Act
from game.core.words import pair
from game.drawing.stage.state.analysis import analyse, cost_at
from game.drawing.stage.state.panels import PRESETS
from game.drawing.stage.state.presenter import Presenter
from game.drawing.stage.state.sentences import sentence
from game.puzzles.staging import counter_example
from tests.bounded import until
from tests.strategies import grids, rules

stages = st.builds(
    Stage,
    st.sampled_from(["dfs", "bfs"]),
    st.sampled_from(sorted(PRESETS)),
    st.sampled_from(["line", "cell", "island"]),
    mistake=st.sampled_from(["", "", *MISTAKES]),
    order=st.permutations("RDLU").map("".join),
)
levels = st.builds(Level, grids(5), rules=rules, stage=stages)


def analysis(picture, **stage):
    return finish(analyse(Level(Grid.parse(picture), stage=Stage(**stage))))


def sentences(worked):
    return [sentence(worked, step) for step in range(len(worked.trace))]


def settle(presenter):
    for _ in until(lambda: not presenter.tick(5)):
        pass


def click(presenter, times=1):
    for _ in range(times):
        presenter.click()
        settle(presenter)
    return presenter.words(offsets=True)


def test_each_rejected_neighbour_gets_its_own_reason():
    assert sentences(analysis("11/00"))[7:12] == [
        "Look right from (0,1): (0,2) is off the board, so skip it.",
        "Look down from (0,1): (1,1) is water, so skip it.",
        "Look left from (0,1): (0,0) is already seen, so skip it.",
        "Look up from (0,1): (-1,1) is off the board, so skip it.",
        "Every neighbour of (0,1) has been tried, so backtrack to (0,0).",
    ]


def test_an_offset_can_be_negative():
    wanted = "Cell (1,0) is 1 down and 1 left of the start (0,1), so record the offset (1,-1)."
    assert wanted in sentences(analysis("01/11"))


@given(levels)
def test_breadth_first_never_speaks_of_a_stack_nor_depth_first_of_a_queue(level):
    level = replace(level, stage=replace(level.stage, view="code", mistake=""))
    said = sentences(finish(analyse(level)))
    named = {word for word in ("stack", "queue") if any(word in text for text in said)}
    assert all(said)
    assert named == (
        {"dfs": {"stack"}, "bfs": {"queue"}}[level.stage.algorithm] if level.grid.land() else set()
    )


def test_side_by_side_names_both_orders_and_both_peaks():
    said = sentences(analysis("111/111/111", view="compare"))
    assert "Cell number 3: DFS enters (0,2); BFS queues (1,0)." in said
    assert said[-1] == "Both find 1 distinct shape. The stack peaked at 9, and the queue at 3."


@given(levels, st.booleans())
def test_the_clicker_reaches_the_end_and_comes_back(level, predicts):
    presenter = finish(Presenter.of(finish(analyse(level)), predicts=predicts))
    most = 2 * len(presenter.trace) + 2
    for _ in range(most):
        if not presenter.is_over:
            assert click(presenter)
    assert presenter.is_over
    for _ in range(most):
        presenter.click_back()
    assert presenter.step == 0


@given(levels)
def test_a_question_comes_before_its_answer_is_on_show(level):
    presenter = finish(Presenter.of(finish(analyse(level)), predicts=True))
    for _ in until(lambda: presenter.is_over):
        if prompt := presenter.prompt:
            trace, moment = presenter.trace, presenter.moment
            if prompt.wants_cell:
                assert trace.visits[trace.marked_count(moment.step)].cell == prompt.answer
                assert pair(prompt.answer) not in presenter.words(offsets=True)
            else:
                island, families = (
                    trace.filed_count(moment.step),
                    presenter.analysis.filed.family_of,
                )
                assert moment.landed <= island
                assert prompt.answer == (families[island] not in families[:island])
        click(presenter)


def test_a_wrong_cell_gets_the_reason_at_once_and_only_a_first_try_scores():
    presenter = finish(Presenter.of(analysis("11/10/10", step="cell"), predicts=True))
    assert click(presenter, 2) == "The search is on (0,0). Which cell is next?"
    presenter.answer((0, 1))
    click(presenter)
    presenter.answer((2, 0))
    assert presenter.words(offsets=False) == (
        "(0,1) is a dead end, so the search backtracks.\n"
        "From (0,0), down is new land. So (1,0) is next."
    )
    presenter.click_back()
    presenter.answer((1, 0))
    assert presenter.verdict.is_right
    assert presenter.quiz.score == (1, 2)


def test_the_neighbour_order_decides_the_next_cell():
    presenter = finish(Presenter.of(analysis("11/10", step="cell", order="DRUL"), predicts=True))
    click(presenter, 2)
    assert presenter.prompt.answer == (1, 0)


def test_an_answer_that_was_revealed_cannot_score():
    presenter = finish(Presenter.of(analysis("101", step="island"), predicts=True))
    click(presenter, 3)
    presenter.click_back()
    presenter.answer(False)
    assert presenter.quiz.score == (0, 0)


def test_playing_stops_at_a_question_however_large_the_time_step():
    presenter = finish(Presenter.of(analysis("101", step="island"), predicts=True))
    presenter.toggle()
    presenter.tick(1000)
    assert (presenter.playing, presenter.words(offsets=True)) == (
        False,
        "New shape, or seen before?",
    )


def frames(presenter):
    for _ in until(lambda: not presenter.tick(0.02)):
        yield presenter.moment, presenter.words(offsets=False)


@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
def test_while_playing_the_sentence_is_about_the_cell_being_drawn(algorithm):
    presenter = finish(
        Presenter.of(analysis("11/11", view="compare", step="cell", algorithm=algorithm))
    )
    presenter.toggle()
    numbered = {
        (moment.trace.marked_count(moment.step), int(words.split()[2].strip(":")))
        for moment, words in frames(presenter)
        if words.startswith("Cell number")
    }
    assert numbered == {(1, 1), (2, 2), (3, 3), (4, 4)}


@pytest.mark.parametrize("size", ["line", "cell", "island"])
@pytest.mark.parametrize("predicts", [False, True])
def test_no_sentence_comes_before_what_it_describes(size, predicts):
    presenter = finish(Presenter.of(analysis("1110111", view="fill", step=size), predicts=predicts))
    heard = set()
    for _ in until(lambda: presenter.is_over):
        presenter.click()
        at_once = presenter.moment, presenter.words(offsets=False)
        for moment, words in (at_once, *frames(presenter)):
            if ends := {
                end for end in ("stack is empty", "whole island", "seen before?") if end in words
            }:
                assert moment.trace.waiting_count(moment.step) == 0
                heard |= ends
    assert "whole island" in heard
    assert ("seen before?" in heard) == predicts


@pytest.mark.parametrize("key", BOTS)
def test_a_mistaken_key_opens_with_a_question(key):
    opening = sentences(analysis("1", mistake=key))[0]
    assert opening.startswith("Try another key: ")
    assert opening.endswith("correctly?")


def test_a_hasty_second_click_does_not_skip_the_question():
    presenter = finish(Presenter.of(analysis("10111", step="island"), predicts=True))
    click(presenter)
    presenter.click()
    presenter.click()
    assert presenter.prompt
    assert not presenter.verdict


@pytest.mark.parametrize("key", BOTS)
def test_every_mistaken_key_fails_on_its_example_and_is_then_mended(key):
    presenter = finish(Presenter.of(finish(analyse(counter_example(Level(Grid.parse("0")), key)))))
    broken, (first, second) = presenter.analysis, presenter.analysis.confused
    presenter.skip()
    assert f"but the answer is {broken.truth.distinct}" in presenter.words(offsets=True)
    assert click(presenter).startswith("The fix: ")
    mended = presenter.shown
    assert mended.filed == broken.truth
    assert (broken.key_text(first) == broken.key_text(second)) == (key != "islands")
    assert (mended.key_text(first) == mended.key_text(second)) == (key == "islands")


def test_a_mistaken_key_that_gets_away_with_it_says_so():
    assert "gets away with its mistake" in sentences(analysis("1011", mistake="area"))[-1]


def test_a_solver_with_the_wrong_rules_searches_by_them():
    worked = analysis("10/01", mistake="corners")
    assert len(worked.trace.fills) == 1
    assert len(worked.truth.islands) == 2


@given(levels)
def test_the_cost_is_one_look_a_cell_and_one_for_each_neighbour_of_land(level):
    trace = finish(analyse(level)).trace
    cost = cost_at(trace, len(trace) - 1)
    assert cost.scanned == level.grid.height * level.grid.width
    assert cost.tried == cost.ways * len(level.grid.land())
    assert (cost.looks == cost.most_looks) == ("0" not in str(level.grid))


def test_one_click_covers_a_stretch_of_water_but_an_arrow_takes_each_line():
    presenter = finish(Presenter.of(analysis("0001")))
    presenter.advance("line", 1)
    assert presenter.trace[presenter.step][:2] == (Act.PASS, (0, 0))
    click(presenter)
    assert presenter.trace[presenter.step][:2] == (Act.PASS, (0, 2))
