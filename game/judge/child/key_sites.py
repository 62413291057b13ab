"""Finding the place in a solution that its keys pass through, and counting them there.

A solution may keep its keys anywhere. So every *site* where a value meets a collection is wrapped
in a call to a *hook*, and the *key site* is the one whose values add up to the solution's answers.
"""

import ast
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from itertools import product
from typing import Any, NamedTuple

from game.judge.child.solution import FILE_NAME, Plan, Solution

HOOK_NAME = "__hook__"  # by which the solution's altered code calls the hook
NO_SITE = -1  # a number that no site has
LONGEST_KEY = 600  # characters that are kept
EMPTY_KEYS = {"0", "None", "''", "()", "[]", "{}"}  # as `text_of` writes them

Rows = list[list[int]]
Hook = Callable[[int, Any], Any]  # is given a site's number and a value, and returns the value


class Site(NamedTuple):
    """A place in a solution where a value is put into a collection, or looked for in one."""

    value: ast.expr
    collection: str  # as it is written; "" for a comprehension
    keeps_repeats: bool  # whether the value is added to a list, even if an equal one is there


class Counting(StrEnum):
    """Which of the values that pass a site a solution counts for its answer, the likeliest last."""

    ALL = auto()  # it has a list that was meant as a set
    NOT_EMPTY = auto()  # every cell starts a fill, and the empty key is dropped
    DIFFERENT = auto()


KeySite = tuple[int, Counting]  # a site's number, and how its values are counted


def _sites_in(module: ast.Module) -> Iterator[Site]:
    """Yield every place where the code adds a value to a collection, or looks for one in it."""
    for node in ast.walk(module):
        match node:
            # keys.add(value)
            case ast.Call(
                ast.Attribute(owner, "add" | "append" | "setdefault" as verb), [value, *_]
            ):
                if not isinstance(value, ast.Starred):
                    yield Site(value, ast.unparse(owner), keeps_repeats=verb == "append")
            # value in keys
            case ast.Compare(value, [ast.In() | ast.NotIn()], [owner]):
                yield Site(value, ast.unparse(owner), keeps_repeats=False)
            # keys[value] = ...
            case ast.Subscript(owner, ast.Name() | ast.Call() | ast.Tuple() as value, ast.Store()):
                yield Site(value, ast.unparse(owner), keeps_repeats=False)
            # {value for ...}
            case ast.SetComp(value) | ast.ListComp(value) | ast.GeneratorExp(value):
                yield Site(value, "", keeps_repeats=isinstance(node, ast.ListComp))


def sites_of(plan: Plan) -> list[Site]:
    """Return the sites of the plan's solution. A site's number is its index in this list."""
    return list(_sites_in(ast.parse(plan["text"], FILE_NAME)))


