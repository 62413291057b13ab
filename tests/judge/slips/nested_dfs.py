def numDistinctIslands(grid):
    rows = len(grid)
    cols = len(grid[0])
    seen = set()
    shapes = set()

    def dfs(r, c, r0, c0, shape):
        if r < 0 or r >= rows or c < 0 or c >= cols:
            return
        if grid[r][c] == 0:
            return
        if (r, c) in seen:
            return
        seen.add((r, c))
        shape.append((r - r0, c - c0))
        dfs(r + 1, c, r0, c0, shape)
        dfs(r - 1, c, r0, c0, shape)
        dfs(r, c + 1, r0, c0, shape)
        dfs(r, c - 1, r0, c0, shape)

    for i in range(rows):
        for j in range(cols):
            if grid[i][j] == 1 and (i, j) not in seen:
                shape = []
                dfs(i, j, i, j, shape)
                shapes.add(tuple(shape))
    return len(shapes)
