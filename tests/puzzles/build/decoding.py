"""Functions that read a shape back from its key, which proves that no two shapes share that key."""

from tests.oracle import WAYS


def decoder_for(recipe):
    """Return the function that turns this recipe's keys into cells, or None if none here can."""
    parts = recipe.parts
    if parts & {"row", "column", "count"}:
        return None
    if parts >= {"row-offset", "column-offset"}:
        return from_offsets if "text" not in parts or parts >= {"comma", "semicolon"} else None
    if "list" not in parts:
        return None
    if "blocked-mark" in parts and recipe.algorithm == "bfs":
        return from_looks
    if parts >= {"move", "leave-mark"} and recipe.algorithm == "dfs":
        return from_moves_and_marks
    return (
        from_moves_and_depths if parts >= {"move", "depth"} and recipe.algorithm == "dfs" else None
    )


def entries(key):
    """Return a key's entries, each as a list of the texts between its commas."""
    return [each.strip("()").split(",") for each in key.replace(";", " ").split()]


def step(cell, move):
    """Return the cell next to `cell` in the direction `move`, which is "R", "D", "L" or "U"."""
    return cell[0] + WAYS[move][0], cell[1] + WAYS[move][1]


def from_offsets(key):
    """Return the cells of a key that lists each cell's row and column offsets."""
    return {(int(row), int(column)) for row, column in entries(key)}


def from_moves_and_marks(key):
    """Return the cells of a depth-first key that lists each move, and "*" on leaving a cell."""
    stack, cells = [(0, 0)], {(0, 0)}
    for move, *_ in entries(key)[1:]:
        if move == "*":
            stack.pop()
        else:
            stack.append(step(stack[-1], move))
            cells.add(stack[-1])
    return cells


def from_moves_and_depths(key):
    """Return the cells of a depth-first key that lists each move with its depth."""
    stack, cells = [(0, 0)], {(0, 0)}
    for move, depth, *_ in entries(key)[1:]:
        stack[int(depth) :] = [step(stack[int(depth) - 1], move)]
        cells.add(stack[-1])
    return cells


def from_looks(key):
    """Return the cells of a breadth-first key that has "#" for each blocked look.

    After the first entry, each cell in turn has four: one for each direction that it looks in.
    """
    cells = [(0, 0)]
    looks = [entry for entry, *_ in entries(key)[1:] if entry != "*"]
    for number, entry in enumerate(looks):
        if entry != "#":
            cells.append(step(cells[number // 4], "RDLU"[number % 4]))
    return set(cells)
