"""Work out why a guess may have gone wrong.

A number alone often fits a mistake by chance. So the player's tags are looked at first. Failing
those, the number is matched only against the level's own trap and the plain count of islands.
"""

from collections.abc import Mapping, Sequence

from game.core.jobs import Steps, scale_progress
from game.core.level import Level
from game.core.mistakes import MISTAKES, islands_concerned
from game.core.solver import Solution
from game.puzzles.scoring import Diagnosis

Tags = Mapping[int, int]  # from an island's number to its tag

# The mistakes that people make when they count by eye, likeliest first.
MISTAKES_BY_EYE = (
    "mirrored",
    "turned",
    "no-mirrors",
    "no-turns",
    "islands",
    "corners",
    "area",
    "bounding-box",
)
TWINS_APART = "Two twins have different letters."
# For each cause of a miss, words that complete "11 of 30 ...".
CAUSES = {name: mistake.deed for name, mistake in MISTAKES.items()} | {
    "strangers": "took two different shapes for twins",
    "twins": "missed a pair of twins",
}


def cause_of(diagnosis: Diagnosis, tags: Tags) -> str:
    """Return the name in `CAUSES` under which a hand-in reports a diagnosed miss."""
    if diagnosis.mistake:
        has_twins = len(set(tags.values())) < len(tags)  # so they did not count every island
        name = diagnosis.mistake.name
        return "twins" if name == "islands" and has_twins else name
    first, second = diagnosis.islands
    return "strangers" if tags[first] == tags[second] else "twins"


def diagnose_guess(
    level: Level, truth: Solution, guess: int, tags: Tags
) -> Steps[Diagnosis | None]:
    """Return the likely mistake behind a wrong number, or None if no known mistake fits.

    The player's tags are better evidence than the number, so they are tried first.
    """
    by_tags = yield from _diagnose_tags(level, truth, tags)
    return by_tags or (yield from diagnose_number(level, truth, guess))


def diagnose_sorting(level: Level, truth: Solution, tags: Tags) -> Steps[Diagnosis | None]:
    """Return what is wrong with a sorting of the islands, or None if its tags are right.

    If no known mistake fits, it says only whether twins were parted or different shapes joined.
    """
    if by_tags := (yield from _diagnose_tags(level, truth, tags)):
        return by_tags
    if not (pair := mistagged_pair(tags, truth)):
        return None
    if tags[pair[0]] == tags[pair[1]]:
        return Diagnosis(None, "You gave one letter to two different shapes.", pair)
    return Diagnosis(None, TWINS_APART, pair)


def tags_agree(tags: Tags, family_of: tuple[int, ...]) -> bool:
    """Return whether the tagged islands share a tag exactly when they share a family."""
    pairs = {(tag, family_of[island]) for island, tag in tags.items()}
    return len(pairs) == len({tag for tag, _ in pairs}) == len({family for _, family in pairs})


def _diagnose_tags(level: Level, truth: Solution, tags: Tags) -> Steps[Diagnosis | None]:
    """Return a mistake that explains every tag or, failing that, the first wrong pair of tags.

    Return None if the tags are right, or if no mistake explains them.
    """
    if not (pair := mistagged_pair(tags, truth)):
        return None
    suspects = [level.trap, *MISTAKES_BY_EYE] if level.trap else MISTAKES_BY_EYE
    beliefs = {}  # for each suspected mistake, the family that it gives to each true island
    for done, name in enumerate(suspects):
        solving = MISTAKES[name].solve_in_steps(level.grid, level.rules)
        belief = yield from scale_progress(
            solving, done / len(suspects), (done + 1) / len(suspects)
        )
        islands = (belief.island_at[cell] for cell in truth.first_cells)
        beliefs[name] = tuple(belief.family_of[island] for island in islands)

    wrong_tags = {island: tags[island] for island in pair}
    for which, chosen in (("Your tags", tags), ("Two of your tags", wrong_tags)):
        for name, believed in beliefs.items():
            if tags_agree(chosen, believed):
                mistake = MISTAKES[name]
                # Any two different letters agree with counting every island, so claim less.
                if name == "islands" and chosen is wrong_tags:
                    return Diagnosis(mistake, TWINS_APART, pair)
                return Diagnosis(mistake, f"{which} would be right if {mistake.belief}.", pair)
    return None


def mistagged_pair(tags: Tags, truth: Solution) -> tuple[int, ...]:
    """Return the first two islands that are wrongly tagged, or () if the tags are right.

    They are either different shapes with one tag, or twins with different tags.
    """
    first_tagged: dict[int, int] = {}
    first_of_family: dict[int, int] = {}
    for island, tag in sorted(tags.items()):
        family = truth.family_of[island]
        alike = first_tagged.setdefault(tag, island)
        twin = first_of_family.setdefault(family, island)
        if alike != twin:
            return min(alike, twin), island
    return ()


def diagnose_number(
    level: Level, truth: Solution, guess: int, suspects: Sequence[str] = ("islands",)
) -> Steps[Diagnosis | None]:
    """Return the first mistake that would give this wrong number, or None if none would.

    The level's trap is tried first, and then the mistakes that `suspects` names.
    """
    for name in filter(None, (level.trap, *suspects)):
        mistake = MISTAKES[name]
        belief = yield from mistake.solve_in_steps(level.grid, level.rules)
        if belief.distinct == guess != truth.distinct:
            text = f"{guess} is what you get if {mistake.belief}."
            return Diagnosis(mistake, text, islands_concerned(truth, belief))
    return None
