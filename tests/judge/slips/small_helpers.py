LAND = 1


def on_board(grid, r, c):
    """True if (r, c) is inside the grid."""
    return r >= 0 and r < len(grid) and c >= 0 and c < len(grid[0])


def neighbours(grid, r, c):
    """The cells next to (r, c)."""
    result = []
    for nr, nc in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
        if on_board(grid, nr, nc):
            result.append((nr, nc))
    return result


def fill(grid, r, c, done, cells):
    """Put the whole island into cells."""
    done.add((r, c))
    cells.append((r, c))
    for nr, nc in neighbours(grid, r, c):
        if grid[nr][nc] == LAND and (nr, nc) not in done:
            fill(grid, nr, nc, done, cells)


def key_of(cells):
    """Slide the island to the top left corner."""
    top = min(r for r, c in cells)
    left = min(c for r, c in cells)
    moved = [(r - top, c - left) for r, c in cells]
    return tuple(sorted(moved))


def num_distinct_islands(grid):
    done = set()
    keys = set()
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            if value == LAND and (r, c) not in done:
                cells = []
                fill(grid, r, c, done, cells)
                keys.add(key_of(cells))
    return len(keys)
