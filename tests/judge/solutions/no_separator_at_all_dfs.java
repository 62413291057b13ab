class Solution {
    int[] dx = {1, -1, 0, 0};
    int[] dy = {0, 0, 1, -1};

    public int numDistinctIslands(int[][] grid) {
        if (grid == null || grid.length == 0) return 0;
        Set<String> set = new HashSet<>();
        for (int i = 0; i < grid.length; i++) {
            for (int j = 0; j < grid[0].length; j++) {
                if (grid[i][j] != 1) continue;
                StringBuilder sb = new StringBuilder();
                dfs(grid, i, j, i, j, sb);
                set.add(sb.toString());
            }
        }
        return set.size();
    }

    void dfs(int[][] grid, int x, int y, int x0, int y0, StringBuilder sb) {
        grid[x][y] = 0;
        sb.append(x - x0).append(y - y0);
        for (int k = 0; k < 4; k++) {
            int nx = x + dx[k], ny = y + dy[k];
            if (nx >= 0 && ny >= 0 && nx < grid.length && ny < grid[0].length && grid[nx][ny] == 1)
                dfs(grid, nx, ny, x0, y0, sb);
        }
    }
}
