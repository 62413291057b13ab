class Solution:
    def NumDistinctIslands(self, A):
        def look(i, j):
            if i in (-1, len(A)) or j in (-1, len(A[0])) or not A[i][j]:
                self.bits <<= 1
                return
            self.bits = self.bits << 1 | 1
            A[i][j] = 0
            for di, dj in zip((0, 1, 0, -1), (1, 0, -1, 0)):
                look(i + di, j + dj)

        keys = set()
        for i in range(len(A)):
            for j in range(len(A[0])):
                self.bits = 0
                look(i, j)
                if self.bits:
                    keys.add(self.bits)
        return len(keys)
