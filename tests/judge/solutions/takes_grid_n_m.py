from sys import setrecursionlimit
setrecursionlimit(10 ** 5)


def fill(arr, n, m, i, j, out):
    arr[i][j] = 0
    if j + 1 < m and arr[i][j + 1]:
        out.append(1)
        fill(arr, n, m, i, j + 1, out)
    if j > 0 and arr[i][j - 1]:
        out.append(2)
        fill(arr, n, m, i, j - 1, out)
    if i + 1 < n and arr[i + 1][j]:
        out.append(3)
        fill(arr, n, m, i + 1, j, out)
    if i > 0 and arr[i - 1][j]:
        out.append(4)
        fill(arr, n, m, i - 1, j, out)
    out.append(0)


def distinctIslands(arr, n, m):
    # Write your code here.
    ans = set()
    for i in range(n):
        for j in range(m):
            if arr[i][j]:
                out = []
                fill(arr, n, m, i, j, out)
                ans.add("".join(map(str, out)))
    return len(ans)
