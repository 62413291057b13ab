"""How a Build a key level is played, edited and printed."""

from collections.abc import Iterator
from dataclasses import replace

from game.core.errors import quoted, suggestion
from game.core.jobs import Steps, at_once
from game.core.level import Level
from game.core.stepwise import islands_in_steps
from game.core.words import SEARCHES
from game.puzzles.build.adversary import Survivor, find_survivor
from game.puzzles.build.listing import listing
from game.puzzles.build.parts import (
    GROUPS,
    LABELS,
    MEANINGS,
    POSES,
    WRITTEN,
    first_choice,
    in_words,
)
from game.puzzles.build.rules import CAUSES, Build, BuildFields, BuildRound
from game.puzzles.build.walkthrough import BuildWalkthrough
from game.puzzles.context import LevelContext
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Finding, Line, Printed, Review
from game.puzzles.scoring import Record

MOST_CELLS_BY_HAND = 12  # in an island whose key a worksheet asks for


class BuildPlaying(TaskPlaying[Build]):
    """How a Build a key level is started."""

    walkthrough = BuildWalkthrough

    def start(self, context: LevelContext, record: Record) -> Steps[BuildRound]:
        """Return a new or resumed round, with the pair that broke its last key found again."""
        played = BuildRound(context, record, self.task)
        yield from played.recall_refutation()
        return played


class BuildEditing(TaskEditing[Build]):
    """How a Build a key level is checked: some key made of its parts must survive."""

    @classmethod
    def first_task(cls, level: Level) -> Steps[Build]:
        """Return the default Build task, whatever the level."""
        return at_once(Build())

    def fault(self) -> str:
        """Return why the level must be refused, or "".

        The faults are joined corners, an unknown part, a chosen part that is not on offer, and
        nothing to write.
        """
        if self.level.rules.diagonals:
            return 'a build level cannot have "diagonals": its keys look in four directions'
        for name in self.task.parts:
            if name not in LABELS:
                advice = suggestion(name, LABELS)
                choices = ", ".join(LABELS)
                return f'"parts" cannot have {quoted(name)}{advice}; the choices are {choices}'
        if strays := [name for name in self.task.chosen if name not in self.task.parts]:
            return f'"chosen" has {quoted(strays[0])}, which is not among the "parts"'
        if WRITTEN.labels.keys().isdisjoint(self.task.parts):
            return f'"parts" must have something to write: {", ".join(WRITTEN.labels)}'
        return ""

    @property
    def playable(self) -> Level:
        """The level without the rule that corners join, which a built key cannot follow."""
        return replace(self.level, rules=replace(self.level.rules, diagonals=False))

    def check(self) -> Steps[list[Finding]]:
        """Return one finding: solvable, unproved, or an error if no key of these parts can win."""
        review = yield from self.review()
        if review.fault:
            return [Finding(f"wrong: {review.fault}", is_error=True)]
        verdict = "solvable" if review.tone == "good" else "unproved"
        return [Finding(f"{verdict}: {review.remarks[0]}")]

    def review(self) -> Steps[Review]:
        """Return a review that says whether some key made of the level's parts can win."""
        found = yield from _survivor_for(self.level, self.task)
        on_corners = []
        if self.level.rules.diagonals:
            on_corners.append("Corners cannot join here, so that rule is left out.")
        if found.recipe:
            remarks = ("A key can be built from these parts.", *on_corners)
            return Review(self.task, remarks, status="Build a key: it can be done", tone="good")
        if found.is_settled:
            fault = "Every key that these parts can make is refuted."
            return Review(self.task, fault=fault, status="Build a key: impossible", tone="bad")
        remarks = ("These parts make too many keys to try, and none so far survives.", *on_corners)
        return Review(self.task, remarks, status="Build a key: unproved")

    @property
    def status_while_reviewing(self) -> str:
        """The editor's status while it looks for a key that survives."""
        return "Build a key: trying keys…"


class BuildPrinting(TaskPrinting[Build]):
    """How a Build a key level is exported: its answer is the simplest key that survives."""

    @property
    def question(self) -> str:
        """The line that asks for a key, for the level's search, that only twins share."""
        return f"Build a key for {SEARCHES[self.task.algorithm]} that twins share, and only twins."

    def answer(self) -> Steps[Answer | None]:
        """Return the board with words that name a key that survives, or None if none is found."""
        recipe = (yield from _survivor_for(self.level, self.task)).recipe
        if not recipe:
            return None
        return Answer(self.level.grid, f"One key: {in_words(recipe.parts)}. ")

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return a question that lists the parts, and an answer with a surviving key's code.

        Both also work a key out for two small islands. If no key survives, the answer says so.
        """
        found = yield from islands_in_steps(self.level.grid, self.level.rules)
        islands = [island for island in found if len(island) <= MOST_CELLS_BY_HAND][:2]
        ask = Line(self.question, "task")
        how = f"The search tries {self.task.search.ways()}. Ring the parts that you choose."
        if islands:
            how += " Then write your key for each numbered island."
        question = Printed(
            (ask, *self._parts_on_offer(), Line(how)),
            self.level.grid,
            numbered=True,
            labels={min(island): str(number) for number, island in enumerate(islands, 1)},
            ruled_lines=2,
        )

        recipe = (yield from _survivor_for(self.level, self.task)).recipe
        if not recipe:
            return question, Printed((ask, Line("No key that survives was found.")), None)
        answers = (
            Line(f"One key: {in_words(recipe.parts)}."),
            Line("\n".join(listing(recipe)), "code"),
            *(Line(f"Island {n}: {recipe.key(island)}") for n, island in enumerate(islands, 1)),
        )
        return question, Printed((ask, *answers), None)

    def _parts_on_offer(self) -> Iterator[Line]:
        """Yield any key that the level starts with, and each group of parts with their meanings."""
        if self.task.chosen:
            start = first_choice(self.task.parts, self.task.chosen) - {POSES.usual}
            yield Line(f"The key to start from, and to mend if it fails: {in_words(start)}.")
        for group in GROUPS:
            if names := group.among(self.task.parts):
                parts = (f"• {group.labels[name]} ({MEANINGS[name]})" for name in names)
                yield Line("\n".join([f"{group.title}:", *parts]))


BUILD = Kind(
    label="Build a key",
    task_type=Build,
    fields=BuildFields,
    causes=CAUSES,
    playing=BuildPlaying,
    editing=BuildEditing,
    printing=BuildPrinting,
)


def _survivor_for(level: Level, task: Build) -> Steps[Survivor]:
    """Search the task's parts for a key that the adversary cannot break, and return the result."""
    return find_survivor(task.algorithm, task.parts, replace(level.rules, diagonals=False))
