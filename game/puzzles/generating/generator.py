"""Generate a Guess level from a seed, or a pack of levels of any kind.

Random noise seldom repeats a shape, so the islands are planted. A level is built round a trap,
which is one of the known mistakes. It starts from bait: one or two islands that the mistake gets
wrong. Twins, near-twins and other shapes are added, and the board is kept only if the mistaken
solver really miscounts it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice

from game.core.grid import Cells
from game.core.jobs import Steps, scale_progress
from game.core.level import MAX_PACK, Level, Pack
from game.core.mistakes import MISTAKES
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import Shape, canonical, picture_of, posed
from game.core.solver import find_islands
from game.core.stepwise import solve_in_steps
from game.puzzles.generating import level_text
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.growth import grow, mirrors, near_twin, nudges, turns
from game.puzzles.generating.scatter import corner_to_corner, scatter, stack

GENERATOR_VERSION = 3  # raise it whenever any seed's level, or a run's choice of kinds, changes
# It matches "Uncharted waters: difficulty 3, seed -12 (Steer)", with or without the brackets.
PACK_TITLE = re.compile(
    r"(?P<name>Uncharted waters: difficulty \d)"
    r", seed (?P<seed>-?\d+)"
    r"(?P<kind> \(.+\))?"  # a pack of guesses does not name its kind
)


@dataclass(frozen=True)
class Tier:
    """What one difficulty means for a Guess level."""

    islands: tuple[int, int]  # the least and the most on a board
    cells: tuple[int, int]  # the least and the most in an island
    fewest_shapes: int
    near_twins: float  # the chance that a further shape is made from an earlier one
    contacts: int  # the most pairs that touch at a corner, apart from a trap's
    effort: int  # the least land to compare, in cells, that `difficulty_of` rates as this tier


TIERS = {
    1: Tier((4, 6), (2, 4), fewest_shapes=1, near_twins=0.0, contacts=0, effort=0),
    2: Tier((6, 8), (4, 5), fewest_shapes=2, near_twins=0.3, contacts=0, effort=25),
    3: Tier((8, 10), (5, 6), fewest_shapes=3, near_twins=0.55, contacts=0, effort=41),
    4: Tier((10, 12), (6, 8), fewest_shapes=3, near_twins=0.75, contacts=1, effort=61),
    5: Tier((13, 15), (8, 11), fewest_shapes=4, near_twins=0.9, contacts=2, effort=97),
}
USUAL_TRAPS = ("turned", "mirrored", "corners", "area", "bounding-box")
# For each trap that is sprung by two islands, how the second is made from the first.
LOOKALIKES = {
    "turned": turns,
    "no-turns": turns,
    "mirrored": mirrors,
    "no-mirrors": mirrors,
    "area": nudges,
    "bounding-box": nudges,
    "no-backtrack": nudges,
    "row-column-counts": mirrors,
}
FEWEST_BAIT_CELLS = 4  # in the shape that the trap is built on
# Work is counted, not timed, so that every machine gives up at the same point.
ATTEMPTS_PER_TRAP = 30  # before giving it up for another
LOOKALIKES_TRIED = 8  # in one attempt


def generate_in_steps(
    seed: int, difficulty: int, *, rules: Rules = SLIDE_ONLY, trap: str = ""
) -> Steps[Level]:
    """Return the Guess level for a seed and a difficulty from 1 to 5.

    It catches the mistake named `trap` if it can under these rules, and otherwise another one.
    """
    dice = dice_for("level", seed, difficulty)
    while True:
        if not _can_catch(trap, rules):
            usual = [name for name in USUAL_TRAPS if _can_catch(name, rules)]
            trap = "islands" if difficulty == 1 else dice.pick(usual)
        for _ in range(ATTEMPTS_PER_TRAP):
            level = yield from _attempt(dice, TIERS[difficulty], rules, trap)
            if level:
                return level
            yield 0
        trap = ""


def dice_for(name: str, seed: int, difficulty: int) -> Dice:
    """Return the dice for generating one level. Raises ValueError if there is no such difficulty.

    Each kind gives its own `name`, so that one seed's levels have nothing in common.
    """
    if difficulty not in TIERS:
        raise ValueError(f"difficulty must be from 1 to {len(TIERS)}, not {difficulty}")
    return Dice(f"{name} {seed:x} {difficulty}")


def generate_pack(
    seed: int,
    difficulty: int,
    count: int,
    make: Callable[[int, int], Steps[Level]] = generate_in_steps,
) -> Steps[Pack]:
    """Return a pack of `count` levels, each made by calling `make` with a seed and the difficulty.

    A title that repeats is given a number. No two seeds' packs share a level's seed.
    """
    if not 1 <= count <= MAX_PACK:
        raise ValueError(f"a pack holds from 1 to {MAX_PACK:,} levels, not {count}")
    levels = []
    title_counts: Counter[str] = Counter()
    for number in range(count):
        making = make(seed * MAX_PACK + number, difficulty)
        level = yield from scale_progress(making, number / count, (number + 1) / count)
        title_counts[level.title] += 1
        if title_counts[level.title] > 1:
            level = replace(level, title=f"{level.title} {title_counts[level.title]}")
        levels.append(level)
    from_seed = f", seed {seed}" if abs(seed) < 10**20 else ""
    return Pack(
        tuple(levels),
        title=f"Uncharted waters: difficulty {difficulty}{from_seed}",
        id=f"generated-{levels[0].fingerprint}",
    )


def split_off_seed(title: str) -> tuple[str, str]:
    """Return a generated pack's title without its seed, and the seed. Any other has "" as seed."""
    found = PACK_TITLE.fullmatch(title)
    if not found:
        return title, ""
    return found["name"] + (found["kind"] or ""), found["seed"]


