"""Write a built key out as Python, for the player to read.

It calls `neighbours` and `on_board`, which are steps of Write it. The tests run it with our answers
to those steps, and compare it with `Recipe.key`.
"""

from game.puzzles.build.parts import WRITTEN
from game.puzzles.build.recipe import BLOCKED, DOT, LEAVE, START, Recipe

# The Python for each part: what is written for a cell, how it is kept, and which poses are tried.
EXPRESSIONS = {
    "row": "r",
    "column": "c",
    "row-offset": "r - r0",
    "column-offset": "c - c0",
    "move": "move",
    "depth": "depth",
    "symbol": f'"{DOT}"',
}
KEPT_AS = {"set": "frozenset(key)", "count": "len(key)", "text": '"".join(key)'}
POSE_FUNCTIONS = {"least-mirror": "mirrors", "least-turn": "turns", "least-pose": "poses"}
WRITING_CALL = "key.append"  # the call on every line that writes to the key
IS_NEW_LAND = "grid[r2][c2] == 1 and (r2, c2) not in seen"
OVER_NEIGHBOURS = ("  for r2, c2 in neighbours(grid, r, c):", f"    if {IS_NEW_LAND}:")
# `neighbours` names no moves, and leaves out a look off the board, which counts as blocked.
OVER_FOUR_MOVES = (
    "  for move, r2, c2 in [",
    '      ("R", r, c + 1), ("D", r + 1, c),',
    '      ("L", r, c - 1), ("U", r - 1, c)]:',
    "    if (on_board(grid, r2, c2) and",
    f"        {IS_NEW_LAND}):",
)


def listing(recipe: Recipe) -> list[str]:
    """Return the lines of Python that make a recipe's key, less any that would do nothing.

    In that code, `r0` and `c0` are the row and column of the island's first cell.
    """
    parts = recipe.parts
    is_depth_first = recipe.algorithm == "dfs"

    def call(cell: str, move: str, depth: str) -> str:
        """Return a call of the function, with the move and the depth only if the key uses them."""
        extras = [text for part, text in (("move", move), ("depth", depth)) if part in parts]
        if is_depth_first:
            return f"fill({', '.join(['grid', cell, 'seen', *extras])})"
        return f"find({', '.join([cell, *extras])})"

    finding = [f"def {call('r, c', 'move', 'depth')}:", "  seen.add((r, c))", *_entry(recipe)]
    tries_four_moves = "move" in parts or BLOCKED in recipe.marks
    looking = [
        *(OVER_FOUR_MOVES if tries_four_moves else OVER_NEIGHBOURS),
        f"      {call('r2, c2', 'move', 'depth + 1')}",
    ]
    if BLOCKED in recipe.marks:
        looking += ["    else:", f'      {WRITING_CALL}("{BLOCKED}")']
    if LEAVE in recipe.marks:
        looking.append(f'  {WRITING_CALL}("{LEAVE}")')
    start = call("r0, c0", f'"{START}"', "0")
    if is_depth_first:
        return [*finding, *looking, start, *_ending(recipe)]
    queued = "r, c, depth" if "depth" in parts else "r, c"
    taking = ["while queue:", f"  {queued} = queue.popleft()"]
    return [*finding, f"  queue.append(({queued}))", start, *taking, *looking, *_ending(recipe)]


def _entry(recipe: Recipe) -> list[str]:
    """Return the one line of code that writes a cell's entry, or none if the key writes none."""
    parts = recipe.parts
    values = [EXPRESSIONS[name] for name in WRITTEN.labels if name in parts]
    if not values:
        return []
    if "text" in parts:
        fields = (DOT if DOT in value else f"{{{value}}}" for value in values)
        comma = "," if "comma" in parts else ""
        semicolon = ";" if "semicolon" in parts else ""
        entry = f'f"{comma.join(fields)}{semicolon}"'
    elif len(values) > 1:
        entry = f"({', '.join(values)})"
    else:
        entry = values[0]
    return [f"  {WRITING_CALL}({entry})"]


def _ending(recipe: Recipe) -> list[str]:
    """Return the last lines of code, which return the key and try any other poses."""
    parts = recipe.parts
    kept = next((KEPT_AS[name] for name in parts & KEPT_AS.keys()), "tuple(key)")
    poses = next((POSE_FUNCTIONS[name] for name in parts & POSE_FUNCTIONS.keys()), "")
    if poses:
        # `min` must compare the keys. Sets have no least, and a mark has no order with a number.
        entries = "map(str, key)" if recipe.marks else "key"
        if kept == KEPT_AS["set"]:
            kept = f"tuple(sorted(set({entries})))"
        elif kept == "tuple(key)":
            kept = f"tuple({entries})"
        return [f"return {kept}", "", f"min(map(key_of, {poses}(island)))"]
    if "laid-flat" in parts:
        return [f"return {kept}", "", "key_of(laid_flat(island))"]
    return [f"return {kept}"]
