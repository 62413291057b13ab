print("694")


def show(grid):
    for row in grid:
        print(*row)


def explore(grid, r, c, dr, dc):
    if min(r + dr, c + dc) < 0 or r + dr >= len(grid) or c + dc >= len(grid[0]):
        return []
    if grid[r + dr][c + dc] != 1:
        return []
    grid[r + dr][c + dc] = "#"
    cells = [(dr, dc)]
    for a, b in (0, -1), (1, 0), (0, 1), (-1, 0):
        cells += explore(grid, r, c, dr + a, dc + b)
    return cells


def findNumberOfDistinctIslands(grid):
    shapes = {}
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            if grid[r][c] == 1:
                shapes[tuple(explore(grid, r, c, 0, 0))] = True
                print(len(shapes))
    show(grid)
    print("done", end="")
    return len(shapes)


print("answer:", findNumberOfDistinctIslands([[1, 1, 0], [0, 0, 1], [1, 0, 1]]))
