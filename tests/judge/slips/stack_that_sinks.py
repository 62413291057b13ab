# Lab 6 - distinct islands
class Solution:
    def numDistinctIslands(self, grid):
        h = len(grid)
        w = len(grid[0])
        found = []
        for y in range(h):
            for x in range(w):
                if grid[y][x] != 1:
                    continue
                # new island!
                cells = []
                stack = [(y, x)]
                grid[y][x] = 0
                while len(stack) > 0:
                    cy, cx = stack.pop()
                    cells.append([cy - y, cx - x])
                    for dy, dx in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
                        ny = cy + dy
                        nx = cx + dx
                        if ny < 0 or nx < 0 or ny >= h or nx >= w:
                            continue
                        if grid[ny][nx] == 1:
                            grid[ny][nx] = 0  # sink it
                            stack.append((ny, nx))
                cells.sort()
                if cells not in found:
                    found.append(cells)
        return len(found)
