"""Steps of Write it as homework: what is handed in, and what the teacher reads."""

import pytest

from game.core.jobs import finish
from game.core.level import Pack
from game.core.mistakes import BOTS, MISTAKES
from game.features.homework.state.results import results_of
from game.features.homework.state.sheet import sheet_of
from game.features.homework.state.summary import common_mistakes, describe_attempt
from game.judge.imitations import CAUSE_TITLES
from game.puzzles.attempt import Attempt, Miss
from game.puzzles.table import KINDS, playing_of
from game.puzzles.write.rules import Help, Write
from tests.features.homework.classes import code, hand_in, receive
from tests.play.writing import NO_LOWER_BOUND, past_any_demo, run, take_help, write
from tests.player import level_of, started

EDGE = level_of("110/011", title="Edge", task=Write("on-board"))
PACK = Pack((EDGE,), "Week 4", id="week-4")


def attempt_with(causes=(), help=Help.NONE, *, passes=False):
    """Return the attempt of a student whose runs fail for these causes, and who takes this help."""
    played = started(EDGE)
    for cause in causes:
        played.note_failure(cause)
    played.take_help(help)
    if passes:
        played.note_pass()
    return Attempt().continued(played.attempt)


def test_every_cause_that_the_judge_can_give_has_words_for_a_teacher():
    assert KINDS["write"].causes.keys() == {*CAUSE_TITLES, *MISTAKES}


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (attempt_with(), "Not tried."),
        (attempt_with(passes=True), "Tried code that passed."),
        (attempt_with(help=Help.ANSWER), "Tried no code (help: the answer). Not solved."),
        (
            attempt_with(["no-return"], Help.OUTLINE, passes=True),
            "Tried code that failed, then code that passed (help: the outline). Left out a return.",
        ),
        (Attempt(hints=999), "Tried no code (help: the answer). Begun."),  # a forged hand-in
    ],
)
def test_an_attempt_is_told_as_runs_and_help(attempt, words):
    assert describe_attempt(attempt, EDGE) == words


def test_a_class_is_summed_up_by_cause_and_its_sheet_names_the_help():
    attempts = [attempt_with([cause], Help.OUTLINE) for cause in ("index", "index", "")]
    hand_ins = [hand_in(name, each, pack=PACK) for name, each in zip("ABC", attempts, strict=True)]
    (results,) = results_of(hand_ins, [PACK])
    assert [mistake.headline for mistake in common_mistakes(results)] == [
        "2 of 3 used an index that was out of range.",
        "1 of 3 answered with code that failed.",
    ]
    assert sheet_of(results).tabs["Levels"][1][5:8] == [
        "code that failed (help: the outline)",
        "used an index that was out of range",
        Help.OUTLINE,
    ]


def test_a_wrong_key_is_taught_on_a_board_that_it_miscounts():
    walk = finish(playing_of(EDGE).start_walkthrough(Miss("area", "area")))
    finish(walk.forward())
    assert walk.scene.evidence == BOTS["area"].flaw.example
    assert "so it finds 1 shape here" in walk.scene.words


def test_the_teacher_reads_an_attempt_and_teaches_its_mistake(player):
    receive(player, PACK).paste(code("Ada", attempt_with(["wrap"], Help.BLANKS), pack=PACK))
    assert "(help: the code with blanks)" in player.text
    player.press("enter", "enter")
    assert player.screen_name == "ClassroomScreen"
    assert "1 of 1 let a negative index wrap round" in player.text


@pytest.mark.slow
def test_a_hand_in_tells_of_a_real_run_and_its_help(player):
    receive(player, PACK).press("enter")
    write(past_any_demo(player), NO_LOWER_BOUND)
    cause = run(player).cause
    take_help(player, 2)
    player.press("escape", "escape", "h")
    assert "Tried code that failed (help: the outline)." in player.text
    assert KINDS["write"].causes[cause][1:] in player.text
