import pytest

from tests.monkey import Monkey
from tests.screen_classes import every_screen_and_dialog


@pytest.mark.slow
@pytest.mark.timeout(900)  # it takes every tour, some of them several times
@pytest.mark.filterwarnings("ignore:'fc-list' is missing")
def test_a_monkey_reaches_every_screen_and_dialog_and_breaks_nothing(tmp_path):
    sent = Monkey(tmp_path, seed=1).run(6000)
    assert every_screen_and_dialog() - set(sent) == set()
