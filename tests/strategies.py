"""Hypothesis strategies for rules and grids."""

from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.rules import Rules

rules = st.builds(Rules, st.booleans(), st.booleans(), st.booleans())


@st.composite
def grids(draw, largest=9):
    """Return a strategy for grids of up to `largest` rows and columns. Water is likelier."""
    height, width = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    row = st.lists(st.sampled_from("00011"), min_size=width, max_size=width).map("".join)
    return Grid(tuple(draw(st.lists(row, min_size=height, max_size=height))))
