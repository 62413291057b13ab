import pytest

from tests.monkey import Monkey


@pytest.mark.filterwarnings("ignore:'fc-list' is missing")
@pytest.mark.parametrize(
    ("events", "fewest_screens"), [(400, 3), pytest.param(6000, 10, marks=pytest.mark.slow)]
)
def test_a_monkey_breaks_nothing(tmp_path, events, fewest_screens):
    events_by_screen = Monkey(tmp_path, seed=1).run(events)
    assert len(events_by_screen) >= fewest_screens
