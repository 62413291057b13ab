"""The programs that the classroom shows, fitted to the rules, order and key on screen.

Each program in assets/listings runs as it stands. A closing comment such as `@MARK` names the
step that lights a line, and `@steps` and `@helpers` show where a variant differs. The pieces that
variants are made from are in a TOML file for each language.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from string import Template
from textwrap import indent

import msgspec

from game.core.mistakes import BOTS
from game.core.rules import SIDES, SLIDE_ONLY, USUAL_ORDER, Directions, Rules
from game.core.search import Act, Algorithm
from game.files.literals import LANGUAGES
from game.files.resources import bundled

TAG = re.compile(r"\s*(?:#|//) @(\w+)$")  # a closing comment such as "  # @MARK"
STEPS_PER_LINE = 4  # directions on each line of a program's STEPS
# The scan's acts. The rest are a fill's.
SCAN = (Act.BEGIN, Act.PASS, Act.START, Act.FILE, Act.DONE)


@dataclass(frozen=True)
class Listing:
    """A program's lines, and which of them do each act of a search."""

    lines: tuple[str, ...]
    line_of: Mapping[Act, range]  # for each act, the positions in `lines` of those that do it

    @property
    def text(self) -> str:
        """The whole program, as it would be saved in a file."""
        return "\n".join(self.lines) + "\n"

    def part_with(self, act: Act) -> range:
        """Return the positions of the lines of the scan or the fill, whichever does this act."""
        is_scan = act in SCAN
        part = [lines for other, lines in self.line_of.items() if (other in SCAN) == is_scan]
        first = min(lines.start for lines in part)
        while not is_scan and self.lines[first - 1]:  # back to the heading of the fill's function
            first -= 1
        return range(first, max(lines.stop for lines in part))


class _Key(msgspec.Struct):
    """The code of one mistaken key in one language."""

    call: str  # the expression that makes the key from $shape
    code: str  # the functions that it calls
    type: str = ""  # the key's type, where the language asks for one and it is not a shape
    sketch: str = ""  # the idea alone, where the code is too long to take in from a projector


class _Pieces(msgspec.Struct):
    """The contents of a language's TOML file: the pieces that variants of a program are made of."""

    extension: str  # of the programs' files
    comment: str  # the mark that starts a comment
    step: str  # one direction, made of $r and $c
    pose: str  # one pose, as a function that gives $r and $c
    canonical: str  # the function that picks a shape's standard pose from among $poses
    keys: dict[str, _Key]  # by the name of the mistake


@lru_cache(maxsize=32)
def listing(
    language: str,
    algorithm: Algorithm,
    rules: Rules = SLIDE_ONLY,
    order: str = USUAL_ORDER,
    key: str = "",
) -> Listing:
    """Return a whole program that tries neighbours in this order, and counts by these rules.

    `key` names a mistaken key for it to use, or is "" for the right one. Raises ValueError for an
    unknown language, key or order.
    """
    if key and key not in BOTS:
        raise ValueError(f"there is no key named {key!r}; the keys are {', '.join(BOTS)}")
    if sorted(order) != sorted(SIDES):
        raise ValueError(f"an order must use each of {USUAL_ORDER} once, not {order!r}")
    pieces = _pieces(language)
    source = bundled("assets", "listings", f"{algorithm}.{pieces.extension}").read_text("utf-8")
    lines: list[str] = []
    line_of: dict[Act, range] = {}
    for tagged in source.splitlines():
        found = TAG.search(tagged)
        line, tag = (tagged[: found.start()], found[1]) if found else (tagged, "")
        margin = tagged.removesuffix(tagged.lstrip())
        if tag == "steps":
            lines += (margin + row for row in _step_rows(pieces, rules.directions(order)))
        elif tag == "helpers":
            for helper in _helpers(pieces, rules, key):
                lines += [*indent(helper, margin).splitlines(), ""]
        else:
            if tag:
                first = line_of[Act[tag]].start if Act[tag] in line_of else len(lines)
                line_of[Act[tag]] = range(first, len(lines) + 1)
            lines.append(_with_key(line, tag, pieces, rules, key))
    return Listing(tuple(lines), line_of)


def key_lines(language: str, key: str) -> list[str]:
    """Return the lines of a mistaken key's code, without the comment that says what is wrong."""
    pieces = _pieces(language)
    code = pieces.keys[key].sketch or pieces.keys[key].code
    return [line for line in code.splitlines() if not line.startswith(pieces.comment)]


@cache
def _pieces(language: str) -> _Pieces:
    """Return the pieces in a language's TOML file. Raises ValueError for an unknown language."""
    if language not in LANGUAGES:
        raise ValueError(f"there is no listing in {language!r}, only in {', '.join(LANGUAGES)}")
    text = bundled("assets", "listings", f"{language}.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), _Pieces)


def _step_rows(pieces: _Pieces, directions: Directions) -> Iterator[str]:
    """Yield the lines of code that list the directions, a few to each line."""
    steps = [Template(pieces.step).substitute(r=r, c=c) for r, c in directions]
    for first in range(0, len(steps), STEPS_PER_LINE):
        yield " ".join(steps[first : first + STEPS_PER_LINE])


def _helpers(pieces: _Pieces, rules: Rules, key: str) -> Iterator[str]:
    """Yield the code of the extra functions that these rules and this mistaken key need."""
    if len(rules.poses()) > 1:
        # Where a pose sends the cell (1, 2) spells out what it does to any (r, c).
        names = {1: "r", -1: "-r", 2: "c", -2: "-c"}
        images = (pose.apply((1, 2)) for pose in rules.poses())
        poses = (Template(pieces.pose).substitute(r=names[r], c=names[c]) for r, c in images)
        yield Template(pieces.canonical).substitute(poses="\n".join(poses))
    if key:
        yield pieces.keys[key].code


def _with_key(line: str, tag: str, pieces: _Pieces, rules: Rules, key: str) -> str:
    """Return a line of a program, rewritten for the rules and the key where they affect it.

    They affect only the line that declares the set of shapes, and the one that adds to it.
    """
    shape = "canonical(shape)" if len(rules.poses()) > 1 else "shape"
    if tag == Act.FILE.name and (key or shape != "shape"):
        value = Template(pieces.keys[key].call).substitute(shape=shape) if key else shape
        return re.sub(r"\(.*\)", f"({value})", line)
    if tag == Act.BEGIN.name and "shapes" in line and key and pieces.keys[key].type:
        return re.sub(r"<.*>", f"<{pieces.keys[key].type}>", line)
    return line
