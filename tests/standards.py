"""The rules of docs/campaign.md, which built-in and generated levels are both held to."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

from game.core.count import count_distinct
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.mistakes import MISTAKES
from game.core.solver import find_islands
from game.puzzles.clouds.reasoning import next_step
from game.puzzles.clouds.reasons import Idea
from game.puzzles.clouds.rules import LAND_MARK, clues_of, land_in
from game.puzzles.table import editing_of
from tests import oracle

LONGEST = {"title": 22, "intro": 110, "hint": 120, "takeaway": 120}  # in characters
MOST_CLOUDS_TRIED = 16  # by the oracle, which tries every filling
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def answer(level):
    """Return the number of distinct islands on a level's board, under its rules."""
    return count_distinct(level.grid, level.rules)


def island_count(level):
    return len(find_islands(level.grid, level.rules))


def check_words_and_board(level):
    """Assert that a level's texts are there and short, and that its board has a good shape.

    The level must also have no author and no unknown fields.
    """
    for name, longest in LONGEST.items():
        assert len(getattr(level, name)) <= longest, name
    assert all([level.title, level.takeaway])
    assert bool(level.hint) != bool(level.task.hidden)  # under clouds, a hint is the next step
    assert not level.author
    assert not level.unknown
    assert level.grid.height <= level.grid.width <= min(50, 2 * level.grid.height)


def check_guess(level):
    """Assert that a Guess level has twins, and that its trap, if any, gives a wrong count.

    It may have at most 25 islands, and neither its intro nor its hint may name the answer.
    """
    right = oracle.distinct(level.grid.rows, level.rules)
    assert answer(level) == right < island_count(level) <= 25
    if level.trap:
        assert MISTAKES[level.trap].solve(level.grid, level.rules).distinct != right
    spellings = "|".join([str(right), *NUMBER_WORDS[right : right + 1]])
    telling = rf"\b({spellings}) (distinct |different )?(shapes?|kinds?)\b"
    assert not re.search(telling, f"{level.intro} {level.hint}", re.IGNORECASE)


def steerings(level, **changes):
    """Return every set of flips that wins a Steer level at par, with `changes` made to its task."""
    return oracle.steerings(level.grid, replace(level.task, **changes), level.task.flips)


def check_steer(level):
    """Assert that a Steer level's par is the true minimum, and has one to three solutions."""
    assert finish(editing_of(level).check())[0].message.startswith("proved")
    assert not any(oracle.steerings(level.grid, level.task, n) for n in range(level.task.flips))
    assert 1 <= len(steerings(level)) <= 3


def is_blunt(level):
    """Return whether a Steer level can be won at par just by sinking its flags' neighbours."""
    beside = {(r + dr, c + dc) for r, c in level.task.flags for dr, dc in oracle.WAYS.values()}
    return any(way <= beside & set(level.grid.land()) for way in steerings(level))


def hints_that_solve(level):
    """Return every step that a player would be told, from a Clouds level's start until stuck."""
    clues = finish(clues_of(level.grid, level.task))
    steps, marks = [], {}
    for _ in range(2 * len(level.task.clouds)):  # a step settles a cell, or numbers one
        if step := finish(next_step(clues, marks)):
            steps.append(step)
            marks |= step.settled
    return steps


def check_clouds(level):
    """Assert that a Clouds level has one filling, which steps find with no help from the total.

    Some of every island must be in sight.
    """
    hidden, land = level.task.hidden, set(level.grid.land())
    steps = hints_that_solve(level)
    marks = {cell: mark for step in steps for cell, mark in step.settled.items()}
    assert (marks.keys(), land_in(marks)) == (hidden, hidden & land)
    assert not any(step.idea is Idea.TOTAL and LAND_MARK in step.settled.values() for step in steps)
    assert all(island - hidden for island in oracle.islands(level.grid.rows))
    if len(hidden) <= MOST_CLOUDS_TRIED:
        assert oracle.fillings(level.grid, level.task) == {hidden & land}


