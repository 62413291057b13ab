package practice.graphs.medium;

import java.util.HashSet;
import java.util.Set;

public class NumberOfDistinctIslands {

    public static void main(String[] args) {
        int[][] sample = {{1, 1, 0}, {0, 0, 1}};
        System.out.println(new Solution().numDistinctIslands(sample));
    }

    static class Solution {
        private final Set<String> paths = new HashSet<>();

        public int numDistinctIslands(int[][] grid) {
            for (int i = 0; i < grid.length; i++)
                for (int j = 0; j < grid[i].length; j++)
                    if (grid[i][j] == 1) {
                        StringBuilder path = new StringBuilder();
                        walk(grid, i, j, 'S', path);
                        System.out.println(path);
                        paths.add(path.toString());
                    }
            return paths.size();
        }

        private void walk(int[][] grid, int i, int j, char move, StringBuilder path) {
            if (i < 0 || j < 0 || i == grid.length || j == grid[i].length || grid[i][j] != 1) return;
            grid[i][j] = 2;
            path.append(move);
            walk(grid, i, j - 1, 'L', path);
            walk(grid, i - 1, j, 'U', path);
            walk(grid, i, j + 1, 'R', path);
            walk(grid, i + 1, j, 'D', path);
            path.append('B');
        }
    }
}