def difficulty_of(islands: Iterable[Cells]) -> int:
    """Return a rough difficulty from 1 to 5 for any board, by how much land there is to compare."""
    most = TIERS[len(TIERS)].cells[1]  # one vast island does not make a hard level
    effort = sum(min(len(island), most) for island in islands)
    return max(difficulty for difficulty, tier in TIERS.items() if effort >= tier.effort)


def _can_catch(trap: str, rules: Rules) -> bool:
    """Return whether the generator can plant a board that catches this mistake under the rules."""
    if trap not in level_text.ADVICE:
        return False
    if trap == "row-column-counts" and rules.reflections:
        return False  # its bait is a mirror image, which these rules call a twin
    return MISTAKES[trap].is_wrong_under(rules)


def _attempt(dice: Dice, tier: Tier, rules: Rules, trap: str) -> Steps[Level | None]:
    """Plant one board. Return it as a level, or None if the mistake `trap` counts it rightly.

    It is also None if no bait for the trap turns up.
    """
    if not (bait := _bait(dice, tier, rules, trap)):
        return None
    islands = yield from _all_islands(dice, tier, rules, bait)
    contacts = 0  # pairs of islands that touch at a corner
    if not rules.diagonals:
        contacts = dice.between(0, tier.contacts)
        if trap == "corners":
            contacts += 1
    pieces: list[Cells] = [
        corner_to_corner(dice, islands.pop(), islands.pop()) for _ in range(contacts)
    ]
    pieces += islands
    # Where the pieces lie changes neither count, so the slow layout waits for a board that passes.
    draft = stack(pieces)
    yield 0
    truth = yield from scale_progress(solve_in_steps(draft, rules), 0, 0)
    yield 0
    belief = yield from scale_progress(MISTAKES[trap].solve_in_steps(draft, rules), 0, 0)
    if belief.distinct == truth.distinct:
        return None
    yield 0
    grid = yield from scatter(dice, pieces)
    return Level(
        grid,
        title=level_text.title(dice),
        hint=level_text.hint(trap, len(bait[0])),
        takeaway=level_text.takeaway(trap, len(truth.islands), truth.distinct),
        trap=trap,
        rules=rules,
    )


def _bait(dice: Dice, tier: Tier, rules: Rules, trap: str) -> list[Shape]:
    """Return the one or two islands that a trap is built on, or [] if this roll does not work."""
    size = max(FEWEST_BAIT_CELLS, dice.between(*tier.cells))
    if trap == "no-backtrack":
        size = min(size, 6)  # larger shapes seldom share their moves
    shape = grow(dice, size, rules)
    if trap == "no-corners":
        return [shape] if len(find_islands(picture_of(shape))) > 1 else []
    if trap not in LOOKALIKES:
        return [shape]
    mistake = MISTAKES[trap]
    believed_rules = mistake.rules_believed(rules)
    true_key = canonical(shape, rules)
    believed_key = mistake.key_of(shape, 0, believed_rules)
    for other in islice(LOOKALIKES[trap](dice, shape, rules), LOOKALIKES_TRIED):
        is_twin = canonical(other, rules) == true_key
        seems_twin = mistake.key_of(other, 0, believed_rules) == believed_key
        if is_twin != seems_twin:
            return [shape, other]
    return []


def _all_islands(dice: Dice, tier: Tier, rules: Rules, bait: list[Shape]) -> Steps[list[Shape]]:
    """Return every island of a board, shuffled: the bait, a twin of it, more shapes and twins."""
    families = {canonical(shape, rules): shape for shape in bait}
    repeats = len(bait) - len(families) + 1  # any twin within the bait, and the one to be added
    total, distinct = _pick_counts(dice, tier, len(families), repeats)
    islands = list(bait)
    while len(families) < distinct:
        shape = _further_shape(dice, tier, rules, list(families.values()))
        if (key := canonical(shape, rules)) not in families:
            families[key] = shape
            islands.append(shape)
        yield 0
    twin = bait[0]
    while len(islands) < total:
        islands.append(posed(twin, dice.pick(rules.poses())))
        twin = dice.pick(list(families.values()))
    return dice.shuffled(islands)


def _pick_counts(dice: Dice, tier: Tier, shapes: int, repeats: int) -> tuple[int, int]:
    """Return a random number of islands, and of distinct shapes, for a board of this tier.

    There are at least `shapes` shapes, and at least `repeats` more islands than shapes. Every
    pairing is equally likely, so neither number gives the other away.
    """
    fewest, most = tier.islands
    return dice.pick(
        [
            (total, distinct)
            for total in range(fewest, most + 1)
            for distinct in range(max(shapes, tier.fewest_shapes), total - repeats + 1)
        ]
    )


def _further_shape(dice: Dice, tier: Tier, rules: Rules, earlier: list[Shape]) -> Shape:
    """Return another shape for a board: a near-twin of an `earlier` one, or a new random one."""
    if dice.chance(tier.near_twins):
        return near_twin(dice, dice.pick(earlier), rules)
    return grow(dice, dice.between(*tier.cells), rules)
