"""Build a key on the projector."""

from game.core.words import SEARCHES
from game.drawing.stage.lettering import Lettering
from game.play.build.form import PROJECTED, draw_parts, groups_on_offer, offer_digits
from game.play.build.pair_view import draw_pair, share_a_key
from game.play.build.puzzle import SAMPLES
from game.play.projected.view import PuzzleView, checking
from game.puzzles.build.adversary import Refutation, differing_cells
from game.puzzles.build.parts import toggled, writes_something
from game.puzzles.build.walkthrough import BuildWalkthrough
from game.screens.services import Services
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller

PARTS_WIDTH = 370
KEY_HEIGHT = 86  # three lines


class BuildView(PuzzleView[BuildWalkthrough]):
    """Two islands with their keys, beside the parts to choose from."""

    def __init__(self, walk: BuildWalkthrough, services: Services) -> None:
        super().__init__(walk, services)
        self._groups = groups_on_offer(walk.round.task.parts)
        self._scroller = Scroller("parts")

    @property
    def check(self) -> Command:
        """The command that looks for two islands that the key gets wrong."""
        is_a_key = writes_something(self.walk.scene.moves)
        return checking(self.walk.check, enabled=is_a_key)

    def _toggle(self, name: str) -> None:
        """Add the part of this name to the key, or take it out."""
        self.walk.round.parts.push(toggled(self.walk.scene.moves, name))

    def draw_puzzle(self, frame: Frame, box: Box, lettering: Lettering) -> None:
        """Draw the parts, the rules, and the pair that broke the last key or else two samples."""
        theme, scene, recipe = frame.theme, self.walk.scene, self.walk.round.recipe
        side = self.take_side(frame, box, PARTS_WIDTH, lettering)
        draw_parts(frame, side, self._scroller, self._groups, scene.moves, self._toggle, PROJECTED)
        offer_digits(frame, self._groups, self._toggle)
        pair = self.walk.pair or Refutation(*SAMPLES, are_twins=False)
        these = "These are twins." if pair.are_twins else "These are different shapes."
        search = SEARCHES[recipe.algorithm].capitalize()
        heading = f"{search}. {self.walk.level.rules.matching} {these}"
        frame.flow(heading, box, lettering.label)
        frame.panel(box, theme.sea)
        is_wrong = share_a_key(recipe, pair.first, pair.second) != pair.are_twins
        ringed = differing_cells(pair, recipe) if scene.evidence else ()
        colour = theme.bad if is_wrong else theme.good
        draw_pair(
            frame, box.inset(8), (pair.first, pair.second), recipe, ringed, colour, KEY_HEIGHT
        )
