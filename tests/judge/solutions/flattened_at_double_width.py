class Solution:
    def num_distinct_islands(self, grid):
        h, w = len(grid), len(grid[0])
        padded = [row + [0] for row in grid] + [[0] * (w + 1)]
        masks = set()
        for top in range(h):
            for left in range(w):
                mask, stack = 0, [(top, left)]
                while stack:
                    r, c = stack.pop()
                    if padded[r][c]:  # index -1 lands on the padding
                        padded[r][c] = 0
                        mask += 1 << ((r - top) * 2 * w + c - left)
                        stack += (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
                masks.add(mask)
        masks.discard(0)
        return len(masks)
