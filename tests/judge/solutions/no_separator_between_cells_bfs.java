import java.util.*;

class Solution {
    int countDistinctIslands(int[][] grid) {
        int n = grid.length, m = grid[0].length;
        int[] delta = {-1, 0, 1, 0, -1};
        Set<String> shapes = new HashSet<>();
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                if (grid[i][j] == 0) continue;
                String key = "";
                Deque<int[]> q = new ArrayDeque<>();
                q.add(new int[]{i, j});
                grid[i][j] = 0;
                while (!q.isEmpty()) {
                    int[] at = q.remove();
                    key += (at[0] - i) + "_" + (at[1] - j);
                    for (int k = 0; k < 4; k++) {
                        int r = at[0] + delta[k], c = at[1] + delta[k + 1];
                        if (r >= 0 && r < n && c >= 0 && c < m && grid[r][c] == 1) {
                            grid[r][c] = 0;
                            q.add(new int[]{r, c});
                        }
                    }
                }
                shapes.add(key);
            }
        }
        return shapes.size();
    }
}
