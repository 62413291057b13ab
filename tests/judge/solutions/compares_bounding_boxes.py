class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        M, N = len(grid), len(grid[0])
        boxes = Counter()
        for i in range(M):
            for j in range(N):
                if not grid[i][j]: continue
                top, bottom, left, right = i, i, j, j
                grid[i][j] = 0
                stk = [(i, j)]
                while stk:
                    x, y = stk.pop()
                    top, bottom = min(top, x), max(bottom, x)
                    left, right = min(left, y), max(right, y)
                    for p, q in (x, y+1), (x, y-1), (x+1, y), (x-1, y):
                        if M > p >= 0 <= q < N and grid[p][q]:
                            grid[p][q] = 0
                            stk.append((p, q))
                boxes[bottom - top + 1, right - left + 1] += 1
        return len(boxes)
