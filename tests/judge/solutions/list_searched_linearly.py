# brute force: compare with every island so far
class Solution:
    def same(self, a, b):
        if len(a) != len(b):
            return False
        dx, dy = a[0][0] - b[0][0], a[0][1] - b[0][1]
        return all(p[0] - q[0] == dx and p[1] - q[1] == dy for p, q in zip(a, b))

    def numDistinctIslands(self, grid):
        if not grid or not grid[0]:
            return 0
        known = []
        count = 0
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                island, queue = [], [[i, j]]
                while len(queue) > 0:
                    x, y = queue.pop(0)
                    if 0 <= x < len(grid) and 0 <= y < len(grid[0]) and grid[x][y] == 1:
                        grid[x][y] = 2
                        island.append([x, y])
                        queue.extend([[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]])
                if island and not any(self.same(island, other) for other in known):
                    known.append(island)
                    count += 1
        return count
