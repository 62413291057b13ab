import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.replay.playback import Playback, matching_step
from game.core.replay.schedule import lesson_schedule, reveal_schedule
from game.core.rules import SLIDE_ONLY
from game.core.search import Act
from game.core.trace import Trace
from game.files.campaign import read_campaign
from tests.bounded import until
from tests.strategies import grids, rules


def trace_of(grid, algorithm="dfs", rules=SLIDE_ONLY):
    return finish(Trace.recorded(grid, rules.directions(), algorithm))


def noise(side, share):
    dice = random.Random(side)
    return Grid(["".join("01"[dice.random() < share] for _ in range(side)) for _ in range(side)])


BOARDS = {
    "speck": Grid.parse("1"),
    "small": Grid.parse("11000/11000/00011/00011"),
    "solid": noise(50, 1),
    "noise": noise(50, 0.45),
    "chequers": Grid(["10" * 25, "01" * 25] * 25),
}


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize("algorithm", ["dfs", "bfs"])
def test_a_reveal_is_never_long(name, algorithm):
    assert 2 < finish(reveal_schedule(trace_of(BOARDS[name], algorithm))).duration <= 20.5


def test_every_campaign_reveal_takes_5_to_20_seconds():
    for chapter in read_campaign()[0]:
        for level in chapter.levels:
            if level.grid.land():
                assert (
                    5
                    <= finish(reveal_schedule(trace_of(level.grid, rules=level.rules))).duration
                    <= 20
                )


def test_many_islands_fly_in_batches_and_all_land():
    schedule = finish(reveal_schedule(trace_of(BOARDS["chequers"])))
    flown = []
    for step in schedule.flights:
        moment = schedule.moment_at((schedule.start_of(step) + schedule.end_of(step)) / 2)
        assert moment.landed == len(flown)
        flown += moment.flying
    assert len(schedule.flights) <= 30
    assert flown == list(range(1250))
    assert schedule.moment_at(schedule.duration).landed == 1250


@given(grids(), rules, st.sampled_from(["line", "cell", "island"]))
def test_stepping_back_retraces_stepping_forward(grid, rules, size):
    playback = Playback(finish(reveal_schedule(trace_of(grid, rules=rules))))
    stops = [playback.step]
    for _ in until(lambda: playback.step == len(playback.trace) - 1):
        playback.advance(size, 1)
        stops.append(playback.step)
    assert stops == sorted(set(stops))
    for stop in stops[-2::-1]:
        playback.advance(size, -1)
        assert playback.moment.step == stop


def test_a_step_onto_a_flight_plays_the_flight():
    playback = Playback(finish(lesson_schedule(trace_of(Grid.parse("101")), "cell")))
    playback.advance("island", 1)
    flights = set()
    for _ in until(lambda: not playback.tick(0.05)):
        flights.update(playback.moment.flying)
    assert flights == {0}
    assert (playback.moment.landed, playback.trace[playback.step].act) == (1, Act.FILE)


@given(grids(), rules, st.floats(0, 1))
def test_switching_algorithm_keeps_the_place(grid, rules, share):
    depth, breadth = trace_of(grid, "dfs", rules), trace_of(grid, "bfs", rules)
    step = int(share * (len(depth) - 1))
    other = matching_step(depth, step, breadth)
    assert breadth.marked_count(other) == depth.marked_count(step)
    assert breadth.filed_count(other) == depth.filed_count(step)
