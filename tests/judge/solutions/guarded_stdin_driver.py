#User function Template for python3
import sys
from typing import List
sys.setrecursionlimit(10**6)

class Solution:
    def dfs(self, i, j, grid, vis, vec, i0, j0):
        vis[i][j] = 1
        vec.append((i-i0, j-j0))
        drow = [-1, 0, 1, 0]
        dcol = [0, -1, 0, 1]
        for k in range(4):
            a, b = i+drow[k], j+dcol[k]
            if a>=0 and a<len(grid) and b>=0 and b<len(grid[0]) and not vis[a][b] and grid[a][b]==1:
                self.dfs(a, b, grid, vis, vec, i0, j0)

    def countDistinctIslands(self, grid : List[List[int]]) -> int:
        vis = [[0]*len(grid[0]) for _ in grid]
        st = set()
        for i in range(len(grid)):
            for j in range(len(grid[0])):
                if grid[i][j]==1 and not vis[i][j]:
                    vec = []
                    self.dfs(i, j, grid, vis, vec, i, j)
                    st.add(tuple(vec))
        return len(st)

#{ Driver Code Starts
if __name__=="__main__":
    for _ in range(int(input())):
        n, m = map(int, input().split())
        grid = [list(map(int, input().split())) for _ in range(n)]
        print(Solution().countDistinctIslands(grid))
# } Driver Code Ends
