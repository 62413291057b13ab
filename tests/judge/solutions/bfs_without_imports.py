# Time: O(mn)  Space: O(mn)
class Solution(object):
    def bfs(self, grid, start):
        q = deque([start])
        grid[start[0]][start[1]] = -1
        shape = []
        while q:
            r, c = q.popleft()
            shape.append("%d:%d" % (r - start[0], c - start[1]))
            for nr, nc in ((r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)):
                if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]) and grid[nr][nc] > 0:
                    grid[nr][nc] = -1
                    q.append((nr, nc))
        return "|".join(shape)

    def numDistinctIslands(self, grid):
        """
        :type grid: List[List[int]]
        :rtype: int
        """
        freq = collections.defaultdict(int)
        for r in range(len(grid)):
            for c in range(len(grid[0])):
                if grid[r][c] > 0:
                    freq[self.bfs(grid, (r, c))] += 1
        return len(freq)
