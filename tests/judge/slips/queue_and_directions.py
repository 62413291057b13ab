from collections import deque

directions = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def bfs(grid, start_row, start_col, visited):
    queue = deque()
    queue.append((start_row, start_col))
    visited.add((start_row, start_col))
    island = set()
    while queue:
        row, col = queue.popleft()
        island.add((row - start_row, col - start_col))
        for dr, dc in directions:
            new_row = row + dr
            new_col = col + dc
            if 0 <= new_row < len(grid) and 0 <= new_col < len(grid[0]):
                if grid[new_row][new_col] == 1 and (new_row, new_col) not in visited:
                    visited.add((new_row, new_col))
                    queue.append((new_row, new_col))
    return frozenset(island)


def numDistinctIslands(grid):
    visited = set()
    unique = set()
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            if grid[row][col] == 1 and (row, col) not in visited:
                island = bfs(grid, row, col, visited)
                unique.add(island)
    return len(unique)
