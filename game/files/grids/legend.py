"""What a text says of its own symbols: "0 = land", "water is #", "0s (land) and 1s (water)"."""

import re

from game.core.errors import BadInput, quoted
from game.core.grid import LAND, WATER
from game.files.grids.cells import BLANK, NOTATIONS, symbol

LONGEST_LINE = 1000
MEANINGS = ("land", "water", "sea", "ocean")
NAMES = {"zero": "0", "one": "1", "dot": ".", "hash": "#", "blank": BLANK, "space": BLANK}
_NAMED = r"true|false|\b(?:zero|one(?=s)|dot|hash|blank|space)"
_SYMBOL = rf"""(?P<q>["'`]?)(?P<symbol>[0-9]{{1,3}}|{_NAMED}|[^\s"'`])(?P=q)(?:['e]?s\b)?\**"""
_MEANING = r"(?:(?P<land>land|(?<=an )island)|water|sea|ocean)\b"
_VERB = (
    r" (?:to )?(?:is|are|for|means?|marks?|denotes?|indicates?|stands? for|represent(?:s|ing)?"
    r"|(?:is |are )?(?:represented|marked|shown|denoted) \w+) "
)
_SMALL_WORDS = r"(?:(?:an?|the|dry|open|(?:part|piece|square|cell) of) ){0,3}"
_LOOSELY = r" *(?:[=:–—,;|\t(-]|[-=]+>|→| as ) *\**"
SYMBOL_FIRST = re.compile(
    rf"(?<![^\s(*|,;\x22]){_SYMBOL}(?: cells?)?(?:(?P<plainly>{_VERB}| *==? *)|{_LOOSELY}| +)"
    rf"(?:representing )?{_SMALL_WORDS}{_MEANING}(?![-']| (?:masses|bodies|cells? (?:is|are)))",
    re.I,
)
MEANING_FIRST = re.compile(
    rf"\b{_MEANING}(?: cells?)?(?:(?P<plainly>{_VERB})(?:an? )?|{_LOOSELY}){_SYMBOL}"
    r"(?= *(?:$|[,;)#/|]|\.(?!\S)|(?:and|in|here|land|water|sea)\b))",
    re.I,
)
# "0 and 1 represent land and water", and "LAND, WATER = 0, 1".
_SHORT = r"(\S{1,3}|land|water|sea)"
TWO_AT_ONCE = re.compile(
    rf"(?<!\S)(?=(?:[01'\"]++(?:,| and) [01'\"]|(?:land|water), ))"
    rf"{_SHORT}(?:,| and) {_SHORT}(?:{_VERB}| = ){_SHORT}(?:,| and) {_SHORT}\b",
    re.I,
)


def legend_in(text: str) -> dict[str, str]:
    """A digit for each symbol that the text names. Raises BadInput if it contradicts itself.

    A loose phrase may be a title or code ("1: Ocean", "land = 0"), so it counts only in a pair.
    """
    said: dict[str, str] = {}
    loosely: dict[str, set[str]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for phrase in phrases_in(line):
            name, digit = symbol(phrase["symbol"]), LAND if phrase["land"] else WATER
            name = NAMES.get(name, name)
            if not phrase["plainly"]:
                loosely.setdefault(name, set()).add(digit)
                continue
            partners = (other for pair in NOTATIONS[:2] if name in pair for other in pair)
            is_shared = any(said.get(other) == digit for other in partners if other != name)
            if said.setdefault(name, digit) != digit or is_shared:
                cause = "keep one, or name the land (on the command line, with --land)"
                raise BadInput(f"line {number}: the legends disagree on {quoted(name)}; {cause}")
    both = {name: min(digits) for name, digits in loosely.items() if len(digits) == 1} | said
    return both if sorted(both.values()) == [WATER, LAND] else said


def phrases_in(line: str) -> list[re.Match[str]]:
    """In "land: 1, water: 0" both orders match, so the plainer or sooner speaks for the line."""
    if len(line) > LONGEST_LINE or not any(map(line.lower().__contains__, MEANINGS)):
        return []
    line = TWO_AT_ONCE.sub(r"\1 is \3, \2 is \4", line)
    ways = (list(order.finditer(line)) for order in (SYMBOL_FIRST, MEANING_FIRST))
    return min(
        filter(None, ways), key=lambda way: (not way[0]["plainly"], way[0].start()), default=[]
    )
