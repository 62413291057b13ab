"""Cutting a Java or C++ file down to one solution. Every line keeps its number.

A learner's file often has a `main`, tests and earlier attempts too, which may not compile here.
"""

import re
from collections.abc import Iterator

from game.judge.source.comments import blanked
from game.judge.source.entry import Function, names_reached_from
from game.judge.source.outline import Member, functions_among
from game.judge.source.syntax import code_of
from game.judge.source.text import Source

MAIN_NAMES = ("main", "_tmain", "wmain")
TEST_ANNOTATION = re.compile(r"@\w*Test")  # such as @Test or @ParameterizedTest


def trimmed(source: Source, members: list[Member], entry: Function) -> str:
    """Return the source's text without its driver, its tests and its earlier attempts.

    Those are chosen among `members`, keeping what `entry` needs, and are blanked so that lines keep
    their numbers. Of two variables with one name, the earlier is renamed. If the braces do not
    balance, the text comes back unchanged.
    """
    text = source.text
    code = code_of(text, source.language)
    if code.count("{") != code.count("}"):  # the outline is wrong, and the compiler will say why
        return text
    removed = [*_drivers(members, entry), *_superseded(members, entry)]
    kept = [member for member in members if not _is_within(member, removed)]
    characters = list(text)
    for end, suffix in _renamings(code, kept):
        characters[end - 1] += suffix
    for member in removed:
        place = slice(member.span.start, member.span.stop)
        characters[place] = blanked(text[place])
    return "".join(characters)


def _is_within(member: Member, others: list[Member]) -> bool:
    """Return whether a member is one of the others, or is written inside one of them."""
    last_character = member.span.stop - 1
    return any(last_character in other.span for other in others)


def _drivers(members: list[Member], entry: Function) -> Iterator[Member]:
    """Yield `main`, unit tests, and other functions that call the entry but are no part of it."""
    functions = functions_among(members)
    needed = {entry.name, *names_reached_from(entry, functions)}
    for member in members:
        function = member.function
        if not function or function.name in needed:
            continue
        is_a_test = function.name.startswith("TEST") or TEST_ANNOTATION.search(member.heading)
        # A library may call `equals` or `compareTo` of a class that the entry uses, out of sight.
        is_in_another_class = function.owners and function.owners != entry.owners
        is_in_a_used_class = is_in_another_class and function.owners[-1] in needed
        if (
            is_a_test
            or function.name in MAIN_NAMES
            or (not is_in_a_used_class and entry.name in names_reached_from(function, functions))
        ):
            yield member


def _superseded(members: list[Member], entry: Function) -> list[Member]:
    """Return the classes and functions that must go because another has the same signature.

    The one that stays is the one that holds the entry, or else the last.
    """
    [entrys_member] = [member for member in members if member.function is entry]

    def priority(member: Member) -> tuple[int, bool, int]:
        """Return a sort key that puts first, of members that clash, the one that should stay."""
        holds_entry = _is_within(entrys_member, [member])
        # Outer members come first, since what is inside a class that goes must displace nothing.
        return len(member.owners), not holds_entry, -member.span.start

    superseded: list[Member] = []
    taken: set[tuple[tuple[str, ...], str]] = set()
    for member in sorted(members, key=priority):
        can_clash = member.signature and member.keyword != "namespace"
        if can_clash and not _is_within(member, superseded):
            if (member.owners, member.signature) in taken:
                superseded.append(member)
            taken.add((member.owners, member.signature))
    return superseded


def _renamings(code: str, members: list[Member]) -> Iterator[tuple[int, str]]:
    """Yield the changes that keep apart two variables which are declared with one name.

    The earlier is renamed wherever it appears before the later is declared. Each change is the
    place where one use of its name ends, and a suffix to add there.
    """
    declared_at: dict[tuple[tuple[str, ...], str], int] = {}
    for member in members:
        start = member.span.start
        for name in member.variables:
            earlier = declared_at.get((member.owners, name))
            if earlier is not None:
                for use in re.compile(rf"\b{name}\b").finditer(code, earlier, start):
                    yield use.end(), f"_{earlier}"
            declared_at[member.owners, name] = start
