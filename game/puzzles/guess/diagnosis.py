"""Why a guess may have gone wrong.

A number alone often fits a mistake by chance. So the player's tags are asked first, then only
the level's own trap and the plain count of islands.
"""

from collections.abc import Mapping, Sequence

from game.core.jobs import Steps, portion
from game.core.level import Level
from game.core.mistakes import MISTAKES, confused_pair
from game.core.solver import Solution
from game.puzzles.scoring import Diagnosis

Tags = Mapping[int, int]  # from an island's number to its tag

# The slips that people make by eye, likeliest first.
BY_EYE = (
    *("mirrored", "turned", "no-mirrors", "no-turns", "islands"),
    *("corners", "area", "bounding-box"),
)
TWINS_APART = "Two twins have different letters."
CAUSES = {name: mistake.deed for name, mistake in MISTAKES.items()} | {
    "strangers": "took two different shapes for twins",
    "twins": "missed a pair of twins",
}


def cause_of(diagnosis: Diagnosis, tags: Tags) -> str:
    if diagnosis.mistake:
        has_twins = len(set(tags.values())) < len(tags)  # so they did not count every island
        name = diagnosis.mistake.name
        return "twins" if name == "islands" and has_twins else name
    first, second = diagnosis.islands
    return "strangers" if tags[first] == tags[second] else "twins"


def diagnose(level: Level, truth: Solution, guess: int, tags: Tags) -> Steps[Diagnosis | None]:
    by_tags = yield from _from_tags(level, truth, tags)
    return by_tags or (yield from from_number(level, truth, guess))


def diagnose_sorting(level: Level, truth: Solution, tags: Tags) -> Steps[Diagnosis | None]:
    """Where no mistake explains it, which way it is wrong. The reveal says where."""
    if by_tags := (yield from _from_tags(level, truth, tags)):
        return by_tags
    if not (pair := mistagged(tags, truth)):
        return None
    if tags[pair[0]] == tags[pair[1]]:
        return Diagnosis(None, "Two islands that differ share a letter.", pair)
    return Diagnosis(None, TWINS_APART, pair)


def agrees(tags: Tags, family_of: tuple[int, ...]) -> bool:
    """Whether the tagged islands share a tag exactly when they share a family."""
    pairs = {(tag, family_of[island]) for island, tag in tags.items()}
    return len(pairs) == len({tag for tag, _ in pairs}) == len({family for _, family in pairs})


def _from_tags(level: Level, truth: Solution, tags: Tags) -> Steps[Diagnosis | None]:
    """A mistake that explains every tag or, failing that, the first wrong pair."""
    if not (pair := mistagged(tags, truth)):
        return None
    names, beliefs = [*filter(None, (level.trap, *BY_EYE))], {}
    for done, name in enumerate(names):
        solving = MISTAKES[name].solve_in_steps(level.grid, level.rules)
        belief = yield from portion(solving, done / len(names), (done + 1) / len(names))
        beliefs[name] = tuple(belief.family_of[belief.island_at[at]] for at in truth.first_cells)
    for which, chosen in (("Your tags", tags), ("Two of your tags", {n: tags[n] for n in pair})):
        for name, believed in beliefs.items():
            if agrees(chosen, believed):
                mistake = MISTAKES[name]
                if name == "islands" and chosen is not tags:  # any two letters agree with that
                    return Diagnosis(mistake, TWINS_APART, pair)
                return Diagnosis(mistake, f"{which} would be right if {mistake.belief}.", pair)
    return None


def mistagged(tags: Tags, truth: Solution) -> tuple[int, ...]:
    """The first two strangers with one tag, or twins with two. Nothing if the tags are right."""
    first_tagged: dict[int, int] = {}
    first_of_family: dict[int, int] = {}
    for island, tag in sorted(tags.items()):
        family = truth.family_of[island]
        alike = first_tagged.setdefault(tag, island)
        twin = first_of_family.setdefault(family, island)
        if alike != twin:
            return min(alike, twin), island
    return ()


def from_number(
    level: Level, truth: Solution, guess: int, suspects: Sequence[str] = ("islands",)
) -> Steps[Diagnosis | None]:
    """The first mistake that gives this number: the level's trap, or one of the `suspects`."""
    for name in filter(None, (level.trap, *suspects)):
        mistake = MISTAKES[name]
        belief = yield from mistake.solve_in_steps(level.grid, level.rules)
        if belief.distinct == guess != truth.distinct:
            text = f"{guess} is what you get if {mistake.belief}."
            return Diagnosis(mistake, text, islands_concerned(truth, belief))
    return None


def islands_concerned(truth: Solution, belief: Solution) -> tuple[int, ...]:
    """The first true islands on which a mistaken solver goes astray."""
    if truth.islands == belief.islands:
        return confused_pair(truth, belief) or ()
    exact = set(truth.islands)
    misjoined = next(island for island in belief.islands if island not in exact)
    return tuple(sorted({truth.island_at[cell] for cell in misjoined}))
