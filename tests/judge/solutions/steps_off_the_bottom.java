class Solution {
    public int numDistinctIslands(int[][] grid) {
        Set<List<Integer>> set = new HashSet<>();
        for (int i = 0; i < grid.length; i++) {
            for (int j = 0; j < grid[0].length; j++) {
                if (grid[i][j] == 1) {
                    List<Integer> list = new ArrayList<>();
                    dfs(grid, i, j, 1, list);
                    set.add(list);
                }
            }
        }
        return set.size();
    }

    private void dfs(int[][] grid, int i, int j, int dir, List<Integer> list) {
        if (i < 0 || i > grid.length || j < 0 || j >= grid[0].length) return;
        if (grid[i][j] == 0) return;
        grid[i][j] = 0;
        list.add(dir);
        dfs(grid, i - 1, j, 2, list);
        dfs(grid, i + 1, j, 3, list);
        dfs(grid, i, j - 1, 4, list);
        dfs(grid, i, j + 1, 5, list);
        list.add(0);
    }
}
