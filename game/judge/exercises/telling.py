"""Recording a step's failure on its smallest board, and saying what went wrong there."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from game.core.grid import Grid
from game.core.rules import SLIDE_ONLY
from game.core.words import pair
from game.judge.child.calling import Given
from game.judge.exercises.checks import Fault, truth_of
from game.judge.exercises.examiner import ENDLESS, Crash, Examiner, Miss
from game.judge.exercises.misconceptions import misconception_in
from game.judge.exercises.reading import Flaw, cause_of_error
from game.judge.explaining.account import (
    MOST_CELLS_RECORDED,
    account_of,
    cause_in_python,
    cause_of_failure,
    wrapped_read,
)
from game.judge.imitations import Cause
from game.judge.recording import Claim, Recording, record, record_calls
from game.judge.running.runners import Answer, Failure
from game.judge.source.text import Unrunnable
from game.judge.subject import Subject

RECORDING_SECONDS = 10.0
OWN_SEARCH = re.compile(r"\bwhile\b|\bdef\b.*\bdef\b", re.DOTALL)  # a while loop, or a second def
TOO_SLOW = (
    "It is right on smaller boards, so it may be doing the same work many times. Check that each "
    "cell is marked as soon as it is found, and is skipped after that."
)


class Account(NamedTuple):
    """All that can be said of a failure before any edit has been tried."""

    cause: Cause | None
    words: str  # the whole explanation
    line: int | None  # that raised, or that shows a misconception
    recording: Recording | None
    is_settled: bool = False  # whether a search for the line to change could only add doubt


def account_of_miss(examiner: Examiner, miss: Miss) -> Account:
    """Record a failure, unless its board is large, and return what can be said of it."""
    grid, how = miss
    is_small = grid.height * grid.width <= MOST_CELLS_RECORDED
    failure = how.failure if isinstance(how, Crash) else None
    recording = recording_of_calls(examiner, grid, how.calls, failure) if is_small else None
    if flaw := _misconception_behind(examiner, how):
        symptom = how.cause.words if isinstance(how, Fault) else _crash_in_brief(examiner, how)
        words = f"{symptom} {flaw.cause.words}"
        return Account(flaw.cause, words, flaw.line, recording, is_settled=True)
    if isinstance(how, Crash):
        return _account_of_crash(examiner, grid, how, recording)
    cause = _cause_behind(examiner, how, recording) if recording else None
    words = f"{how.cause.words} {cause.words}" if cause else how.cause.words
    return Account(cause or how.cause, words, None, recording)


def _misconception_behind(examiner: Examiner, how: Fault | Crash) -> Flaw | None:
    """Return a misconception in the code that could have caused this failure, or None."""
    if isinstance(how, Crash):
        return misconception_in(examiner.program, None if how.is_endless else how.failure.line)
    # Code with no return at all gives None, whatever else is wrong with it.
    is_explained = how.cause.name == "no-return" and "return" not in examiner.own_text
    return None if is_explained else misconception_in(examiner.program)


def _cause_behind(examiner: Examiner, fault: Fault, recording: Recording) -> Cause | None:
    """Return what a recording adds to a wrong result, or None if it adds nothing."""
    problem, grid = examiner.check.problem, recording.grid
    if fault.cause.name in ("bounds", "strays") and "seen" in fault.calls[0]:
        return wrapped_read(recording)
    has_own_search = OWN_SEARCH.search(examiner.own_text)
    is_one_step = examiner.own_text.count("fill(") == 1 and not has_own_search
    if fault.cause.name == "stops-short" and is_one_step:
        return Cause("stops-short", "Nothing carries on from the cells that it finds.")
    if not (problem and fault.cause.name == "wrong-number"):
        return None
    subject = Subject(examiner.host, SLIDE_ONLY, problem=problem)
    parts = examiner.program.parts_needed_by(examiner.check.exercise.function)
    if "fill" not in (part.exercise.function for part in parts):
        if not has_own_search:
            words = "It never calls fill, so it cannot tell which cells make up one island."
            return Cause("wrong-number", words)
        return cause_in_python(examiner.host, subject, examiner.source, grid)
    # The earlier functions are right, so the judge's guesses about a wrong fill would mislead.
    return _fill_on_water(recording) or account_of(recording, subject) or _fills_made(recording)


def _fill_on_water(recording: Recording) -> Cause | None:
    """Return how a fill was started on water and marked it, or None if none was."""
    marks = (note for note in recording.notes if note.sort == "mark")
    for r, c in (cell for note in marks for cell in note.cells):
        if not recording.grid.is_land((r, c)):
            words = f"It calls fill for {pair((r, c))}, which is not land. fill marks it anyway."
            return Cause("fills-water", words)
    return None


def _fills_made(recording: Recording) -> Cause | None:
    """Return words on whether a scan filled each island just once, or None if that is unknown."""
    calls, island_at = recording.calls, recording.truth.island_at
    first_fills: dict[int, str] = {}  # where each began, by the number of its island
    for call in calls:
        is_from_the_scan = call.caller is not None and calls[call.caller].function_name != "fill"
        cell = (call.numbers[0], call.numbers[1]) if len(call.numbers) > 1 else None
        if call.function_name == "fill" and is_from_the_scan and cell in island_at:
            if first := first_fills.get(island_at[cell]):
                words = f"It fills one island from {first}, and again from {pair(cell)}."
                return Cause("refill", words)
            first_fills[island_at[cell]] = pair(cell)
    if not first_fills or len(first_fills) < len(recording.truth.islands):
        return None
    words = "It fills each island once, which is right. So look at how it works out its answer."
    return Cause("wrong-number", words)


def _account_of_crash(
    examiner: Examiner, grid: Grid, crash: Crash, recording: Recording | None
) -> Account:
    """Return what can be said of a call that raised an error or did not stop."""
    failure = crash.failure
    if examiner.host.blocked:
        return Account(None, examiner.host.blocked[0], failure.line, recording)
    cause = cause_of_error(examiner.program, failure.message)
    is_about_a_name = bool(cause and cause.name == "mixed-up")
    cause = cause or (cause_of_failure(recording, failure) if recording else None)
    if crash.is_over_a_limit and not cause:
        words = f"The board was {grid.height}×{grid.width}. {failure.message}"
        if failure.verdict == "timeout" and not recording:
            return Account(
                Cause("slow", TOO_SLOW), f"{words} {TOO_SLOW}", None, None, is_settled=True
            )
        return Account(None, words, None, recording)
    if crash.is_endless:
        cause = cause or Cause("endless", ENDLESS)
        is_a_fill = examiner.check.exercise.function == "fill"
        never_asks = is_a_fill and "in seen" not in examiner.own_text
        advice = " A cell that is already in seen must be skipped." if never_asks else ""
        return Account(cause, cause.words + advice, None, recording)
    meaning = f" {cause.words}" if cause else ""
    words = f"{_crash_in_brief(examiner, crash)}{meaning} (Python says: {failure.message})"
    return Account(cause, words, failure.line, recording, is_settled=is_about_a_name)


def _crash_in_brief(examiner: Examiner, crash: Crash) -> str:
    """Return the words that say which call gave no result, and where."""
    called = examiner.check.call_in_words(crash.calls[0] if crash.calls else {})
    if crash.is_endless:
        return f"{called} never stops."
    where = f" on line {crash.failure.line}" if crash.failure.line else ""
    if crash.inside:
        where += f", inside {crash.inside}. Check what it gives {crash.inside}"
    return f"{called} fails{where}."


def recording_of_calls(
    examiner: Examiner, grid: Grid, calls: Sequence[Given], failure: Failure | None = None
) -> Recording | None:
    """Return a recording of some calls on a board, with any keys, or None if none can be made.

    `failure` says how the last call is known to end, if it gives no result.
    """
    host, source, check = examiner.host, examiner.source, examiner.check
    answer: Answer = failure or 0  # only a count has a number to give
    with suppress(Unrunnable):
        if check.problem and len(calls) == 1 and not failure:
            subject = Subject(host, SLIDE_ONLY, problem=check.problem)
            recording = record(host, subject, source, grid, RECORDING_SECONDS)
            # To the judge, a result that is no integer is a Failure. Here the call has returned.
            has_no_count = isinstance(recording.answer, Failure)
            return replace(recording, answer=0) if has_no_count else recording
        truth = truth_of(grid, check.exercise.rules)
        recording, key_steps = record_calls(
            host, source, grid, truth, answer, calls=calls, seconds=RECORDING_SECONDS
        )
        made = zip(key_steps, calls, strict=False)
        claims = [Claim(step, key, frozenset(call["island"])) for (step, key), call in made]
        return replace(recording, claims=claims)
    return None
