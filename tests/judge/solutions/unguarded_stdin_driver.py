def countDistinctIslands(mat):
	found = set()
	for i in range(len(mat)):
		for j in range(len(mat[i])):
			if mat[i][j] == 0:
				continue
			mat[i][j] = 0
			stack = [(i, j)]
			shape = []
			while stack:
				x, y = stack.pop()
				shape.append((x - i, y - j))
				for dx, dy in DIRS:
					if 0 <= x + dx < len(mat) and 0 <= y + dy < len(mat[0]) and mat[x + dx][y + dy]:
						mat[x + dx][y + dy] = 0
						stack.append((x + dx, y + dy))
			found.add(str(shape))
	return len(found)


DIRS = [(0, 1), (1, 0), (0, -1), (-1, 0)]

n, m = map(int, input("rows and columns: ").split())
mat = []
for _ in range(n):
	mat.append([int(x) for x in input().split()])
print(countDistinctIslands(mat))
