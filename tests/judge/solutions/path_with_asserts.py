from typing import List


class Solution:
    def numDistinctIslands(self, grid: List[List[int]]) -> int:
        seen, paths = set(), set()

        def walk(r, c, move):
            if not (0 <= r < len(grid) and 0 <= c < len(grid[0])):
                return ""
            if (r, c) in seen or not grid[r][c]:
                return ""
            seen.add((r, c))
            return (move + walk(r, c - 1, "l") + walk(r, c + 1, "r")
                    + walk(r - 1, c, "u") + walk(r + 1, c, "d") + "b")

        for r in range(len(grid)):
            for c in range(len(grid[0])):
                paths.add(walk(r, c, "s"))
        return len(paths - {""})


s = Solution()
assert s.numDistinctIslands([[1, 0, 1]]) == 1
assert s.numDistinctIslands([[1, 1, 0], [0, 0, 1]]) == 2
assert s.numDistinctIslands([]) == 0
