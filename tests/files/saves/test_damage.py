"""A bad entry in a save costs only itself, and the original is kept."""

import errno
import json
import os
from copy import deepcopy
from datetime import date, datetime, timedelta
from functools import reduce
from operator import getitem
from pathlib import Path

import msgspec
import pytest

from game.core.jobs import finish
from game.features.daily.state.daily import SavedDays, streak_of
from game.features.daily.state.endless import EndlessRun, SavedEndless
from game.features.homework.state.attempts import SavedHomework
from game.features.homework.state.collection import Collection, SavedResults, SavedSenders
from game.files.places import RecentChoices
from game.files.saves.progress import EndlessScore, Progress
from game.files.saves.save_file import SaveFile
from game.files.saves.settings import Settings
from game.puzzles.scoring import Record
from tests.paths import SAMPLES
from tests.player import level_of

DEFAULTS = {
    "homework": SavedHomework(),
    "results": SavedResults(),
    "daily": SavedDays(),
    "endless": SavedEndless(),
    "settings": Settings(),
    "habits": RecentChoices(),
}
ONE, TWO, THREE = level_of("1"), level_of("101"), level_of("10101")
NOW = datetime.fromisoformat("2027-03-02T12:00Z")
DAYS = [str(NOW.date() - timedelta(back)) for back in range(100)]


@pytest.fixture
def told():
    """Return an empty list, to collect the notices that the player is shown."""
    return []


@pytest.fixture
def path(tmp_path):
    return tmp_path / "save.json"


def sample(name):
    """Return the JSON of a save in format 1, from the samples."""
    return json.loads((SAMPLES / f"{name}-1.json").read_text("utf-8"))


def spoilt(data, place, value):
    """Return a copy of the data in which `value` is put at `place`."""
    data = deepcopy(data)
    reduce(getitem, place[:-1], data)[place[-1]] = value
    return data


def entries_in(data, place=()):
    """Yield the place and the value of everything in the data, at any depth."""
    for step, value in enumerate(data) if isinstance(data, list) else data.items():
        yield (*place, step), value
        if isinstance(value, list | dict):
            yield from entries_in(value, (*place, step))


def loaded(path, data, default, told):
    """Write the data to `path`, and return it loaded as a save file."""
    path.write_text(json.dumps(data))
    return SaveFile.load(path, default, told.append)


def hundred_days():
    """Return the JSON of a daily save with a score on each of a hundred days."""
    log = {"results": [{"score": 100}, {"score": 70}, {"score": 40}]}
    return {
        "format": 1,
        "scored": {day: deepcopy(log) for day in DAYS},
        "zones": dict.fromkeys(DAYS, 0),
    }


@pytest.mark.parametrize("name", DEFAULTS)
def test_a_bad_value_anywhere_costs_nothing_outside_its_own_entry(name, tmp_path):
    data = sample(name)
    for number, (place, _) in enumerate(entries_in(data)):
        path, told = tmp_path / f"{number}.json", []
        if "work" in place[:-1]:
            continue  # a round's moves are read by its kind
        bad = spoilt(data, place, 0.5 if place != ("format",) else "one")
        value = loaded(path, bad, DEFAULTS[name], told).value
        kept = dict(entries_in(json.loads(path.read_text())))
        # A list closes up round a bad item, and a record cannot do without its number.
        lists = [at for at, step in enumerate(place) if isinstance(step, int)]
        own = place[: lists[-1]] if lists and "results" not in place else place
        own = own[:-1] if own[-1] in ("score", "islands") or isinstance(own[-1], int) else own
        own = place[: lists[0] + 1] if "results" in place[:-1] and place[-1] == "score" else own
        for other, expected in entries_in(data):
            if other[: len(own)] != own and not isinstance(expected, list | dict):
                assert kept[other] == expected, (place, other)
        spare = Path(f"{path}.damaged-1")
        assert (json.loads(spare.read_text()), len(told), str(spare) in told[0]) == (bad, 1, True)
        assert SaveFile.load(path, DEFAULTS[name], pytest.fail).value == value


