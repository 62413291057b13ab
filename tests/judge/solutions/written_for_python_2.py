class Solution(object):
    def numDistinctIslands(self, grid):
        def dfs(i, j, x, y):
            if 0 <= i < len(grid) and 0 <= j < len(grid[0]) and grid[i][j]:
                grid[i][j] = 0
                shape.append((i - x, j - y))
                map(lambda d: dfs(i + d[0], j + d[1], x, y), [(1, 0), (-1, 0), (0, 1), (0, -1)])

        shapes = set()
        for i in xrange(len(grid)):
            for j in xrange(len(grid[0])):
                shape = []
                dfs(i, j, i, j)
                if shape:
                    shapes.add(tuple(shape))
        return len(shapes)


if __name__ == "__main__":
    print Solution().numDistinctIslands([[1, 0, 1]])
