"""For whoever makes a Steer level: what its search says about it, and where flags might go."""

from dataclasses import replace
from itertools import islice

from game.core.grid import Grid
from game.core.jobs import Steps, portion
from game.core.words import counted
from game.puzzles.flip_round import TOO_MANY
from game.puzzles.generating.dice import Dice
from game.puzzles.reports import Finding, Review, Tone
from game.puzzles.steer.course import Solutions, parents_in, solutions
from game.puzzles.steer.task import MOST_FLIPS, Steer

FEW_WAYS = 3
FLAGS, PLACINGS, NEAREST = 3, 60, 40  # placings tried, among so many cells nearest the start
ROOM_FOR_FLAGS = 8  # cells; a smaller island gets two
BUDGET_A_PLACING = 12_000


def review_steer(task: Steer, found: Solutions) -> Review:
    """The task with the par that the search allows."""
    if len(task.flags) < 2:
        return Review(
            task, (), "It takes two flags to have an order.", "Steer: too few flags", "bad"
        )
    if found.ways and not found.par:
        fault = "The search already finds the flags in order."
        return Review(task, (), fault, "Steer: already in order", "bad")
    if found.ways:
        ways, is_tight = counted(len(found.ways), "solution"), len(found.ways) <= FEW_WAYS
        remark = f"Par is {counted(found.par, 'flip')}, the fewest that work, with {ways}."
        remark += "" if is_tight else " So many make it easy to win by luck."
        status = f"Steer: par {found.par}, {ways}"
        tone: Tone = "good" if is_tight else "unsure"
        return Review(replace(task, flips=found.par), (remark,), "", status, tone, found.ways[0])
    if found.ruled_out == MOST_FLIPS:
        fault = f"No {MOST_FLIPS} flips or fewer put these flags in order."
        return Review(task, (), fault, "Steer: impossible", "bad")
    par = max(task.flips, found.ruled_out + 1)
    remark = f"Par is {counted(par, 'flip')}, but {TOO_MANY}. It may have no solution."
    return Review(replace(task, flips=par), (remark,), "", f"Steer: par {par}, unproved")


def check_steer(task: Steer, found: Solutions) -> Finding:
    review = review_steer(task, found)
    if review.fault:
        return Finding(f"wrong: {review.fault}", is_error=True)
    if review.task != task:
        but = f"the fewest is {found.par}" if found.ways else "it would take more"
        return Finding(f"wrong: Par is {counted(task.flips, 'flip')}, but {but}.", is_error=True)
    return Finding(f"{'proved' if found.ways else 'unproved'}: {review.remarks[0]}")


def with_suggested_flags(grid: Grid, task: Steer) -> Steps[Steer]:
    """Flags for a puzzle with few solutions, if any are found. Asking again gives others."""
    cells = list(islice((yield from parents_in(grid, task)), 1, NEAREST))
    dice, best, fewest = Dice(f"{grid} {task}"), task, NEAREST**2
    for number in range(PLACINGS if len(cells) >= 2 else 0):
        count = FLAGS if len(cells) >= ROOM_FOR_FLAGS else 2
        flags = tuple(dice.shuffled(cells)[:count])
        trial = replace(task, flags=flags)
        found = yield from portion(
            solutions(grid, trial, 2, BUDGET_A_PLACING), number / PLACINGS, (number + 1) / PLACINGS
        )
        if found.ways and found.par and flags != task.flags and len(found.ways) < fewest:
            best, fewest = replace(trial, flips=found.par), len(found.ways)
        if fewest <= FEW_WAYS:
            break
        yield number / PLACINGS
    return best