@pytest.mark.parametrize(
    ("inner", "value", "streak"),
    [
        ((), "rubbish", 99),
        (("results",), None, 99),
        (("results", 1), [], 100),
        (("results", 0, "score"), 900, 100),
        (("hints",), -1, 100),
    ],
)
def test_a_streak_outlasts_a_bad_day(path, told, inner, value, streak):
    data = spoilt(hundred_days(), ("scored", DAYS[40], *inner), value)
    saved = loaded(path, data, SavedDays(), told).value
    assert streak_of(saved, NOW) == (streak, streak)
    assert f"without: scored / {DAYS[40]}" in told[0]


def test_a_day_that_was_left_unfinished_still_breaks_a_streak(path, told):
    data = spoilt(hundred_days(), ("scored", DAYS[40], "results"), [{"score": 100}])
    assert streak_of(loaded(path, data, SavedDays(), told).value, NOW) == (40, 59)


def test_a_bad_result_keeps_the_others_on_their_own_boards(path, told):
    data = spoilt(hundred_days(), ("scored", DAYS[0], "results", 0), None)
    log = loaded(path, data, SavedDays(), told).value.scored[date.fromisoformat(DAYS[0])]
    assert [result.score for result in log.results] == [0, 70, 40]


def test_a_bad_result_costs_no_life(path, told, home):
    data = {"format": 1, "seed": "reef", "log": {"results": [{"score": 0}, "?", {"score": 70}]}}
    run = EndlessRun(loaded(path, data, SavedEndless(), told), Progress.load(home, pytest.fail))
    assert run.standing == EndlessScore("reef", cleared=1, board=3, lives=2, score=70)


def test_a_field_that_fails_its_own_class_check_is_all_that_goes(path, told):
    data = {"format": 1, "attempts": {"pack": {"level": {"hints": 5000, "points": 70}}}}
    attempt = loaded(path, data, SavedHomework(), told).value.attempts["pack"]["level"]
    assert (attempt.hints, attempt.points) == (0, 70)
    assert "without: attempts / pack / level / hints. " in told[0]


def test_many_bad_entries_make_one_short_notice(path, told):
    loaded(path, {"format": 1, "codes": ["a", *range(30)]}, SavedResults(), told)
    assert "codes / entry 2; codes / entry 3; codes / entry 4; and 27 more. " in told[0]


def test_a_code_that_is_cut_short_is_left_out_once_and_a_newer_one_stays(path, told):
    (code,) = sample("results")["codes"]
    data = {"format": 1, "codes": [code[:-9], code, newer := code.replace("ISLE1", "ISLE2")]}
    senders = SaveFile.load(path.with_name("senders.json"), SavedSenders(), pytest.fail)
    collection = Collection(loaded(path, data, SavedResults(), told), senders)
    finish(collection.refresh([]))
    assert (len(collection.results), collection.too_new) == (1, 1)
    assert ["without: codes / entry 1. " in each for each in told] == [True]
    assert json.loads(Path(f"{path}.damaged-1").read_text()) == data
    assert SaveFile.load(path, SavedResults(), pytest.fail).value.codes == (code, newer)


def three_scores(home):
    """Save three levels' scores and an Endless run, and return the progress and its file."""
    progress = Progress.load(home, pytest.fail)
    for level, best in ((ONE, 100), (TWO, 70), (THREE, 40)):
        progress.keep(level, Record(best=best, seen=True, work={"tags": [[0, 1]]}))
    progress.keep_run(EndlessScore("reef", score=340))
    return progress, home / "progress.json"


