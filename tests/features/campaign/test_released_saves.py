"""What a release stored about its chapters still opens whole, though levels have since moved.

The samples in `campaign-1` were written by version 1.0.0, as Ada played and handed in each chapter.
`chapters.json` has the title and fingerprint of every level of that release and of the one before.
"""

import json
import shutil
from pathlib import Path

import pytest

from game.core.level import Pack
from game.features.homework.state.hand_in import decode, mark_of
from game.files.campaign import read_campaign
from game.files.sources import read_source
from game.puzzles.attempt import Attempt
from game.puzzles.scoring import stars
from game.screens.requests import OpenMap, Play
from tests.features.homework.classes import code
from tests.features.homework.test_hand_in import handed_in, play
from tests.layout import layout_faults
from tests.paths import SAMPLES
from tests.tours import context

SAVES = SAMPLES / "campaign-1"
RELEASED = json.loads((SAVES / "chapters.json").read_text("utf-8"))
CODES = dict(zip(RELEASED, json.loads((SAVES / "results.json").read_text())["codes"], strict=True))
OLD_FILE = str(SAVES / "ada-flood-fill.txt")
CHAPTERS, _ = read_campaign()
FLOOD_FILL = CHAPTERS[1]
BUILT_IN = {level.fingerprint: level for chapter in CHAPTERS for level in chapter.levels}
NEW_CODE = code("Bo", Attempt(points=100), pack=FLOOD_FILL)


@pytest.fixture
def ada(start, home):
    """Return a player whose data folder is as the release left it."""
    shutil.copytree(SAVES, home)
    return start()


def attempts_by_title(player):
    """Hand in every chapter, and return the attempt at each level by the level's title."""
    return {
        level.title: attempt
        for chapter in CHAPTERS[:-1]
        for level, attempt in zip(
            chapter.levels, handed_in(player, pack=chapter).attempts, strict=True
        )
    }


@pytest.mark.parametrize("chapter", RELEASED)
def test_every_released_level_is_on_the_map_with_its_title(chapter):
    for title, fingerprint in RELEASED[chapter].items():
        assert BUILT_IN[fingerprint].title == title


@pytest.mark.slow
@pytest.mark.parametrize("chapter", RELEASED)
def test_every_released_title_still_names_its_level(chapter):
    for title, fingerprint in RELEASED[chapter].items():
        assert read_source(title).content.fingerprint == fingerprint


def test_no_two_built_in_levels_have_the_same_mark_in_a_hand_in():
    assert len(set(map(mark_of, BUILT_IN.values()))) == len(BUILT_IN)


def test_every_star_is_kept_and_play_goes_on_at_the_first_level_that_is_new(ada):
    records = json.loads((SAVES / "progress.json").read_text())["levels"].values()
    earned, _ = ada.app.services.campaign_stars()
    assert earned == sum(stars(record["best"]) for record in records) > 0
    ada.press("enter")
    assert ada.screen.level == next(it for it in CHAPTERS[0].levels if it.task.kind == "clouds")


def test_each_first_attempt_is_handed_in_with_the_chapter_that_its_level_is_in_now(ada):
    then = {
        title: attempt
        for chapter, titles in RELEASED.items()
        for title, attempt in zip(titles, decode(CODES[chapter])[0].attempts, strict=True)
    }
    assert then["Mind the step"].is_solved
    assert attempts_by_title(ada).items() >= then.items()


def hand_in_screen_of(player, chapter):
    """Open Hand in for a chapter, and return the text on the screen."""
    player.open(OpenMap(chapter)).press("h")
    assert player.screen_name == "HandInScreen"
    return player.text


def test_hand_in_says_where_a_level_that_was_tried_here_has_gone(ada, home, start):
    saved = json.loads((home / "homework.json").read_text("utf-8"))
    moved = RELEASED["Flood fill"]["Mind the step"]
    kept = saved["attempts"][FLOOD_FILL.identity]
    saved["attempts"] = {FLOOD_FILL.identity: {moved: kept[moved]}}
    (home / "homework.json").write_text(json.dumps(saved))
    words = "Mind the step has moved to Backwaters. Hand that chapter in too."
    assert words in hand_in_screen_of(start(), FLOOD_FILL)


