"""A Build a key level: choose what a fill writes down, and let the adversary try it."""

from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY
from game.core.words import SEARCHES, counted
from game.drawing.characters import Mood, bobbing, draw_speech, octopus
from game.play.build.form import draw_parts, groups_on_offer, offer_digits
from game.play.build.pair_view import draw_pair, share_a_key
from game.puzzles import scoring
from game.puzzles.build.adversary import Refutation, differing_cells, remark_on
from game.puzzles.build.listing import WRITING_CALL, listing
from game.puzzles.build.parts import toggled, writes_something
from game.puzzles.build.rules import BuildRound
from game.puzzles.context import LevelContext
from game.screens.level_header import STUCK, TAKE_IT_AWAY
from game.screens.requests import Work
from game.screens.round_screen import RoundScreen
from game.screens.services import Cue, Services
from game.widgets.box import Box
from game.widgets.code_page import CODE_LINE_HEIGHT, draw_code
from game.widgets.controls import Command, Request, Topic
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import GAP, SMALL, TITLE

# On show until there is a refutation. Few keys confuse these two, so they give little away.
SAMPLES = (
    frozenset({(1, 1), (1, 2), (1, 3), (2, 2)}),
    frozenset({(1, 6), (2, 5), (2, 6), (3, 5)}),
)
CODE_WIDTH = 396
LOWER_HEIGHT, FACE_SIZE = 168, 88


class BuildScreen(RoundScreen[BuildRound]):
    """The screen on which the player chooses a key's parts, and the adversary tries to break it."""

    has_board = False
    topics = (
        Topic(
            "Choose the parts",
            "A fill writes things down as it goes, and that is the key. It may write several "
            "things at once.",
            "1 2 3 4 5 6 7 8 9 ctrl+z ctrl+y",
        ),
        Topic(
            "Try the key",
            "Neighbours are tried right, down, left, up. The depth is how many steps the fill "
            "took to a cell. A look is blocked by water, or by land already seen.",
            "enter",
        ),
        STUCK,
        TAKE_IT_AWAY,
    )

    def __init__(self, services: Services, context: LevelContext, played: BuildRound) -> None:
        """Set up the screen, with only those groups of parts that leave the player a choice."""
        super().__init__(services, context, played)
        self._groups = groups_on_offer(played.task.parts)
        self._scroller = Scroller("parts")

    def _toggle(self, name: str) -> None:
        """Add the part of this name to the key, or take it out."""
        self.round.parts.push(toggled(self.round.parts.now, name))
        self.services.sound(Cue.TAP)

    def _try_key(self) -> Work:
        """Return the work of letting the adversary look for two islands that the key gets wrong."""

        def steps() -> Steps[Request | None]:
            """Have the key tried and save the round. Return the reveal's request if it survives."""
            yield from self.round.commit()
            return self.conclude(self.round.outcome)

        return Work("Looking for islands that break it…", steps())

    def draw_board(self, frame: Frame, box: Box) -> None:
        """Draw two islands with their keys, the adversary's remark, and the key as code.

        The islands are the pair that broke the last key, or else two samples.
        """
        theme, recipe, refutation = frame.theme, self.round.recipe, self.round.refutation
        lines = listing(recipe)
        inside = box.inset(0, 2)
        lower = inside.take_bottom(max(LOWER_HEIGHT, len(lines) * CODE_LINE_HEIGHT + 14), GAP)
        draw_code(frame, lower.take_right(CODE_WIDTH, GAP), lines, lit=WRITING_CALL)
        on_show = refutation or Refutation(*SAMPLES, are_twins=False)
        is_wrong = share_a_key(recipe, on_show.first, on_show.second) != on_show.are_twins
        is_wrong = is_wrong and writes_something(recipe.parts)
        frame.text(self._heading(is_wrong), inside.take_top(28, 8), TITLE, align="centre")
        is_refuted = refutation is not None and recipe.parts == self.round.refuted[-1]
        ringed = differing_cells(on_show, recipe) if is_refuted else ()
        islands = on_show.first, on_show.second
        draw_pair(frame, inside, islands, recipe, ringed, theme.bad if is_wrong else theme.good)
        _draw_adversary(frame, lower, *self._reaction(is_refuted=is_refuted, is_wrong=is_wrong))

    def _reaction(self, *, is_refuted: bool, is_wrong: bool) -> tuple[Mood, str]:
        """Return the adversary's mood and words.

        `is_refuted` says that this very key was just broken. `is_wrong` says that the key on show
        gets the two islands on show wrong.
        """
        refutation, recipe = self.round.refutation, self.round.recipe
        if not refutation:
            return "waiting", "Build a key. I will find two islands that it gets wrong."
        if is_refuted:
            return "smug", remark_on(refutation, recipe)
        if is_wrong or not writes_something(recipe.parts):
            return "smug", "Those two would still break it."
        return "worried", "That mends these two. But I have thousands more."

    def _heading(self, is_wrong: bool) -> str:
        """Return the heading over the two islands, given whether the key gets them wrong."""
        if not (refutation := self.round.refutation):
            return "Your key, on two islands"
        if refutation.are_twins:
            return "One shape, two keys" if is_wrong else "One shape"
        return "Two shapes, one key" if is_wrong else "Two shapes"

    @property
    def stake(self) -> str:
        """A sentence on how many more keys can be broken for free, or else that they cost stars."""
        if (free := scoring.FREE_REFUTATIONS - len(self.round.refuted)) > 0:
            return f"{counted(free, 'more key')} can be broken for free."
        return "More broken keys can cost stars."

    def draw_foot(self, frame: Frame, box: Box) -> None:
        """Draw the "Try my key" button, with "Show me" beside it once a key has been broken."""
        played = self.round
        attempt = Command(
            "Try my key", self._try_key, ("enter",), writes_something(played.parts.now)
        )
        self.draw_answer_button(frame, box, attempt, is_stuck=bool(played.refuted))

    def draw_side(self, frame: Frame, box: Box) -> None:
        """Draw the goal and the buttons for the key's parts, with digits as their shortcuts."""
        theme, played, rules = frame.theme, self.round, self.level.rules
        frame.flow(
            f"Build a key, for {SEARCHES[played.task.algorithm]}", box, SMALL, theme.accent, gap=0
        )
        frame.flow("Twins, and only twins, must share a key.", box, TITLE, gap=2)
        frame.flow(
            rules.matching, box, SMALL, theme.muted if rules == SLIDE_ONLY else theme.accent, 10
        )
        draw_parts(frame, box, self._scroller, self._groups, played.parts.now, self._toggle)
        offer_digits(frame, self._groups, self._toggle)


def _draw_adversary(frame: Frame, box: Box, mood: Mood, words: str) -> None:
    """Draw the octopus in a mood, with its words in a speech bubble."""
    face = box.take_left(FACE_SIZE, 12).take_bottom(FACE_SIZE)
    frame.picture(octopus(mood, frame.pixels(FACE_SIZE)), bobbing(frame, face.centre))
    box.take_bottom(20)
    draw_speech(frame, box, words, face.centre)
