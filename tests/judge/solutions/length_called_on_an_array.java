import java.util.*;

class Solution {
    public int numDistinctIslands(int[][] grid) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < grid.length; i++)
            for (int j = 0; j < grid[0].length(); j++)
                if (grid[i][j] == 1) seen.add(trace(grid, i, j));
        return seen.size();
    }

    private String trace(int[][] a, int i, int j) {
        if (i < 0 || j < 0 || i >= a.length || j >= a[0].length || a[i][j] == 0) return "0";
        a[i][j] = 0;
        return "1" + trace(a, i, j + 1) + trace(a, i + 1, j) + trace(a, i, j - 1) + trace(a, i - 1, j);
    }
}
