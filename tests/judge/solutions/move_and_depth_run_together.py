# @lc code=start
class Solution:
    MOVES = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}

    @staticmethod
    def numDistinctIslands(grid: List[List[int]]) -> int:
        def dfs(y, x, depth):
            grid[y][x] = 0
            for name, (dy, dx) in Solution.MOVES.items():
                ny, nx = y + dy, x + dx
                if -1 < ny < len(grid) and -1 < nx < len(grid[0]) and grid[ny][nx]:
                    yield name + str(depth)  # 方向 + 深度
                    yield from dfs(ny, nx, depth + 1)

        ans = set()
        for y, row in enumerate(grid):
            for x, v in enumerate(row):
                if v:
                    ans.add("".join(dfs(y, x, 0)))
        return len(ans)
# @lc code=end