def check_clouds_take_thought(level):
    """Assert that a Clouds level's islands differ in size, and that the search's order matters.

    It does if one hidden land cell could move, and leave each island its size and first cell.
    """

    def starts_and_sizes(grid):
        """Return the first cell and the size of each island."""
        return [(min(island), len(island)) for island in find_islands(grid)]

    hidden, land = level.task.hidden, set(level.grid.land())
    truth = starts_and_sizes(level.grid)
    assert len({size for _, size in truth}) > 1
    moves = product(hidden & land, hidden - land)
    assert any(starts_and_sizes(level.grid.flipped(move)) == truth for move in moves)


def has_false_twin(level):
    """Return whether an island in full view fits all that shows of a clouded one, yet differs."""
    hidden, islands = level.task.hidden, oracle.islands(level.grid.rows)
    for model, clouded in product(islands, islands):
        if clouded & hidden and not model & hidden:
            row, column = min(clouded - hidden)
            for from_row, from_column in model:
                copy = {(r - from_row + row, c - from_column + column) for r, c in model}
                if copy != clouded and copy - hidden == clouded - hidden:
                    return True
    return False


def wins(level, flips):
    """Yield every board that wins a Terraform level in exactly `flips` flips, by trying all."""
    height, width = level.grid.height, level.grid.width
    start = int("".join(level.grid.rows), 2)
    for cells in combinations([1 << place for place in range(height * width)], flips):
        flat = f"{start ^ sum(cells):0{height * width}b}"
        grid = Grid(tuple(flat[at : at + width] for at in range(0, len(flat), width)))
        if count_distinct(grid, level.rules) == level.task.target:
            yield grid


def check_terraform(level):
    """Assert that a Terraform level has a true par, few solutions and no cheap way to win."""
    check_terraform_par(level)
    check_few_ways_and_none_just_lumps_the_land_together(level)
    check_sinking_and_specks_never_win_even_over_par(level)


def check_terraform_par(level):
    """Assert that a Terraform level is small, and that its par of 1 to 3 is the true minimum."""
    assert 1 <= level.task.flips <= 3
    assert max(level.grid.height, level.grid.width) <= 10
    assert finish(editing_of(level).check())[-1].message.startswith("proved")
    assert not any(any(wins(level, flips)) for flips in range(level.task.flips))


def check_few_ways_and_none_just_lumps_the_land_together(level):
    """Assert that a Terraform level has one or two solutions at par.

    If the count must fall, each solution must leave some twins on the board.
    """
    boards = list(wins(level, level.task.flips))
    assert 1 <= len(boards) <= 2
    if level.task.target < answer(level):
        assert all(len(find_islands(board, level.rules)) > level.task.target for board in boards)


def check_sinking_and_specks_never_win_even_over_par(level):
    """Assert that a Terraform level is not won by sinking whole islands, or by adding specks.

    Sinking is tried with up to two flips more than par. A speck is an island of one cell.
    """
    islands = find_islands(level.grid, level.rules)
    for number in range(len(islands) + 1):
        for chosen in combinations(islands, number):
            sunk = frozenset().union(*chosen)
            if len(sunk) <= level.task.flips + 2:
                assert count_distinct(level.grid.flipped(sunk), level.rules) != level.task.target
    # Specks are all twins, so they add one shape, or none if the board has a speck.
    has_speck = any(len(island) == 1 for island in islands)
    assert has_speck or level.task.target != answer(level) + 1


def check_targets_vary(levels):
    """Assert that no target count is shared by more than half of these Terraform levels."""
    assert max(Counter(level.task.target for level in levels).values()) <= len(levels) / 2


def is_steep(level):
    """Return whether a Terraform level's count must rise by more than its par plus two.

    One new shape for each flip is then not enough, even two flips over par.
    """
    return level.task.target - answer(level) > level.task.flips + 2
