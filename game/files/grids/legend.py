"""Reading what a text says of its symbols: "0 = land", "water is #", "0s (land) and 1s (water)".

A phrase is *definite* if a verb or an equals sign joins the symbol to its meaning. Any other phrase
is *loose*. It may be a title or code, like "1: Ocean" or "land = 0", so it counts only in a pair.
"""

import re

from game.core.errors import BadInput, quoted
from game.core.grid import LAND, WATER
from game.files.grids.cells import BLANK, symbol_of

Phrase = re.Match[str]  # it has the groups `symbol`, `land` and `definite`

LONGEST_LEGEND = 1000  # characters on one line
MEANINGS = ("land", "water", "sea", "ocean")
SYMBOLS_BY_NAME = {"zero": "0", "one": "1", "dot": ".", "hash": "#", "blank": BLANK, "space": BLANK}
OPPOSITES = {"1": "0", "0": "1", "true": "false", "false": "true"}  # these cannot mean the same

_SYMBOL_NAME = r"true|false|\b(?:zero|one(?=s)|dot|hash|blank|space)"
_SYMBOL = (
    r"""(?P<quote>["'`]?)"""
    rf"""(?P<symbol>[0-9]{{1,3}}|{_SYMBOL_NAME}|[^\s"'`])"""  # a number, a name or any character
    r"(?P=quote)"
    r"(?:['e]?s\b)?\**"  # a plural, as in "1's" or "zeroes", and the stars of bold type
)
_MEANING = r"(?:(?P<land>land|(?<=an )island)|water|sea|ocean)\b"
_VERB = (
    r" (?:to )?(?:is|are|for|means?|marks?|denotes?|indicates?|stands? for|represent(?:s|ing)?"
    r"|(?:is |are )?(?:represented|marked|shown|denoted) \w+) "  # "is marked with"
)
_LOOSE_LINK = r" *(?:[=:–—,;|\t(-]|[-=]+>|→| as ) *\**"  # punctuation, an arrow, or "as"
_SMALL_WORDS = r"(?:(?:an?|the|dry|open|(?:part|piece|square|cell) of) ){0,3}"
# "0 = land", "'0' represents an island" or "0s (land)".
SYMBOL_FIRST = re.compile(
    r'(?<![^\s(*|,;"])'  # at the start of a word
    rf"{_SYMBOL}(?: cells?)?"
    rf"(?:(?P<definite>{_VERB}| *==? *)|{_LOOSE_LINK}| +)"
    rf"(?:representing )?{_SMALL_WORDS}{_MEANING}"
    r"(?![-']| (?:masses|bodies|cells? (?:is|are)))",  # but not "3 land masses"
    re.I,
)
# "Land is marked with 0" or "land: 0".
MEANING_FIRST = re.compile(
    rf"\b{_MEANING}(?: cells?)?"
    rf"(?:(?P<definite>{_VERB})(?:an? )?|{_LOOSE_LINK})"
    rf"{_SYMBOL}"
    r"(?= *(?:$|[,;)#/|]|\.(?!\S)|(?:and|in|here|land|water|sea)\b))",  # and the phrase ends there
    re.I,
)
_SYMBOL_OR_MEANING = r"(\S{1,3}|land|water|sea)"
_PAIR = rf"{_SYMBOL_OR_MEANING}(?:,| and) {_SYMBOL_OR_MEANING}"
# "0 and 1 represent land and water" or "LAND, WATER = 0, 1".
TWO_AT_ONCE = re.compile(
    r"""(?<!\S)(?=[01'"]++(?:,| and) [01'"]|(?:land|water), )"""  # how such a phrase begins
    rf"{_PAIR}(?:{_VERB}| = ){_PAIR}\b",
    re.I,
)


def legend_in(text: str) -> dict[str, str]:
    """Return LAND or WATER for each symbol that a text explains.

    Raises BadInput if its definite phrases contradict each other.
    """
    definite: dict[str, str] = {}
    loose: dict[str, set[str]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for phrase in legend_phrases_in(line):
            name = symbol_of(phrase["symbol"])
            symbol = SYMBOLS_BY_NAME.get(name, name)
            digit = LAND if phrase["land"] else WATER
            if not phrase["definite"]:
                loose.setdefault(symbol, set()).add(digit)
                continue
            has_other_meaning = definite.setdefault(symbol, digit) != digit
            means_same_as_opposite = (
                symbol in OPPOSITES and definite.get(OPPOSITES[symbol]) == digit
            )
            if has_other_meaning or means_same_as_opposite:
                advice = "keep one, or name the land (on the command line, with --land)"
                raise BadInput(f"line {number}: the legends disagree on {quoted(symbol)}; {advice}")
    consistent = {symbol: min(digits) for symbol, digits in loose.items() if len(digits) == 1}
    combined = consistent | definite
    is_one_pair = sorted(combined.values()) == [WATER, LAND]
    return combined if is_one_pair else definite


def legend_phrases_in(line: str) -> list[Phrase]:
    """Return the phrases on a line that give a symbol its meaning, such as "0 = land"."""
    if len(line) > LONGEST_LEGEND or not any(map(line.lower().__contains__, MEANINGS)):
        return []
    line = TWO_AT_ONCE.sub(r"\1 is \3, \2 is \4", line)
    readings = [list(order.finditer(line)) for order in (SYMBOL_FIRST, MEANING_FIRST)]
    # "land: 1, water: 0" also holds "1, water". A definite reading wins, or else the earlier one.
    return min(
        filter(None, readings),
        key=lambda phrases: (not phrases[0]["definite"], phrases[0].start()),
        default=[],
    )
