"""A second solver that shares no idea with the first: it merges sets and compares pictures."""

from itertools import combinations


def islands(rows, diagonals=False):
    """Return the islands in rows of "0" and "1", each as a set of cells, in reading order."""

    def touch(a, b):
        """Return whether two cells are neighbours."""
        dr, dc = abs(a[0] - b[0]), abs(a[1] - b[1])
        return max(dr, dc) == 1 if diagonals else dr + dc == 1

    groups = []
    for cell in [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "1"]:
        near = [group for group in groups if any(touch(cell, other) for other in group)]
        groups = [group for group in groups if group not in near] + [{cell}.union(*near)]
    return sorted(groups, key=min)


def picture(cells):
    """Return the cells' bounding box as rows of booleans, which are True at those cells."""
    rows, columns = [r for r, _ in cells], [c for _, c in cells]
    return [
        [(r, c) in cells for c in range(min(columns), max(columns) + 1)]
        for r in range(min(rows), max(rows) + 1)
    ]


def looks(image, rules):
    """Return every different picture that the rules' turns and mirrors make of `image`.

    The picture itself comes first.
    """
    moves = []
    if rules.rotations:
        moves.append(lambda rows: [list(row) for row in zip(*rows[::-1], strict=True)])
    if rules.reflections:
        moves += [lambda rows: rows[::-1], lambda rows: [row[::-1] for row in rows]]
    found = [image]
    for each in found:
        found.extend(move(each) for move in moves if move(each) not in found)
    return found


def families(rows, rules):
    """Return each island's family number, in reading order. Twins share a number, from 0 up."""
    examples, numbers = [], []
    for island in islands(rows, rules.diagonals):
        options = looks(picture(island), rules)
        if not any(example in options for example in examples):
            examples.append(options[0])
        numbers.append(next(n for n, example in enumerate(examples) if example in options))
    return numbers


def distinct(rows, rules):
    """Return the number of distinct islands under these rules."""
    return len(set(families(rows, rules)))


WAYS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}  # each move's (row, column) step


def order_of_fill(land, algorithm, order="RDLU"):
    """Return the first island's cells in the order in which a textbook search finds them.

    `algorithm` is "dfs" for recursion or "bfs" for a queue. `order` is the order of the directions.
    """
    found = [min(land)]

    def new_neighbours(r, c):
        """Yield each neighbouring land cell that is not yet found, after adding it to `found`."""
        for dr, dc in map(WAYS.get, order):
            if (cell := (r + dr, c + dc)) in land and cell not in found:
                found.append(cell)
                yield cell

    def dive(cell):
        """Search depth first from a cell."""
        for neighbour in new_neighbours(*cell):
            dive(neighbour)

    if algorithm == "dfs":
        dive(found[0])
    else:
        for cell in found:
            list(new_neighbours(*cell))
    return found


def steerings(grid, task, flips):
    """Return every set of exactly `flips` cells that wins a Steer task, by trying them all."""
    land = set(grid.land())
    free = [cell for cell in grid.cells() if cell > min(land) and cell not in task.flags]
    return {
        frozenset(cells)
        for cells in combinations(free, flips)
        if [
            it
            for it in order_of_fill(land ^ set(cells), task.algorithm, task.order)
            if it in task.flags
        ]
        == list(task.flags)
    }


def numbering(land, algorithm, order="RDLU"):
    """Return when a textbook search finds each of these cells, counting from 1 on each island."""
    numbers = {}
    for _ in land:
        if left := set(land) - set(numbers):
            found = order_of_fill(left, algorithm, order)
            numbers |= {cell: number for number, cell in enumerate(found, 1)}
    return numbers


def fillings(grid, task):
    """Return every set of hidden cells that fits a Clouds level as its land, by trying them all."""
    land, hidden = set(grid.land()), set(task.clouds)
    truth = numbering(land, task.algorithm, task.order)
    shown = {cell: truth[cell] for cell in land - hidden}
    return {
        frozenset(cells)
        for cells in combinations(task.clouds, len(land & hidden))
        if shown.items() <= numbering({*shown, *cells}, task.algorithm, task.order).items()
    }
