"""A recipe as Python. The tests run it, and compare it with `Recipe.key`."""

from game.puzzles.build.parts import WRITTEN
from game.puzzles.build.recipe import BLOCKED, DOT, LEAVE, POSES_TRIED, START, Recipe

EXPRESSIONS = {
    "row": "r",
    "column": "c",
    "row-offset": "r - r0",
    "column-offset": "c - c0",
    "move": "move",
    "depth": "depth",
    "symbol": f'"{DOT}"',
}
KEEPING = {"set": "frozenset(key)", "count": "len(key)", "text": '"".join(key)'}
POSES = {"least-mirror": "mirrors", "least-turn": "turns", "least-pose": "poses"}
WRITES = "key.append"


def listing(recipe: Recipe) -> list[str]:
    """`r0` and `c0` are the island's first cell. A line is left out where it would do nothing."""
    parts, is_deep = recipe.parts, recipe.algorithm == "dfs"
    name = "fill" if is_deep else "find"

    def call(move: str, depth: str, cell: str) -> str:
        extras = [text for part, text in (("move", move), ("depth", depth)) if part in parts]
        return f"{name}({', '.join([cell, *extras])})"

    queued = "r, c, depth" if "depth" in parts else "r, c"
    finding = [f"def {call('move', 'depth', 'r, c')}:", "  seen.add((r, c))", *_entry(recipe)]
    looking = [
        "  for move, r2, c2 in around(r, c):",
        "    if is_new_land(r2, c2):",
        f"      {call('move', 'depth + 1', 'r2, c2')}",
        *["    else:", f'      {WRITES}("{BLOCKED}")'] * (BLOCKED in recipe.marks),
        *[f'  {WRITES}("{LEAVE}")'] * (LEAVE in recipe.marks),
    ]
    start = call(f'"{START}"', "0", "r0, c0")
    if is_deep:
        return [*finding, *looking, start, *_ending(recipe)]
    taking = ["while queue:", f"  {queued} = queue.popleft()"]
    return [*finding, f"  queue.append(({queued}))", start, *taking, *looking, *_ending(recipe)]


def _entry(recipe: Recipe) -> list[str]:
    parts = recipe.parts
    if not (values := [EXPRESSIONS[name] for name in WRITTEN.labels if name in parts]):
        return []
    if "text" in parts:
        fields = (DOT if DOT in value else f"{{{value}}}" for value in values)
        text = ("," * ("comma" in parts)).join(fields) + ";" * ("semicolon" in parts)
        return [f'  {WRITES}(f"{text}")']
    return [f"  {WRITES}(({', '.join(values)}))" if values[1:] else f"  {WRITES}({values[0]})"]


def _ending(recipe: Recipe) -> list[str]:
    kept = next((KEEPING[name] for name in recipe.parts & KEEPING.keys()), "tuple(key)")
    if least := next(iter(recipe.parts & POSES_TRIED.keys()), ""):
        # Sets have no least, and Python cannot compare a mark with a number.
        entries = "map(str, key)" if recipe.marks else "key"
        kept = {
            "frozenset(key)": f"tuple(sorted(set({entries})))",
            "tuple(key)": f"tuple({entries})",
        }.get(kept, kept)
        return [f"return {kept}", "", f"min(map(key_of, {POSES[least]}(island)))"]
    flat = ["", "key_of(laid_flat(island))"] * ("laid-flat" in recipe.parts)
    return [f"return {kept}", *flat]
