import pytest

from tests.monkey import Monkey


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:'fc-list' is missing")
def test_a_monkey_breaks_nothing(tmp_path):
    sent = Monkey(tmp_path, seed=1).run(6000)
    assert len(sent) >= 10  # screens reached