@pytest.mark.parametrize(
    "bad",
    [
        b'"best": "many"',
        b'"best": NaN',
        b'"best": 7o',
        b'"best": ' + b"9" * 5000,
        b'"best": "\xff"',
        b'"best": "\\ud800"',
        b'"best": ' + b"[" * 5000 + b"]" * 5000,
        b'"best" 70',
        b'"best: 70',
        b"best: 70",
        b"\0\0\0\0",
    ],
    ids=lambda bad: repr(bad[:16]),
)
def test_a_slip_in_one_score_costs_that_score(home, told, bad):
    _, path = three_scores(home)
    path.write_bytes(path.read_bytes().replace(b'"best": 70', bad))
    progress = Progress.load(home, told.append)
    assert [progress.of(level).best for level in (ONE, TWO, THREE)] == [100, 0, 40]
    assert progress.of(TWO) == Record(seen=True, work={"tags": [[0, 1]]})
    assert (progress.best_run.score, len(told), TWO.fingerprint in told[0]) == (340, 1, True)
    assert Progress.load(home, pytest.fail).score([ONE, THREE]) == 140


def test_the_best_run_outlasts_its_seed(home, told):
    _, path = three_scores(home)
    path.write_bytes(path.read_bytes().replace(b'"reef"', b"5"))
    assert Progress.load(home, told.append).best_run == EndlessScore("", score=340)


@pytest.mark.slow
def test_a_file_cut_anywhere_keeps_each_whole_entry_and_makes_up_no_score(home, told):
    _, path = three_scores(home)
    whole = path.read_bytes().strip()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        progress = Progress.load(home, told.append)
        for level, best in ((ONE, 100), (TWO, 70), (THREE, 40)):
            assert progress.of(level).best == best * (b'"best": %d,' % best in whole[:length])
    assert (len(told), "without: its last part. " in told[-1]) == (len(whole), True)


@pytest.mark.parametrize("damage", [b"", b'"best": "many"'])
def test_a_running_game_puts_back_what_it_knows(home, told, damage):
    _, path = three_scores(home)
    progress = Progress.load(home, told.append)
    path.write_bytes(damage and path.read_bytes().replace(b'"best": 70', damage))
    progress.keep(level_of("11"), Record(best=1))
    assert Progress.load(home, pytest.fail).score([ONE, TWO, THREE, level_of("11")]) == 211
    assert ["has been kept" in each for each in told] == [True]


@pytest.mark.parametrize("text", ['{"format": 2, "codes": 5}', '{"format": 2, "codes": ["a", '])
def test_a_newer_file_is_not_repaired(path, told, text):
    path.write_text(text)
    file = SaveFile.load(path, SavedResults(), told.append)
    file.update(lambda _: SavedResults(("b",)))
    assert (path.read_text(), list(path.parent.glob("*.damaged*"))) == (text, [])
    assert "newer version" in file.unsaved.why


def test_the_original_stays_in_place_until_a_copy_of_it_is_safe(path, told, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    data = {"format": 1, "codes": ["a", 5]}
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        file = loaded(path, data, SavedResults(), told).refresh()
        assert (file.value.codes, json.loads(path.read_text()), len(told)) == (("a",), data, 1)
        assert "left as it is, since it cannot be replaced: No space left" in told[0]
        file.update(lambda old: SavedResults((*old.codes, "b")))
    file.flush()
    assert [json.loads(each.read_text()) for each in path.parent.glob("*.damaged*")] == [data]
    assert msgspec.json.decode(path.read_bytes(), type=SavedResults).codes == ("a", "b")


def test_a_run_begun_while_its_file_could_not_be_read_keeps_its_boards(path, home, monkeypatch):
    def denied(_):
        raise PermissionError(errno.EACCES, "Permission denied")

    path.write_text(json.dumps(sample("endless") | {"runs": 7}))
    progress = Progress.load(home, pytest.fail)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", denied)
        file = SaveFile.load(path, SavedEndless(), lambda _: None)
        run = EndlessRun.begin(file, progress, "tide")
        run.keep(0, Record(hints=2))
    file.flush()
    saved = SaveFile.load(path, SavedEndless(), pytest.fail).value
    assert (saved.seed, saved.log.hints, run.is_over) == ("tide", 2, False)
