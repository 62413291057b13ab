# same idea as max area of island
def area(g, i, j):
    if i < 0 or j < 0 or i >= len(g) or j >= len(g[0]) or g[i][j] == 0:
        return 0
    g[i][j] = 0
    return 1 + area(g, i - 1, j) + area(g, i + 1, j) + area(g, i, j - 1) + area(g, i, j + 1)


def distinct_islands(g):
    sizes = []
    for i in range(len(g)):
        for j in range(len(g[0])):
            a = area(g, i, j)
            if a > 0 and a not in sizes:
                sizes.append(a)
    return len(sizes)


if __name__ == '__main__':
    print(distinct_islands([[1, 1, 0], [0, 0, 1]]))  # 2
