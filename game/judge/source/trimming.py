"""Cutting a Java or C++ file down to one solution. Every line keeps its number."""

import re
from collections.abc import Iterator

from game.judge.source.comments import blanked
from game.judge.source.entry import Function, called_by
from game.judge.source.outline import Member
from game.judge.source.syntax import code_of
from game.judge.source.text import Source


def trimmed(source: Source, members: list[Member], entry: Function) -> str:
    """Return the source's text without its driver, its tests and its earlier attempts."""
    text = source.text
    code, letters = code_of(text, source.language), list(text)
    if code.count("{") != code.count("}"):  # the outline is wrong, and the compiler will say why
        return text
    gone = [*_drivers(members, entry), *_replaced(members, entry)]
    for end, suffix in _renamings(code, [each for each in members if not _is_in(each, gone)]):
        letters[end - 1] += suffix
    for member in gone:
        place = slice(member.span.start, member.span.stop)
        letters[place] = blanked(text[place])
    return "".join(letters)


def _is_in(member: Member, others: list[Member]) -> bool:
    return any(member.span.stop - 1 in each.span for each in others)


def _drivers(members: list[Member], entry: Function) -> Iterator[Member]:
    """Yield `main`, unit tests, and whatever else leads to the entry and is not part of it."""
    functions = [each.function for each in members if each.function]
    needed = {entry.name, *called_by(entry, functions)}
    for member in members:
        if (function := member.function) and function.name not in needed:
            is_a_test = function.name.startswith("TEST") or re.search(r"@\w*Test", member.heading)
            # A library calls `equals` or `compareTo` of a class that the entry uses, unseen.
            is_of_a_used_class = function.owners != entry.owners and needed & {
                *function.owners[-1:]
            }
            if (
                is_a_test
                or function.name in ("main", "_tmain", "wmain")
                or (entry.name in called_by(function, functions) and not is_of_a_used_class)
            ):
                yield member


def _replaced(members: list[Member], entry: Function) -> list[Member]:
    """Of classes or functions with one signature, all but the entry's own, or else the last."""
    [home] = [each for each in members if each.function is entry]
    gone: list[Member] = []
    kept: set[tuple[tuple[str, ...], str]] = set()
    # Outermost first: what is inside a class that goes must not displace anything.
    ranked = sorted(
        members, key=lambda it: (len(it.owners), not _is_in(home, [it]), -it.span.start)
    )
    for member in ranked:
        if member.signature and member.keyword != "namespace" and not _is_in(member, gone):
            if (member.owners, member.signature) in kept:
                gone.append(member)
            kept.add((member.owners, member.signature))
    return gone


def _renamings(code: str, members: list[Member]) -> Iterator[tuple[int, str]]:
    """A variable that is declared again is renamed up to there: each use's end, and a suffix."""
    declared_at: dict[tuple[tuple[str, ...], str], int] = {}
    for member in members:
        start = member.span.start
        for name in member.variables:
            if (earlier := declared_at.get((member.owners, name))) is not None:
                uses = re.compile(rf"\b{name}\b").finditer(code, earlier, start)
                yield from ((each.end(), f"_{earlier}") for each in uses)
            declared_at[member.owners, name] = start
