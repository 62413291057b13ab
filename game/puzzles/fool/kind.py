"""How a Fool the bot level is played, edited and printed."""

from collections.abc import Mapping
from dataclasses import replace

from game.core.grid import LAND, Grid
from game.core.jobs import Steps, at_once
from game.core.level import Level, Stage, stage_of
from game.core.mistakes import BOTS, Mistake
from game.core.stepwise import solve_in_steps
from game.puzzles.context import LevelContext
from game.puzzles.fool.rules import Fool, FoolFields, FoolRound
from game.puzzles.fool.trick import smallest_trick
from game.puzzles.fool.walkthrough import FoolWalkthrough
from game.puzzles.kind import Kind, TaskEditing, TaskPlaying, TaskPrinting
from game.puzzles.reports import Answer, Finding, Line, Printed, Review
from game.puzzles.scoring import Record
from game.puzzles.staging import counter_example

CAUSES = {FoolRound.cause: "drew a board that the bot counts rightly"}


class FoolPlaying(TaskPlaying[Fool]):
    """How a Fool the bot level is offered and started, and shown in the classroom."""

    walkthrough = FoolWalkthrough

    @property
    def icon(self) -> str:
        """The name of the level's bot, which is the icon for its card."""
        return self.task.bot

    def start(self, context: LevelContext, record: Record) -> Steps[FoolRound]:
        """Return a new or resumed round, after searching for the smallest drawing that wins."""
        trick = yield from _trick_for(self.level, self.task)
        return FoolRound(context, record, BOTS[self.task.bot], trick)

    @property
    def search_stage(self) -> Stage:
        """The stage that files each island by the bot's key."""
        return Stage(view="shapes", step="island", mistake=self.task.bot)

    def for_classroom(self) -> Level:
        """Return the puzzle or, for a search view, a board that fools the bot. Its own is empty."""
        stop = super().for_classroom()
        return stop if stage_of(stop).view == "puzzle" else counter_example(stop, self.task.bot)


class FoolEditing(TaskEditing[Fool]):
    """How a Fool the bot level is checked: it must be all water, and should have a trick."""

    @classmethod
    def first_task(cls, level: Level) -> Steps[Fool]:
        """Return the task of fooling the bot whose key is an island's area."""
        return at_once(Fool("area"))

    def fault(self) -> str:
        """Return a message that names the first land cell, or "" if the board is all water."""
        for r, row in enumerate(self.level.grid.rows, 1):
            if LAND in row:
                c = row.index(LAND) + 1
                return f"row {r}, column {c} is land, but a fool level must be all water"
        return ""

    @property
    def playable(self) -> Level:
        """The level with its board all water, since the author's drawing is only a trial."""
        return replace(self.level, grid=Grid.blank(self.level.grid.height, self.level.grid.width))

    def check(self) -> Steps[list[Finding]]:
        """Return a note if no trick that fools the bot can be found, and otherwise nothing."""
        if (yield from _trick_for(self.level, self.task)):
            return []
        return [Finding("unproved: found no smallest drawing that fools this bot on this board.")]

    def review(self) -> Steps[Review]:
        """Return a review that warns if drawn land is left out, or if no way to win is found."""
        remarks = []
        if self.playable != self.level:
            remarks.append("Players start from open water, so the land you drew was left out.")
        if not (yield from _trick_for(self.level, self.task)):
            remarks.append("No smallest trick was found: this bot may be unbeatable on this board.")
        return Review(self.task, tuple(remarks))

    def verdict_on(self, caught: Mapping[str, int]) -> str:
        """Return whether the author's drawing fools the bot, as a sentence.

        `caught` gives the wrong count of each mistaken solver that the drawing fools.
        """
        if self.task.bot in caught:
            return f"This fools the bot: it counts {caught[self.task.bot]:,}."
        return "The bot counts this drawing correctly."


class FoolPrinting(TaskPrinting[Fool]):
    """How a Fool the bot level is exported: its answer is the smallest trick."""

    @property
    def _bot(self) -> Mistake:
        """The mistaken solver that this level's player must fool."""
        return BOTS[self.task.bot]

    @property
    def question(self) -> str:
        """The line that asks for islands that fool the bot, and says what it believes."""
        return f"Draw islands that fool a bot. It counts as if {self._bot.belief}."

    def answer(self) -> Steps[Answer | None]:
        """Return the smallest drawing that fools the bot, with its count, or else None."""
        trick = yield from _trick_for(self.level, self.task)
        if not trick:
            return None
        belief = yield from self._bot.solve_in_steps(trick, self.level.rules)
        return Answer(trick, f"The bot counts {belief.distinct}. In truth: ")

    def printed(self) -> Steps[tuple[Printed, Printed]]:
        """Return a blank board with the bot's code, and an answer with a drawing that fools it.

        The answer gives both counts, or says that no drawing was found. It also says how to mend
        the bot.
        """
        bot = self._bot
        grid, rules = self.level.grid, self.level.rules
        assert bot.flaw
        ask = Line(
            "Shade islands that the bot counts wrongly. Use as little land as you can.", "task"
        )
        flaw = Line(f"The bot’s flaw: {bot.title.lower()}. It counts as if {bot.belief}.")
        code = Line("\n".join(bot.code(grid.width, rules)), "code")
        boxes = (("Bot’s count", ""), ("True count", ""))
        question = Printed((ask, flaw, code), grid, boxes, drawn_on=True)

        fix = Line(f"To mend the bot: {bot.flaw.fix[0].lower()}{bot.flaw.fix[1:]}")
        trick = yield from _trick_for(self.level, self.task)
        if not trick:
            excuse = Line("No drawing that fools this bot was found for this board.", "task")
            return question, Printed((excuse, flaw, fix), None, drawn_on=True)
        truth = yield from solve_in_steps(trick, rules)
        belief = yield from bot.solve_in_steps(trick, rules)
        fewest = Line(f"One way, with the fewest land cells: {len(trick.land())}.", "task")
        boxes = (("Bot’s count", str(belief.distinct)), ("True count", str(truth.distinct)))
        return question, Printed((fewest, flaw, fix), trick, boxes, truth, drawn_on=True)


FOOL = Kind(
    label="Fool the bot",
    task_type=Fool,
    fields=FoolFields,
    causes=CAUSES,
    playing=FoolPlaying,
    editing=FoolEditing,
    printing=FoolPrinting,
)


def _trick_for(level: Level, task: Fool) -> Steps[Grid | None]:
    """Return a smallest drawing that fools the task's bot on the level's board, or None."""
    return smallest_trick(BOTS[task.bot], level.grid, level.rules)
