"""The title, hint and takeaway of a generated level."""

from game.puzzles.generating.dice import Dice

# A title is one of the first words, and then one of the last.
FIRST_WORDS = """
    Amber Anchor Barnacle Beacon Bramble Cinder Cobalt Compass Copper Coral Cormorant Crescent
    Curlew Dolphin Driftwood Ember Fulmar Gannet Halcyon Heather Heron Indigo Juniper Kelp Lantern
    Limpet Mackerel Mermaid Misty Moonlit Nautilus Otter Oyster Pebble Pelican Petrel Puffin
    Saffron Samphire Silver Sleepy Starfish Tern Thistle Turtle Walrus Whispering Windward
"""
LAST_WORDS = """
    Atoll Banks Bay Channel Cove Firth Gulf Harbour Haven Isles Keys Lagoon Narrows Passage Reach
    Reef Rocks Sands Shallows Shoals Skerries Sound Strait Waters
"""

# For each trap, a hint and a takeaway. {size} is the number of cells in the trap's islands.
ADVICE = {
    "islands": (
        "Start with the islands of {size} cells. At least two of them are twins.",
        "Twins count once, however far apart they lie.",
    ),
    "turned": (
        "Among the islands of {size} cells, some fit each other only after a quarter turn.",
        "A quarter turn can make a new shape.",
    ),
    "mirrored": (
        "Look at which way each island of {size} cells faces.",
        "A mirror image can be a new shape.",
    ),
    "corners": (
        "Somewhere two islands touch at a corner. They are still two islands.",
        "Only a shared edge joins land.",
    ),
    "no-turns": (
        "Try giving the islands of {size} cells a quarter turn.",
        "Under these rules a turned copy is a twin.",
    ),
    "no-mirrors": (
        "Picture the islands of {size} cells in a mirror.",
        "Under these rules a mirror image is a twin.",
    ),
    "no-corners": (
        "An island of {size} cells hangs together by a corner. Follow it all the way.",
        "Under these rules a corner is enough to join land.",
    ),
    "area": (
        "More than one island has {size} cells. Are the cells in the same places?",
        "The same number of cells can make different shapes.",
    ),
    "bounding-box": (
        "Some islands of {size} cells fit the same box. Compare what is inside it.",
        "The same box can hold different shapes.",
    ),
    "no-backtrack": (
        "Look at where the islands of {size} cells branch.",
        "A search can make the same moves over different shapes.",
    ),
    "row-column-counts": (
        "Counting along rows and columns will not tell the islands of {size} cells apart.",
        "Different shapes can have the same row and column counts.",
    ),
}


def title(dice: Dice) -> str:
    """Return a random title of two words, such as "Coral Cove"."""
    return f"{dice.pick(FIRST_WORDS.split())} {dice.pick(LAST_WORDS.split())}"


def hint(trap: str, size: int) -> str:
    """Return the hint for a level whose trap is built on islands of `size` cells."""
    return ADVICE[trap][0].format(size=size)


def takeaway(trap: str, islands: int, distinct: int) -> str:
    """Return a level's closing words: what its trap teaches, and its islands and shapes counted."""
    shapes = "just one shape" if distinct == 1 else f"{distinct} shapes"
    return f"{ADVICE[trap][1]} These {islands} islands make {shapes}."
