def count_distinct_islands(grid):
    """Iterative, so big islands do not hit the recursion limit."""
    height, width = len(grid), len(grid[0])
    signatures = set()
    for top in range(height):
        for left in range(width):
            signature = ""
            stack = [(top, left)]
            while stack:
                y, x = stack.pop()
                if not (0 <= y < height and 0 <= x < width) or grid[y][x] != 1:
                    continue
                grid[y][x] = 2
                signature += "{},{}".format(y - top, x - left)
                stack.extend([(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)])
            if signature:
                signatures.add(signature)
    return len(signatures)
