import collections


class Solution:
    def countDistinctIslands(self, grid):
        res = set()
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j] == 1:
                    res.add(self.encode(grid, i, j))
        return len(res)

    def encode(self, grid, i, j):
        code = ''
        grid[i][j] = 0
        queue = collections.deque([(i, j)])
        while queue:
            x, y = queue.popleft()
            code += str(x - i) + str(y - j)
            for dx, dy in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
                nx, ny = x + dx, y + dy
                if 0 <= nx < len(grid) and 0 <= ny < len(grid[0]) and grid[nx][ny] == 1:
                    grid[nx][ny] = 0
                    queue.append((nx, ny))
        return code
