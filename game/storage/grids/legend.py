"""What a text says of its own symbols: "0 = land", "water is #", "1s (water)"."""

import re

from game.core.grid import LAND, WATER
from game.storage.errors import BadInput, quoted
from game.storage.grids.cells import BLANK, symbol

LONGEST_LINE = 1000
_NAMED = r"true|false|\b(?:zero|one(?=s)|dot|hash|blank|space)"
_SYMBOL = rf"""(?P<quote>["'`]?)(?P<symbol>[0-9]{{1,3}}|{_NAMED}|[^\s"'`])(?P=quote)(?:['e]?s\b)?"""
_MEANING = r"(?:(?P<land>land|islands?\b(?! *[:=]))|water|sea|ocean)\b"
_MEANS = (
    r"(?: *(?:=>?|-+>|→) *| (?:is|are|for|as|means?|marks?|denotes?|indicates?|signif(?:y|ies)"
    r"|stands? for|represent(?:s|ing)?|(?:is |are )?(?:represented|marked|shown|denoted) \w+) )"
)
_SMALL_WORDS = r"(?:(?:an?|the|dry|open|(?:part|piece|square|cell) of) ){0,3}"
SYMBOL_FIRST = re.compile(
    # A colon or a dash counts only at the start of a phrase, or "Level 0: Land ho" would.
    rf"""(?:(?:^|[,;:(|]|(?<!\S)(?:[#*%-]+|//|and))\s*(?P<starts>)|(?<![^\s(*])){_SYMBOL}\**"""
    rf"(?: cells?)?(?:{_MEANS}| ?\((?:representing )?|(?(starts)(?: ?[:–—,;\t-] *| +)|(?!)))"
    rf"\**{_SMALL_WORDS}{_MEANING}(?![-']| (?:masses|bodies|cells? (?:is|are)))",
    re.I,
)
MEANING_FIRST = re.compile(
    rf"\b(?!islands?\b){_MEANING}(?: cells?)?(?:{_MEANS}|: *| \((?=.{{1,5}}\))){_SYMBOL}"
    r"(?= *(?:$|[,;)#/]|\.(?!\S)|(?:and|land|water|sea)\b))",
    re.I,
)
NAMES = {"zero": "0", "one": "1", "dot": ".", "hash": "#", "blank": BLANK, "space": BLANK}
MEANINGS = ("land", "water", "sea", "ocean")
COUNTER = re.compile(r"\b(land|water|sea|ocean) ?\+[+=]", re.I)


def legend_in(text: str) -> dict[str, str]:
    """A digit for each symbol that the text names. Raises BadInput if it names one both ways."""
    said: dict[str, tuple[str, int]] = {}
    lines = [
        (number, line) for number, line in enumerate(text.split("\n"), 1) if _may_be_legend(line)
    ]
    counters = tuple(name.lower() for _, line in lines for name in COUNTER.findall(line))
    for number, line in lines:
        for found in phrases_in(line):
            if found[0].lower().startswith(counters):  # land = 0, which a solution counts up from
                continue
            digit = LAND if found["land"] else WATER
            name = symbol(found["symbol"])
            earlier, where = said.setdefault(NAMES.get(name, name), (digit, number))
            if earlier != digit:
                raise BadInput(
                    f"lines {where} and {number} disagree on whether {quoted(found['symbol'])} is "
                    "land or water: delete one, or name the land (on the command line, with --land)"
                )
    return {each: digit for each, (digit, _) in said.items()}


def phrases_in(line: str) -> list[re.Match[str]]:
    """In "land: 1, water: 0" both orders match, so the sooner one speaks for the line."""
    orders = (SYMBOL_FIRST, MEANING_FIRST) if _may_be_legend(line) else ()
    ways = (list(order.finditer(line)) for order in orders)
    return min(filter(None, ways), key=lambda way: way[0].start(), default=[])


def _may_be_legend(line: str) -> bool:
    return len(line) < LONGEST_LINE and any(map(line.lower().__contains__, MEANINGS))
