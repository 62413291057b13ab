from dataclasses import dataclass

import pytest

from game.files.saves.progress import Progress
from game.puzzles.round import packed, unpacked
from game.puzzles.scoring import Record
from tests.player import level_of


@dataclass(frozen=True)
class SavedLives:
    lives: int = 3
    path: tuple[tuple[int, int], ...] = ()


@pytest.mark.parametrize("saved", [SavedLives(), SavedLives(0), SavedLives(path=((0, 1),))])
def test_a_kinds_own_fields_come_back_as_they_were(home, saved):
    Progress.load(home, pytest.fail).keep(level_of("1"), Record(work=packed(saved)))
    assert unpacked(Progress.load(home, pytest.fail).of(level_of("1")), SavedLives) == saved


def test_moves_that_cannot_be_read_start_the_round_clean():
    assert unpacked(Record(work={"lives": "many"}), SavedLives) == SavedLives()


def test_a_kind_cannot_take_the_name_of_a_common_field():
    @dataclass
    class Clashing:
        misses: tuple = ()

    with pytest.raises(ValueError, match="misses"):
        packed(Clashing())