@pytest.mark.parametrize(
    "chapter", [it for it in CHAPTERS if it.name in RELEASED], ids=lambda it: it.name
)
def test_hand_in_names_just_the_chapters_that_tried_levels_have_moved_to(ada, chapter):
    attempts = decode(CODES[chapter.name])[0].attempts
    fingerprints = RELEASED[chapter.name].values()
    tried = {BUILT_IN[it] for it, was in zip(fingerprints, attempts, strict=True) if was.is_begun}
    text = hand_in_screen_of(ada, chapter)
    for other in CHAPTERS:
        has_some = other != chapter and not tried.isdisjoint(other.levels)
        assert (f"moved to {other.name}." in text) == has_some
    assert layout_faults(ada.app.frame) == []


def test_a_moved_levels_finished_attempt_stands_and_its_unfinished_one_goes_on(ada):
    before = attempts_by_title(ada)
    ada.open(Play(context(ada, "Ducks in a row"))).guess(ada.screen.round.truth.distinct)
    ada.open(Play(context(ada, "Loaded dice"))).press("s")
    after = attempts_by_title(ada)
    assert after["Ducks in a row"] == before["Ducks in a row"]
    assert after["Ducks in a row"].hints == 1
    assert (before["Loaded dice"].is_over, after["Loaded dice"].is_over) == (False, True)
    assert after["Loaded dice"].misses == before["Loaded dice"].misses != ()


def test_attempts_do_not_pass_between_the_campaign_and_a_teachers_pack(ada):
    tried, untried = context(ada, "Mind the step").level, context(ada, "Regatta").level
    pack = Pack((tried, untried), "Week 5")
    play(ada, 1, pack).guess(ada.screen.round.truth.distinct)
    assert handed_in(ada, pack=pack).attempts[0] == Attempt(was_seen=True)
    assert attempts_by_title(ada)["Regatta"] == Attempt(was_seen=True)


@pytest.mark.parametrize("chapter", RELEASED)
def test_a_collected_hand_in_opens_with_every_result_name_and_board(ada, chapter):
    ada.press("r", "p")
    listed = ada.screen.dialog._all_results
    (results,) = [each for each in listed if each.title == chapter]
    assert results.levels == tuple(map(BUILT_IN.get, RELEASED[chapter].values()))
    assert results.students[0].latest == decode(CODES[chapter])[0]


def test_a_level_that_has_moved_can_be_taught_from_an_old_hand_in(player):
    player.paste(CODES["Lakes and loops"])
    player.press("enter", "enter")
    assert player.screen.room.level.grid == context(player, "Loaded dice").level.grid


def test_a_class_with_old_and_new_hand_ins_for_a_chapter_has_both(player):
    player.paste(NEW_CODE)
    player.drop(OLD_FILE)
    player.click("student 0")
    player.press(*["left"] * 8, *["right"] * 4)
    assert "Ada  ·  Level 5, Mind the step" in player.text
    assert "an older copy" in player.text
    player.press("p")
    listed = player.screen.dialog._all_results
    player.click(next(f"pack {n}" for n in range(2) if listed[n].is_current))
    assert "Level 1, Round the lake" in player.text


@pytest.mark.parametrize(
    "options", [(), ("--pack", "flood-fill"), (NEW_CODE, "--pack", "flood-fill", "--older")]
)
def test_the_command_writes_the_sheet_that_the_release_wrote(islands, options):
    assert islands("results", OLD_FILE, *options, "-o", "marks.csv")[0] == 0
    written, released = (
        [line.split(",") for line in path.read_text("utf-8").splitlines()]
        for path in (Path("marks.csv"), SAVES / "flood-fill.csv")
    )
    for lines in (written, released):
        del lines[1][2]  # the time of handing in is given in the local time zone
    assert [line[:-2] for line in written] == released  # the site's two columns are newer


def test_the_command_names_those_with_an_older_copy_and_says_how_to_get_their_marks(islands):
    status, output, errors = islands("results", OLD_FILE, NEW_CODE, "--pack", "flood-fill")
    assert (status, "100 of 800 points" in output) == (0, True)
    assert "for an older copy of “Flood fill”: Ada\nAdd --older" in errors


@pytest.mark.parametrize(
    ("options", "error"),
    [((), "--older needs --pack"), (("--pack", "flood-fill"), "no hand-in is for an older copy")],
)
def test_older_is_refused_when_there_is_no_older_copy_to_give(islands, options, error):
    status, _, errors = islands("results", NEW_CODE, "--older", *options)
    assert (status, error in errors) == (1, True)
