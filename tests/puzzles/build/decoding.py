"""Reading a shape back from its key, which proves that no two shapes share one."""

from tests.oracle import WAYS


def decoder_for(recipe):
    """None for a key that no argument here covers."""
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
    return [each.strip("()").split(",") for each in key.replace(";", " ").split()]


def step(cell, move):
    return cell[0] + WAYS[move][0], cell[1] + WAYS[move][1]


def from_offsets(key):
    return {(int(row), int(column)) for row, column in entries(key)}


def from_moves_and_marks(key):
    stack, cells = [(0, 0)], {(0, 0)}
    for move, *_ in entries(key)[1:]:
        if move == "B":
            stack.pop()
        else:
            stack.append(step(stack[-1], move))
            cells.add(stack[-1])
    return cells


def from_moves_and_depths(key):
    stack, cells = [(0, 0)], {(0, 0)}
    for move, depth, *_ in entries(key)[1:]:
        stack[int(depth) :] = [step(stack[int(depth) - 1], move)]
        cells.add(stack[-1])
    return cells


def from_looks(key):
    """Each cell in turn has four entries, whatever is written in them."""
    cells = [(0, 0)]
    for number, (entry, *_) in enumerate(entries(key)[1:]):
        if entry != "#":
            cells.append(step(cells[number // 4], "RDLU"[number % 4]))
    return set(cells)
