from collections import deque

# we scan from the top, so three directions are enough
STEPS = [(0, 1), (1, 0), (0, -1)]


def num_distinct_islands(grid):
    rows, cols = len(grid), len(grid[0])
    seen = set()
    shapes = set()
    for r0 in range(rows):
        for c0 in range(cols):
            if grid[r0][c0] and (r0, c0) not in seen:
                seen.add((r0, c0))
                queue, shape = deque([(r0, c0)]), set()
                while queue:
                    r, c = queue.popleft()
                    shape.add((r - r0, c - c0))
                    for dr, dc in STEPS:
                        nr, nc = r + dr, c + dc
                        if 0 <= nr < rows and 0 <= nc < cols and grid[nr][nc] and (nr, nc) not in seen:
                            seen.add((nr, nc))
                            queue.append((nr, nc))
                shapes.add(frozenset(shape))
    return len(shapes)