class _HookInserter(ast.NodeTransformer):
    """An editor of syntax trees that turns some expressions into `hook(number, expression)`."""

    def __init__(self, site_numbers: dict[ast.AST, int]) -> None:
        """Take the expressions to wrap, each with the number that the hook will be given."""
        self._site_numbers = site_numbers

    def visit(self, node: ast.AST) -> ast.AST:
        """Return a node, wrapped in a call to the hook on the same line if it is a chosen one."""
        self.generic_visit(node)
        if node not in self._site_numbers or not isinstance(node, ast.expr):
            return node
        number = ast.Constant(self._site_numbers[node])
        call = ast.Call(ast.Name(HOOK_NAME, ast.Load()), [number, node], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def load_with_hook(plan: Plan, hook: Hook, only_site: int | None = None) -> Solution:
    """Return the solution, loaded so that the value at each site goes through `hook`.

    If `only_site` is given, just the site with that number does.
    """
    module = ast.parse(plan["text"], FILE_NAME)
    site_numbers: dict[ast.AST, int] = {
        site.value: number
        for number, site in enumerate(_sites_in(module))
        if only_site in (None, number)
    }
    _HookInserter(site_numbers).visit(module)
    solution = Solution(plan, module, {HOOK_NAME: hook})
    solution.load()
    return solution


class Tally:
    """The values that have passed one site, numbered as the solution would count them."""

    def __init__(self, counting: Counting) -> None:
        """Start empty. `counting` says whether repeated values and empty ones are counted."""
        self._counting = counting
        self.texts: list[str] = []  # the text of each number's value
        self.values_seen = 0  # with repeats
        self._numbers: dict[Hashable, int] = {}

    def add(self, value: object) -> int | None:
        """Note a value, and return its number, or None if it is an empty one that is not counted.

        Equal values share a number, unless all values are counted.
        """
        if self._counting == Counting.NOT_EMPTY and text_of(value) in EMPTY_KEYS:
            return None
        self.values_seen += 1
        identity = self.values_seen if self._counting == Counting.ALL else _hashable(value)
        number = self._numbers.setdefault(identity, len(self.texts))
        if number == len(self.texts):
            self.texts.append(text_of(value)[:LONGEST_KEY])
        return number


def _hashable(value: object) -> Hashable:
    """Return the value itself if it can be a dictionary's key, or else its text."""
    try:
        hash(value)
    except TypeError:
        return text_of(value)
    return value


def text_of(key: object) -> str:
    """Return a key as text. A set's members are sorted, so that equal sets get equal text."""
    if isinstance(key, set | frozenset):
        with suppress(TypeError):
            members = repr(sorted(key))[1:-1]
            return "{" + members + "}"
    return repr(key)


def find_key_site(plan: Plan, samples: list[Rows]) -> tuple[int, Counting, int] | None:
    """Find the site whose count of values is the solution's answer on every sample grid.

    Return its number, how its values are counted and how many passed it, or None if no site fits.
    """
    sites = sites_of(plan)
    # Each candidate that has fitted every sample so far, with how many values have passed it.
    candidates: dict[KeySite, int] = {
        (number, counting): 0
        for number, counting in product(range(len(sites)), Counting)
        if sites[number].keeps_repeats or counting != Counting.ALL
    }
    tallies: dict[KeySite, Tally] = {}

    def tally_value(number: int, value: Any) -> Any:
        """Add a value to each tally that is kept for its site, and return it unchanged."""
        for counting in Counting:
            if (number, counting) in tallies:
                tallies[number, counting].add(value)
        return value

    for grid in samples:
        tallies = {(number, counting): Tally(counting) for number, counting in candidates}
        answer = load_with_hook(plan, tally_value).call(grid)
        candidates = {
            candidate: values_seen + tallies[candidate].values_seen
            for candidate, values_seen in candidates.items()
            if answer and answer == len(tallies[candidate].texts)
        }
    if not candidates:
        return None

    def merit(candidate: KeySite) -> tuple[bool, int, int, bool]:
        """Return a sort key that is greatest for the site likeliest to show every island's key."""
        number, counting = candidate
        name = sites[number].collection
        is_measured = not name or re.search(rf"len\((set\()?{re.escape(name)}\b", plan["text"])
        likelihood = list(Counting).index(counting)
        # More values are better: `if key not in keys` meets every island's key, but the
        # `keys.append(key)` after it meets only new ones.
        return bool(is_measured), likelihood, candidates[candidate], bool(name)

    best = max(candidates, key=merit)
    return *best, candidates[best]


def keys_for_each_grid(plan: Plan, key_site: KeySite, grids: Iterator[Rows]) -> list[list[str]]:
    """Run the solution on each grid, and return for each the texts of the keys that it counted."""
    site_number, counting = key_site
    tallies: list[Tally] = []

    def tally_value(_: int, value: Any) -> Any:
        """Add a value to the present grid's tally, and return it unchanged."""
        tallies[-1].add(value)
        return value

    solution = load_with_hook(plan, tally_value, site_number)
    for grid in grids:
        tallies.append(Tally(counting))
        solution.load()
        with suppress(Exception):
            solution.call(grid)
    return [tally.texts for tally in tallies]
