def maxAreaOfIsland(grid):
    height, width = len(grid), len(grid[0])
    visited = set()
    best = 0
    area = 0

    def visit(row, col):
        nonlocal area
        if row not in range(height) or col not in range(width):
            return
        if grid[row][col] == 0 or (row, col) in visited:
            return
        visited.add((row, col))
        area += 1
        for step_row, step_col in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            visit(row + step_row, col + step_col)

    for row in range(height):
        for col in range(width):
            if grid[row][col] == 1:
                area = 0
                visit(row, col)
                best = max(best, area)
    return best
