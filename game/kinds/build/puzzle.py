"""A Build a key level: choose what a fill writes down, and let the adversary try it."""

from functools import partial

from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY
from game.core.words import SEARCHES, counted
from game.kinds.build.adversary import Refutation
from game.kinds.build.listing import WRITES, listing
from game.kinds.build.octopus import Mood, octopus
from game.kinds.build.pair_view import draw_pair, share_a_key
from game.kinds.build.part_buttons import draw_parts
from game.kinds.build.parts import GROUPS, LABELS, toggled, writes_something
from game.kinds.build.remarks import remark_on, telling_cells
from game.kinds.build.round import BuildRound
from game.play import scoring
from game.play.context import LevelContext
from game.scenes.requests import Work
from game.scenes.round_scene import RoundScene
from game.scenes.services import Services
from game.ui.box import Box
from game.ui.controls import Command, Request
from game.ui.cues import Cue
from game.ui.frame import Frame
from game.ui.scroller import Scroller
from game.ui.theme import BODY, GAP, INK, PAD, ROW, SMALL, TITLE, WHITE, Style
from game.ui.widgets import button
from game.views.code_text import draw_code_line

# On show until there is a refutation. Few keys confuse these two, so they give little away.
SAMPLES = (
    frozenset({(1, 1), (1, 2), (1, 3), (2, 2)}),
    frozenset({(1, 6), (2, 5), (2, 6), (3, 5)}),
)
CODE, CODE_LINE, CODE_WIDTH = Style("mono", 13.5), 16, 330
LOWER_HEIGHT, FACE = 176, 104
NUMBERED = 9  # parts that have a digit


class BuildScene(RoundScene[BuildRound]):
    has_board = False
    tips = (
        "A fill writes things down as it goes, and that is the key. Twins must share a key, "
        "and no others may. Neighbours are tried right, down, left, up.",
        "The depth is how many steps a cell is from the start, by the way that the fill came. "
        "A look is blocked by water, or by land that is already seen.",
        "Several things can be written at once. The digits switch the parts, in the order shown.",
    )

    def __init__(self, services: Services, context: LevelContext, played: BuildRound) -> None:
        super().__init__(services, context, played)
        offered = played.task.parts
        # Where one part of a group must be chosen, it takes two to make a choice.
        self._groups = {
            it.title: names for it in GROUPS if len(names := it.among(offered)) > bool(it.usual)
        }
        self._scroller = Scroller("parts")

    def _toggle(self, name: str) -> None:
        self.round.parts.push(toggled(self.round.parts.now, name))
        self.services.sound(Cue.TAP)

    def _try(self) -> Work:
        def steps() -> Steps[Request | None]:
            yield from self.round.commit()
            return self.conclude(self.round.outcome)

        return Work("Looking for islands that break it…", steps())

    def draw_board(self, frame: Frame, box: Box) -> None:
        theme, recipe, refutation = frame.theme, self.round.recipe, self.round.refutation
        lines = listing(recipe)
        frame.panel(box, theme.sea)
        inside = box.inset(GAP + 2)
        lower = inside.take_bottom(max(LOWER_HEIGHT, len(lines) * CODE_LINE + 14), GAP)
        _draw_code(frame, lower.take_right(CODE_WIDTH, GAP), lines)
        on_show = refutation or Refutation(*SAMPLES, are_twins=False)
        is_wrong = share_a_key(recipe, on_show.first, on_show.second) != on_show.are_twins
        is_wrong = is_wrong and writes_something(recipe.parts)
        frame.text(self._heading(is_wrong), inside.take_top(28, 8), TITLE, align="centre")
        is_fallen = refutation is not None and recipe.parts == self.round.refuted[-1]
        ringed = telling_cells(on_show, recipe) if is_fallen else ()
        islands = on_show.first, on_show.second
        draw_pair(frame, inside, islands, recipe, ringed, theme.bad if is_wrong else theme.good)
        _draw_adversary(frame, lower, *self._reaction(is_fallen=is_fallen, is_wrong=is_wrong))

    def _reaction(self, *, is_fallen: bool, is_wrong: bool) -> tuple[Mood, str]:
        refutation, recipe = self.round.refutation, self.round.recipe
        if not refutation:
            return "waiting", "Build a key. I will find two islands that it gets wrong."
        if is_fallen:
            return "smug", remark_on(refutation, recipe)
        if is_wrong or not writes_something(recipe.parts):
            return "smug", "Those two would still break it."
        return "worried", "That mends these two. But I have thousands more."

    def _heading(self, is_wrong: bool) -> str:
        if not (refutation := self.round.refutation):
            return "Your key, on two islands"
        if refutation.are_twins:
            return "One shape, two keys" if is_wrong else "One shape"
        return "Two shapes, one key" if is_wrong else "Two shapes"

    def draw_side(self, frame: Frame, box: Box) -> None:
        theme, played, rules = frame.theme, self.round, self.level.rules
        frame.panel(box)
        box = box.inset(PAD)
        frame.flow(
            f"Build a key, for {SEARCHES[played.task.algorithm]}", box, SMALL, theme.accent, gap=0
        )
        frame.flow("Twins, and only twins, must share a key.", box, TITLE, gap=2)
        frame.flow(
            rules.matching, box, SMALL, theme.muted if rules == SLIDE_ONLY else theme.accent, 10
        )
        row = box.take_bottom(ROW + 6, 6)
        if played.refuted:
            self.draw_show_me(frame, row.take_right(112, 8))
        attempt = Command("Try my key", self._try, ("enter",), writes_something(played.parts.now))
        button(frame, row, attempt, "primary")
        free = scoring.FREE_REFUTATIONS - len(played.refuted)
        stake = f"Each new key that is broken costs {scoring.REFUTATION}."
        if free > 0:
            stake = f"{counted(free, 'more key')} can be broken for free."
        frame.text(stake, box.take_bottom(18, 10), SMALL, theme.muted, "centre")
        draw_parts(frame, box, self._scroller, self._groups, played.parts.now, self._toggle)
        names = [name for group in self._groups.values() for name in group]
        for digit, name in enumerate(names[:NUMBERED], 1):
            frame.offer(
                Command(LABELS[name].capitalize(), partial(self._toggle, name), (str(digit),))
            )


def _draw_code(frame: Frame, box: Box, lines: list[str]) -> None:
    """The lines that write are lit."""
    frame.panel(box, frame.theme.well, 10)
    inside = box.inset(10, 0).middle(box.w, len(lines) * CODE_LINE)
    widest = max(frame.width_of(line, CODE) for line in lines)
    style = CODE.scaled(min(1, (inside.w - 12) / widest))
    for row, line in zip(inside.rows(len(lines)), lines, strict=True):
        if WRITES in line:
            frame.panel(row.inset(-4, 0), frame.theme.marker, 4)
        draw_code_line(frame, row, line, "python", style)


def _draw_adversary(frame: Frame, box: Box, mood: Mood, words: str) -> None:
    face = box.take_left(FACE, 12).take_bottom(FACE)
    frame.picture(octopus(mood, frame.pixels(FACE)), face.centre)
    box.take_bottom(20)
    bubble = box.take_bottom(max(64, frame.height_of(words, box.w - 24) + 22))
    frame.panel(bubble, WHITE, 16)
    frame.disc((bubble.x - 5, bubble.bottom - 22), 6, WHITE)
    frame.paragraph(words, bubble.inset(12, 6), BODY, INK, middle=True)
