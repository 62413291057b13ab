def picture(cells):
    rows = [r for r, c in cells]
    cols = [c for r, c in cells]
    return tuple(
        "".join("#" if (r, c) in cells else "." for c in range(min(cols), max(cols) + 1))
        for r in range(min(rows), max(rows) + 1)
    )


def flood(grid, r, c, cells):
    if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 1:
        grid[r][c] = 0
        cells.add((r, c))
        for dr, dc in ((0, -1), (0, 1), (1, 0), (-1, 0)):
            flood(grid, r + dr, c + dc, cells)
    return cells


def numDistinctIslands(grid):
    pictures = set()
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] == 1:
                pic = picture(flood(grid, r, c, set()))
                pictures.add(min(pic, tuple(line[::-1] for line in pic)))
    return len(pictures)
