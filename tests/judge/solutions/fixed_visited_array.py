MAX = 50
visited = []
grid = []


def dfs(r, c, sr, sc, shape):
    if r < 0 or c < 0 or r == len(grid) or c == len(grid[0]):
        return
    if visited[r][c] or grid[r][c] == 0:
        return
    visited[r][c] = True
    shape.append(f"{r - sr:02d}{c - sc + MAX:02d}")
    dfs(r, c + 1, sr, sc, shape)
    dfs(r - 1, c, sr, sc, shape)
    dfs(r, c - 1, sr, sc, shape)
    dfs(r + 1, c, sr, sc, shape)


def solution(board):
    global visited, grid
    grid = board
    visited = [[False] * MAX for _ in range(MAX)]
    answer = set()
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            shape = []
            dfs(r, c, r, c, shape)
            if shape:
                answer.add("".join(shape))
    return len(answer)


def main():
    print(solution([[1, 0], [0, 1]]))


if __name__ == "__main__":
    main()
